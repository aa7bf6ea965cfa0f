"""SneeSnoo Snake, as the core sees it."""

from collections.abc import Sequence
from typing import Any

from coverdisk.core.arcade import Arcade
from coverdisk.core.bots import IDLE
from coverdisk.core.compiling import Kernel
from coverdisk.core.rulebook import Played
from coverdisk.games.sneesnoo.bots import simple
from coverdisk.games.sneesnoo.bots.human import HUMAN
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import TICK
from coverdisk.games.sneesnoo.rules.state import Move, State, Tuning
from coverdisk.games.sneesnoo.rules.step import score, settled_delay, start, step
from coverdisk.games.sneesnoo.trace import TRACER


def board(played: Played[Options]) -> str | None:
    if played.outcome == "died" or not played.options.standard:
        return None
    return played.options.board


def details(state: State) -> dict[str, Any]:
    return {
        "settled_delay": settled_delay(state),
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
    start=start,
    step=step,
    score=lambda state, tuning: score(state),
    score_format=".2f",
    details=details,
    outcomes=("time", "died"),
    boards=("keys", "mouse"),
    board=board,
    plays_uncompiled=lambda options: True,
    bots={"idle": IDLE, "random": simple.RANDOM, "expert": simple.EXPERT, "human": HUMAN},
)
