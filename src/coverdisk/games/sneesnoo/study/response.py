"""The frequency response: how much of the head's motion the bag follows, and how late, at each tempo."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coverdisk.games.sneesnoo.content.traits import Traits
from coverdisk.games.sneesnoo.rules.constants import BAG_HEIGHT, BAG_WIDTH, STRIDE_ACROSS, STRIDE_DOWN, TICK
from coverdisk.games.sneesnoo.study.games import TracedGame

FREQUENCIES: Final = np.geomspace(0.2, 1.0, 8)  # cycles a second
TRACKING_LIMIT: Final = 0.6  # cycles a second, by the manual
_STRETCH = 500  # ticks: one cycle of the lowest frequency
_ARRIVED = 2  # strides from the head, at which the rush toward a new snake ends and tracking begins


class Response(NamedTuple):
    frequencies: list[float]
    gains: list[float]
    """As a ratio: at 1 the bag swings as far as the head."""
    phases: list[float]
    """In degrees, and negative when the bag is behind."""


def manuals_response() -> Response:
    """Of the 1987 operator model, with K at 1."""
    operator, s = Traits(), 2j * np.pi * FREQUENCIES
    return _described(operator.gain * np.exp(-operator.delay / 1000 * s) / (operator.lag / 1000 * s + 1))


def response_of(games: Sequence[TracedGame]) -> Response:
    """Measured with no model: the cross-spectrum of the head's and the bag's speeds, over every chase."""
    cross, power = np.zeros(len(FREQUENCIES), complex), np.zeros(len(FREQUENCIES))
    for heads, bags in (stretch for game in games for stretch in _stretches(game)):
        ticks = len(heads) - 1
        waves = np.exp(-2j * np.pi * np.outer(FREQUENCIES, np.arange(ticks) * TICK / 1000))
        head, bag = ((waves * np.hanning(ticks)) @ np.diff(path, axis=0) for path in (heads, bags))
        # A short stretch blurs the frequencies together, so it counts for less.
        cross += ticks * (head.conj() * bag).sum(axis=1)
        power += ticks * (abs(head) ** 2).sum(axis=1)
    return _described(cross / np.maximum(power, 1e-9))


def _stretches(game: TracedGame) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """The head's and the bag's paths, in overlapping pieces of each chase."""
    shown, bag = game.trace["shown"], game.trace["bag"]
    heads = np.column_stack((shown["across"]["place"], shown["down"]["place"]))
    bags = np.column_stack((bag["x"], bag["y"]))
    errors = heads - bags - (BAG_WIDTH // 2, BAG_HEIGHT // 2)
    near = (abs(errors) <= (_ARRIVED * STRIDE_ACROSS, _ARRIVED * STRIDE_DOWN)).all(axis=1)
    edges = np.flatnonzero(np.diff(shown["quarry"], prepend=False, append=False))
    for entry, end in edges.reshape(-1, 2):
        if near[entry:end].any():
            for first in range(entry + np.argmax(near[entry:end]), end, _STRETCH // 2):
                piece = slice(first, min(first + _STRETCH, end))
                yield heads[piece], bags[piece]


def _described(ratios: NDArray[Any]) -> Response:
    phases = np.degrees(np.unwrap(np.angle(ratios)))
    return Response(FREQUENCIES.tolist(), abs(ratios).tolist(), phases.tolist())
