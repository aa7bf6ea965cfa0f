"""Opponents played against each other, and their ratings."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, Final, NamedTuple

import numpy as np
from msgspec.structs import replace

from coverdisk.games.slam.content.personality import Personality
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options

MEAN_RATING: Final = 1500
ELO: Final = 400 / np.log(10)  # rating points for a unit of log odds
PRIOR: Final = 1000 / ELO  # the spread of strengths before any game, which keeps a clean sweep finite
TICKS_A_POINT: Final = 50_000  # a game that is slower than this is cut, and drawn
BATCH: Final = 25  # games in one job

Entrant = Personality | str
"""A personality, or the name of a bot. A worker may be on another machine, so it reads no files."""


class Fixture(NamedTuple):
    options: Options
    """Resolved."""
    pair: tuple[int, int]
    entrants: tuple[Entrant, Entrant]
    seeds: range


class Rating(NamedTuple):
    rating: float
    error: float
    """One standard error, relative to the mean of the field."""
    wins: float
    games: int


def fixtures(options: Options, entrants: Sequence[Entrant], games: int, seed: int) -> list[Fixture]:
    """Every pair plays `games` games, on the same seeds."""
    seeds = range(seed, seed + games)
    return [
        Fixture(options, (a, b), (entrants[a], entrants[b]), seeds[start : start + BATCH])
        for a, b in combinations(range(len(entrants)), 2)
        for start in range(0, games, BATCH)
    ]


def meet(options: Options, entrants: Sequence[Entrant], seed: int) -> Any:
    """A match, not yet begun, with an entrant in each seat."""
    match = GAME.new(options, seed, [who if isinstance(who, str) else "opponent" for who in entrants])
    for seat, who in enumerate(entrants):
        if isinstance(who, Personality):
            match.seats[seat] = GAME.seat_bots(replace(options, opponent=who), seed, match.players)[seat]
    return match


def play(fixture: Fixture) -> float:
    """The first entrant's wins, with a half for a draw. They change ends after each game."""
    wins = 0.0
    for seed in fixture.seeds:
        order = 1 if seed % 2 == 0 else -1
        match = meet(fixture.options, fixture.entrants[::order], seed)
        match.autoplay(TICKS_A_POINT * fixture.options.points_to_win)
        wins += 0.5 + order * {"won": 0.5, "lost": -0.5, None: 0.0}[match.outcome]
    return wins


def rate(count: int, results: Iterable[tuple[Fixture, float]]) -> list[Rating]:
    """Fit the Bradley-Terry model by Newton's method. Its curvature gives the errors."""
    wins = np.zeros((count, count))
    for fixture, won in results:
        wins[fixture.pair] += won
        wins[fixture.pair[::-1]] += len(fixture.seeds) - won
    games, strength = wins + wins.T, np.zeros(count)
    for _ in range(100):
        chance = 1 / (1 + np.exp(strength - strength[:, None]))
        weight = games * chance * chance.T
        spread = np.linalg.inv(np.diag(weight.sum(axis=1) + PRIOR**-2) - weight)
        strength += spread @ ((wins - games * chance).sum(axis=1) - strength / PRIOR**2)
    centring = np.eye(count) - 1 / count
    errors = np.sqrt(np.diag(centring @ spread @ centring))
    return [
        Rating(MEAN_RATING + ELO * each, ELO * error, won.sum(), int(played.sum()))
        for each, error, won, played in zip(strength, errors, wins, games, strict=True)
    ]
