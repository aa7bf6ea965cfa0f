"""The compiled loops over a batch of games, and the records that they keep beside the games' own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.chance import Dice, happens, mix, seed_dice
from coverdisk.core.compiling import Kernel, rare_rule, rule
from coverdisk.core.memo import memo
from coverdisk.core.records import Record, Records, blank
from coverdisk.envs.task import AnyTask, Image, TaskRules, Vector

Indices: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Loop: TypeAlias = Callable[..., Any]

STICKY_STREAM: Final = -64  # apart from the streams of the rules and the bots
_ROWS_AT_ONCE: Final = 64  # that `normalise` takes


class EpisodeProgress(Record):
    """The part of an episode that every step reads. Kept apart, it takes less of the processor's cache."""

    due: bool
    """The next step starts a new episode."""
    steps: int
    turns: int
    setup: int
    """A place in the batch's `setups`."""


class Episode(Record):
    score: float
    outcome: int
    """These two are written at the episode's end, or at every step if the plan says so."""
    seed: int
    number: int
    next_seed: int
    next_setup: int
    moves_lost: bool
    """It was restored from a state that was saved without its moves."""
    dice: Dice


class Books(NamedTuple):
    """All that a batch keeps, besides its games."""

    setups: Records
    progress: Records
    episodes: Records
    moves: Records
    """The latest, by game and seat."""
    log: Records
    """By game, turn and seat. Its length is a power of two, or 0 if no moves are kept."""
    units: Vector
    """Those of the task's features, repeated in several rows."""

    def part(self, games: slice) -> Books:
        """The same memory, for some of the games."""
        rows = self.progress[games], self.episodes[games], self.moves[games], self.log[games]
        return Books(self.setups, *rows, self.units)


class StepResults(NamedTuple):
    rewards: NDArray[np.float64]
    terminated: Flags
    truncated: Flags


class StepPlan(NamedTuple):
    turns: int
    sticky: float
    max_steps: int
    autoreset: bool
    always_score: bool


def blank_books(task: AnyTask, setups: Records, count: int, log_length: int = 0) -> Books:
    move, units = task.game.layout.dtype, np.array(list(task.features.values()), np.float32)
    return Books(
        setups=setups,
        progress=blank(EpisodeProgress, count),
        episodes=blank(Episode, count),
        moves=np.zeros((count, task.moves_a_turn), move),
        log=np.zeros((count, log_length, task.moves_a_turn), move),
        units=np.tile(units, (min(count, _ROWS_AT_ONCE), 1)),
    )


def blank_results(rows: int) -> StepResults:
    return StepResults(np.empty(rows), np.empty(rows, np.bool_), np.empty(rows, np.bool_))


@rule
def setup_of(books: Books, at: int) -> Any:
    return books.setups[np.uint64(books.progress[at].setup)]  # unsigned, it needs no test for counting back


@rule
def next_seed(seed: int) -> int:
    """Each seed gives the next, so that a game's episodes do not depend on the others in its batch."""
    low = mix(seed >> 32, seed)
    return (mix(low, seed >> 32) >> 1) << 32 | low


@memo
def _episode_starter(rules: TaskRules[Any, Any]) -> Callable[[Any, Books, int], None]:
    restart = rules.restart

    @rare_rule
    def start_episode(games: Any, books: Books, at: int) -> None:
        progress, episode = books.progress[at], books.episodes[at]
        episode.seed, episode.next_seed = episode.next_seed, next_seed(episode.next_seed)
        episode.number += 1
        episode.outcome, episode.moves_lost = 0, False
        seed_dice(episode.dice, episode.seed, STICKY_STREAM)
        progress.steps = progress.turns = 0
        progress.setup = episode.next_setup
        restart(games, at, setup_of(books, at), episode.seed)

    return start_episode


@rule
def normalise(vectors: Vector, row_units: Vector) -> None:
    """Bring vectors within -1 to 1. Done apart from `observe`, it takes many at once, end to end."""
    values, units = vectors.reshape(-1), row_units.reshape(-1)
    for start in range(0, len(values), len(units)):
        some = values[start : start + len(units)]
        for place in range(len(some)):
            some[place] = min(max(some[place] / units[place], np.float32(-1)), np.float32(1))


def _stepper(task: AnyTask, simple: bool) -> Loop:
    _, act, play, outcome, score, observe, _ = task.rules
    start_episode, agents, movers = _episode_starter(task.rules), task.agents, task.moves_a_turn

    def step_games(
        games: Any, books: Books, actions: NDArray[Any], vectors: Vector, results: StepResults, plan: StepPlan
    ) -> int:
        """Start the episodes that are due, and step the others. Returns how many have ended."""
        turns, sticky, logged = (1, 0.0, 0) if simple else (plan.turns, plan.sticky, books.log.shape[1])
        always_score, ended = False if simple else plan.always_score, 0
        for at in range(len(books.progress)):
            progress, episode, reward = books.progress[at], books.episodes[at], 0
            moves = books.moves[at if sticky else 0]  # with no need to remember them, all can share one row
            if progress.due:
                start_episode(games, books, at)
            setup = setup_of(books, at)
            if not progress.due:
                progress.steps += 1
                for turn in range(turns):
                    if outcome(games, at):
                        break
                    for seat in range(agents if sticky or turn == 0 else 0):
                        if not (sticky and progress.turns and happens(episode.dice, sticky)):
                            act(setup, actions[at * agents + seat], moves[seat])
                    reward += play(games, at, setup, moves)
                    for seat in range(movers if logged else 0):
                        books.log[at, progress.turns & (logged - 1), seat] = moves[seat]
                    progress.turns += 1
            over, cut = outcome(games, at) != 0, progress.steps >= plan.max_steps
            progress.due = plan.autoreset & (over | cut)
            if over | cut | always_score:
                episode.score, episode.outcome = score(games, at, setup), outcome(games, at)
                ended += over | cut
            for seat in range(agents):
                row = at * agents + seat
                results.rewards[row] = -reward if seat else reward
                results.terminated[row], results.truncated[row] = over, cut
                observe(games, at, setup, seat, vectors[row])
        normalise(vectors, books.units)
        return ended

    return step_games


def stepper(task: AnyTask) -> Loop:
    return _stepper(task, simple=False)


def simple_stepper(task: AnyTask) -> Loop:
    """For steps of one turn, whose moves neither stick nor are kept. It is a tenth quicker in SneeSnoo."""
    return _stepper(task, simple=True)


def starter(task: AnyTask) -> Loop:
    start_episode = _episode_starter(task.rules)

    def start_games(games: Any, books: Books, chosen: Indices) -> None:
        for at in chosen:
            start_episode(games, books, at)
            books.progress[at].due = False

    return start_games


def observer(task: AnyTask) -> Loop:
    observe, agents = task.rules.observe, task.agents

    def observe_games(games: Any, books: Books, chosen: Indices, vectors: Vector) -> None:
        for row in range(len(vectors)):
            at = chosen[row // agents]
            observe(games, at, setup_of(books, at), row % agents, vectors[row])
        normalise(vectors, books.units)

    return observe_games


def painter(task: AnyTask) -> Loop:
    paint, agents = task.rules.paint, task.agents

    def paint_games(games: Any, books: Books, chosen: Indices, images: Image) -> None:
        for row in range(len(images)):
            at = chosen[row // agents]
            paint(games, at, setup_of(books, at), row % agents, images[row, :, :, 0])

    return paint_games


_loaded: dict[tuple[object, ...], Loop] = {}


def compiled(factory: Callable[[AnyTask], Loop], task: AnyTask, *example: Any, effort: int = 1) -> Loop:
    """What `factory` makes for a task, as machine code.

    Pass it exactly the types of `example`. It does not look: that would cost more than a whole step.
    """
    key = factory, task.rules, task.agents, effort
    if key not in _loaded:
        _loaded[key] = Kernel(factory(task), lambda: example, effort).run_unchecked
    return _loaded[key]


def vectors_of(task: AnyTask, games: Any, books: Books, chosen: Indices) -> Vector:
    """A row for each agent of each of the `chosen` games."""
    vectors = np.empty((len(chosen) * task.agents, books.units.shape[1]), np.float32)
    compiled(observer, task, games, books, chosen, vectors)(games, books, chosen, vectors)
    return vectors


def frames_of(task: AnyTask, games: Any, books: Books, chosen: Indices) -> NDArray[Any]:
    """The vectors, or the images if the task's settings ask for those."""
    if task.settings.observation == "vector":
        return vectors_of(task, games, books, chosen)
    images = np.zeros((len(chosen) * task.agents, *task.frame_shape), np.uint8)
    compiled(painter, task, games, books, chosen, images)(games, books, chosen, images)
    return images
