"""`functools.cache`, typed so that mypy still checks calls to the function."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def memo(function: F) -> F:
    return cast(F, cache(function))
