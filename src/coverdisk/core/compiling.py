"""Turning rules into machine code.

Importing this module does not import Numba, which takes most of a second. With
`NUMBA_DISABLE_JIT=1` in the environment the same rules run as ordinary Python.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from coverdisk.core import compile_cache
from coverdisk.core.fingerprint import Fingerprint, digest, layout_of
from coverdisk.core.numba_backend import MachineCode, allow_calls_to, interpreting

F = TypeVar("F", bound=Callable[..., Any])

_rules: dict[Callable[..., Any], bool] = {}  # whether each is to be inlined
_known_to_numba: set[Callable[..., Any]] = set()
_lock = threading.RLock()


def rule(function: F) -> F:
    """Mark a function as one that compiled code may call. It stays callable from Python."""
    _rules[function] = True
    return function


def rare_rule(function: F) -> F:
    """A long rule that few ticks call. Compiled once and kept apart, it does not slow the others."""
    _rules[function] = False
    return function


class Kernel:
    """An entry point into compiled code, with one signature: that of the `example` arguments.

    Call it through `run`. Compiled code checks no bounds, so validate what you pass. It releases
    the interpreter lock. What `function` closes over is compiled in as constants, so one factory can make
    many kernels. `effort` is LLVM's level of optimisation: above 1, compiling takes half as long again,
    and only the tightest loops gain.
    """

    def __init__(
        self, function: Callable[..., Any], example: Callable[[], tuple[Any, ...]], effort: int = 1
    ) -> None:
        self._function = function
        self._example = example
        self._effort = effort
        self.postponed = False
        """Set while another process compiles it."""

    @cached_property
    def run(self) -> Callable[..., Any]:
        """The compiled function, loaded from the cache or compiled on first use."""
        return self._function if interpreting() else self._code.checked

    @property
    def run_at_once(self) -> Callable[..., Any]:
        """For a tick or two of play: while `postponed`, the plain function, which gives the same result."""
        return self._function if self.postponed else self.run

    @cached_property
    def run_unchecked(self) -> Callable[..., Any]:
        """Saves the microseconds that `run` spends on the arguments' types. Wrong ones corrupt memory."""
        return self._function if interpreting() else self._code.unchecked

    def load(self) -> None:
        """Do now the work that the first use of `run` would wait for."""
        _ = self.run

    def is_cached(self) -> bool:
        """Whether `run` is only a short load away."""
        return interpreting() or compile_cache.fetch(self._name) is not None

    @cached_property
    def _fingerprint(self) -> Fingerprint:
        return Fingerprint(self._function, _rules)

    @cached_property
    def _name(self) -> str:
        inlining = [_rules.get(function) for function in self._fingerprint.reached]
        made_of = self._fingerprint.digest, inlining, layout_of(self._example()), self._effort
        return f"{self._function.__name__}_{digest(repr(made_of).encode())}"

    @cached_property
    def _code(self) -> MachineCode:
        with _lock:
            if stored := compile_cache.fetch(self._name):
                return MachineCode.decode(self._function, stored)
            self._introduce_rules()
            code = MachineCode.compile(self._function, self._example(), self._effort)
            compile_cache.keep(self._name, code.encode())
            return code

    def _introduce_rules(self) -> None:
        """Numba names machine code after its function, and different code must never share a name."""
        for function in self._fingerprint.reached:
            if function in _rules and function not in _known_to_numba:
                if function.__closure__:
                    function.__qualname__ += f"_{Fingerprint(function, _rules).digest}"
                allow_calls_to(function, inlined=_rules[function])
                _known_to_numba.add(function)
        self._function.__qualname__ = self._name
