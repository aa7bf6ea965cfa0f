"""The task of playing an arcade game, made from four small rules that the game supplies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from coverdisk.core.arcade import Arcade, close_tick, open_tick
from coverdisk.core.bots import FIRST_STREAM, IDLE, Bot
from coverdisk.core.chance import seed_dice
from coverdisk.core.compiling import rule
from coverdisk.core.game import OptionsT
from coverdisk.core.match import Match
from coverdisk.core.memo import memo
from coverdisk.core.records import Record, Records, blank
from coverdisk.envs.task import Image, Task, TaskRules, Vector


class AgentRules(NamedTuple):
    """How an agent acts in a game, is paid, and sees it."""

    act: Callable[[Any, Any], None]
    """`act(action, move)` overwrites the agent's last move."""
    earned: Callable[[Any], int]
    """`earned(state)`. The first seat's reward is the change in this."""
    observe: Callable[[Any, Any, int, Vector], None]
    """`observe(state, tuning, seat, vector)`."""
    paint: Callable[[Any, Any, int, Image], None]
    """`paint(state, tuning, seat, image)`, given a black image."""


class ArcadeGames(NamedTuple):
    states: Records
    minds: Records
    """Of the opponents."""


class ArcadeSetup(Record):
    """The types of the fields depend on the game: see `_setup_of`."""

    tuning: Any
    no_move: Any
    blank_state: Any
    fresh_mind: Any


class ArcadeTask(Task[OptionsT, ArcadeGames, ArcadeSetup]):
    game: ClassVar[Arcade[Any, Any]]
    agent: ClassVar[AgentRules]

    @property
    def rules(self) -> TaskRules[ArcadeGames, ArcadeSetup]:
        return _rules_of(self.game, self.agent, self._opponent)

    @property
    def outcomes(self) -> Sequence[str]:
        return self.game.outcomes

    def allocate(self, count: int) -> ArcadeGames:
        return ArcadeGames(blank(self.game.state, count), blank(self._opponent.mind, count))

    def setup(self) -> Records:
        setups = blank(_setup_of(self.game, self._opponent))
        setups["tuning"] = self.game.tuned(self.options)
        setups["fresh_mind"] = self._opponent.wake(self.options, "", 0, 1)
        return setups

    def begin(self, seed: int) -> Match[OptionsT, Any]:
        return self.game.new(self.options, seed, [None] * self.agents)

    @property
    def _opponent(self) -> Bot:
        name = self.game.opponent
        return self.game.bots[name] if name and self.agents < self.game.seats else IDLE


@memo
def _setup_of(game: Arcade[Any, Any], opponent: Bot) -> type[ArcadeSetup]:
    kinds = game.tuning, game.input, game.state, opponent.mind
    fields = dict(zip(ArcadeSetup.__annotations__, kinds, strict=True))
    return type("Setup", (ArcadeSetup,), {"__annotations__": fields})


@memo
def _rules_of(
    game: Arcade[Any, Any], agent: AgentRules, opponent: Bot
) -> TaskRules[ArcadeGames, ArcadeSetup]:
    start, step, score_of = game.start, game.step, rule(game.score)
    think, opposed = opponent.think, opponent is not IDLE
    move_for, earned, describe, draw = agent

    @rule
    def restart(games: ArcadeGames, at: int, setup: ArcadeSetup, seed: int) -> None:
        games.states[at] = setup.blank_state
        start(games.states[at], setup.tuning, seed)
        if opposed:
            games.minds[at] = setup.fresh_mind
            seed_dice(games.minds[at].dice, seed, FIRST_STREAM - 1)

    @rule
    def act(setup: ArcadeSetup, action: Any, move: Any) -> None:
        move_for(action, move)

    @rule
    def play(games: ArcadeGames, at: int, setup: ArcadeSetup, moves: Records) -> int:
        state = games.states[at]
        if opposed:
            moves[1] = setup.no_move
            think(games.minds[at], state, setup.tuning, 1, moves[1])
        before = earned(state)
        open_tick(state)
        step(state, moves, setup.tuning)
        close_tick(state)
        return earned(state) - before

    @rule
    def outcome(games: ArcadeGames, at: int) -> int:
        ending: int = games.states[at].outcome
        return ending

    @rule
    def score(games: ArcadeGames, at: int, setup: ArcadeSetup) -> float:
        return score_of(games.states[at], setup.tuning)

    @rule
    def observe(games: ArcadeGames, at: int, setup: ArcadeSetup, seat: int, vector: Vector) -> None:
        describe(games.states[at], setup.tuning, seat, vector)

    @rule
    def paint(games: ArcadeGames, at: int, setup: ArcadeSetup, seat: int, image: Image) -> None:
        draw(games.states[at], setup.tuning, seat, image)

    return TaskRules(restart, act, play, outcome, score, observe, paint)
