"""The frequency response: how much of the head's motion the bag follows, and how late, at each tempo."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coverdisk.games.sneesnoo.content.traits import Traits
from coverdisk.games.sneesnoo.rules.constants import STRIDE_ACROSS, STRIDE_DOWN, TICK
from coverdisk.games.sneesnoo.study.games import TracedGame, spans

FREQUENCIES: Final = np.geomspace(0.2, 1.0, 8)  # cycles a second
TRACKING_LIMIT: Final = 0.6  # cycles a second, by the manual
FEWEST_CHASES: Final = 8  # with fewer, they say little about the uncertainty
_STRETCH = 500  # ticks: one cycle of the lowest frequency
_ARRIVED = 2  # strides from the head, at which the rush toward a new snake ends and tracking begins
_WAVES = np.exp(-2j * np.pi * np.outer(FREQUENCIES, np.arange(_STRETCH) * TICK / 1000))


class Response(NamedTuple):
    frequencies: list[float]
    gains: list[float]
    """As a ratio: at 1 the bag swings as far as the head."""
    phases: list[float]
    """In degrees, and negative when the bag is behind."""
    gains_low: list[float]
    """This and the rest are the ends of each value's 90% interval."""
    gains_high: list[float]
    phases_low: list[float]
    phases_high: list[float]


def manuals_response() -> Response:
    """Of the 1987 operator model, with K at 1."""
    operator, s = Traits(), 2j * np.pi * FREQUENCIES
    exact = operator.gain * np.exp(-operator.delay / 1000 * s) / (operator.lag / 1000 * s + 1)
    return _described(exact, 0, 0)


def response_of(games: Sequence[TracedGame]) -> Response | None:
    """Measured with no model: the cross-spectrum of the head's and the bag's speeds, over every chase.

    The intervals come from leaving out each chase in turn. With too few of them there is no response.
    """
    from scipy.special import stdtrit  # slow to import

    spectra = [_spectra(heads, bags) for game in games for heads, bags in _chases(game)]
    if len(spectra) < FEWEST_CHASES:
        return None
    cross, power = np.swapaxes(spectra, 0, 1)
    ratios = cross.sum(axis=0) / power.sum(axis=0)
    without = (cross.sum(axis=0) - cross) / (power.sum(axis=0) - power)
    # A few long chases hold most of the evidence, so Student's t counts them by their weight.
    worth = power.real.sum(axis=0) ** 2 / (power.real**2).sum(axis=0)
    reach = stdtrit(np.maximum(worth - 1, 1), 0.95) * np.sqrt(len(spectra) - 1)
    turns = np.angle(without * ratios.conj(), deg=True)
    return _described(ratios, reach * abs(without).std(axis=0), np.minimum(reach * turns.std(axis=0), 180))


def _chases(game: TracedGame) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """The head's and the bag's paths, from the bag's arrival until the catch or the bite."""
    heads, bags = game.heads, game.bags
    near = (abs(heads - bags) <= (_ARRIVED * STRIDE_ACROSS, _ARRIVED * STRIDE_DOWN)).all(axis=1)
    for entry, end in spans(game.trace["shown"]["quarry"]).tolist():
        chase = slice(entry + int(np.argmax(near[entry:end])), end)
        if near[entry:end].any() and np.diff(heads[chase][1:-1], axis=0).any():
            yield heads[chase], bags[chase]


def _spectra(heads: NDArray[Any], bags: NDArray[Any]) -> NDArray[Any]:
    """The cross-spectrum and the head's power, summed over overlapping stretches of one chase."""
    sums = np.zeros((2, len(FREQUENCIES)), complex)
    for first in range(0, len(heads), _STRETCH // 2):
        speeds = [np.diff(path[first : first + _STRETCH], axis=0) for path in (heads, bags)]
        ticks = len(speeds[0])
        head, bag = ((_WAVES[:, :ticks] * np.hanning(ticks)) @ speed for speed in speeds)
        # A short stretch blurs the frequencies together, so it counts for less.
        sums += ticks * (head.conj() * [bag, head]).sum(axis=2)
    return sums


def _described(ratios: NDArray[Any], gain_doubt: Any, phase_doubt: Any) -> Response:
    gains, phases = abs(ratios), np.degrees(np.unwrap(np.angle(ratios)))
    ends = np.maximum(gains - gain_doubt, 0), gains + gain_doubt, phases - phase_doubt, phases + phase_doubt
    return Response(*(values.tolist() for values in (FREQUENCIES, gains, phases, *ends)))
