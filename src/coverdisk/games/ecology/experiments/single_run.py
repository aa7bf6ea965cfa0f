"""One run, with no window."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, TypeAlias

import numpy as np

from coverdisk.core.errors import InputError, whole
from coverdisk.core.options import change
from coverdisk.games.ecology.content.scenario import SCENARIOS, Scenario
from coverdisk.games.ecology.experiments.tables import Table, tidy
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.history import EVERY, History
from coverdisk.games.ecology.saves import world_file
from coverdisk.store.files import notices

Source: TypeAlias = str | Path | Scenario
"""The name of a scenario, a TOML file, a saved world, or a scenario itself."""
Watcher: TypeAlias = Callable[[Iterable[Any], int, str], Iterable[Any]]
"""Wraps `(items, total, label)` in a progress bar."""

MAX_SAMPLES: Final = 1_000_000
_STRETCH: Final = 100  # ticks between moves of the progress bar


def unwatched(items: Iterable[Any], total: int, label: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Result:
    match: Run
    """The run, which can go on, be saved, or be made a replay."""
    ran: int
    """The ticks that passed."""
    history: History

    @property
    def table(self) -> Table:
        """A row for each species at each sampled tick."""
        return tidy(self.history)

    def summary(self) -> dict[str, Any]:
        world, clock = self.match.world, self.match.world.clock
        return {
            "seed": self.match.seed,
            "ticks": clock.tick,
            "ran": self.ran,
            "populations": world.populations,
            "extinct": [name for name in world.scenario.animals if not world.lives(name)],
            "together": clock.together,
            "best": clock.best,
            "refused": clock.refused,
            "checksum": world.checksum,
        }


def scenario_of(source: Source, changes: Mapping[str, Any] | None = None) -> Scenario:
    if not isinstance(source, Scenario):
        path = Path(source)
        saved = world_file.is_saved_world(path)
        source = world_file.load(path).world.scenario if saved else SCENARIOS.load(str(source))
    return source.changed(dict(changes or {}))


def begin(
    source: Source, seed: int | None = None, changes: Mapping[str, Any] | None = None, scale: float = 1
) -> Run:
    """Start a scenario, from seed 0 unless told otherwise, or go on with a saved world."""
    if isinstance(source, Scenario) or not world_file.is_saved_world(Path(source)):
        return Run(change(Options(scenario_of(source, changes)), {"scale": scale}), seed or 0)
    match = world_file.load(Path(source))
    if seed not in (None, match.seed) or scale != 1:
        raise InputError(f"{source}: a saved world keeps its own seed ({match.seed}) and scale")
    if changes:
        match.edit(dict(changes))
    return match


def run(
    source: Source | Run,
    ticks: int = 1000,
    *,
    seed: int | None = None,
    changes: Mapping[str, Any] | None = None,
    every: int | None = EVERY,
    until_extinction: bool = False,
    watch: Watcher = unwatched,
) -> Result:
    """Let `ticks` pass from where the world stands, sampling its start, its end and each `every` ticks.

    With `every=None` the result has the world's own history, which is thinned to stay small.
    """
    ticks, every = whole(ticks, "ticks"), None if every is None else whole(every, "every")
    if every is not None and every < max(1, ticks / MAX_SAMPLES):
        raise InputError(f"a run takes at most {MAX_SAMPLES:,} samples, and one a tick; sample less often")
    match = source if isinstance(source, Run) else begin(source, seed, changes)
    world, stride = match.world, every or _STRETCH
    start, before = world.tick, world.clock
    samples = [np.append(start, world.measure())]
    stops = range(start - start % stride + stride, start + ticks + stride, stride) if ticks else range(0)
    for stop in watch(stops, len(stops), "Running"):
        match.advance(min(stop, start + ticks) - world.tick, until_extinction=until_extinction)
        if every:
            samples.append(np.append(world.tick, world.measure()))
        if until_extinction and world.clock.extinctions > before.extinctions:
            break
    if refused := world.clock.refused - before.refused:
        limit = world.scenario.limit
        notices.warning(f"the world reached its limit of {limit:,} creatures, and refused {refused:,} births")
    history = History(world.history.columns, np.array(samples)) if every else world.history
    return Result(match, world.tick - start, history)
