"""How a run of Ecology is set up."""

from typing import Annotated, Any

from msgspec.structs import replace

from coverdisk.core.options import Schema, about
from coverdisk.games.ecology.content.events import Deeds
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.shelf import SCENARIOS


class Options(Schema, frozen=True):
    scenario: Annotated[str | Scenario, about("The name of a scenario, or a TOML file")] = "balanced"
    scale: Annotated[float, about("Times the scenario's area, at the same density", 0.1, 20_000)] = 1
    empty: Annotated[bool, about("Start with nothing alive")] = False
    sound: Annotated[bool, about("Play this game's sounds", personal=True)] = True
    edits: Annotated[tuple[dict[str, Any], ...], about("Changes made as the world ran, for its replay")] = ()
    deeds: Annotated[tuple[Deeds, ...], about("Paint, culls and the like as it ran, for its replay")] = ()


def resolve(options: Options) -> Options:
    chosen = options.scenario
    scenario = SCENARIOS.load(chosen) if isinstance(chosen, str) else chosen
    return replace(options, scenario=scenario.scaled(options.scale), scale=1.0)
