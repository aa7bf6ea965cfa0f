"""Typed options. One declaration gives validation, `--set`, the file format, the form and the table.

class Options(Schema):
    points_to_win: Annotated[int, about("Goals that win the game", 1, 32767)] = 11
"""

from __future__ import annotations

import math
import re
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from pathlib import PurePath
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect as types

from coverdisk.core import toml
from coverdisk.core.errors import InputError, unknown
from coverdisk.core.memo import memo

S = TypeVar("S", bound=msgspec.Struct)

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}

_BRIEF = reprlib.Repr()  # it stops short in a deep value
_BRIEF.maxstring = 60

_Channel: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=255)]
Colour: TypeAlias = tuple[_Channel, _Channel, _Channel]


class Schema(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Base of options and of every file that people edit.

    A check across fields goes in `__post_init__`, and raises `InputError`.
    """


def about(
    text: str,
    low: float | None = None,
    high: float | None = None,
    *,
    label: str | None = None,
    step: float | None = None,
    personal: bool = False,
    formerly: object = msgspec.UNSET,
) -> msgspec.Meta:
    """An option's help text and range.

    `label` and `step` shape its row in a form. A `personal` option has no effect on the rules
    (colours, sensitivity), so replays leave it out. An option that was added after a release says in
    `formerly` what games were played with until then, if that is not its default.
    """
    extra = {"step": step, "personal": personal, "formerly": formerly}
    return msgspec.Meta(description=text, title=label, ge=low, le=high, extra=extra)


@dataclass(frozen=True)
class Option:
    """One declared field, for those who show or list it."""

    name: str
    label: str
    help: str
    type: types.Type
    default: Any
    step: float | None
    personal: bool
    formerly: Any
    choices: tuple[Any, ...]
    """The values of a `Literal`, in the order of their declaration."""

    @property
    def allowed(self) -> str:
        return _allowed(self.type)


@memo
def describe(schema: type[msgspec.Struct]) -> dict[str, Option]:
    info = types.type_info(schema)
    assert isinstance(info, types.StructType)
    hints, options = get_type_hints(schema), {}
    for field in info.fields:
        notes: dict[str, Any] = {}
        if isinstance(field.type, types.Metadata):
            notes = (field.type.extra_json_schema or {}) | (field.type.extra or {})
        has_factory = field.default_factory is not msgspec.NODEFAULT
        options[field.name] = Option(
            name=field.name,
            label=notes.get("title") or field.name.replace("_", " ").capitalize(),
            help=notes.get("description", ""),
            type=_bare(field.type),
            default=field.default_factory() if has_factory else field.default,
            step=notes.get("step"),
            personal=notes.get("personal", False),
            formerly=notes.get("formerly", msgspec.UNSET),
            choices=get_args(hints[field.name]) if get_origin(hints[field.name]) is Literal else (),
        )
    return options


def convert(data: Mapping[str, Any], schema: type[S]) -> S:
    """Validate data as people write it. An error names the key, and what is allowed there."""
    try:
        return msgspec.convert(_tidy(data, _type_of(schema), ""), schema)
    except msgspec.ValidationError as error:
        raise InputError(re.sub(r" - at `\$\.?(.*)`$", r" (at \1)", str(error))) from error


def change(options: S, changes: Mapping[str, Any]) -> S:
    """`options` with `changes` made and validated. A dotted key reaches into a nested table."""
    data = msgspec.json.decode(msgspec.json.encode(options))  # as lists and dicts, which can be edited
    for key, value in changes.items():
        table, parts = data, key.split(".")
        for part in parts[:-1]:
            table = table[_slot(table, part, key)]
        table[_slot(table, parts[-1], key, may_add=True)] = value
    return convert(data, type(options))


def personal(options: msgspec.Struct) -> dict[str, Any]:
    """The values in `options` that have no effect on the rules."""
    return {key: getattr(options, key) for key, option in describe(type(options)).items() if option.personal}


def former_values(schema: type[msgspec.Struct]) -> dict[str, Any]:
    """What a stored game was played with, for each option that it is too old to mention."""
    options = describe(schema).values()
    return {option.name: option.formerly for option in options if option.formerly is not msgspec.UNSET}


def parse_assignments(assignments: Iterable[str]) -> dict[str, str]:
    """Split each `KEY=VALUE`. The value stays text until its option's type is known."""
    changes = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"{assignment!r} is not of the form KEY=VALUE")
        changes[key.strip()] = value.strip()
    return changes


def snake_case(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def _slot(table: Any, part: str, key: str, may_add: bool = False) -> Any:
    """The key or index in `table` that one `part` of a dotted `key` names."""
    if isinstance(table, dict):
        if part in table:  # the alleles A and a are two keys
            return part
        slots = {snake_case(name): name for name in table}
        if snake_case(part) not in slots and not may_add:
            raise unknown("key", part, table)
        return slots.get(snake_case(part), part)
    if isinstance(table, list) and part.isdecimal() and int(part) < len(table):
        return int(part)
    raise InputError(f"there is no {part!r} in {key!r}")


_type_of = memo(types.type_info)


def _bare(kind: types.Type) -> types.Type:
    return kind.type if isinstance(kind, types.Metadata) else kind


def _tidy(value: Any, kind: types.Type, place: str) -> Any:
    """`value` in the exact form that msgspec expects for `kind`."""
    kind = _bare(kind)
    if isinstance(value, msgspec.Struct):
        value = msgspec.to_builtins(value)
    elif hasattr(value, "tolist"):  # a NumPy scalar or array
        value = value.tolist()
    elif isinstance(value, PurePath):
        value = str(value)
    if isinstance(kind, types.UnionType):
        kind = _member(kind, value)
    if isinstance(kind, types.StructType) and isinstance(value, Mapping):
        return _tidy_struct(value, kind, place)
    if isinstance(kind, types.DictType) and isinstance(value, Mapping):
        return {key: _tidy(item, kind.value_type, _inside(place, key)) for key, item in value.items()}
    if isinstance(kind, types.CollectionType | types.TupleType):
        return _tidy_sequence(value, kind, place)
    try:
        return _tidy_scalar(value, kind)
    except (ValueError, KeyError, OverflowError):
        raise _refusal(value, kind, place) from None


def _member(union: types.UnionType, value: Any) -> types.Type:
    """The type in `union` that `value` is meant as: by its shape, or else the first."""
    shapes = {type(None): types.NoneType, dict: types.StructType, list: types.CollectionType}
    shape = shapes.get(type(value), types.StrType if isinstance(value, str) else types.IntType)
    members = [_bare(member) for member in union.types]
    return next((member for member in members if isinstance(member, shape)), members[0])


def _tidy_struct(table: Mapping[str, Any], kind: types.StructType, place: str) -> dict[str, Any]:
    fields = {field.encode_name: field for field in kind.fields}
    tidy: dict[str, Any] = {}
    for key, value in table.items():
        name = snake_case(str(key))
        if name not in fields:
            raise unknown(f"key in {place}:" if place else "key", str(key), fields)
        if name in tidy:
            raise InputError(f"{_inside(place, name)} is given twice")
        tidy[name] = _tidy(value, fields[name].type, _inside(place, name))
    for name, field in fields.items():
        if field.required and name not in tidy:
            raise InputError(f"{_inside(place, name)} is missing; it must be {_allowed(field.type)}")
    return tidy


def _tidy_sequence(value: Any, kind: types.CollectionType | types.TupleType, place: str) -> list[Any]:
    items = _split(value) if isinstance(value, str) else value
    if not isinstance(items, list | tuple):
        raise _refusal(value, kind, place)
    kinds = kind.item_types if isinstance(kind, types.TupleType) else (kind.item_type,) * len(items)
    if len(kinds) != len(items):
        raise _refusal(value, kind, place)
    return [_tidy(item, kinds[index], f"{place}[{index}]") for index, item in enumerate(items)]


def _split(text: str) -> Any:
    """A list typed as TOML, or as plain words and numbers: `[0, 64, 96]`, `0 64 96` or `Ana, Ben Hur`."""
    with suppress(InputError):
        if isinstance(parsed := toml.parse(f"list = {text}")["list"], list):
            return parsed
    items = re.split("[,;]" if re.search("[,;]", text) else r"\s", text.strip().strip("[]"))
    return [item.strip() for item in items if item.strip()]


def _tidy_scalar(value: Any, kind: types.Type) -> Any:
    match kind:
        case types.BoolType():
            return _TRUTHS[str(value).lower()]
        case types.LiteralType():
            return {snake_case(str(choice)): choice for choice in kind.values}[snake_case(str(value))]
        case types.IntType() | types.FloatType():
            return _tidy_number(value, kind)
        case types.StrType() if (isinstance(value, str) or type(value) is int) and _fits(str(value), kind):
            return str(value)  # a name may be a number, as in `stage = 5`
        case types.StrType() | types.StructType() | types.DictType():
            raise ValueError
    return value


def _fits(text: str, kind: types.StrType) -> bool:
    carried = not re.search(r"[\0\ud800-\udfff]", text)  # by SDL, SQLite and UTF-8
    return carried and (kind.min_length or 0) <= len(text) <= (kind.max_length or len(text))


def _tidy_number(value: Any, kind: types.IntType | types.FloatType) -> float:
    if isinstance(value, bool) or not isinstance(value, Real | str):
        raise ValueError
    number = float(value)
    low, high = (-(2**63) if kind.ge is None else kind.ge), (2**63 - 1 if kind.le is None else kind.le)
    if isinstance(kind, types.IntType):
        if not number.is_integer():
            raise ValueError
        number = int(str(value)) if str(value).isdecimal() else int(number)
    if not (math.isfinite(number) and low <= number <= high):
        raise ValueError
    return number


def _inside(place: str, key: object) -> str:
    return f"{place}.{key}" if place else str(key)


def _refusal(value: Any, kind: types.Type, place: str) -> InputError:
    return InputError(f"{place or 'the content'} must be {_allowed(kind)}, not {_BRIEF.repr(value)[:60]}")


def _allowed(kind: types.Type) -> str:
    match kind := _bare(kind):
        case types.IntType() | types.FloatType():
            noun = "a whole number" if isinstance(kind, types.IntType) else "a number"
            ends = [f"{word} {end}" for word, end in (("from", kind.ge), ("to", kind.le)) if end is not None]
            return " ".join([noun, *ends])
        case types.BoolType():
            return "true or false"
        case types.LiteralType():
            return f"one of {', '.join(map(str, kind.values))}"
        case types.StrType(min_length=least, max_length=most):
            return f"text of {least or 0} to {most} characters" if most else "text"
        case types.UnionType():
            return " or ".join(_allowed(each) for each in kind.types if not isinstance(each, types.NoneType))
        case types.TupleType():
            return f"{len(kind.item_types)} values, each {_allowed(kind.item_types[0])}"
        case types.CollectionType():
            return f"a list, each item {_allowed(kind.item_type)}"
    return "a table"
