"""Games whose whole state is one fixed-size record, and the compiled loops that run them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

from coverdisk.core import providers
from coverdisk.core.bots import IDLE, Bot
from coverdisk.core.compiling import Kernel, rule
from coverdisk.core.errors import InputError, unknown
from coverdisk.core.game import Game, OptionsT
from coverdisk.core.inputs import Log
from coverdisk.core.match import Match
from coverdisk.core.records import Record, Records, blank, checksum, fill, unpack

PLAYING: Final = 0
_CHUNK = 4096  # ticks between chances for Ctrl-C

UserBot: TypeAlias = Callable[[Records, Records, Records], None]
"""A user's own bot, in Python. `bot(states, tunings, moves)` fills in its seat's move for one tick."""


class ArcadeState(Record):
    """The fields that the loop keeps. A game's state extends it."""

    tick: int
    """How many steps came before this one."""
    events: int
    """Flags, cleared before each step."""
    outcome: int
    """`PLAYING`, or the place from 1 of the ending in the game's `outcomes`."""


StateT = TypeVar("StateT", bound=ArcadeState)


@rule
def open_tick(state: ArcadeState) -> None:
    state.events = 0


@rule
def close_tick(state: ArcadeState) -> None:
    state.tick += 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Arcade(Game[OptionsT, StateT]):
    state: type[StateT]
    tuning: type[Record]
    """The options as a record, which is how the rules read them."""
    tune: Callable[[Any, OptionsT], None] = fill
    """`tune(tuning, options)` fills in a blank tuning."""
    start: Callable[[StateT, Any, int], None]
    """A rule, `start(state, tuning, seed)`, given a blank state."""
    step: Callable[[StateT, Any, Any], None]
    """A rule, `step(state, moves, tuning)`, with a move for each seat."""
    score: Callable[[StateT, Any], float]
    """`score(state, tuning)`."""
    details: Callable[[StateT], dict[str, Any]] = lambda state: {}
    outcomes: Sequence[str]
    bots: Mapping[str, Bot]
    opponent: str | None = None
    """The bot that takes the second seat unless another player is named."""

    def new(
        self, options: OptionsT, seed: int | None = None, bots: Sequence[str | None] | None = None
    ) -> ArcadeMatch[OptionsT, StateT]:
        return ArcadeMatch(self, options, seed, bots or ())

    def check(self, options: OptionsT, bots: Sequence[str | None] = ()) -> None:
        options = self.resolve(options)
        self.tuned(options)
        self.seat_bots(options, 0, self.players(bots))
        self.seat_user_bots(options, self.players(bots))

    def kernels(self) -> Sequence[Kernel]:
        return [self.starter, self.stepper, *(_thinker(self, bot) for bot in self.bots.values())]

    def players(self, bots: Sequence[str | None]) -> list[str | None]:
        """`bots`, followed by the usual occupant of each seat that it does not reach."""
        if len(bots) > self.seats:
            raise InputError(f"{self.name} has {self.seats} seat(s), not {len(bots)}")
        return [*bots, *(None, self.opponent)[len(bots) : self.seats]]

    def seat_bots(self, options: OptionsT, seed: int, players: Sequence[str | None]) -> dict[int, Seat]:
        """Wake each bot named in `players`, such as `expert` or `human:champion`, by its seat."""
        seats = {}
        for seat, name in enumerate(players):
            if name is not None and not self.is_user_bot(name):
                kind, _, preset = name.partition(":")
                if kind.lower() not in self.bots:
                    raise unknown("bot", kind, self.bots)
                bot = self.bots[kind.lower()]
                seats[seat] = Seat(bot, bot.wake(options, preset, seed, seat))
        return seats

    def is_user_bot(self, name: str) -> bool:
        """Whether a bot's name is of the form `module:function`."""
        kind, _, preset = name.partition(":")
        return bool(preset) and kind.lower() not in self.bots

    def seat_user_bots(self, options: OptionsT, players: Sequence[str | None]) -> dict[int, UserBot]:
        """Import each of the user's own bots in `players`. Never pass a name from a file or a peer."""
        named = {seat: name for seat, name in enumerate(players) if name and self.is_user_bot(name)}
        return {seat: providers.seat_user_bot(self.name, options, name, seat) for seat, name in named.items()}

    def tuned(self, options: OptionsT) -> Records:
        """An array of one tuning, from resolved options."""
        tunings = blank(self.tuning)
        self.tune(tunings[0], options)
        return tunings

    @cached_property
    def starter(self) -> Kernel:
        """`run(states, tunings, seed)` starts a blank state."""
        start = self.start

        def begin(states: Records, tunings: Records, seed: int) -> None:
            start(states[0], tunings[0], seed)

        return Kernel(begin, lambda: (blank(self.state), blank(self.tuning), 0))

    @cached_property
    def stepper(self) -> Kernel:
        """`run(states, tunings, moves)` plays moves by tick and seat, and returns the ticks played."""
        step = self.step

        def advance(states: Records, tunings: Records, moves: Records) -> int:
            state = states[0]
            for tick in range(len(moves)):
                if state.outcome != PLAYING:
                    return tick
                open_tick(state)
                step(state, moves[tick], tunings[0])
                close_tick(state)
            return len(moves)

        return Kernel(advance, self._example)

    def _example(self, *bots: Bot) -> tuple[Records, ...]:
        moves = self.layout.as_records(self.layout.empty(2, self.seats))
        return blank(self.state), blank(self.tuning), moves, *(blank(bot.mind) for bot in bots)


@cache
def _thinker(game: Arcade[Any, Any], bot: Bot) -> Kernel:
    think = bot.think

    def decide(states: Records, tunings: Records, moves: Records, minds: Records, seat: int) -> None:
        think(minds[0], states[0], tunings[0], seat, moves[0, seat])

    return Kernel(decide, lambda: (*game._example(bot), 0))


@cache
def _autoplayer(game: Arcade[Any, Any], first: Bot, second: Bot) -> Kernel:
    step, think_first, think_second, last = game.step, first.think, second.think, game.seats - 1

    def autoplay(states: Records, tunings: Records, moves: Records, firsts: Records, seconds: Records) -> int:
        state, tuning = states[0], tunings[0]
        for tick in range(len(moves)):
            if state.outcome != PLAYING:
                return tick
            think_first(firsts[0], state, tuning, 0, moves[tick, 0])
            think_second(seconds[0], state, tuning, 1, moves[tick, last])
            open_tick(state)
            step(state, moves[tick], tuning)
            close_tick(state)
        return len(moves)

    return Kernel(autoplay, lambda: game._example(first, second))


class Seat(NamedTuple):
    bot: Bot
    minds: Records


class ArcadeMatch(Match[OptionsT, StateT]):
    game: Arcade[OptionsT, StateT]

    def __init__(
        self, game: Arcade[OptionsT, StateT], options: OptionsT, seed: int | None, bots: Sequence[str | None]
    ) -> None:
        super().__init__(game, options, seed)
        self.players = game.players(bots)
        self.seats = game.seat_bots(self.options, self.seed, self.players)
        """The bots, by the number of their seat."""
        self.user_bots = game.seat_user_bots(self.options, self.players)
        self.tunings = game.tuned(self.options)
        self.states = blank(game.state)
        game.starter.run_at_once(self.states, self.tunings, self.seed)

    @property
    def state(self) -> StateT:
        state: StateT = self.states[0]
        return state

    @property
    def tuning(self) -> Any:
        """A copy of the tuning, as plain Python objects."""
        return unpack(self.game.tuning, self.tunings[0])

    @property
    def checksum(self) -> str:
        return checksum(self.states)

    @property
    def score(self) -> float:
        return self.game.score(self.snapshot(), self.tuning)

    @property
    def outcome(self) -> str | None:
        ending = self.states["outcome"].item()
        return None if ending == PLAYING else self.game.outcomes[ending - 1]

    @property
    def events(self) -> int:
        events: int = self.states["events"].item()
        return events

    @property
    def details(self) -> dict[str, Any]:
        return self.game.details(self.snapshot())

    def snapshot(self) -> StateT:
        return unpack(self.game.state, self.states[0])

    def autoplay(self, max_ticks: int) -> None:
        """Let the bots play, in compiled code if they can, until the match ends or has had `max_ticks`."""
        if self.user_bots:
            while self.outcome is None and self.ticks < max_ticks:
                self.step()
            return
        nobody = Seat(IDLE, blank(IDLE.mind))
        first, second = self.seats.get(0, nobody), self.seats.get(1, nobody)
        play, layout = _autoplayer(self.game, first.bot, second.bot).run, self.game.layout
        while self.outcome is None and self.ticks < max_ticks:
            log = layout.empty(min(_CHUNK, max_ticks - self.ticks), self.game.seats)
            played = play(self.states, self.tunings, layout.as_records(log), first.minds, second.minds)
            self._record(log[:played])

    def consult(self, seat: int, states: Records) -> Log:
        """The move of the bot in `seat` if it is shown `states`, which need not be the match's own."""
        log = self.game.layout.empty(1, self.game.seats)
        self._think(seat, states, log)
        move: Log = log[0, seat]
        return move

    def _decide(self, seat: int, log: Log) -> None:
        self._think(seat, self.states, log)

    def _think(self, seat: int, states: Records, log: Log) -> None:
        if seat in self.seats:
            bot, minds = self.seats[seat]
            _thinker(self.game, bot).run_at_once(
                states, self.tunings, self.game.layout.as_records(log), minds, seat
            )
        elif seat in self.user_bots:
            self.user_bots[seat](states, self.tunings, self.game.layout.as_records(log))

    def _advance(self, log: Log) -> int:
        stepper = self.game.stepper
        play = stepper.run_at_once if len(log) == 1 else stepper.run
        played: int = play(self.states, self.tunings, self.game.layout.as_records(log))
        return played
