"""The rules of Ecology. In a tick every creature decides from the old state, and then each acts in
order of id. Deciding changes nothing that another's decision reads, so threads may share it out.
"""

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp, cosine, length, sign, sine
from coverdisk.games.ecology.rules import grid, heredity
from coverdisk.games.ecology.rules import state as the
from coverdisk.games.ecology.rules.heredity import luck
from coverdisk.games.ecology.rules.state import NOBODY, Creature, Field, Genome, Land, Nature


@rule
def decide(land: Land, me: int) -> None:
    """Fear overrides both hunger and rest."""
    creature = land.creatures[me]
    nature, genes = land.state.natures[creature.kind], land.genomes[creature.genome]
    if genes.territory > 0 and ripe(creature, genes):
        creature.crowded = grid.has_company(land, me, genes.territory, genes.crowd)
    creature.target = 0
    if genes.fear > 0 and flee(land, me, nature, genes):
        return
    if creature.rest_left > 0:
        creature.aim = the.RESTING
    elif 0 < genes.full_size <= creature.mass or not hunt(land, me, nature, genes):
        roam(land, creature, genes)


@rule
def flee(land: Land, me: int, nature: Nature, genes: Genome) -> bool:
    _, threat = grid.nearest(land, me, nature.fears, genes.fear * genes.fear, NOBODY)
    if threat == NOBODY:
        return False
    creature = land.creatures[me]
    across, down = grid.offset(land.state.field, creature, land.spots[threat])
    creature.aim, creature.target = the.FLEEING, land.spots[threat].id
    steer(creature, genes, -sign(across) * genes.speed, -sign(down) * genes.speed)
    return True


@rule
def hunt(land: Land, me: int, nature: Nature, genes: Genome) -> bool:
    """Head for the nearest food, and eat it if its centre is inside the creature's radius."""
    creature = land.creatures[me]
    radius = creature.mass / genes.density
    reach = min(sight(genes), radius) if genes.speed == 0 else sight(genes)
    squared, food = grid.nearest(land, me, nature.eats, reach * reach, NOBODY)
    if food == NOBODY:
        return False
    creature.aim = the.EATING if squared < radius * radius else the.CHASING
    creature.target, creature.prey = land.spots[food].id, land.spots[food].index
    across, down = grid.offset(land.state.field, creature, land.spots[food])
    steer(creature, genes, across, down)
    return True


@rule
def roam(land: Land, creature: Creature, genes: Genome) -> None:
    creature.aim = the.ROAMING
    across, down = creature.vx, creature.vy
    if genes.wander > 0 and luck(land, creature, heredity.TURNING) < genes.wander:
        heading = int(luck(land, creature, heredity.HEADING) * 360)
        across, down = cosine(heading) * genes.speed, sine(heading) * genes.speed
    steer(creature, genes, across, down)


@rule
def sight(genes: Genome) -> float:
    return genes.sight if genes.sight > 0 else the.ANY_DISTANCE


@rule
def steer(creature: Creature, genes: Genome, across: float, down: float) -> None:
    if genes.acceleration > 0:
        across = clamp(across, creature.vx - genes.acceleration, creature.vx + genes.acceleration)
        down = clamp(down, creature.vy - genes.acceleration, creature.vy + genes.acceleration)
    creature.vx = clamp(across, -genes.speed, genes.speed)
    creature.vy = clamp(down, -genes.speed, genes.speed)


@rule
def seek_ground(land: Land, me: int) -> None:
    """A seed roots far enough from its parent, with the right nearest neighbour and no predator near."""
    seed = land.creatures[me]
    nature, reach = land.state.natures[seed.kind], sight(land.genomes[seed.genome])
    if not nature.root_beside or seed.age * length(seed.vx, seed.vy) <= nature.root_beyond:
        return
    squared, neighbour = grid.nearest(land, me, nature.root_beside, reach * reach, NOBODY)
    if neighbour == NOBODY or grid.nearest(land, me, ~nature.root_beside, squared, neighbour)[1] != neighbour:
        return
    if grid.nearest(land, me, nature.predators, nature.root_clear * nature.root_clear, NOBODY)[1] == NOBODY:
        seed.aim = the.ROOTING


@rule
def act(land: Land, creature: Creature) -> None:
    nature, genes = land.state.natures[creature.kind], land.genomes[creature.genome]
    if creature.seed:
        fly(land, creature, nature, genes)
        return
    if not nature.decides:
        creature.aim = the.ROAMING
    creature.rest_left = max(creature.rest_left - 1, 0.0)
    if ripe(creature, genes) and not (genes.territory > 0 and creature.crowded):
        breed(land, creature, nature, genes)
    if creature.aim == the.EATING and not land.creatures[creature.prey].dead:
        eat(land, creature, nature, genes)
    if creature.aim != the.RESTING:
        move(land.state.field, creature, creature.vx, creature.vy)
    creature.age += 1
    creature.mass -= genes.upkeep + (1 if comes_round(creature.age, genes.hunger) else 0)
    if creature.mass < genes.starve_below:
        die(land, creature, the.STARVED)
    elif 0 < genes.lifespan <= creature.age:
        die(land, creature, the.OLD_AGE)
    elif nature.confined and outside(land.state.field, creature):
        die(land, creature, the.LOST)


@rule
def comes_round(age: int, every: float) -> bool:
    return every > 0 and (every < 2 or age % int(every) == 0)


@rule
def ripe(creature: Creature, genes: Genome) -> bool:
    return creature.mass > genes.breed_above and comes_round(creature.age, genes.breed_every)


@rule
def eat(land: Land, creature: Creature, nature: Nature, genes: Genome) -> None:
    prey = land.creatures[creature.prey]
    gain = genes.meal + genes.meal_share * prey.mass
    creature.mass += gain
    if genes.form == 0 or nature.other_rest:
        creature.rest_left += genes.rest + genes.digestion * gain
    die(land, prey, the.EATEN)


@rule
def move(field: Field, creature: Creature, across: float, down: float) -> None:
    creature.x += across
    creature.y += down
    if field.wraps and outside(field, creature):
        creature.x %= field.width
        creature.y %= field.height


@rule
def outside(field: Field, creature: Creature) -> bool:
    return not (0 <= creature.x < field.width and 0 <= creature.y < field.height)


@rule
def breed(land: Land, parent: Creature, nature: Nature, genes: Genome) -> None:
    own_kind = nature.young == parent.kind
    if not make_room(land):
        return
    child = create(land, nature.young, parent.genome if own_kind else nature.young, not own_kind)
    bearing = int(luck(land, parent, heredity.THROWING) * 360) if nature.scatter else parent.bearing
    child.parent, child.x, child.y = parent.id, parent.x, parent.y
    move(land.state.field, child, cosine(bearing) * genes.ring, sine(bearing) * genes.ring)
    child.vx = cosine(bearing) * genes.throw + parent.vx * genes.carry
    child.vy = sine(bearing) * genes.throw + parent.vy * genes.carry
    child.seed, child.aim = True, the.FLYING
    if land.genomes[child.genome].flight == 0:
        hatch(child, land.genomes[child.genome])
    land.state.tallies[child.kind].births += 1
    if land.state.natures[child.kind].confined and outside(land.state.field, child):
        die(land, child, the.LOST)
    parent.bearing = (bearing + int(genes.turn)) % 360
    parent.mass -= genes.breed_cost + (genes.birth_size if nature.pays_birth_size else 0.0)
    parent.rest_left += genes.breed_rest


@rule
def make_room(land: Land) -> bool:
    """Whether the limit allows one more creature. A refusal is counted, so that it can be reported."""
    full = land.state.count >= land.state.field.limit
    land.state.clock.refused += int(full)
    return not full


@rule
def create(land: Land, kind: int, genome: int, founder: bool) -> Creature:
    state = land.state
    child = land.creatures[state.count]
    state.count += 1
    state.clock.last_id += 1
    child.id, child.kind, child.genome = state.clock.last_id, kind, kind
    child.parent = child.age = child.target = child.bearing = 0
    child.vx = child.vy = child.rest_left = 0.0
    child.dead = child.seed = child.crowded = False
    child.aim = the.ROAMING
    if state.natures[kind].individual:
        heredity.endow(land, child, genome, founder)
    child.mass = land.genomes[child.genome].birth_size
    return child


@rule
def fly(land: Land, seed: Creature, nature: Nature, genes: Genome) -> None:
    if seed.aim == the.ROOTING:
        hatch(seed, genes)
        return
    move(land.state.field, seed, seed.vx, seed.vy)
    seed.age += 1
    if seed.age >= genes.flight:
        if nature.root_beside:
            die(land, seed, the.LOST)
        else:
            hatch(seed, genes)


@rule
def hatch(seed: Creature, genes: Genome) -> None:
    seed.seed, seed.aim, seed.age = False, the.ROAMING, 0
    steer(seed, genes, seed.vx, seed.vy)


@rule
def die(land: Land, creature: Creature, cause: int) -> None:
    creature.dead = True
    land.state.tallies[creature.kind].deaths[cause] += 1


@rule
def take_census(land: Land) -> None:
    """Close the ranks over the dead, count the living, and sort them into the grid."""
    state, living = land.state, 0
    before = present(land)
    grid.empty_layers(land)
    for kind in range(state.field.kinds):
        state.tallies[kind].seeds = 0
    for index in range(state.count):
        creature = land.creatures[index]
        if creature.dead:
            heredity.release_genome(land, creature)
            continue
        grid.enrol(grid.layer_of(land, creature), creature)
        if creature.seed:
            state.tallies[creature.kind].seeds += 1
        land.creatures[living] = creature
        living += 1
    state.count = living
    grid.sort_into_cells(land)
    for kind in range(state.field.kinds):
        state.tallies[kind].alive = state.layers[kind].count
    state.clock.extinctions += int(before & ~present(land) != 0)
    if not in_balance(land):
        state.clock.together = 0


@rule
def present(land: Land) -> int:
    """The species of animal that live, if only as a seed."""
    kinds = 0
    for kind in range(land.state.field.kinds):
        tally = land.state.tallies[kind]
        if land.state.natures[kind].eats and tally.alive + tally.seeds:
            kinds |= 1 << kind
    return kinds


@rule
def in_balance(land: Land) -> bool:
    animals = 0
    for kind in range(land.state.field.kinds):
        animals |= int(land.state.natures[kind].eats != 0) << kind
    return animals != 0 and present(land) == animals


@rule
def keep_time(land: Land) -> None:
    state, clock = land.state, land.state.clock
    clock.tick += 1
    if in_balance(land):
        for kind in range(state.field.kinds):
            tally = state.tallies[kind]
            tally.fewest = min(tally.fewest, tally.alive) if clock.together else tally.alive
        clock.together += 1
        clock.best = max(clock.best, clock.together)
