"""What there is to draw at an instant between two ticks, in colour or on the calculator."""

import math
from typing import Final, NamedTuple

from coverdisk.games.nibbler.rules import climb, heron, jam, river
from coverdisk.games.nibbler.rules.constants import ARRIVED, JAM_RAFTS, JAM_ROWS, JAMMED, LEAPT, REVIVED, TOP
from coverdisk.games.nibbler.rules.launching import gone, nearness
from coverdisk.games.nibbler.rules.shapes import Pose, pose_of
from coverdisk.games.nibbler.rules.state import Climb, Heron, Reach, State, Thing, Tuning
from coverdisk.shell.canvas import Point

_CREAKING: Final = 50  # ticks for which a row of the jam shudders before it breaks
_STAB: Final = 5  # ticks that the heron's bill takes to reach its mark


class Drifter(NamedTuple):
    x: float
    y: float
    radius: float
    outline: int


class HeronPose(NamedTuple):
    at: Point
    focus: Point
    """What it is looking at."""
    tension: float = 0
    """From 0 to 1, as it draws back its neck and its mark closes."""
    thrust: float = 0
    """From 0, to 1 with its bill at the mark."""
    mark: Drifter | None = None
    """While it aims."""


class Flood(NamedTuple):
    front: float
    rising: float
    """From 0, to 1 as the next one comes over the fall."""


class RiverFrame(NamedTuple):
    state: State
    pose: Pose
    plus: Drifter
    hazards: list[Drifter]
    """Those that are in view."""
    warnings: list[tuple[Drifter, float]]
    """Those about to come into view, each with its nearness from 0 to 1."""
    gaps: list[Point]
    """In the rows of a jam that have yet to pass him, from the front."""
    heron: HeronPose | None
    flood: Flood | None


def frame_between(before: State, now: State, blend: float, reach: Reach, tuning: Tuning) -> RiverFrame:
    if now.events & (ARRIVED | REVIVED | LEAPT):
        before = now
    was, pose = pose_of(before.nibbles), pose_of(now.nibbles)
    x, y, lean, phase = (old + (new - old) * blend for old, new in zip(was, pose, strict=True))
    pairs = list(zip(before.hazards, now.hazards, strict=True))[: reach.rocks + reach.logs]
    coming = [_between(old, new, blend) for old, new in pairs if not gone(new)]
    coming += _rafts(now if now.events & JAMMED else before, now, blend)
    warnings = [
        (each, min(near, 1))
        for each in coming
        if each.y < TOP and (near := nearness(each.y + each.radius, reach, tuning)) > 0
    ]
    return RiverFrame(
        now,
        Pose(x, y, lean, round(phase)),
        _between(now.plus if now.climb.pool else before.plus, now.plus, blend),
        [each for each in coming if each.y + each.radius > 0],
        [] if now.jam.clock else warnings,
        _gaps(now, blend, reach, tuning),
        _heron(before.heron, now.heron, (x, y), blend, tuning) if reach.heron else None,
        _flood(now.climb, blend, tuning) if now.climb.pool else None,
    )


def _between(old: Thing, new: Thing, blend: float) -> Drifter:
    back = 1 - blend if old.y <= new.y else 0  # one that has started again does not slide back up
    return Drifter(new.x + (old.x - new.x) * back, new.y + (old.y - new.y) * back, new.radius, new.outline)


def _rafts(before: State, now: State, blend: float) -> list[Drifter]:
    """From the back row forward, so that each lies over the one behind it."""
    rafts, clock = [], now.jam.clock
    for index in reversed(range(JAM_RAFTS if clock else 0)):
        if not gone(now.jam.rafts[index]):
            raft = _between(before.jam.rafts[index], now.jam.rafts[index], blend)
            creaking = 0 < now.jam.rows[index // jam.IN_A_ROW].breaks_at - clock < _CREAKING
            rafts.append(raft._replace(x=raft.x + 0.3 * creaking * math.sin(1.1 * clock + 2 * index)))
    return rafts


def _gaps(now: State, blend: float, reach: Reach, tuning: Tuning) -> list[Point]:
    gaps = []
    for row in range(JAM_ROWS if now.jam.clock else 0):
        y = jam.row_y(now.jam, row, now.jam.clock - 1 + blend, jam.rush(reach, tuning))
        if TOP < y < now.nibbles.y + 8:
            gaps.append(
                (river.lane_x(reach, jam.lane_of(now.jam.rows[row].gap), y, jam.raft_radius(reach)), y)
            )
    return gaps


def _heron(before: Heron, now: Heron, nibbles: Point, blend: float, tuning: Tuning) -> HeronPose:
    at = (before.x + (now.x - before.x) * blend, before.y + (now.y - before.y) * blend)
    mark, left = _between(now.mark, now.mark, 1), now.ticks_left + 1 - blend
    if now.doing == heron.STALKING:
        return HeronPose(at, nibbles)
    if now.doing == heron.AIMING:
        tension = max(0, 1 - left / heron.aiming_time(tuning))
        focus = _toward(nibbles, mark[:2], river.ease(4 * tension))
        return HeronPose(at, focus, tension, max(0, 1 - (left - 1) / _STAB), mark)
    share = left / heron.RECOVERY
    return HeronPose(at, _toward(nibbles, mark[:2], river.ease(2 * share)), 0, river.ease(2 * share - 0.6))


def _toward(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _flood(now: Climb, blend: float, tuning: Tuning) -> Flood:
    until_next = climb.flood_period(now, tuning) - now.clock
    return Flood(climb.flood_front(now, tuning, blend - 1), max(0, 1 - until_next / climb.RISING_TIME))
