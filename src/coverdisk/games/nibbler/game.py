"""River Nibbler, as the core sees it."""

from typing import Any, Final

from coverdisk.core.arcade import Arcade
from coverdisk.core.bots import IDLE
from coverdisk.core.rulebook import Played
from coverdisk.games.nibbler.bots import swimmers
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.options import LEVELS, Options, resolve, tune
from coverdisk.games.nibbler.rules import step
from coverdisk.games.nibbler.rules.constants import CHEERING, FINISHED, TICK_RATE
from coverdisk.games.nibbler.rules.state import Move, State, Tuning

FIRST_JOURNEY: Final = "62704dee"
"""The fingerprint of the stages of version 0.1.0, whose scores have tables of their own."""


def board(played: Played[Options]) -> str | None:
    """A Journey is ranked only from its first stage, through the stages that we ship."""
    options = played.options
    if options.level == "custom":
        return None
    if options.mode == "classic":
        return options.level
    if options.mode == "endless":
        return f"river of {options.day} {options.level}" if options.day else f"endless {options.level}"
    if options.clear_water:
        return f"journey {options.level}" if options.route == tuple(stages.journey().values()) else None
    return f"old journey {options.level}" if stages.fingerprint(*options.route) == FIRST_JOURNEY else None


def details(state: State) -> dict[str, Any]:
    cleared = state.stage + (state.outcome == FINISHED or state.interlude == CHEERING)
    figures = {
        "pluses": state.pluses,
        "best_run": state.best_run,
        "stages_cleared": cleared,
        "lives": state.lives,
    }
    return figures | {"stars": list(state.stars)[:cleared]} if state.counts_stars else figures


GAME = Arcade(
    name="nibbler",
    title="River Nibbler",
    tick_rate=TICK_RATE,
    options=Options,
    resolve=resolve,
    input=Move,
    state=State,
    tuning=Tuning,
    tune=tune,
    start=step.start,
    step=step.step,
    score=lambda state, tuning: state.score,
    details=details,
    outcomes=("rock", "waterfall", "shore", "top", "finished", "heron"),
    boards=tuple(LEVELS),
    board=board,
    plays_uncompiled=lambda options: options.mode == "classic",
    boards_version=2,
    bots={"idle": IDLE, "random": swimmers.RANDOM, "expert": swimmers.EXPERT, "human": swimmers.HUMAN},
)
