"""Scenarios written as TOML that explains itself."""

import textwrap
from collections.abc import Iterator
from typing import Any, Final

import tomlkit

from coverdisk.core.options import Option, Schema, describe
from coverdisk.games.ecology.content.events import TimedEvent
from coverdisk.games.ecology.content.genes import Allele, Gene
from coverdisk.games.ecology.content.land import Ground, read_map, write_map
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import TRAITS, Cost, Mutation, Species
from coverdisk.store.documents import VERSION

_WIDTH: Final = 110
_COMMENT_COLUMN: Final = 32
_SECTIONS: Final = ("ground", "species", "genes", "events")
_PARTS: Final = ("vary", "mutate", "cost", "alleles")
"""The tables within a section that have a heading of their own."""
_OPENING: Final = """\
# A scenario for Ecology. Change anything, then try it:
#     coverdisk play ecology --set scenario=FILE.toml
#     coverdisk ecology run FILE.toml --plot FILE.png
# A key that is left out has its default. The end of this file lists them all.
"""


_EXAMPLES: Final = """\
Land, a gene and an event, for the newcomer. The map goes at the top of the file, before any [table].
map = "ssws"

[ground.soil]
[ground.water]
look = "water"
bars = ["newcomer"]

[genes.colour]
species = "newcomer"
alleles.pale = { dominance = 0 }
alleles.dark = { frequency = 0.05, adds = { shade = 0.8 } }

[events.plague]
at = 1000
cull = { species = "newcomer", to = 5 }
"""


def commented(scenario: Scenario) -> str:
    """The file for `scenario`, which ends with a template for one more species, and every other key."""
    lines = [
        _OPENING,
        f"version = {VERSION}",
        *_settings(scenario, always=("width", "height", "wraps", "limit")),
    ]
    if scenario.map:
        rows = write_map(read_map(scenario.map, scenario.ground), scenario.ground)
        text = tomlkit.string(rows, multiline=True).as_string().replace('"""', '"""\n', 1)
        lines += [f"# {describe(Scenario)['map'].help}", f"map = {text}"]
    for section in _SECTIONS:
        for name, values in getattr(scenario, section).items():
            table = f"{section}.{_key(name)}"
            lines += ["", f"[{table}]", *_settings(values)]
            for part in _PARTS:
                if entries := getattr(values, part, None):
                    lines += ["", _noted(f"[{table}.{part}]", describe(type(values))[part].help)]
                    lines += [f"{_key(key)} = {_toml(entry)}" for key, entry in entries.items()]
    return "\n".join([*lines, "", *(f"# {line}".rstrip() for line in _template()), ""])


def _changed(values: Schema) -> list[Option]:
    return [each for each in describe(type(values)).values() if getattr(values, each.name) != each.default]


def _settings(values: Schema, always: tuple[str, ...] = ()) -> Iterator[str]:
    changed, apart = _changed(values), (*_SECTIONS, "map") if isinstance(values, Scenario) else _PARTS
    for option in describe(type(values)).values():
        if option.name not in apart and (option in changed or option.name in always):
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
    yield from ("", *_EXAMPLES.splitlines(), "")
    tables: dict[str, type[Schema]] = {
        "ground.NAME": Ground,
        "genes.NAME": Gene,
        "alleles.NAME": Allele,
        "events.NAME": TimedEvent,
    }
    for table, kind in tables.items():
        yield from (_noted(f"{table}.{each.name}", each.help) for each in describe(kind).values())


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _noted(line: str, note: str) -> str:
    return f"{line:<{_COMMENT_COLUMN}} # {note}"


def _toml(value: Any) -> str:
    if isinstance(value, Schema):
        shown = [
            each
            for each in describe(type(value)).values()
            if each in _changed(value) or each.name in ("down", "up")
        ]
        value = {each.name: getattr(value, each.name) for each in shown}
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_toml(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_toml, value))}]"
    whole = isinstance(value, float) and value.is_integer()
    return str(tomlkit.item(int(value) if whole else value).as_string())
