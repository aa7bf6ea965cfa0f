"""River Nibbler as an environment: `coverdisk/Nibbler-v0`.

Action space: `Discrete(18)`. A row of `JOYSTICK`, whose button is the precision key.
Observation space: `Sight`; beyond the classic game also `Voyage`, `ChannelSight`s and `Hazard`s. Or an image
of the river under gauges of his lives, the stage's pluses and his safe time.
Rewards: 1 for a plus.
Episode end: terminated when the last life is lost, or the Journey is finished.
"""

from collections.abc import Mapping
from typing import Final, NamedTuple

from coverdisk.core.compiling import rare_rule, rule
from coverdisk.envs import painting
from coverdisk.envs.actions import JOYSTICK, DiscreteActions
from coverdisk.envs.arcade import AgentRules, ArcadeTask
from coverdisk.envs.painting import Sheet
from coverdisk.envs.task import Image, Vector, numbered, write
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Options, Rates
from coverdisk.games.nibbler.rules import climb, heron, river, shapes
from coverdisk.games.nibbler.rules.constants import (
    CHANNELS,
    FULL,
    HEIGHT,
    JAM_RAFTS,
    LIP,
    MAX_HAZARDS,
    MAX_ISLANDS,
    MAX_LIVES,
    MAX_STAGES,
    SAFE_TIME,
    WIDTH,
)
from coverdisk.games.nibbler.rules.launching import gone
from coverdisk.games.nibbler.rules.state import Move, Nibbles, Reach, State, Thing, Tuning
from coverdisk.games.nibbler.rules.step import share_done
from coverdisk.games.nibbler.rules.swimming import carried

LARGEST: Final = 30.0  # the radius that the vector shows as 1
STRONGEST: Final = 2.0  # units a tick: the push of the water that the vector shows as 1
BEAD_STEP: Final = 5  # beads for each stroke of his body in the image

# Shades
FLOOD, LAND, HAZARD, NIBBLES, PLUS = 30, 60, 120, 190, 255


class Sight(NamedTuple):
    x: float
    y: float
    lean: float
    slow: float
    plus_dx: float
    plus_dy: float
    rock_dx: float
    rock_dy: float
    rock_size: float


class Voyage(NamedTuple):
    lives: float
    safe: float
    waiting: float
    progress: float
    stage: float
    push_x: float
    push_y: float


class ChannelSight(NamedTuple):
    left: float
    right: float


class Hazard(NamedTuple):
    """A rock, log, raft or island, the heron's mark, or a flood's front. All are 0 if it is absent."""

    dx: float
    dy: float
    size: float


VOYAGE_AT: Final = len(Sight._fields)
CHANNELS_AT: Final = VOYAGE_AT + len(Voyage._fields)
CHANNEL_SIZE: Final = len(ChannelSight._fields)
HAZARDS_AT: Final = CHANNELS_AT + CHANNELS * CHANNEL_SIZE
HAZARD_SIZE: Final = len(Hazard._fields)
LAST_HAZARD_AT: Final = HAZARDS_AT + (MAX_HAZARDS - 2) * HAZARD_SIZE
ISLANDS_AT: Final = HAZARDS_AT + (MAX_HAZARDS - 1) * HAZARD_SIZE


@rule
def act(action: int, move: Move) -> None:
    move.across, move.down = FULL * JOYSTICK[action, 0], FULL * JOYSTICK[action, 1]
    move.precise = JOYSTICK[action, 2]


@rule
def pluses(state: State) -> int:
    return state.pluses


@rule
def place_of(thing: Thing, nibbles: Nibbles) -> Hazard:
    return Hazard(thing.x - nibbles.x, thing.y - nibbles.y, thing.radius)


@rule
def hazard_at(state: State, reach: Reach, index: int) -> Hazard:
    hazard = state.hazards[index]
    if index >= reach.rocks + reach.logs or gone(hazard):
        return Hazard(0.0, 0.0, 0.0)
    return place_of(hazard, state.nibbles)


@rule
def observe(state: State, tuning: Tuning, seat: int, vector: Vector) -> None:
    nibbles, reach = state.nibbles, river.reach_of(state, tuning)
    plus, rock = place_of(state.plus, nibbles), hazard_at(state, reach, 0)
    slow = 1.0 * nibbles.slow
    write(
        vector,
        0,
        Sight(nibbles.x, nibbles.y, nibbles.lean, slow, plus.dx, plus.dy, rock.dx, rock.dy, rock.size),
    )
    if not tuning.classic:
        observe_voyage(state, reach, tuning, vector)


@rule
def observe_voyage(state: State, reach: Reach, tuning: Tuning, vector: Vector) -> None:
    nibbles = state.nibbles
    across, down = carried(state, reach, tuning, nibbles.x, nibbles.y, 0)
    voyage = Voyage(
        lives=float(state.lives),
        safe=float(state.safe_left),
        waiting=1.0 * (state.wait_left > 0),
        progress=share_done(state, tuning),
        stage=float(state.stage),
        push_x=across,
        push_y=down,
    )
    write(vector, VOYAGE_AT, voyage)
    for row in range(CHANNELS):
        channel = reach.cached_channels[row]
        write(vector, CHANNELS_AT + row * CHANNEL_SIZE, ChannelSight(channel.left, channel.right))
    for place in range(HAZARDS_AT, ISLANDS_AT + MAX_ISLANDS * HAZARD_SIZE):
        vector[place] = 0.0
    for index in range(1, reach.rocks + reach.logs):
        write(vector, HAZARDS_AT + (index - 1) * HAZARD_SIZE, hazard_at(state, reach, index))
    for index in range(reach.island_count):
        write(vector, ISLANDS_AT + index * HAZARD_SIZE, place_of(reach.islands[index], nibbles))
    if reach.pool or reach.heron or reach.jams:
        observe_set_pieces(state, reach, tuning, vector)


@rare_rule
def observe_set_pieces(state: State, reach: Reach, tuning: Tuning, vector: Vector) -> None:
    """A jam's rafts fill the hazards that are absent. The last hazard is the heron's mark, or a flood."""
    nibbles, raft = state.nibbles, 0
    for index in range(1, MAX_HAZARDS if state.jam.clock else 0):
        while raft < JAM_RAFTS and gone(state.jam.rafts[raft]):
            raft += 1
        if raft < JAM_RAFTS and hazard_at(state, reach, index).size == 0:
            write(vector, HAZARDS_AT + (index - 1) * HAZARD_SIZE, place_of(state.jam.rafts[raft], nibbles))
            raft += 1
    if reach.pool:
        write(vector, LAST_HAZARD_AT, Hazard(0.0, climb.next_flood(state.climb, tuning, nibbles.y), LARGEST))
    elif reach.heron and state.heron.doing == heron.AIMING:
        mark = place_of(state.heron.mark, nibbles)
        write(vector, LAST_HAZARD_AT, Hazard(mark.dx, mark.dy, mark.size * heron.aimed(state.heron, tuning)))


@rule
def paint_thing(sheet: Sheet, thing: Thing, shade: int) -> None:
    """In its true outline, unless that is too small to make out."""
    size = thing.radius
    if size * sheet.across < 1.5:
        painting.disc(sheet, thing.x, thing.y, 0.8 * size, shade)
        return
    for at in range(shapes.FIRST_STROKE[thing.outline], shapes.FIRST_STROKE[thing.outline + 1]):
        line, pen = shapes.stroke_at(at)
        x0, y0 = thing.x + size * line.x0, thing.y + size * line.y0
        x1, y1 = thing.x + size * line.x1, thing.y + size * line.y1
        painting.stroke(sheet, x0, y0, x1, y1, size * pen, shade)


@rule
def paint(state: State, tuning: Tuning, seat: int, image: Image) -> None:
    """The image ends at the lip of the waterfall."""
    reach, sheet = river.reach_of(state, tuning), painting.sheet_for(image, WIDTH, LIP)
    painting.gauge(image, 0, 3, state.lives / MAX_LIVES)
    painting.gauge(image, 1, 3, share_done(state, tuning))
    painting.gauge(image, 2, 3, state.safe_left / SAFE_TIME)
    if reach.pool:
        front = climb.flood_front(state.climb, tuning, 0.0)
        painting.box(sheet, 0.0, front - climb.FLOOD_LENGTH, WIDTH, front, FLOOD)
    for row in range(len(sheet.pixels)):
        if row == 0 or not reach.plain:
            left, right = river.banks(reach, (row + 0.5) / sheet.down)
        painting.margins(sheet, row, left, right, LAND)
    for index in range(reach.island_count):
        paint_thing(sheet, reach.islands[index], LAND)
    for index in range(reach.rocks + reach.logs):
        paint_thing(sheet, state.hazards[index], HAZARD)
    for index in range(JAM_RAFTS if state.jam.clock else 0):
        paint_thing(sheet, state.jam.rafts[index], HAZARD)
    if reach.heron and state.heron.doing == heron.AIMING:
        mark = state.heron.mark
        painting.disc(
            sheet, mark.x, mark.y, mark.radius, int(HAZARD * (1 + heron.aimed(state.heron, tuning)) / 2)
        )
    pose = shapes.pose_of(state.nibbles)
    for first in range(0, shapes.BEADS - BEAD_STEP, BEAD_STEP):
        (x0, y0), (x1, y1) = shapes.bead(pose, first), shapes.bead(pose, first + BEAD_STEP)
        painting.stroke(sheet, x0, y0, x1, y1, shapes.BEAD_RADII[first + BEAD_STEP // 2], NIBBLES)
    paint_thing(sheet, state.plus, PLUS)


class NibblerTask(ArcadeTask[Options]):
    game = GAME
    agent = AgentRules(act, pluses, observe, paint)
    actions = DiscreteActions(len(JOYSTICK))

    @property
    def features(self) -> Mapping[str, float]:
        hazard = Hazard(WIDTH, HEIGHT, LARGEST)
        sight = Sight(WIDTH, HEIGHT, 1, 1, WIDTH, HEIGHT, *hazard)._asdict()
        if self.options.mode == "classic":
            return sight
        return (
            sight
            | Voyage(MAX_LIVES, SAFE_TIME, 1, 1, MAX_STAGES, STRONGEST, STRONGEST)._asdict()
            | numbered("channel", CHANNELS, ChannelSight(WIDTH, WIDTH)._asdict())
            | numbered("hazard", MAX_HAZARDS - 1, hazard._asdict())
            | numbered("island", MAX_ISLANDS, hazard._asdict())
        )

    @property
    def idle_options(self) -> Mapping[str, str]:
        needs = dict.fromkeys(Rates._fields, ("level", "custom")) | {"day": ("mode", "endless")}
        needs |= dict.fromkeys(("stage", "route", "clear_water"), ("mode", "journey"))
        return {
            name: f"it needs {key}={value!r}"
            for name, (key, value) in needs.items()
            if getattr(self.options, key) != value
        }


TASK: Final = NibblerTask
