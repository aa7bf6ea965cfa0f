"""The task of playing an arcade game, made from four small rules that the game supplies."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from coverdisk.core.arcade import PLAYING, Arcade, close_tick, open_tick
from coverdisk.core.bots import FIRST_STREAM, IDLE, Bot
from coverdisk.core.chance import seed_dice
from coverdisk.core.compiling import rule
from coverdisk.core.game import OptionsT
from coverdisk.core.match import Match
from coverdisk.core.memo import memo
from coverdisk.core.records import Records, blank
from coverdisk.envs.task import Games, Rules, Task, Vector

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
def _rules(kind: type[ArcadeTask[Any]], opponent: Bot) -> Rules:
    start, step, think = kind.game.start, kind.game.step, opponent.think
    senses, opposed = kind.senses, opponent is not IDLE
    move_for, earned, describe, draw = senses

    def restart(games: Games, at: int, seed: int) -> None:
        games[STATES][at] = games[BLANK_STATE][0]
        start(games[STATES][at], games[TUNINGS][0], seed)
        if opposed:
            games[MINDS][at] = games[FRESH_MIND][0]
            seed_dice(games[MINDS][at].dice, seed, FIRST_STREAM - 1)

    def act(games: Games, action: Any, move: Any) -> None:
        move_for(action, move)

    def play(games: Games, at: int, moves: Records) -> int:
        state, tuning = games[STATES][at], games[TUNINGS][0]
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
        describe(games[STATES][at], games[TUNINGS][0], seat, vector)

    def paint(games: Games, at: int, seat: int, image: Any) -> None:
        draw(games[STATES][at], games[TUNINGS][0], seat, image)

    name, made = f"{kind.game.name}_{think.__name__}", (restart, act, play, ended, observe, paint)
    for each in made:
        each.__qualname__ = f"{name}_{each.__name__}"  # Numba names machine code after it
        rule(each)
    return Rules([step, think, *senses], *made)
