"""The lie of a reach: its banks, the lanes that things drift along, and the current."""

from typing import Final

import numpy as np

from coverdisk.core.compiling import rule
from coverdisk.core.maths import clamp, sine
from coverdisk.games.nibbler.rules import shapes
from coverdisk.games.nibbler.rules.constants import CHANNELS, HEIGHT, LIP, TOP
from coverdisk.games.nibbler.rules.state import Curve, Reach, State, Tuning

LEFT: Final = -1
RIGHT: Final = 1
SHORE_STEP: Final = 2.0  # between the corners of the shoreline
PARTING: Final = 18.0  # how far above an island the lanes begin to part
RAPID_EDGE: Final = 6.0  # over which the water gathers speed
SURGE_PERIOD: Final = 360  # ticks
EDDY_PULL: Final = 0.45  # at its strongest, as a share of Nibbles' own rate

# How far the water has bitten into the bank at each corner of the shoreline.
_COVES: Final = np.array(
    [1.3 + 0.7 * sine(23 * row) + 0.4 * sine(57 * row + 40) + 0.2 * sine(101 * row) for row in range(360)]
)


@rule
def reach_of(state: State, tuning: Tuning) -> Reach:
    if tuning.endless:
        return state.invented
    return tuning.pool if state.climb.pool else tuning.stages[state.stage]


@rule
def smoothed(share: float) -> float:
    return share * share * (3 - 2 * share)


@rule
def ease(share: float) -> float:
    """From 0 to 1, level at both ends and beyond them."""
    return smoothed(clamp(share, 0.0, 1.0))


@rule
def segment_at(count: int, y: float) -> tuple[int, float]:
    """Of a curve through `count` points: the one above the row `y`, and the eased share of the way on."""
    place = clamp(y / HEIGHT, 0.0, 1.0) * (count - 1)
    index = int(min(place, max(count - 2.0, 0.0)))
    return max(index, 0), smoothed(place - index)  # never negative, and quicker if the compiler knows it


@rule
def between(curve: Curve, index: int, share: float) -> float:
    return curve.points[index] + (curve.points[index + 1] - curve.points[index]) * share


@rule
def along(curve: Curve, y: float) -> float:
    index, share = segment_at(curve.count, y)
    return between(curve, index, share)


@rule
def banks(reach: Reach, y: float) -> tuple[float, float]:
    index, share = segment_at(reach.middle.count, y)
    middle = between(reach.middle, index, share)
    if reach.width.count != reach.middle.count:
        index, share = segment_at(reach.width.count, y)
    half = between(reach.width, index, share) / 2
    return middle - half, middle + half


@rule
def shore(reach: Reach, side: int, row: int) -> float:
    """The x of the shoreline's corner at `row * SHORE_STEP`. It is never inside the banks."""
    left, right = banks(reach, row * SHORE_STEP)
    cove = float(_COVES[(row + 90 * side) % len(_COVES)])
    return left - cove if side == LEFT else right + cove


@rule
def lane_x(reach: Reach, lane: float, y: float, margin: float) -> float:
    """Where `lane` crosses the row `y`, for a thing that keeps `margin` from the land."""
    left, right = banks(reach, y)
    left, right = left + margin, right - margin
    x = left + (right - left) * lane
    for index in range(reach.island_count):
        island = reach.islands[index]
        girth = island.radius * shapes.ISLAND_GIRTH + margin
        if lane < island.lane:
            beside = left + (island.x - girth - left) * lane / island.lane
        else:
            beside = right + (island.x + girth - right) * (1 - lane) / (1 - island.lane)
        x += (beside - x) * ease(1 - (abs(y - island.y) - island.radius) / PARTING)
    return x


@rule
def lane_at(reach: Reach, x: float, y: float) -> float:
    """How far across the river a point is, whatever the islands."""
    left, right = banks(reach, y)
    return clamp((x - left) / (right - left), 0.0, 1.0)


@rule
def swell(reach: Reach, tick: int) -> float:
    """The share of its usual pace that a surging river has now."""
    return 1 + reach.surge * sine(tick * 360 // SURGE_PERIOD) if reach.surge > 0 else 1.0


@rule
def pace(reach: Reach, lane: float, y: float, tick: int) -> float:
    """The water's speed, as a multiple of the level's rates."""
    speed = reach.current * swell(reach, tick)
    if reach.midstream > 0:
        speed *= 1 + reach.midstream * (8 * lane * (1 - lane) - 1)
    for index in range(reach.rapid_count):
        rapid = reach.rapids[index]
        speed *= 1 + rapid.boost * ease(min(y - rapid.top, rapid.bottom - y) / RAPID_EDGE)
    return speed


@rule
def swirl(reach: Reach, x: float, y: float) -> tuple[float, float]:
    """The pull of the eddies: nothing at an eye or a rim, and 1 between them at full spin."""
    across = down = 0.0
    for index in range(reach.eddy_count):
        eddy = reach.eddies[index]
        dx, dy = (x - eddy.x) / eddy.radius, (y - eddy.y) / eddy.radius
        pull = 2.6 * eddy.spin * max(0.0, 1 - dx * dx - dy * dy)
        across, down = across - dy * pull, down + dx * pull
    return across, down


@rule
def push(reach: Reach, tuning: Tuning, x: float, y: float, tick: int) -> tuple[float, float]:
    """How far the water carries Nibbles in a tick. It follows the bends."""
    left, right = banks(reach, y)
    lane = clamp((x - left) / (right - left), 0.0, 1.0)
    down = tuning.snake_drift * pace(reach, lane, y, tick)
    next_left, next_right = banks(reach, y + down)
    across = next_left + (next_right - next_left) * lane - (left + (right - left) * lane)
    if reach.eddy_count == 0:
        return across, down
    turn_x, turn_y = swirl(reach, x, y)
    return across + EDDY_PULL * tuning.x_rate * turn_x, down + EDDY_PULL * tuning.y_rate * turn_y


@rule
def extremes(curve: Curve) -> tuple[float, float]:
    low = high = curve.points[0]
    for index in range(curve.count):
        low, high = min(low, curve.points[index]), max(high, curve.points[index])
    return low, high


@rule
def survey(reach: Reach) -> None:
    """Work out the fields that follow from the others."""
    leftmost, rightmost = extremes(reach.middle)
    narrowest, widest = extremes(reach.width)
    reach.open_left, reach.open_right = rightmost - narrowest / 2, leftmost + narrowest / 2
    features = reach.island_count + reach.eddy_count + reach.rapid_count
    uneven = reach.midstream + reach.surge + reach.weave
    reach.plain = leftmost == rightmost and narrowest == widest and features == 0 and uneven == 0
    boost = 0.0
    for index in range(reach.rapid_count):
        boost = max(boost, reach.rapids[index].boost)
    reach.fastest = reach.current * (1 + reach.surge) * (1 + reach.midstream) * (1 + boost)
    for index in range(CHANNELS):
        channel = reach.cached_channels[index]
        channel.left, channel.right = banks(reach, TOP + index * (LIP - TOP) / (CHANNELS - 1))
    for index in range(reach.island_count):
        island = reach.islands[index]
        left, right = banks(reach, island.y)
        island.x, island.outline = left + (right - left) * island.lane, shapes.FIRST_ISLAND + index
