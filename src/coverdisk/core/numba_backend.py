"""All that we ask of Numba, and the only module that uses its private names.

Those may change in any release, so `pyproject.toml` caps Numba at the newest one tested. Numba takes
most of a second to import, so each function imports it only when it must.
"""

import gc
import os
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from typing import Any, Final

GENERIC: Final = "generic"
"""The processor whose code serves any. `NUMBA_CPU_NAME=generic` compiles for it."""
# Counting references to arrays would cost more than most rules do. Without it, a rule cannot allocate.
_FLAGS: Final = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class MachineCode:
    """One function, compiled for one signature."""

    def __init__(self, function: Callable[..., Any], result: Any) -> None:
        import numba

        self._result = result
        dispatcher = numba.njit(nogil=True, **_FLAGS)(function)
        dispatcher.add_overload(result)
        dispatcher.disable_compile()
        self.checked: Callable[..., Any] = dispatcher
        """Refuses arguments of other types."""
        self.unchecked: Callable[..., Any] = result.entry_point

    @classmethod
    def compile(cls, function: Callable[..., Any], example: tuple[Any, ...], effort: int) -> "MachineCode":
        import numba

        signature = tuple(numba.typeof(argument) for argument in example)
        with _optimising(effort):
            dispatcher = numba.njit(nogil=True, **_FLAGS)(function)
            dispatcher.compile(signature)
        return cls(function, dispatcher.overloads[signature])

    @classmethod
    def decode(cls, function: Callable[..., Any], data: bytes) -> "MachineCode":
        """Numba's own cache is no use here: it is bound to the path of the source, and to one processor."""
        from numba.core.compiler import CompileResult
        from numba.core.compiler_lock import global_compiler_lock
        from numba.core.registry import cpu_target
        from numba.core.runtime import rtsys

        with global_compiler_lock:
            rtsys.initialize(cpu_target.target_context)
            return cls(function, CompileResult._rebuild(cpu_target.target_context, *pickle.loads(data)))

    def encode(self) -> bytes:
        from numba.core import serialize

        assert not self._result.library.has_dynamic_globals, "a constant array is too large to be stored"
        data: bytes = serialize.dumps(self._result._reduce())
        return data


def allow_calls_to(function: Callable[..., Any], inlined: bool) -> None:
    from numba.extending import register_jitable

    register_jitable(**_FLAGS, forceinline=inlined, pipeline_class=_rule_compiler())(function)


@cache
def _rule_compiler() -> type:
    """Numba makes machine code for every function, and then again inside each of its callers.

    Only kernels are ever run, so for a rule this stops at the LLVM code that its callers link in.
    """
    from numba.core import config
    from numba.core.codegen import JITCodeLibrary
    from numba.core.compiler import Compiler

    class LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
        def _optimize_final_module(self) -> None:
            """Each kernel is optimised whole. Only the tightest loops gain from a pass over each rule."""
            if config.OPT > 1:
                super()._optimize_final_module()

        def _finalize_final_module(self) -> None:
            self._finalized = True

    class RuleCompiler(Compiler):  # type: ignore[misc]
        def compile_extra(self, function: Callable[..., Any]) -> Any:
            target = self.state.targetctx
            self.state.library = LinkedOnly(target.codegen(), function.__qualname__)
            self.state.flags.no_compile = True
            # Callers find a rule by its entry point, which must be a built-in function that nothing else has.
            result = super().compile_extra(function)._replace(entry_point=object().__sizeof__)
            target.insert_user_function(result.entry_point, result.fndesc, [result.library])
            return result

    return RuleCompiler


def interpreting() -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT", "0") != "0"


@cache
def toolchain() -> str:
    """All else that decides what the compiler makes of a function."""
    versions = [version(library) for library in ("numba", "llvmlite", "numpy")]
    return repr((versions, _FLAGS, os.environ.get("NUMBA_BOUNDSCHECK", "0")))


@cache
def processor() -> str:
    """What Numba compiles for here."""
    name, features = os.environ.get("NUMBA_CPU_NAME"), os.environ.get("NUMBA_CPU_FEATURES")
    if name == GENERIC and not features:
        return GENERIC
    from llvmlite import binding

    host = [binding.get_host_cpu_name()]
    with suppress(RuntimeError):  # LLVM cannot list every processor's features
        host.append(binding.get_host_cpu_features().flatten())
    return repr((host, name, features, os.environ.get("NUMBA_ENABLE_AVX")))


@contextmanager
def _optimising(effort: int) -> Iterator[None]:
    """Numba's settings are global, and a program that uses us may have compiled code of its own."""
    from numba.core import config
    from numba.core.registry import cpu_target

    _ = cpu_target.target_context  # it keeps for good the level that it is made under
    before = config.OPT
    config.OPT = type(before)(effort)
    collecting = gc.isenabled()
    gc.disable()  # the compiler makes millions of objects, and sweeping them takes a tenth of its time
    try:
        yield
    finally:
        config.OPT = before
        if collecting:
            gc.enable()
