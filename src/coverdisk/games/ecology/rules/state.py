"""What a world remembers, as the compiled rules see it."""

from typing import Annotated, Any, Final, NamedTuple

from numpy.typing import NDArray

from coverdisk.core.records import Array, Record, Size
from coverdisk.games.ecology.content.genes import MAX_ALLELES, MAX_EFFECTS, MAX_GENES
from coverdisk.games.ecology.content.land import MAX_GROUNDS, Tiles
from coverdisk.games.ecology.content.species import INHERITED, MAX_SPECIES, TRAITS

TRAIT_COUNT: Final = len(TRAITS)
INHERITED_COUNT: Final = len(INHERITED)
FIRST_TRAITS: Final = TRAITS.index("shade")
"""How many traits the first release had. Stored replays fix their lots, and their places in a checksum."""
SEEDS: Final = MAX_SPECIES
"""The layer of the grid that holds seeds, which nothing sees or eats."""
NOBODY: Final = -1
ANY_DISTANCE: Final = 1e13

# Aims
ROAMING: Final = 0
CHASING: Final = 1
EATING: Final = 2
FLEEING: Final = 3
RESTING: Final = 4
FLYING: Final = 5
ROOTING: Final = 6
AIMS: Final = ("roaming", "chasing", "eating", "fleeing", "resting", "flying", "taking root")

# Causes of death
STARVED: Final = 0
OLD_AGE: Final = 1
EATEN: Final = 2
LOST: Final = 3  # a seed that never took root, or something confined that left the field
REMOVED: Final = 4
HARMED: Final = 5
CAUSES: Final = ("starved", "old_age", "eaten", "lost", "removed", "harmed")


class Genome(Record):
    """What a creature is born with. It begins with `INHERITED`, each as `Species` explains it.

    Creatures that cannot differ share their species' genome, whose row is the species' number.
    """

    birth_size: float
    full_size: float
    density: float
    hunger: float
    starve_below: float
    lifespan: float
    speed: float
    acceleration: float
    wander: float
    sight: float
    fear: float
    breed_above: float
    breed_every: float
    territory: float
    crowd: float
    meal: float
    meal_share: float
    rest: float
    digestion: float
    breed_cost: float
    breed_rest: float
    ring: float
    turn: float
    throw: float
    carry: float
    flight: float
    spin: float
    shade: float
    resistance: float
    form: float
    """1 for the second form, and otherwise 0."""
    upkeep: float
    """Size lost each tick to the costs of its traits."""
    genotype: int
    """Its alleles, as `genetics.py` packs them, or 0 if it has no genes."""
    father: int
    """The id of its mother's mate, or 0."""
    mother_genotype: int
    father_genotype: int
    next_spare: int
    """Chains together the rows that the dead have left."""


class Creature(Record):
    """Creatures are stored in order of id, which is the order of birth."""

    kind: int
    x: float
    y: float
    dead: bool
    seed: bool
    crowded: bool
    genome: int
    vx: float
    vy: float
    age: int
    mass: float
    """Its size. NumPy's records have a `size` of their own."""
    rest_left: float
    aim: int
    target: int
    """The id of what it chases, eats or flees, or else 0."""
    prey: int
    """The index of what it is eating. It holds only within a tick."""
    id: int
    parent: int
    """The id of its mother, or 0 for a founder."""
    bearing: int
    """The direction, in degrees, in which its next young leaves."""


class Heredity(Record):
    """How one trait of one species is drawn, passed on and paid for."""

    varies: bool
    mutates: bool
    low: float
    high: float
    down: float
    up: float
    least: float
    most: float
    below: int
    """The number of the trait that caps it, or -1."""
    margin: float
    linear: float
    squared: float


class Nature(Record):
    """What all of a species have in common. A set of species, or of grounds, is one bit for each."""

    eats: int
    fears: int
    predators: int
    root_beside: int
    root_beyond: float
    root_clear: float
    young: int
    start_age: int
    other_share: float
    switch: float
    other_rest: bool
    confined: bool
    scatter: bool
    pays_birth_size: bool
    decides: bool
    """False for what only drifts, which skips the first phase of a tick."""
    individual: bool
    """Whether each has a genome of its own."""
    barred_by: int
    start_on: int
    """The grounds on which its founders may start, or 0 for any."""
    camouflage: float
    maturity: int
    twins: int
    """The young in a litter, after the first."""
    pairs: bool
    mate_within: float
    rivals: int
    """The suitors that it compares, after the first."""
    likeness: int
    """The number of the trait that it compares."""
    heredity: Annotated[Array[Heredity], Size(TRAIT_COUNT)]


class Locus(Record):
    """One gene."""

    kind: int
    shift: int
    """Where its two alleles lie in a genotype, in bits."""
    alleles: int
    mutation: float
    frequencies: Annotated[Array[float], Size(MAX_ALLELES)]


class Expression(Record):
    """What one gene does to one trait."""

    kind: int
    shift: int
    trait: int
    varies_too: bool
    """Whether creatures would differ in the trait even with the same alleles."""
    least: float
    most: float
    adds: Annotated[Array[float], Size(MAX_ALLELES * MAX_ALLELES)]
    """For each pair of alleles."""


class Terrain(Record):
    """One kind of ground."""

    shade: float
    fertility: float
    harm: float
    harms: int


class Tally(Record):
    alive: int
    seeds: int
    fewest: int
    """The lowest that `alive` has been since the balance clock last started."""
    births: int
    deaths: Annotated[Array[int], Size(len(CAUSES))]


class Extremes(Record):
    """The lowest and highest that a species' `alive` has been as a tick began."""

    least: int
    most: int


class Field(Record):
    width: float
    height: float
    wraps: bool
    limit: int
    kinds: int
    grounds: int
    genes: int
    expressions: int
    twins: int
    """The most that any species has."""


class Clock(Record):
    key: int
    """From the seed."""
    tick: int
    last_id: int
    together: int
    """Ticks for which every species of animal has lived."""
    best: int
    extinctions: int
    refused: int
    """Creatures that the limit has kept out."""


class GridLayer(Record):
    """One species' grid, which covers just the part of the field where it lives."""

    count: int
    left: float
    top: float
    right: float
    bottom: float
    cell: float
    per_unit: float
    """1 / `cell`."""
    columns: int
    rows: int
    first_cell: int


class Spot(Record):
    """All that others see of a creature. A search never has to fetch the creature itself."""

    x: float
    y: float
    id: int
    index: int


class State(Record):
    count: int
    genomes_used: int
    spare_genome: int
    """The head of the chain of spare rows, or 0."""
    read_ahead: float
    """Never read. Storing it stops the compiler from dropping the reads that make it."""
    clock: Clock
    field: Field
    tallies: Annotated[Array[Tally], Size(MAX_SPECIES)]
    extremes: Annotated[Array[Extremes], Size(MAX_SPECIES)]
    layers: Annotated[Array[GridLayer], Size(MAX_SPECIES + 1)]
    natures: Annotated[Array[Nature], Size(MAX_SPECIES)]
    terrains: Annotated[Array[Terrain], Size(MAX_GROUNDS)]
    loci: Annotated[Array[Locus], Size(MAX_GENES)]
    expressions: Annotated[Array[Expression], Size(MAX_EFFECTS)]


class Habitat(NamedTuple):
    """Everything that a rule may touch."""

    state: State
    creatures: Array[Creature]
    genomes: Array[Genome]
    values: NDArray[Any]
    """The memory of `genomes` again, by row and the number of the trait."""
    spots: Array[Spot]
    """Every creature's place, sorted by layer, row and column."""
    starts: Array[int]
    """Where each cell's spots begin."""
    tiles: Tiles
