"""The stretches of river that a match passes through, and the colours of each kind of country."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, Literal, NamedTuple

import numpy as np

from coverdisk.core.chance import mix
from coverdisk.core.records import blank, unpack
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.content.stages import Light, Scenery
from coverdisk.games.nibbler.options import Options, Rates
from coverdisk.games.nibbler.rules import endless
from coverdisk.games.nibbler.rules.constants import CHEERING, FINISHED
from coverdisk.games.nibbler.rules.state import Reach, State
from coverdisk.games.nibbler.window.drawing import fields
from coverdisk.games.nibbler.window.drawing.fields import Field
from coverdisk.shell.theme import WHITE, Rgb


class Country(NamedTuple):
    shallows: Rgb
    deeps: Rgb
    sand: Rgb
    turf: Rgb
    stone: Rgb
    moss: Rgb
    leaves: tuple[Rgb, ...]
    blooms: tuple[Rgb, ...]
    growth: dict[str, float]
    """How many of each plant are sown on a field's worth of ground."""


# fmt: off
COUNTRIES: Final[dict[Scenery, Country]] = {
    "meadow": Country(
        (92, 186, 184), (22, 96, 150), (222, 202, 150), (104, 166, 68), (158, 156, 152), (112, 146, 70),
        ((70, 142, 58), (98, 160, 56)), ((255, 250, 240), (255, 214, 80), (240, 132, 168)),
        {"tuft": 900, "flower": 520, "stone": 40, "bush": 70, "tree": 60, "reeds": 16},
    ),
    "forest": Country(
        (78, 160, 150), (14, 76, 108), (170, 146, 106), (62, 116, 60), (146, 150, 150), (84, 132, 62),
        ((44, 112, 62), (66, 134, 58), (34, 98, 72)), ((190, 176, 255), (250, 250, 240)),
        {"tuft": 600, "flower": 160, "stone": 50, "bush": 120, "tree": 130, "pine": 70, "reeds": 8},
    ),
    "marsh": Country(
        (106, 166, 134), (24, 88, 98), (140, 126, 84), (108, 138, 62), (150, 150, 138), (120, 146, 60),
        ((96, 136, 62), (122, 150, 70)), ((255, 226, 90), (196, 140, 236)),
        {"tuft": 1700, "flower": 200, "stone": 14, "bush": 80, "tree": 22, "reeds": 70},
    ),
    "canyon": Country(
        (96, 204, 196), (16, 108, 146), (236, 200, 150), (198, 126, 78), (188, 138, 108), (214, 170, 128),
        ((116, 138, 78), (140, 146, 84)), ((255, 108, 96),),
        {"tuft": 130, "flower": 40, "stone": 260, "crag": 90, "bush": 46, "reeds": 4},
    ),
    "autumn": Country(
        (96, 164, 170), (24, 78, 126), (204, 176, 128), (156, 142, 66), (156, 150, 144), (150, 138, 70),
        ((218, 118, 40), (190, 68, 44), (228, 172, 52)), ((226, 126, 44), (184, 66, 40), (240, 192, 70)),
        {"tuft": 600, "flower": 800, "stone": 40, "bush": 80, "tree": 130, "reeds": 10},
    ),
    "snow": Country(
        (120, 190, 212), (20, 72, 128), (186, 204, 222), (228, 236, 246), (128, 134, 148), (244, 248, 255),
        ((44, 100, 86), (56, 112, 104)), ((214, 60, 66),),
        {"stone": 90, "crag": 24, "pine": 150, "flower": 14},
    ),
}
# fmt: on

GLOOM: Final[dict[Light, Rgb]] = {"day": WHITE, "dusk": (178, 142, 156), "night": (88, 104, 156)}
"""What is left of white, away from Nibbles."""

_LIGHTS: Final[tuple[Light, ...]] = ("day", "day", "day", "day", "dusk", "night")
_REACHES_A_COUNTRY: Final = 2


SPRING: Final = (37.0, 38.0)
"""The middle of the pool in which the river rises."""
SPRING_POOL: Final = 28.0  # its radius
_OUTFLOW: Final = stages.Stage("The source", middle=(37.0, 37.0, 39.0, 48.0), width=(20.0, 20.0, 26.0, 48.0))


@dataclass(frozen=True)
class Stretch:
    """Two stretches that are equal look alike."""

    origin: Hashable
    name: str
    hint: str
    scenery: Scenery
    light: Light
    rates: Rates
    reach: Reach = field(compare=False)
    head: Literal["footbridge", "fall", "spring"] = "footbridge"
    """What lies at its upriver end."""

    def depth(self, x: Field, y: Field) -> Field:
        """About how far each point is from the shore, negative on land."""
        water = fields.depth(self.reach, x, y)
        if self.head != "spring":
            return water
        pool = SPRING_POOL - np.hypot(x - SPRING[0], y - SPRING[1]) + 1.6 * fields.noise(x / 9, y / 9)
        joined: Field = 3 * np.logaddexp(pool / 3, np.minimum(water, y - SPRING[1]) / 3)
        return joined

    @cached_property
    def climb(self) -> tuple["Stretch", "Stretch"]:
        """What lies above a stage that has falls: each of the pools, and then the source."""
        pool, outflow = stages.charted(stages.POOL), stages.charted(_OUTFLOW)
        hint = "Shelter behind a boulder as each flood goes by, and then dash for the plus."
        return (
            Stretch("pool", stages.POOL.name, hint, self.scenery, self.light, self.rates, pool, "fall"),
            Stretch("spring", _OUTFLOW.name, "", "meadow", "day", self.rates, outflow, "spring"),
        )

    def seen_in(self, state: State) -> "Stretch":
        """The part of this stage that `state` has come to."""
        if not state.climb.pool:
            return self
        pool, source = self.climb
        return source if state.interlude == CHEERING or state.outcome == FINISHED else pool


def stretch_at(options: Options, seed: int, number: int) -> Stretch | None:
    """The stretch `number` stages from the start of a match, if it goes that far."""
    if options.mode == "endless":
        record = blank(State)[0]
        endless.invent(record.invented, record.dice, seed, number)
        scenery = list(COUNTRIES)[(mix(0, seed) + number // _REACHES_A_COUNTRY) % len(COUNTRIES)]
        hint = f"This is river {seed}. Give a friend that number, and they swim the same one."
        if options.day:
            hint = f"This is the river of {options.day}. Everyone swims the same one on that day."
        light, reach = _LIGHTS[number % len(_LIGHTS)], unpack(Reach, record.invented)
        name = f"Reach {number + 1}"
        return Stretch((seed, number), name, "" if number else hint, scenery, light, options.rates, reach)
    route = options.route if options.mode == "journey" else (stages.CLASSIC,)
    if number >= len(route):
        return None
    stage = route[number]
    return Stretch(
        stage, stage.name, stage.hint, stage.scenery, stage.light, options.rates, stages.charted(stage)
    )
