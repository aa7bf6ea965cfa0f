"""The longest that each scenario has been kept in balance."""

import msgspec

from coverdisk.core.options import Schema
from coverdisk.games.ecology.rules.world import World
from coverdisk.store.documents import Stored
from coverdisk.store.files import noting_failure
from coverdisk.store.paths import home


class _Records(Schema, frozen=True):
    best: dict[str, int] = msgspec.field(default_factory=dict)


def _records() -> Stored[_Records]:
    return Stored(home() / "ecology" / "records.toml", _Records)


def load() -> dict[str, int]:
    """Ticks, by the scenario's title."""
    with noting_failure():
        return _records().load().best
    return {}


def record(world: World) -> None:
    title, best = world.scenario.title, world.clock.best
    with noting_failure():
        if best > _records().load().best.get(title, 0):
            _records().modify(lambda old: {"best": old.best | {title: max(best, old.best.get(title, 0))}})
