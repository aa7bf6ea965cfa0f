"""Whether Nibbles touched something at any moment of a tick, in which each bead moves in a line."""

from coverdisk.core.compiling import rare_rule, rule
from coverdisk.games.nibbler.rules import river, shapes
from coverdisk.games.nibbler.rules.constants import LIP, SHORE, TOP, UPRIVER, WATERFALL
from coverdisk.games.nibbler.rules.shapes import Line, Pose, bead, flanks, near_line, near_point
from coverdisk.games.nibbler.rules.state import Reach, Thing


@rule
def touches(was: Pose, now: Pose, thing: Thing, dx: float, dy: float) -> bool:
    """`thing` has just moved by (dx, dy), and never upriver."""
    # How far it stayed outside a box round him. One test is quicker than four: it nearly always goes one way.
    aside = abs(thing.x - now.x) - (abs(now.x - was.x) + shapes.SWEEP + abs(dx))
    ahead = min(was.y, now.y) - shapes.NOSE - thing.y
    behind = thing.y - dy - (max(was.y, now.y) + shapes.LENGTH)
    return max(ahead, behind, aside) <= thing.radius and beads_touch(was, now, thing, dx, dy)


@rare_rule
def beads_touch(was: Pose, now: Pose, thing: Thing, dx: float, dy: float) -> bool:
    """Seen from the thing, and at its scale, it stands still while each bead sweeps past."""
    left, right = flanks(was, now)
    if max(left - thing.x, thing.x - right) > thing.radius + abs(dx):
        return False
    scale = 1 / thing.radius
    for index in range(shapes.BEADS):
        x0, y0 = bead(was, index)
        x1, y1 = bead(now, index)
        x0, y0, x1, y1 = x0 + dx - thing.x, y0 + dy - thing.y, x1 - thing.x, y1 - thing.y
        path, radius = Line(x0 * scale, y0 * scale, x1 * scale, y1 * scale), shapes.BEAD_RADII[index] * scale
        reach = 1 + radius + shapes.extent(path)
        if path.x1 * path.x1 + path.y1 * path.y1 <= reach * reach and sweeps(path, radius, thing.outline):
            return True
    return False


@rule
def sweeps(path: Line, radius: float, outline: int) -> bool:
    """Whether a bead touches a stroke of the outline, which is trimmed to the unit circle."""
    for at in range(shapes.FIRST_STROKE[outline], shapes.FIRST_STROKE[outline + 1]):
        stroke, pen = shapes.stroke_at(at)
        ends_near = near_point(stroke, path.x1, path.y1, radius + pen + shapes.extent(path))  # a quick test
        if ends_near and near_line(path, stroke, radius + pen):
            return near_point(path, 0.0, 0.0, 1 + radius)
    return False


@rare_rule
def grounds(was: Pose, now: Pose, reach: Reach) -> bool:
    """Whether any bead met a bank."""
    for index in range(shapes.BEADS):
        x0, y0 = bead(was, index)
        x1, y1 = bead(now, index)
        path, radius = Line(x0, y0, x1, y1), shapes.BEAD_RADII[index]
        if min(x0, x1) - radius <= reach.open_left and meets_shore(path, radius, reach, river.LEFT):
            return True
        if max(x0, x1) + radius >= reach.open_right and meets_shore(path, radius, reach, river.RIGHT):
            return True
    return False


@rule
def meets_shore(path: Line, radius: float, reach: Reach, side: int) -> bool:
    first = int(max(0.0, min(path.y0, path.y1) - radius) / river.SHORE_STEP)
    last = int(max(0.0, max(path.y0, path.y1) + radius) / river.SHORE_STEP)
    furthest = max(side * path.x0, side * path.x1) + radius
    below = river.shore(reach, side, first)
    for row in range(first, last + 1):
        above, below = below, river.shore(reach, side, row + 1)
        if furthest < min(side * above, side * below):
            continue
        edge = Line(above, row * river.SHORE_STEP, below, (row + 1) * river.SHORE_STEP)
        share = (path.y1 - edge.y0) / river.SHORE_STEP
        ashore = 0 <= share <= 1 and side * (path.x1 - above - (below - above) * share) > 0
        if ashore or near_line(path, edge, radius):
            return True
    return False


@rule
def boundary_met(was: Pose, now: Pose, reach: Reach) -> int:
    """The edge of the water that Nibbles has reached, as an outcome, or 0."""
    if now.y - shapes.NOSE <= TOP:
        return UPRIVER
    if now.y + shapes.LENGTH >= LIP and shapes.tail_end(now) >= LIP:
        return WATERFALL
    room = min(now.x - reach.open_left, reach.open_right - now.x) - abs(now.x - was.x)
    if room <= shapes.SWEEP and grounds(was, now, reach):
        return SHORE
    for index in range(reach.island_count):
        if touches(was, now, reach.islands[index], 0.0, 0.0):
            return SHORE
    return 0
