"""The scenarios that we ship, and the user's own."""

from pathlib import Path
from typing import Final

from coverdisk.games.ecology.content import plots
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.store.shelf import Shelf

SCENARIOS: Final = Shelf(
    "scenario", Scenario, Path(__file__).with_name("scenarios"), "ecology/scenarios", plots.check
)
