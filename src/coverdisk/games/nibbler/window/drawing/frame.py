"""What there is to draw at an instant between two ticks, in either look."""

from typing import NamedTuple

from coverdisk.games.nibbler.rules.constants import ARRIVED, REVIVED, TOP
from coverdisk.games.nibbler.rules.launching import gone, nearness
from coverdisk.games.nibbler.rules.shapes import Pose, pose_of
from coverdisk.games.nibbler.rules.state import State, Thing, Tuning
from coverdisk.games.nibbler.window.drawing.stretches import Stretch


class Drifter(NamedTuple):
    x: float
    y: float
    radius: float
    outline: int


class RiverFrame(NamedTuple):
    state: State
    pose: Pose
    plus: Drifter
    hazards: list[Drifter]
    """Those that are in view."""
    warnings: list[tuple[Drifter, float]]
    """Those about to come into view, each with its nearness from 0 to 1."""


def frame_between(before: State, now: State, blend: float, stretch: Stretch, tuning: Tuning) -> RiverFrame:
    if now.events & (ARRIVED | REVIVED):
        before = now

    def drifter(old: Thing, new: Thing) -> Drifter:
        back = 1 - blend if old.y <= new.y else 0  # one that has started again does not slide back up
        return Drifter(
            new.x + (old.x - new.x) * back, new.y + (old.y - new.y) * back, new.radius, new.outline
        )

    reach, was, pose = stretch.reach, pose_of(before.nibbles), pose_of(now.nibbles)
    x, y, lean, phase = (old + (new - old) * blend for old, new in zip(was, pose, strict=True))
    hazards, warnings = [], []
    for index in range(reach.rocks + reach.logs):
        if not gone(now.hazards[index]):
            hazard = drifter(before.hazards[index], now.hazards[index])
            if hazard.y + hazard.radius > 0:
                hazards.append(hazard)
            if hazard.y < TOP and (near := nearness(hazard.y + hazard.radius, reach, tuning)) > 0:
                warnings.append((hazard, min(near, 1)))
    return RiverFrame(now, Pose(x, y, lean, round(phase)), drifter(before.plus, now.plus), hazards, warnings)
