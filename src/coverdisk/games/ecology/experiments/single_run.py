"""One run, with no window."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

import numpy as np

from coverdisk.core.errors import InputError, whole
from coverdisk.games.ecology.experiments import plots
from coverdisk.games.ecology.experiments.sources import Changes, Source, begin
from coverdisk.games.ecology.experiments.tables import Table, tidy
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.rules.history import EVERY, History
from coverdisk.games.ecology.rules.individuals import individuals
from coverdisk.store import exports
from coverdisk.store.files import notices

Watcher: TypeAlias = Callable[[Iterable[Any], int, str], Iterable[Any]]
"""Wraps `(items, total, label)` in a progress bar."""

MAX_SAMPLES: Final = 1_000_000
_STRETCH: Final = 100  # ticks between moves of the progress bar


def unwatched(items: Iterable[Any], total: int, label: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class RunResult:
    match: Run
    """The run, which can go on, be saved, or be made a replay."""
    ran: int
    """The ticks that passed."""
    history: History

    @property
    def table(self) -> Table:
        """A row for each species at each sampled tick."""
        return tidy(self.history)

    @property
    def individuals(self) -> Table:
        """A row for each creature that lives in `match`."""
        return individuals(self.match.world)

    def summary(self) -> dict[str, Any]:
        world, clock = self.match.world, self.match.world.clock
        return {
            "seed": self.match.luck,
            "ticks": clock.tick,
            "ran": self.ran,
            "populations": world.populations,
            "extinct": [name for name in world.scenario.animals if not world.lives(name)],
            "together": clock.together,
            "best": clock.best,
            "refused": clock.refused,
            "checksum": world.checksum,
        }

    def figure(self) -> Any:
        """Its plots, as a Matplotlib figure."""
        return plots.figure({"": plots.Plotted(self.match.world, self.history)})

    def _repr_png_(self) -> bytes:
        return exports.plot_bytes(self.figure, "png")


def run(
    source: Source,
    ticks: int = 1000,
    *,
    seed: int | None = None,
    changes: Changes | None = None,
    every: int | None = EVERY,
    until_extinction: bool = False,
    watch: Watcher = unwatched,
) -> RunResult:
    """Let `ticks` pass from where the world stands, sampling its start, its end and each `every` ticks.

    With `every=None` the result has the world's own history, which is thinned to stay small.
    """
    ticks, every = whole(ticks, "ticks"), None if every is None else whole(every, "every")
    if every is not None and every < max(1, ticks / MAX_SAMPLES):
        raise InputError(f"a run takes at most {MAX_SAMPLES:,} samples, and one a tick; sample less often")
    match = begin(source, seed, changes)
    world, before = match.world, match.world.clock
    history = sample(match, ticks, every, until_extinction, watch)
    if refused := world.clock.refused - before.refused:
        limit = world.scenario.limit
        notices.warning(f"the world reached its limit of {limit:,} creatures, and refused {refused:,} births")
    return RunResult(match, world.tick - before.tick, history)


def sample(
    match: Run, ticks: int, every: int | None, until_extinction: bool, watch: Watcher = unwatched
) -> History:
    world, stride = match.world, every or _STRETCH
    start, extinctions = world.tick, world.clock.extinctions
    samples = [np.append(start, world.measure())]
    stops = range(start - start % stride + stride, start + ticks + stride, stride) if ticks else range(0)
    for stop in watch(stops, len(stops), "Running"):
        match.advance(min(stop, start + ticks) - world.tick, until_extinction=until_extinction)
        if every:
            samples.append(np.append(world.tick, world.measure()))
        if until_extinction and world.clock.extinctions > extinctions:
            break
    history = world.history
    if not every:
        return history.widened(())
    rows = np.full((len(samples), 1 + len(history.columns)), np.nan)
    for row, figures in zip(rows, samples, strict=True):
        row[: len(figures)] = figures  # an event may have added columns since
    return History(history.columns, rows, [mark for mark in history.marks if mark.tick >= start])
