"""Finding a mate. Any grown member of a species can be mother or father."""

import math
from typing import Final

from coverdisk.core.compiling import rare_rule
from coverdisk.games.ecology.rules import grid, lots, terrain
from coverdisk.games.ecology.rules.lots import luck
from coverdisk.games.ecology.rules.state import ANY_DISTANCE, NOBODY, Creature, Habitat

TRIES: Final = 30
"""How many unfit candidates a creature meets before it gives up until its next chance."""
_EVERYONE: Final = 2**62


@rare_rule
def choose(habitat: Habitat, mother: Creature) -> int:
    """The index of a mate, or `NOBODY`: of some suitors drawn at random, the most like her.

    A suitor was alive as the tick began. It is grown, within reach, and not behind a barrier.
    """
    nature, layer = habitat.state.natures[mother.kind], habitat.state.layers[mother.kind]
    reach = nature.mate_within if nature.mate_within else ANY_DISTANCE
    around = grid.nth_around(habitat, mother, reach, _EVERYONE)[0] if nature.mate_within else layer.count
    mate, least_unlike, suitors, unfit = NOBODY, math.inf, 0, 0
    while around > 1 and suitors <= nature.rivals and unfit < TRIES:
        nth = int(luck(habitat, mother, lots.again(lots.SUITOR, suitors + unfit)) * around)
        slot = (
            grid.nth_around(habitat, mother, reach, nth)[1]
            if nature.mate_within
            else habitat.starts[layer.first_cell] + nth
        )
        spot = habitat.spots[slot]
        across, down = grid.offset(habitat.state.field, mother, spot)
        suitor = habitat.creatures[spot.index]
        near = spot.id != mother.id and across * across + down * down <= reach * reach
        if not (near and suitor.age >= nature.maturity and terrain.is_open(habitat, mother, across, down)):
            unfit += 1
            continue
        suitors += 1
        unlike = abs(
            habitat.values[suitor.genome, nature.likeness] - habitat.values[mother.genome, nature.likeness]
        )
        if unlike < least_unlike:
            mate, least_unlike = spot.index, unlike
    return mate
