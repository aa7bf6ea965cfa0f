"""Scenarios written as TOML that explains itself."""

import textwrap
from collections.abc import Iterator
from typing import Any, Final

import tomlkit

from coverdisk.core.options import Option, Schema, describe
from coverdisk.games.ecology.content.scenario import Cost, Mutation, Scenario, Species
from coverdisk.games.ecology.rules.state import TRAITS
from coverdisk.store.documents import VERSION

_WIDTH: Final = 110
_COMMENT_COLUMN: Final = 32
_TABLES: Final = ("species", "vary", "mutate", "cost")
_OPENING: Final = """\
# A scenario for Ecology. Change anything, then try it:
#     coverdisk play ecology --set scenario=FILE.toml
#     coverdisk ecology run FILE.toml --plot FILE.png
# A key that is left out has its default. The end of this file lists them all.
"""


def commented(scenario: Scenario) -> str:
    """The file for `scenario`, which ends with a template for one more species."""
    lines = [
        _OPENING,
        f"version = {VERSION}",
        *_settings(scenario, always=("width", "height", "wraps", "limit")),
    ]
    for name, species in scenario.species.items():
        table = f"species.{tomlkit.key(name).as_string()}"
        lines += ["", f"[{table}]", *_settings(species)]
        for part in _TABLES[1:]:
            if entries := getattr(species, part):
                lines += ["", _noted(f"[{table}.{part}]", describe(Species)[part].help)]
                lines += [f"{trait} = {_toml(entry)}" for trait, entry in entries.items()]
    return "\n".join([*lines, "", *(f"# {line}".rstrip() for line in _template()), ""])


def _changed(values: Schema) -> list[Option]:
    return [each for each in describe(type(values)).values() if getattr(values, each.name) != each.default]


def _settings(values: Schema, always: tuple[str, ...] = ()) -> Iterator[str]:
    changed = _changed(values)
    for option in describe(type(values)).values():
        if option.name not in _TABLES and (option in changed or option.name in always):
            yield _noted(f"{option.name} = {_toml(getattr(values, option.name))}", option.help)


def _template() -> Iterator[str]:
    yield "To add a species, remove the first # from the lines that you need. These are the defaults."
    yield from ("", "[species.newcomer]", *_settings(Species(), always=tuple(describe(Species))))
    yield "vary.speed = [1, 3]"
    yield "mutate.speed = { down = 0.2, up = 0.2 }"
    yield "cost.speed = { squared = 0.003 }"
    yield ""
    yield from textwrap.wrap(f"The traits that may vary, mutate or cost: {', '.join(TRAITS)}.", _WIDTH)
    for table, schema in (("mutate", Mutation), ("cost", Cost)):
        yield from (_noted(f"{table}.TRAIT.{each.name}", each.help) for each in describe(schema).values())
    yield f"A shape is {describe(Species)['shape'].allowed}."


def _noted(line: str, note: str) -> str:
    return f"{line:<{_COMMENT_COLUMN}} # {note}"


def _toml(value: Any) -> str:
    if isinstance(value, Schema):
        shown = [
            each
            for each in describe(type(value)).values()
            if each in _changed(value) or each.name in ("down", "up")
        ]
        pairs = (f"{each.name} = {_toml(getattr(value, each.name))}" for each in shown)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_toml, value))}]"
    whole = isinstance(value, float) and value.is_integer()
    return str(tomlkit.item(int(value) if whole else value).as_string())
