"""Plain advice on how to play better. Each piece begins with what was counted in the player's own games."""

from collections.abc import Iterable, Iterator
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coverdisk.games.sneesnoo.rules.constants import (
    BAG_HEIGHT,
    BAG_WIDTH,
    BITTEN,
    CAUGHT,
    MISSED,
    SNOO_WORTH,
    STRIDE_ACROSS,
    STRIDE_DOWN,
    TICK,
)
from coverdisk.games.sneesnoo.study.games import TracedGame, spans

MOST_PIECES: Final = 2
CENTRE_COLUMNS: Final = range(15, 63)
CENTRE_ROWS: Final = range(4, 18)
_NEAR, _FAR = 1.5, 2.5  # strides from the middle of the bag to the head
_CHANCE = 35  # ticks of a head in the bag, which is time enough for anyone to close it


class Advice(NamedTuple):
    fault: str
    """A fixed name, for programs."""
    words: str


class PlayCounts(NamedTuple):
    """What advice is drawn from. The counts of several games add up."""

    games: int
    catches: int
    bites: int
    misses: int
    centre_catches: int
    centre_bites: int
    snoo_catches: int
    snoo_bites: int
    chances_lost: int
    """Times that the head stayed in the bag for `_CHANCE` ticks, and then left it."""
    escapes: int
    """Times that the head left the bag, however soon."""
    snoo_escapes: int
    near_moves: int
    backward_moves: int
    """Of those near the head, the moves against its heading."""
    slanting_moves: int
    """Made with the head well off on both axes."""
    diagonal_moves: int
    far_moves: int
    far_ticks: int

    @classmethod
    def of(cls, game: TracedGame) -> "PlayCounts":
        trace, shown = game.trace, game.trace["shown"]
        across, down = game.ways.T
        caught, bitten, missed = (trace["events"] & flag != 0 for flag in (CAUGHT, BITTEN, MISSED))
        quarry, snoo = shown["quarry"], trace["venomous"]
        central = np.isin(game.heads[:, 0], CENTRE_COLUMNS) & np.isin(game.heads[:, 1], CENTRE_ROWS)

        cells_x, cells_y = abs(game.heads - game.bags).T
        visits = spans(quarry & (cells_x < BAG_WIDTH / 2) & (cells_y < BAG_HEIGHT / 2))
        escapes = visits[~caught[visits[:, 1] - 1] & (visits[:, 1] < len(trace))]

        strides_x, strides_y = cells_x / STRIDE_ACROSS, cells_y / STRIDE_DOWN
        tapping = quarry & (not game.match.options.mouse)
        tapped = tapping & ((across != 0) | (down != 0))
        near = tapped & (strides_x < _NEAR) & (strides_y < _NEAR)
        slanting = tapped & (strides_x >= _NEAR) & (strides_y >= _NEAR)
        far = tapping & ((strides_x >= _FAR) | (strides_y >= _FAR))
        backward = across * shown["across"]["heading"] + down * shown["down"]["heading"] < 0

        def count(ticks: NDArray[Any]) -> int:
            return int(np.count_nonzero(ticks))

        return cls(
            games=1,
            catches=count(caught),
            bites=count(bitten),
            misses=count(missed),
            centre_catches=count(caught & central),
            centre_bites=count(bitten & central),
            snoo_catches=count(caught & snoo),
            snoo_bites=count(bitten & snoo),
            chances_lost=count(np.diff(escapes) >= _CHANCE),
            escapes=len(escapes),
            snoo_escapes=count(snoo[escapes[:, 1] - 1]),
            near_moves=count(near),
            backward_moves=count(near & backward),
            slanting_moves=count(slanting),
            diagonal_moves=count(slanting & (across != 0) & (down != 0)),
            far_moves=count(far & tapped),
            far_ticks=count(far),
        )


def advise(games: Iterable[PlayCounts]) -> list[Advice]:
    """One or two pieces, on the counts of one player's games."""
    total = PlayCounts(*map(sum, zip(*games, strict=True)))
    closings = total.catches + total.bites + total.misses
    if not closings:
        return [Advice("no_closing", "You never closed the bag: put it over the head, and then close it.")]
    found = [*_costly_closings(total), *_wasted_time(total)][:MOST_PIECES]
    sound = f"No fault stands out, and {total.catches} of {closings} closings caught"
    return found or [Advice("none", f"{sound}: work on the snake's five-step beat.")]


# A fault needs a share that a sound player seldom reaches, and enough cases to be more than luck.


def _costly_closings(did: PlayCounts) -> Iterator[Advice]:
    if did.snoo_bites >= 3 * did.games and did.snoo_bites >= 0.4 * did.snoo_catches:
        yield Advice(
            "venom", f"Snoo bit you {did.snoo_bites} times: close on the spiked head only when you are sure."
        )
    tries, centre_tries = did.catches + did.bites, did.centre_catches + did.centre_bites
    edge_risk = (did.bites - did.centre_bites) / max(1, tries - centre_tries)
    centre_risk = did.centre_bites / max(1, centre_tries)
    if did.centre_bites >= max(4, did.bites // 2 + 1) and centre_risk >= max(0.36, 2 * edge_risk):
        yield Advice(
            "centre",
            f"Most of your bites came in the centre, {did.centre_bites} of {did.bites}: wait for a corner.",
        )
    elif did.bites >= max(4, 0.33 * tries):
        yield Advice(
            "snatching",
            f"Of {tries} closings near the head, {did.bites} got you bitten: "
            "wait until it is well inside the bag.",
        )


def _wasted_time(did: PlayCounts) -> Iterator[Advice]:
    snee_taken = (did.catches - did.snoo_catches) / max(1, did.escapes - did.snoo_escapes)
    if did.snoo_escapes >= 12 and did.snoo_catches / did.snoo_escapes < 0.15 * snee_taken:
        yield Advice(
            "shyness",
            f"Snoo left your bag {did.snoo_escapes} times: close on it there, for it is worth {SNOO_WORTH}.",
        )
    far_seconds = did.far_ticks * TICK / 1000
    if far_seconds >= 3 and did.far_moves < 2.9 * far_seconds:
        rate = did.far_moves / far_seconds
        yield Advice(
            "slowness", f"Far from the snake, you made {rate:.1f} moves a second: hold the key down to hurry."
        )
    if did.near_moves >= 20 and did.backward_moves >= 0.38 * did.near_moves:
        yield Advice(
            "trailing",
            f"Near the head, {did.backward_moves} of your {did.near_moves} moves went against its motion: "
            "aim where it is going.",
        )
    if did.chances_lost >= max(5, 0.18 * did.catches):
        yield Advice(
            "hesitation",
            f"The head lay in your bag for a third of a second and got away, {did.chances_lost} times: "
            "close sooner.",
        )
    if did.slanting_moves >= 15 and did.diagonal_moves <= 0.3 * did.slanting_moves:
        yield Advice(
            "diagonals",
            f"You took {did.diagonal_moves} of {did.slanting_moves} chances to move diagonally: "
            "press two arrows together.",
        )
    closings = did.catches + did.bites + did.misses
    if did.misses >= max(5, 0.35 * closings):
        yield Advice(
            "misses",
            f"{did.misses} of your {closings} closings were far from the head: move the bag onto it first.",
        )
