"""SneeSnoo Snake, as the core sees it."""

from collections.abc import Sequence
from typing import Any

from coverdisk.core.arcade import Arcade
from coverdisk.core.bots import IDLE
from coverdisk.core.compiling import Kernel
from coverdisk.core.match import Match
from coverdisk.games.sneesnoo import bots, rules
from coverdisk.games.sneesnoo.human import HUMAN
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.state import TICK, Move, State, Tuning
from coverdisk.games.sneesnoo.trace import TRACER


def board(match: Match[Options, State]) -> str | None:
    if match.outcome == "died" or not match.options.standard:
        return None
    return "mouse" if match.options.mouse else "keys"


def details(state: State) -> dict[str, Any]:
    return {
        "settled_delay": rules.settled_delay(state),
        "bagged": state.bagged,
        "dropped": state.dropped,
        "venom_bites": state.venom_bites,
    }


class SneeSnoo(Arcade[Options, State]):
    def kernels(self) -> Sequence[Kernel]:
        return [*super().kernels(), TRACER]  # for the report after a game


GAME = SneeSnoo(
    name="sneesnoo",
    title="SneeSnoo Snake",
    tick_rate=1000 // TICK,
    options=Options,
    input=Move,
    state=State,
    tuning=Tuning,
    start=rules.start,
    step=rules.step,
    score=lambda state, tuning: rules.score(state),
    score_format=".2f",
    details=details,
    outcomes=("time", "died"),
    boards=("keys", "mouse"),
    board=board,
    bots={"idle": IDLE, "random": bots.RANDOM, "expert": bots.EXPERT, "human": HUMAN},
)
