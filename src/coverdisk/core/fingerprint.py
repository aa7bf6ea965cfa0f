"""What a compiled function depends on, boiled down to a name for its machine code.

The compiler freezes into the code every rule that a function calls, and every constant that those read,
from whichever file. The fingerprint follows the same names. Paths, comments and unused values do not count.
"""

import hashlib
from collections.abc import Callable, Container, Iterator
from enum import Enum
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = ("math", "numpy")  # their versions stand for their contents
_DEEPEST_MODULE = 6  # as in a.b.c.d.e.f.NAME; modules that import each other would go on for ever
_LITERALS = (int, float, complex, str, bytes, slice, type(None))


def digest(*parts: bytes) -> str:
    return hashlib.blake2b(b"\0".join(parts), digest_size=8).hexdigest()


class Fingerprint:
    """Of `function`, and of the `rules` and the constants that it reaches."""

    def __init__(self, function: Callable[..., Any], rules: Container[object]) -> None:
        self._rules = rules
        self.reached: dict[Callable[..., Any], int] = {}
        """Each function that was met, by the order of meeting."""
        self.digest = digest(*(part.encode() for part in self._function(function)))

    def _function(self, function: Any) -> Iterator[str]:
        if function in self.reached:
            yield f"function {self.reached[function]}"
            return
        self.reached[function] = len(self.reached)
        code, names = function.__code__, list(dict.fromkeys(_names(function.__code__)))
        yield str(function.__module__)  # loading the machine code imports it by name
        yield from self._code(code, function.__doc__)
        yield from self._value(function.__defaults__, names)
        for cell in function.__closure__ or ():
            yield from self._value(cell.cell_contents, names)
        yield from self._members(function.__globals__, names)

    def _code(self, code: CodeType, doc: str | None = None) -> Iterator[str]:
        yield repr((code.co_name, code.co_argcount, code.co_varnames, code.co_names, code.co_code))
        for constant in code.co_consts:
            yield from ("doc",) if doc and constant is doc else self._value(constant, [])

    def _members(self, namespace: dict[str, Any], names: list[str], depth: int = 0) -> Iterator[str]:
        for name in names:
            if name in namespace:
                yield name
                yield from self._value(namespace[name], names, depth)

    def _value(self, value: Any, names: list[str], depth: int = 0) -> Iterator[str]:
        """Compiled code can use no other kinds of value than these. `names` may be sought in a module."""
        match value:
            case Enum():
                yield repr(value)
            case np.ndarray() | np.generic():
                yield f"{layout_of(value)} {np.shape(value)} {digest(value.tobytes())}"
            case _ if isinstance(value, _LITERALS):
                yield repr(value)
            case tuple():
                yield f"tuple {getattr(value, '_fields', len(value))}"
                for item in value:
                    yield from self._value(item, names, depth)
            case frozenset():
                yield repr(sorted(map(repr, value)))
            case CodeType():
                yield from self._code(value)
            case FunctionType() if value in self._rules:
                yield from self._function(value)
            case ModuleType() if value.__name__ not in _LIBRARIES and depth < _DEEPEST_MODULE:
                yield from self._members(vars(value), names, depth + 1)
            case type():
                members = list(value) if issubclass(value, Enum) else getattr(value, "_fields", ())
                yield f"{value.__module__}.{value.__qualname__} {members}"
            case ModuleType() | FunctionType() | BuiltinFunctionType() | np.ufunc():
                yield value.__name__
            case np.dtype():
                yield str(value)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def layout_of(argument: Any) -> str:
    """All of an argument that shapes the machine code: its type, and where each field lies."""
    kind = f"{type(argument).__module__}.{type(argument).__qualname__}"
    if isinstance(argument, tuple):
        return f"{kind}{getattr(argument, '_fields', '')}({', '.join(map(layout_of, argument))})"
    if isinstance(argument, np.ndarray | np.generic):
        flags = argument.flags
        return f"{kind} {_fields(argument.dtype)} {argument.ndim} {flags.c_contiguous} {flags.writeable}"
    return kind


def _fields(kind: np.dtype[Any]) -> object:
    if kind.subdtype:
        return _fields(kind.base), kind.shape
    if kind.fields:
        return kind.itemsize, [(name, field[1], _fields(field[0])) for name, field in kind.fields.items()]
    return kind.str
