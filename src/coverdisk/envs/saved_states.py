"""Games as plain rows of bytes, to go back to or to copy.

A row holds a seal, the key of the game's options, its records and stacked frames, and then its moves if the
batch keeps them. Compiled code trusts its records, so the seal refuses a row that was changed or was not
made by such a batch. A row is raw memory: good for one release, and no format for storage.
"""

from itertools import accumulate, pairwise
from typing import Any, Final, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from coverdisk.core.errors import InputError
from coverdisk.envs.batch import Batch
from coverdisk.envs.kernels import Indices

Saved: TypeAlias = NDArray[np.uint8]

_WORD: Final = 8  # bytes
_SEAL, _KEY = range(2)
_HEAD: Final = 2 * _WORD


class StateSaver:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        arrays = batch.arrays()
        self._arrays = [_bytes_of(array) for array in arrays]
        edges = list(accumulate([array.shape[1] for array in self._arrays], initial=_HEAD))
        self._columns = [slice(*ends) for ends in pairwise(edges)]
        self._width = edges[-1] + -edges[-1] % _WORD
        """Of a row, without its moves."""
        self._layout = crc32(repr([(array.dtype, array.shape[1:]) for array in arrays]).encode())
        self._turn_size = batch.books.moves[0].nbytes

    def save(self, chosen: Indices) -> Saved:
        """A row for each of the `chosen` games."""
        batch, games = self._batch, self._quickest(chosen)
        batch.require_start()
        progress, log = batch.books.progress, batch.books.log
        turns = min(max(progress["turns"][games].tolist(), default=0), log.shape[1]) if log.size else 0
        saved = np.empty((len(chosen), self._width + turns * self._turn_size), np.uint8)
        words = saved[:, : self._width].view(np.int64)
        words[:, -1] = 0
        for array, columns in zip(self._arrays, self._columns, strict=True):
            saved[:, columns] = array[games]
        if turns:
            saved[:, self._width :] = _bytes_of(log)[games, : turns * self._turn_size]
        words[:, _KEY] = batch.keys[progress["setup"][games]]
        words[:, _SEAL] = self._seals(words)
        return saved

    def restore(self, saved: Any, chosen: Indices) -> NDArray[Any]:
        """Put a row into each of the `chosen` games, or one row into them all. Gives all observations."""
        batch, games = self._batch, self._quickest(chosen)
        batch.require_start()
        saved, words = self._checked(saved, len(chosen))
        setups = self._setups_for(words[:, _KEY], games)
        progress, episodes = batch.books.progress, batch.books.episodes
        names = ["next_setup", "number"]
        if len(saved) < len(chosen):  # copies of one game must not all go on to the same later games
            names.append("next_seed")
        own = [(episodes[name], episodes[name][chosen]) for name in names]
        for array, columns in zip(self._arrays, self._columns, strict=True):
            array[games] = saved[:, columns]
        for column, values in own:
            column[games] = values
        progress["setup"][games] = setups
        episodes["number"][games] += 1
        if not batch.handling.autoreset:
            progress["due"][games] = False
        if batch.handling.record:
            self._restore_moves(saved[:, self._width :], games)
        return batch.observe(batch.every_game)

    def __reduce__(self) -> tuple[Any, ...]:
        return StateSaver, (self._batch,)

    def _quickest(self, chosen: Indices) -> Indices | slice:
        return slice(None) if chosen is self._batch.every_game else chosen

    def _seals(self, words: NDArray[np.int64]) -> NDArray[np.int64]:
        seals: NDArray[np.int64] = np.add.reduce(words[:, _KEY:], axis=1, initial=self._layout)
        return seals

    def _checked(self, given: Any, count: int) -> tuple[Saved, NDArray[np.int64]]:
        saved = np.ascontiguousarray(given)
        saved = saved[np.newaxis] if saved.ndim == 1 else saved
        if saved.dtype == np.uint8 and saved.ndim == 2 and saved.shape[1] >= self._width:
            if len(saved) not in (1, count):
                raise InputError(f"there must be one saved state or {count}, not {len(saved)}")
            words = saved[:, : self._width].view(np.int64)
            if self._seals(words).tobytes() == words[:, _SEAL].tobytes():
                return saved, words
        raise InputError("that is not an unchanged state from save_state() of this kind of environment")

    def _setups_for(self, keys: NDArray[np.int64], games: Indices | slice) -> Indices:
        """A game keeps its own variant if that plays as the saved one did."""
        known = self._batch.keys
        setups: Indices = self._batch.books.progress["setup"][games].copy()
        if (differ := known[setups] != keys).any():
            order = known.argsort()
            found = order.take(np.searchsorted(known, keys, sorter=order), mode="clip")
            if (known[found] != keys).any():
                raise InputError("that state was saved under options that this environment has not had")
            return np.where(differ, found, setups)
        return setups

    def _restore_moves(self, moves: Saved, games: Indices | slice) -> None:
        batch = self._batch
        batch.widen_log()
        log = _bytes_of(batch.books.log)
        size = min(moves.shape[1], log.shape[1])
        log[games, :size] = moves[:, :size]
        played = batch.books.progress["turns"][games]
        batch.books.episodes["moves_lost"][games] |= played > size // self._turn_size


def _bytes_of(array: NDArray[Any]) -> Saved:
    """The same memory, with a row for each game."""
    rows: Saved = np.ndarray((len(array), array.nbytes // len(array)), np.uint8, array)
    return rows
