"""River Nibbler, as the core sees it."""

from typing import Any

from coverdisk.core.arcade import Arcade
from coverdisk.core.bots import IDLE
from coverdisk.core.rulebook import Played
from coverdisk.games.nibbler.bots import swimmers
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.options import LEVELS, Options, resolve, tune
from coverdisk.games.nibbler.rules import step
from coverdisk.games.nibbler.rules.constants import FINISHED, TICK_RATE
from coverdisk.games.nibbler.rules.state import Move, State, Tuning


def board(played: Played[Options]) -> str | None:
    """A Journey is ranked only from its first stage, through the stages that we ship."""
    options = played.options
    if options.level == "custom":
        return None
    if options.mode == "classic":
        return options.level
    if options.mode == "journey" and options.route != tuple(stages.journey().values()):
        return None
    return f"{options.mode} {options.level}"


def details(state: State) -> dict[str, Any]:
    return {
        "pluses": state.pluses,
        "best_run": state.best_run,
        "stages_cleared": state.stage + (state.outcome == FINISHED),
        "lives": state.lives,
    }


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
    outcomes=("rock", "waterfall", "shore", "top", "finished"),
    boards=tuple(LEVELS),
    board=board,
    plays_uncompiled=lambda options: options.mode == "classic",
    bots={"idle": IDLE, "random": swimmers.RANDOM, "expert": swimmers.EXPERT, "human": swimmers.HUMAN},
)
