"""The task of playing an arcade game, made from four small rules that the game supplies."""

from __future__ import annotations

from collections.abc import Callable
from hashlib import blake2b
from typing import Any, ClassVar, NamedTuple

import numpy as np

from coverdisk.core.arcade import PLAYING, Arcade, close_tick, open_tick
from coverdisk.core.bots import FIRST_STREAM, IDLE, Bot
from coverdisk.core.chance import seed_dice
from coverdisk.core.compiling import rule
from coverdisk.core.game import OptionsT
from coverdisk.core.match import Match
from coverdisk.core.memo import memo
from coverdisk.core.records import Records, blank, dtype_of
from coverdisk.envs.task import Games, Rules, Settings, Task, Vector

# The places in `Games`. The two arrays that a restart copies from, like the tunings, hold one record.
STATES, TUNINGS, MINDS, BLANK_STATE, FRESH_MIND, NO_MOVE = range(6)


class Senses(NamedTuple):
    act: Callable[[Any, Any], None]
    """`act(action, move)` overwrites the agent's last move."""
    earned: Callable[[Any], int]
    """`earned(state)`. The first seat's reward is the change in this."""
    observe: Callable[[Any, Any, int, Vector], None]
    """`observe(state, tuning, seat, vector)`."""
    paint: Callable[[Any, Any, int, Any], None]
    """`paint(state, tuning, seat, image)`, given a black image."""


class ArcadeTask(Task[OptionsT]):
    game: ClassVar[Arcade[Any, Any]]
    senses: ClassVar[Senses]

    @property
    def rules(self) -> Rules:
        if self.settings.tailor:
            return _rules(type(self), self._opponent, self.game.tuned(self.options).tobytes(), self.settings)
        return _rules(type(self), self._opponent)

    def allocate(self, count: int) -> Games:
        game, opponent = self.game, self._opponent
        fresh = opponent.wake(self.options, "", 0, 1)
        states, minds = blank(game.state, count), blank(opponent.mind, count)
        return states, game.tuned(self.options), minds, blank(game.state), fresh, blank(game.input)

    def begin(self, seed: int) -> Match[OptionsT, Any]:
        return self.game.new(self.options, seed, [None] * self.agents)

    @property
    def _opponent(self) -> Bot:
        name = self.game.opponent
        return self.game.bots[name] if name and self.agents < self.game.seats else IDLE


@memo
def _rules(
    kind: type[ArcadeTask[Any]], opponent: Bot, tuned: bytes = b"", fixed: Settings | None = None
) -> Rules:
    """Given the bytes of a tuning, the compiler drops all the work that those options never call for."""
    start, step, think = kind.game.start, kind.game.step, opponent.think
    senses, opposed = kind.senses, opponent is not IDLE
    move_for, earned, describe, draw = senses

    tailored, constants = bool(tuned), np.frombuffer(tuned, dtype_of(kind.game.tuning))

    def tuning_of(games: Games) -> Any:
        return constants[0] if tailored else games[TUNINGS][0]

    def restart(games: Games, at: int, seed: int) -> None:
        games[STATES][at] = games[BLANK_STATE][0]
        start(games[STATES][at], tuning_of(games), seed)
        if opposed:
            games[MINDS][at] = games[FRESH_MIND][0]
            seed_dice(games[MINDS][at].dice, seed, FIRST_STREAM - 1)

    def act(games: Games, action: Any, move: Any) -> None:
        move_for(action, move)

    def play(games: Games, at: int, moves: Records) -> int:
        state, tuning = games[STATES][at], tuning_of(games)
        if opposed:
            moves[1] = games[NO_MOVE][0]
            think(games[MINDS][at], state, tuning, 1, moves[1])
        before = earned(state)
        open_tick(state)
        step(state, moves, tuning)
        close_tick(state)
        return earned(state) - before

    def ended(games: Games, at: int) -> bool:
        return bool(games[STATES][at].outcome != PLAYING)

    def observe(games: Games, at: int, seat: int, vector: Vector) -> None:
        describe(games[STATES][at], tuning_of(games), seat, vector)

    def paint(games: Games, at: int, seat: int, image: Any) -> None:
        draw(games[STATES][at], tuning_of(games), seat, image)

    made = restart, act, play, ended, observe, paint
    tag = blake2b(tuned + repr((kind.game.name, think.__name__, fixed)).encode(), digest_size=6).hexdigest()
    for each in (tuning_of, *made):
        each.__qualname__ = f"{each.__name__}_{tag}"  # machine code and its cache are named after this
        rule(each)
    return Rules([play, step, think, *senses], *made, fixed)
