"""Slam!, as the core sees it."""

from typing import Any

from coverdisk.core.arcade import Arcade
from coverdisk.core.bots import IDLE
from coverdisk.core.records import fill
from coverdisk.games.slam.bots import human, learning, opponent
from coverdisk.games.slam.content.table import lay_out
from coverdisk.games.slam.options import Options, resolve, table_of
from coverdisk.games.slam.rules import step
from coverdisk.games.slam.rules.constants import TICK_RATE
from coverdisk.games.slam.rules.state import Move, State, Tuning
from coverdisk.games.slam.saves.boards import board


def tune(tuning: Tuning, options: Options) -> None:
    fill(tuning, options)
    lay_out(tuning, table_of(options))


def details(state: State) -> dict[str, Any]:
    return {"points": state.paddles[0].points, "conceded": state.paddles[1].points}


GAME = Arcade(
    name="slam",
    title="Slam!",
    tick_rate=TICK_RATE,
    seats=2,
    options=Options,
    resolve=resolve,
    input=Move,
    state=State,
    tuning=Tuning,
    tune=tune,
    start=step.start,
    step=step.step,
    score=step.score,
    score_format="+.0f",
    details=details,
    outcomes=("won", "lost"),
    boards=("Nerdy Ernie to 7", "Computer to 11"),
    board=board,
    plays_uncompiled=lambda options: True,
    boards_version=2,
    bots={
        "idle": IDLE,
        "random": opponent.RANDOM,
        "expert": opponent.EXPERT,
        "human": human.HUMAN,
        "opponent": opponent.OPPONENT,
        "learner": learning.LEARNER,
    },
    opponent="opponent",
)
