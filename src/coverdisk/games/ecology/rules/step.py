"""The rules of Ecology. In a tick every creature decides from the old state, and then each acts in
order of id. Deciding changes nothing that another's decision reads, so threads may share it out.
"""

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp, cosine, length, sign, sine
from coverdisk.games.ecology.rules import grid, heredity, lots, mating, terrain
from coverdisk.games.ecology.rules.lots import luck
from coverdisk.games.ecology.rules.state import (
    ANY_DISTANCE,
    CHASING,
    EATEN,
    EATING,
    FLEEING,
    FLYING,
    HARMED,
    LOST,
    NOBODY,
    OLD_AGE,
    RESTING,
    ROAMING,
    ROOTING,
    STARVED,
    Creature,
    Genome,
    Habitat,
    Nature,
)


@rule
def decide(habitat: Habitat, me: int) -> None:
    """Fear overrides both hunger and rest."""
    creature = habitat.creatures[me]
    nature, genome = habitat.state.natures[creature.kind], habitat.genomes[creature.genome]
    if genome.territory > 0 and ripe(creature, nature, genome):
        creature.crowded = grid.has_company(habitat, me, genome.territory, genome.crowd)
    creature.target = 0
    if genome.fear > 0 and flee(habitat, me, nature, genome):
        return
    if creature.rest_left > 0:
        creature.aim = RESTING
    elif 0 < genome.full_size <= creature.mass or not hunt(habitat, me, nature, genome):
        roam(habitat, creature, genome)


@rule
def flee(habitat: Habitat, me: int, nature: Nature, genome: Genome) -> bool:
    _, threat = grid.nearest(habitat, me, nature.fears, genome.fear * genome.fear, NOBODY)
    if threat == NOBODY:
        return False
    creature = habitat.creatures[me]
    across, down = grid.offset(habitat.state.field, creature, habitat.spots[threat])
    creature.aim, creature.target = FLEEING, habitat.spots[threat].id
    steer(creature, genome, -sign(across) * genome.speed, -sign(down) * genome.speed)
    return True


@rule
def hunt(habitat: Habitat, me: int, nature: Nature, genome: Genome) -> bool:
    """Head for the nearest food, and eat it if its centre is inside the creature's radius."""
    creature = habitat.creatures[me]
    radius = creature.mass / genome.density
    reach = min(sight(genome), radius) if genome.speed == 0 else sight(genome)
    squared, slot = grid.nearest(habitat, me, nature.eats, reach * reach, NOBODY)
    if slot == NOBODY:
        return False
    food = habitat.spots[slot]
    across, down = grid.offset(habitat.state.field, creature, food)
    if habitat.state.field.grounds:  # camouflage made it seem further off than it is
        squared = across * across + down * down
    creature.aim = EATING if squared < radius * radius else CHASING
    creature.target, creature.prey = food.id, food.index
    longer = max(abs(across), abs(down))
    if nature.barred_by and longer > genome.speed:
        across, down = across * genome.speed / longer, down * genome.speed / longer  # the way that is open
    steer(creature, genome, across, down)
    return True


@rule
def roam(habitat: Habitat, creature: Creature, genome: Genome) -> None:
    creature.aim = ROAMING
    across, down = creature.vx, creature.vy
    if genome.wander > 0 and luck(habitat, creature, lots.TURNING) < genome.wander:
        heading = int(luck(habitat, creature, lots.HEADING) * 360)
        across, down = cosine(heading) * genome.speed, sine(heading) * genome.speed
    steer(creature, genome, across, down)


@rule
def sight(genome: Genome) -> float:
    return genome.sight if genome.sight > 0 else ANY_DISTANCE


@rule
def steer(creature: Creature, genome: Genome, across: float, down: float) -> None:
    if genome.acceleration > 0:
        across = clamp(across, creature.vx - genome.acceleration, creature.vx + genome.acceleration)
        down = clamp(down, creature.vy - genome.acceleration, creature.vy + genome.acceleration)
    creature.vx = clamp(across, -genome.speed, genome.speed)
    creature.vy = clamp(down, -genome.speed, genome.speed)


@rule
def seek_ground(habitat: Habitat, me: int) -> None:
    """A seed roots far enough from its parent, with the right nearest neighbour and no predator near."""
    seed = habitat.creatures[me]
    nature, reach = habitat.state.natures[seed.kind], sight(habitat.genomes[seed.genome])
    if not nature.root_beside or seed.age * length(seed.vx, seed.vy) <= nature.root_beyond:
        return
    squared, neighbour = grid.nearest(habitat, me, nature.root_beside, reach * reach, NOBODY)
    if neighbour == NOBODY:
        return
    _, nearest_of_all = grid.nearest(habitat, me, ~nature.root_beside, squared, neighbour)
    if nearest_of_all != neighbour:
        return
    _, predator = grid.nearest(habitat, me, nature.predators, nature.root_clear * nature.root_clear, NOBODY)
    if predator == NOBODY:
        seed.aim = ROOTING


@rule
def act(habitat: Habitat, creature: Creature) -> None:
    nature, genome = habitat.state.natures[creature.kind], habitat.genomes[creature.genome]
    if creature.seed:
        fly(habitat, creature, nature, genome)
        return
    if not nature.decides:
        creature.aim = ROAMING
    creature.rest_left = max(creature.rest_left - 1, 0.0)
    if ripe(creature, nature, genome) and not (genome.territory > 0 and creature.crowded):
        breed(habitat, creature)
    if creature.aim == EATING and not habitat.creatures[creature.prey].dead:
        eat(habitat, creature, nature, genome)
    if creature.aim != RESTING:
        move(habitat, creature, creature.vx, creature.vy)
    creature.age += 1
    creature.mass -= genome.upkeep + (1 if comes_round(creature.age, genome.hunger) else 0)
    if creature.mass < genome.starve_below:
        die(habitat, creature, STARVED)
    elif 0 < genome.lifespan <= creature.age:
        die(habitat, creature, OLD_AGE)
    elif nature.confined and not terrain.on_field(habitat.state.field, creature.x, creature.y):
        die(habitat, creature, LOST)
    elif habitat.state.field.grounds and terrain.harms(habitat, creature, genome):
        die(habitat, creature, HARMED)


@rule
def comes_round(age: int, every: float) -> bool:
    return every > 0 and (every < 2 or age % int(every) == 0)


@rule
def ripe(creature: Creature, nature: Nature, genome: Genome) -> bool:
    grown = creature.mass > genome.breed_above and creature.age >= nature.maturity
    return grown and comes_round(creature.age, genome.breed_every)


@rule
def eat(habitat: Habitat, creature: Creature, nature: Nature, genome: Genome) -> None:
    prey = habitat.creatures[creature.prey]
    gain = genome.meal + genome.meal_share * prey.mass
    creature.mass += gain
    if genome.form == 0 or nature.other_rest:
        creature.rest_left += genome.rest + genome.digestion * gain
    die(habitat, prey, EATEN)


@rule
def move(habitat: Habitat, creature: Creature, across: float, down: float) -> None:
    field = habitat.state.field
    if not terrain.is_open(habitat, creature, across, down):
        across, down = terrain.bounce(habitat, creature, across, down)
    creature.x += across
    creature.y += down
    if field.wraps and not terrain.on_field(field, creature.x, creature.y):
        creature.x %= field.width
        creature.y %= field.height


@rule
def breed(habitat: Habitat, mother: Creature) -> None:
    nature, genome = habitat.state.natures[mother.kind], habitat.genomes[mother.genome]
    mate = mating.choose(habitat, mother) if nature.pairs else NOBODY
    if nature.pairs and mate == NOBODY:
        return
    cost = genome.breed_cost + (genome.birth_size if nature.pays_birth_size else 0.0)
    for twin in range(1 + nature.twins):
        if (twin and mother.mass - cost < genome.starve_below) or not make_room(habitat):
            return
        bearing = mother.bearing
        if nature.scatter:
            bearing = int(luck(habitat, mother, lots.again(lots.THROWING, twin)) * 360)
        if comes_up(habitat, mother, genome, bearing, twin):
            bear(habitat, mother, mate, bearing)
        mother.bearing = (bearing + int(genome.turn)) % 360
        mother.mass -= cost
        mother.rest_left += genome.breed_rest


@rule
def comes_up(habitat: Habitat, mother: Creature, genome: Genome, bearing: int, twin: int) -> bool:
    """Young that do not eat are food, which the ground under them may fail to bear."""
    state = habitat.state
    if not state.field.grounds or state.natures[state.natures[mother.kind].young].eats:
        return True
    x, y = mother.x + cosine(bearing) * genome.ring, mother.y + sine(bearing) * genome.ring
    fertility = state.terrains[terrain.ground_at(habitat, x, y)].fertility
    return luck(habitat, mother, lots.again(lots.SPROUTING, twin)) < fertility


@rule
def bear(habitat: Habitat, mother: Creature, mate: int, bearing: int) -> None:
    kind, genome = habitat.state.natures[mother.kind].young, habitat.genomes[mother.genome]
    founder = kind != mother.kind  # the young of another species inherit nothing
    child = create(habitat, kind, kind if founder else mother.genome, NOBODY if founder else mate, founder)
    child.parent, child.x, child.y = mother.id, mother.x, mother.y
    move(habitat, child, cosine(bearing) * genome.ring, sine(bearing) * genome.ring)
    child.vx = cosine(bearing) * genome.throw + mother.vx * genome.carry
    child.vy = sine(bearing) * genome.throw + mother.vy * genome.carry
    child.seed, child.aim = True, FLYING
    if habitat.genomes[child.genome].flight == 0:
        hatch(child, habitat.genomes[child.genome])
    habitat.state.tallies[kind].births += 1
    strayed = habitat.state.natures[kind].confined and not terrain.on_field(
        habitat.state.field, child.x, child.y
    )
    if strayed or terrain.bars(habitat, child):
        die(habitat, child, LOST)


@rule
def make_room(habitat: Habitat) -> bool:
    """Whether the limit allows one more creature. A refusal is counted, so that it can be reported."""
    full = habitat.state.count >= habitat.state.field.limit
    habitat.state.clock.refused += int(full)
    return not full


@rule
def create(habitat: Habitat, kind: int, genome: int, mate: int, founder: bool) -> Creature:
    state = habitat.state
    child = habitat.creatures[state.count]
    state.count += 1
    state.clock.last_id += 1
    child.id, child.kind, child.genome = state.clock.last_id, kind, kind
    child.parent = child.age = child.target = child.bearing = 0
    child.vx = child.vy = child.rest_left = 0.0
    child.dead = child.seed = child.crowded = False
    child.aim = ROAMING
    if state.natures[kind].individual:
        heredity.endow(habitat, child, genome, mate, founder)
    child.mass = habitat.genomes[child.genome].birth_size
    return child


@rule
def fly(habitat: Habitat, seed: Creature, nature: Nature, genome: Genome) -> None:
    if seed.aim == ROOTING:
        hatch(seed, genome)
        return
    move(habitat, seed, seed.vx, seed.vy)
    seed.age += 1
    if seed.age >= genome.flight:
        if nature.root_beside:
            die(habitat, seed, LOST)
        else:
            hatch(seed, genome)


@rule
def hatch(seed: Creature, genome: Genome) -> None:
    seed.seed, seed.aim, seed.age = False, ROAMING, 0
    steer(seed, genome, seed.vx, seed.vy)


@rule
def die(habitat: Habitat, creature: Creature, cause: int) -> None:
    creature.dead = True
    habitat.state.tallies[creature.kind].deaths[cause] += 1
