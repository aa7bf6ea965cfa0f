"""Choosing when to draw the moving picture smaller than the window."""

from collections import deque
from collections.abc import Hashable

_LEAST = (1920, 1080)
_WORTH_IT = 0.9  # a smaller saving is lost again in scaling
_WINDOW, _TOO_MANY = 180, 4  # late frames, among the latest
_WARM_UP = 20  # frames in which a new scene paints its pictures
_MARGIN = 0.9  # of a frame's time


def reduced(size: tuple[int, int]) -> tuple[int, int]:
    """The smallest size of the same shape that is at least 1920 x 1080, or else `size` itself."""
    share = max(_LEAST[0] / size[0], _LEAST[1] / size[1])
    return (round(share * size[0]), round(share * size[1])) if share <= _WORTH_IT else size


class Governor:
    """Finds the scenes that are too slow to draw in full. It never goes back on one, so nothing flickers."""

    def __init__(self, refresh_rate: float) -> None:
        self._budget = _MARGIN / refresh_rate
        self._slow: set[Hashable] = set()
        self._scene: Hashable = None
        self._frames = 0
        self._late: deque[bool] = deque(maxlen=_WINDOW)

    def is_slow(self, scene: Hashable) -> bool:
        return scene in self._slow

    def note(self, scene: Hashable, work: float, drawing: float) -> None:
        """A frame took `work` seconds. It counts only if most of that was `drawing`."""
        if scene != self._scene:
            self._scene, self._frames = scene, 0
            self._late.clear()
        self._frames += 1
        self._late.append(self._frames > _WARM_UP and work > self._budget and drawing > self._budget / 2)
        if sum(self._late) >= _TOO_MANY:
            self._slow.add(scene)
