"""Scripted keepers for Ecology's environment, with its default settings. Each takes one observation."""

KINDS = ("fountain", "red", "blue", "purpler", "harry")
CELLS = 6 * 4
BUDGET = 30
TURNS = 200
GARDEN = slice(6, 12)  # the row of cells that holds the expert's fountains
FOUNTAINS = 14
RESERVE = 10  # of the budget, which the expert spends only on animals


def placing(kind, cell):
    return 1 + kind * CELLS + cell


def idle(seen, generator):
    return 0


def random(seen, generator):
    return generator.integers(len(KINDS) * CELLS) + 1 if generator.random() < BUDGET / TURNS else 0


def expert(seen, generator):
    """Keeps up a row of fountains, and puts back any animal that is missing, beside its food."""
    counts = dict(zip(("fountain", "dot", *KINDS[1:]), 20 * seen[1:7] / (1 - seen[1:7]), strict=True))
    cells = dict(zip(KINDS, seen[7:].reshape(len(KINDS), CELLS), strict=True))
    if round(counts["fountain"]) < FOUNTAINS and round(seen[0] * BUDGET) > RESERVE:
        return placing(0, GARDEN.start + cells["fountain"][GARDEN].argmin())
    prey = cells["red"] + cells["blue"] + cells["purpler"]
    for number, kind in enumerate(KINDS[1:], 1):
        if counts[kind] == 0:
            appeal = prey if kind == "harry" else cells["fountain"] - 2 * cells["harry"] - prey / 4
            return placing(number, appeal.argmax())
    return 0
