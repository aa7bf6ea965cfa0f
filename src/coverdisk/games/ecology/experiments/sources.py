"""Where an experiment starts: a scenario at tick 0, or a world from where it stands."""

import os
from collections.abc import Iterable, Mapping
from itertools import combinations
from pathlib import Path
from typing import Any, Final, TypeAlias

from coverdisk.core.errors import InputError
from coverdisk.core.options import change, snake_case
from coverdisk.games.ecology.content import plots
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.saves import world_file

Source: TypeAlias = str | os.PathLike[str] | Scenario | Run
"""The name of a scenario, a TOML file, a saved world, or a scenario or a run itself."""
Origin: TypeAlias = Scenario | Run
Changes: TypeAlias = Mapping[str, Any]
"""Values by dotted key, such as `harry.speed`. `scale` is a key too."""

SCALE: Final = "scale"
_FOUNDING: Final = ("start", "start_near", "start_on")


def origin_of(source: Source) -> Origin:
    if isinstance(source, Scenario | Run):
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"give a scenario's name, a file, a scenario or a run, not a {type(source).__name__}"
        )
    path, world = Path(source), Path(os.fspath(source) + world_file.SUFFIX)
    if world.is_file() and not path.exists() and str(source) not in SCENARIOS.paths():
        path = world  # `--save half` writes `half.world`
    return world_file.load(path) if world_file.is_saved_world(path) else SCENARIOS.load(os.fspath(source))


def scenario_of(source: Source, changes: Changes | None = None) -> Scenario:
    """The laws of `source`, once `changes` are made."""
    origin = origin_of(source)
    scenario = origin.world.scenario if isinstance(origin, Run) else origin
    edits, scale = split_scale(scenario, changes)
    changed = scenario.changed(edits)
    if (changed.plots, changed.counters) != (scenario.plots, scenario.counters):
        plots.check(changed)
    return changed.scaled(scale)


def begin(source: Source, seed: int | None = None, changes: Changes | None = None, scale: float = 1) -> Run:
    """Start a scenario, from seed 0 unless told otherwise, or go on with a world.

    A world goes on exactly under its own seed, or none. Another seed gives it other luck from here.
    """
    origin = origin_of(source)
    if isinstance(origin, Scenario):
        return Run(change(Options(scenario_of(origin, changes)), {SCALE: scale}), 0 if seed is None else seed)
    edits = edits_for(origin, changes, scale)
    origin.branch(seed)
    if edits:
        origin.edit(edits)
    return origin


def edits_for(run: Run, changes: Changes | None, scale: float = 1) -> dict[str, Any]:
    """`changes` for a world that has begun. Those that could no longer have any effect are refused."""
    scenario = run.world.scenario
    edits, scale_among_them = split_scale(scenario, changes)
    if (scale, scale_among_them) != (1, 1):
        raise InputError("a world that has begun keeps its scale")
    for key in edits:
        match _in_full(scenario, key):
            case ["species", name, setting, *_] if setting in _FOUNDING and name in scenario.species:
                raise InputError(f"{key} acts only at tick 0, and this world has begun")
    return edits


def split_scale(scenario: Scenario, changes: Changes | None) -> tuple[dict[str, Any], float]:
    """The changes to the scenario's own keys, and the scale."""
    edits = dict(keyed(changes, "changes"))
    check_distinct(scenario, edits)
    scale = next((edits.pop(key) for key in list(edits) if is_scale(key)), 1)
    return edits, 1 if scale == 1 else change(Options(), {SCALE: scale}).scale


def is_scale(key: str) -> bool:
    return snake_case(key) == SCALE


def keyed(table: Changes | None, name: str) -> Changes:
    """A caller's table of dotted keys."""
    if table is None:
        return {}
    if not hasattr(table, "items") or not all(isinstance(key, str) for key, _ in table.items()):
        raise InputError(f"{name} must be a dict with keys such as 'harry.speed', not {table!r:.60}")
    return dict(table.items())


def check_distinct(scenario: Scenario, keys: Iterable[str]) -> None:
    """Refuse two keys that name one parameter, or a table and a part of it: one would undo the other."""
    for (first, one), (second, other) in combinations([(key, _in_full(scenario, key)) for key in keys], 2):
        if one[: len(other)] == other[: len(one)]:
            raise InputError(f"{first} and {second} set the same parameter; name it once")


def _in_full(scenario: Scenario, key: str) -> list[str]:
    return [snake_case(part) for part in (key if is_scale(key) else scenario.path(key)).split(".")]
