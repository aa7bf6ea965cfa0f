"""Slam as an environment: `coverdisk/Slam-v0`, and `coverdisk.envs.slam_v0` for two agents.

Everything is as seen from the agent's own end, with x to its right and y away from it.

Action space: `Box(-1, 1, (2,))`, the place in its own half for which the paddle heads at full speed.
Observation space: `Sight` and a `BarrierSight` for each that the table has, or an image of the table under
gauges of the two scores and of the time until a stall.
Rewards: 1 for a goal, and -1 for a goal conceded.
Episode end: terminated when either player has won.
"""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from coverdisk.core.compiling import rule
from coverdisk.envs import painting
from coverdisk.envs.actions import PlaceActions
from coverdisk.envs.arcade import AgentRules, ArcadeTask
from coverdisk.envs.painting import Sheet
from coverdisk.envs.task import Image, Vector, numbered, write
from coverdisk.games.slam.content.personality import CLASSIC
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.constants import (
    BARRIER_RADIUS,
    HALF_GOAL,
    HALF_LENGTH,
    HALF_WIDTH,
    PADDLE_RADIUS,
    PUCK_RADIUS,
    TICK_RATE,
)
from coverdisk.games.slam.rules.geometry import facing
from coverdisk.games.slam.rules.state import Move, Point, State, Tuning
from coverdisk.games.slam.rules.step import SERVE_TICKS, aim_at

FAST: Final = 8.0  # m/s along one axis, which the vector shows as 1
MARGIN: Final = 0.03  # of the image, beyond each goal line

# Shades
RAIL, OBSTACLE, THEIRS, OURS, PUCK = 60, 90, 130, 190, 255


class Sight(NamedTuple):
    """While the puck is off the table, all that describes it is 0."""

    puck_x: float
    puck_y: float
    puck_vx: float
    puck_vy: float
    paddle_x: float
    paddle_y: float
    rival_x: float
    rival_y: float
    serve_in: float
    stall: float
    points: float
    rival_points: float


class BarrierSight(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float


SIGHT_SIZE: Final = len(Sight._fields)
BARRIER_SIZE: Final = len(BarrierSight._fields)


@rule
def act(action: Any, move: Move) -> None:
    aim_at(move, float(action[0]) * HALF_WIDTH, (float(action[1]) - 1) * (HALF_LENGTH / 2))


@rule
def lead(state: State) -> int:
    return state.paddles[0].points - state.paddles[1].points


@rule
def stall(state: State, tuning: Tuning) -> float:
    """The share used of the time for which the puck may stay in one half."""
    return (0 if state.wait else state.dwell) / (tuning.stall_seconds * TICK_RATE)


@rule
def observe(state: State, tuning: Tuning, seat: int, vector: Vector) -> None:
    puck, paddle, rival, side = state.puck, state.paddles[seat], state.paddles[1 - seat], facing(seat)
    shown = 0.0 if state.wait else side
    sight = Sight(
        puck_x=shown * puck.x,
        puck_y=shown * puck.y,
        puck_vx=shown * puck.vx,
        puck_vy=shown * puck.vy,
        paddle_x=side * paddle.x,
        paddle_y=side * paddle.y,
        rival_x=side * rival.x,
        rival_y=side * rival.y,
        serve_in=float(state.wait),
        stall=stall(state, tuning),
        points=paddle.points / tuning.points_to_win,
        rival_points=rival.points / tuning.points_to_win,
    )
    write(vector, 0, sight)
    for index in range(tuning.obstacles.barrier_count):
        at = state.sliders[index]
        barrier = BarrierSight(side * at.x, side * at.y, side * at.vx, side * at.vy)
        write(vector, SIGHT_SIZE + index * BARRIER_SIZE, barrier)


@rule
def mark(table: Sheet, side: float, at: Point, dx: float, dy: float, radius: float, shade: int) -> None:
    """A round stroke that reaches `dx`, `dy` each way from `at`. The agent's goal is at the bottom."""
    x, y = HALF_WIDTH + side * at.x, HALF_LENGTH + MARGIN - side * at.y
    painting.stroke(table, x - dx, y + dy, x + dx, y - dy, radius, shade)


@rule
def paint(state: State, tuning: Tuning, seat: int, image: Image) -> None:
    paddle, rival, side = state.paddles[seat], state.paddles[1 - seat], facing(seat)
    painting.gauge(image, 0, 3, paddle.points / tuning.points_to_win)
    painting.gauge(image, 1, 3, rival.points / tuning.points_to_win)
    painting.gauge(image, 2, 3, stall(state, tuning))
    table = painting.sheet_for(image, 2 * HALF_WIDTH, 2 * (HALF_LENGTH + MARGIN))
    for top in (0.0, 2 * HALF_LENGTH + MARGIN):
        for left in (0.0, HALF_WIDTH + HALF_GOAL):
            painting.box(table, left, top, left + HALF_WIDTH - HALF_GOAL, top + MARGIN, RAIL)
    for index in range(tuning.obstacles.bumper_count):
        bumper = tuning.obstacles.bumpers[index]
        mark(table, side, bumper, 0.0, 0.0, bumper.radius, OBSTACLE)
    for index in range(tuning.obstacles.barrier_count):
        track = tuning.obstacles.tracks[index]
        dx, dy = track.axis.x * track.half_length, track.axis.y * track.half_length
        mark(table, side, state.sliders[index], dx, dy, BARRIER_RADIUS, OBSTACLE)
    mark(table, side, rival, 0.0, 0.0, PADDLE_RADIUS, THEIRS)
    mark(table, side, paddle, 0.0, 0.0, PADDLE_RADIUS, OURS)
    if not state.wait:
        mark(table, side, state.puck, 0.0, 0.0, PUCK_RADIUS, PUCK)


class SlamTask(ArcadeTask[Options]):
    game = GAME
    agent = AgentRules(act, lead, observe, paint)
    actions = PlaceActions()

    @property
    def features(self) -> Mapping[str, float]:
        place, speed = (HALF_WIDTH, HALF_LENGTH), (FAST, FAST)
        sight = Sight(*place, *speed, *place, *place, SERVE_TICKS, 1, 1, 1)
        barriers = GAME.tuned(self.options)[0].obstacles.barrier_count
        return sight._asdict() | numbered("barrier", barriers, BarrierSight(*place, *speed)._asdict())

    @property
    def idle_options(self) -> Mapping[str, str]:
        idle = dict.fromkeys(("two_players", "learning"), "it is for play in the window")
        attributes = "opp_quickness", "opp_aggression"
        if self.agents > 1:
            return idle | dict.fromkeys(("opponent", "bracing", *attributes), "agents have both seats")
        if not (isinstance(self.given.opponent, str) and self.given.opponent.lower() == CLASSIC):
            return idle | dict.fromkeys(attributes, f"it needs opponent={CLASSIC!r}")
        return idle


TASK: Final = SlamTask
