"""River Nibbler's options, and the tuning that the rules read. Rates are in units a second."""

from datetime import date
from typing import Annotated, Final, Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from coverdisk.core.errors import InputError, naming
from coverdisk.core.options import Schema, about
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.content.stages import Stage
from coverdisk.games.nibbler.rules import classic
from coverdisk.games.nibbler.rules.constants import MAX_STAGES, TICK_RATE
from coverdisk.games.nibbler.rules.state import Tuning

MAX_RATE: Final = 600
WITHOUT_PRECISION: Final = 3  # the one difficulty number that turns it off

Mode: TypeAlias = Literal["classic", "journey", "endless"]
Skin: TypeAlias = Literal["grass", "coral", "tiger", "moonlight", "gold", "rainbow"]
Level: TypeAlias = Literal["easy", "medium", "tough", "frustrating", "custom"]


class Rates(NamedTuple):
    """The six values that make a level."""

    difficulty: int
    x_rate: int
    y_rate: int
    snake_drift: int
    rock_drift: int
    plus_drift: int


LEVELS: Final[dict[Level, Rates]] = {
    "easy": Rates(1, 50, 50, 8, 20, 14),
    "medium": Rates(2, 60, 60, 16, 35, 24),
    "tough": Rates(3, 80, 80, 28, 60, 36),
    "frustrating": Rates(4, 100, 100, 38, 90, 46),
}
_MEDIUM: Final = LEVELS["medium"]


def _rate(text: str, label: str) -> object:
    return about(f"Custom: {text}, in units a second", 0, MAX_RATE, label=label, step=2)


class Options(Schema, frozen=True):
    mode: Annotated[Mode, about("The original game, the stages, or a river made from the seed")] = "classic"
    level: Annotated[Level, about("How fast everything moves. Custom is not ranked")] = "medium"
    stage: Annotated[str, about("Where a Journey begins: a stage's number, name or file")] = "1"

    difficulty: Annotated[int, about("Custom: 3 turns precision off", 1, 4)] = _MEDIUM.difficulty
    x_rate: Annotated[int, _rate("how fast Nibbles swims across", "X movement")] = _MEDIUM.x_rate
    y_rate: Annotated[int, _rate("how fast he swims up and down", "Y movement")] = _MEDIUM.y_rate
    snake_drift: Annotated[int, _rate("the current's push on him", "Snake downriver")] = _MEDIUM.snake_drift
    rock_drift: Annotated[int, _rate("the rock's speed", "Rock downriver")] = _MEDIUM.rock_drift
    plus_drift: Annotated[int, _rate("the plus's speed", "Plus downriver")] = _MEDIUM.plus_drift

    day: Annotated[
        str, about("Endless: a day's river in place of the seed's, as today or a date such as 2030-01-31")
    ] = ""
    clear_water: Annotated[
        bool,
        about(
            "Journey: rocks and logs keep away from each plus, so that none need be missed", formerly=False
        ),
    ] = True

    skin: Annotated[Skin, about("How Nibbles looks", personal=True)] = "grass"
    calculator: Annotated[
        bool, about("Draw at 160 x 100 in one colour", label="Calculator look", personal=True)
    ] = False
    route: Annotated[
        tuple[Stage, ...], about("A Journey's stages in full, as a replay holds them. Overrides `stage`")
    ] = ()

    @property
    def rates(self) -> Rates:
        return LEVELS.get(self.level) or Rates(*(getattr(self, name) for name in Rates._fields))

    @property
    def warning(self) -> str | None:
        """Why these rates make the game unwinnable, if they do."""
        rates = self.rates
        if rates.snake_drift > rates.y_rate:
            return "The current is faster than Nibbles, so he will go over the waterfall."
        if rates.plus_drift == 0:
            return "The plus never drifts into reach."
        if rates.x_rate == 0:
            return "Nibbles cannot swim sideways, so he cannot dodge the rock."
        return None


def _date_of(day: str) -> date:
    try:
        return date.today() if day.strip().lower() == "today" else date.fromisoformat(day.strip())
    except ValueError:
        raise InputError(f"day must be today or a date such as 2030-01-31, not {day[:60]!r}") from None


def resolve(options: Options) -> Options:
    """Read a Journey's stages and today's date, so that a replay needs no files and no calendar."""
    if options.mode == "endless" and options.day:
        return replace(options, day=_date_of(options.day).isoformat())
    if options.mode != "journey" or options.route:
        return options
    return replace(options, stage="", route=tuple(map(stages.SHELF.load, stages.onward(options.stage))))


def tune(tuning: Tuning, options: Options) -> None:
    rates = options.rates
    tuning.classic, tuning.endless = options.mode == "classic", options.mode == "endless"
    tuning.precision = rates.difficulty != WITHOUT_PRECISION
    for name in Rates._fields[1:]:
        setattr(tuning, name, getattr(rates, name) / TICK_RATE)
    if tuning.classic:
        tuning.stages[0] = classic.REACHES[0]
    elif tuning.endless:
        tuning.river = int(options.day.replace("-", "") or 0)
    else:
        tuning.clear_water = options.clear_water
        tuning.pool = stages.chart(stages.POOL)
        tuning.pool.pool = True
        if len(options.route) > MAX_STAGES:
            raise InputError(f"route holds at most {MAX_STAGES} stages, not {len(options.route)}")
        tuning.stage_count = len(options.route)
        for index, stage in enumerate(options.route):
            with naming(f"route[{index}]"):
                stages.check(stage)
            tuning.stages[index] = stages.chart(stage)
