"""The two kinds of action, each with the checks that guard compiled code."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from operator import index
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from coverdisk.core.errors import InputError

_WAYS: Final = [(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
JOYSTICK: Final = np.array([(across, down, button) for button in (0, 1) for across, down in _WAYS])
"""No move, and then eight ways clockwise from straight up. Then the same nine, with the button down."""


class Actions(ABC):
    @abstractmethod
    def space(self) -> spaces.Space[Any]:
        """A new space, since each has a random generator of its own."""

    @abstractmethod
    def blank(self, count: int) -> NDArray[Any]:
        """Room for `count` actions, in the form that compiled code reads."""

    @abstractmethod
    def put(self, action: Any, row: int, actions: NDArray[Any]) -> None:
        """Check one action, and store it in `actions`. For one, this is much quicker than NumPy."""

    @abstractmethod
    def check(self, actions: Any, count: int) -> NDArray[Any]:
        """`count` actions, in the form that compiled code reads."""


@dataclass(frozen=True)
class DiscreteActions(Actions):
    """A whole number from 0 up to, and not including, `choices`."""

    choices: int

    def space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.choices)

    def blank(self, count: int) -> NDArray[Any]:
        return np.zeros(count, np.int64)

    def put(self, action: Any, row: int, actions: NDArray[Any]) -> None:
        try:
            number = index(action)
        except TypeError:
            number = -1
        if not 0 <= number < self.choices:
            raise _refusal(f"an action is a whole number from 0 to {self.choices - 1}", action)
        actions[row] = number

    def check(self, actions: Any, count: int) -> NDArray[Any]:
        array = _as_array(actions, "iu", np.int64, (count,))
        # Read as unsigned, a negative number is too large, so one pass checks both ends.
        if array is None or _greatest(array.view(np.uint64)) >= self.choices:
            raise _refusal(f"the actions are {count} whole numbers from 0 to {self.choices - 1}", actions)
        return array


class PlaceActions(Actions):
    """Two numbers, each from -1 to 1."""

    def space(self) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, (2,), np.float32)

    def blank(self, count: int) -> NDArray[Any]:
        return np.zeros((count, 2), np.float32)

    def put(self, action: Any, row: int, actions: NDArray[Any]) -> None:
        try:
            x, y = action.tolist() if isinstance(action, np.ndarray) else np.asarray(action).tolist()
            inside = -1 <= x <= 1 and -1 <= y <= 1
        except (TypeError, ValueError):
            inside = False
        if not inside:
            raise _refusal("an action is two numbers from -1 to 1", action)
        actions[row, 0], actions[row, 1] = x, y

    def check(self, actions: Any, count: int) -> NDArray[Any]:
        array = _as_array(actions, "fiu", np.float32, (count, 2))
        if array is None or not _greatest(np.abs(array)) <= 1:  # NaN fails too
            raise _refusal(f"the actions are {count} pairs of numbers from -1 to 1", actions)
        return array


def _as_array(given: Any, kinds: str, dtype: type, shape: tuple[int, ...]) -> NDArray[Any] | None:
    """`given` as a plain array, if it has the shape and is one of NumPy's `kinds` of number."""
    try:
        array = np.asarray(given)
    except (TypeError, ValueError):
        return None
    if array.shape != shape or array.dtype.kind not in kinds:
        return None
    if array.dtype == dtype and array.flags.carray:
        return array
    with np.errstate(over="ignore"):
        return array.astype(dtype, order="C")


def _greatest(array: NDArray[Any]) -> Any:
    """As `array.max()`, which takes microseconds longer to start."""
    return array.item(array.argmax())


def _refusal(wanted: str, given: Any) -> InputError:
    shape = f" of shape {given.shape}" if hasattr(given, "shape") else ""
    return InputError(f"{wanted}, not {' '.join(repr(given).split())[:80]}{shape}")
