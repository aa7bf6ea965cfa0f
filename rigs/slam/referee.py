"""Violent play, judged by geometry that shares no code and no constant with the rules."""

from collections import Counter
from typing import Final

import numpy as np

from coverdisk.core.bots import Mind
from coverdisk.core.chance import below, happens, uniform
from coverdisk.core.compiling import Kernel, rule
from coverdisk.core.records import blank
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.step import step

SLACK: Final = 1e-6  # metres
PUCK, PADDLE, CORNER, POST, BAR = 0.04, 0.055, 0.14, 0.015, 0.015


@rule
def brawl(dice, style, state, seat, move):
    """Ram the puck, shove it at a rail, corner, post or the other paddle, or thrash about."""
    side = 1 - 2 * seat
    x, y = state.puck.x * side, state.puck.y * side
    if style == 0:
        x, y = uniform(dice, -0.6, 0.6), uniform(dice, -1.1, 0.1)
    elif style == 1:
        x, y = x + uniform(dice, -0.1, 0.1), y + uniform(dice, -0.1, 0.1)
    elif style == 2:
        x += 0.02 if x < 0 else -0.02
    elif style == 3:
        x, y = x * 0.95, y + 0.03
    elif style == 4:
        x, y = 0.0, -0.8
    elif style == 5:
        y = 0.0
    move.x = min(max(int((x + 0.5) * 10000), 1), 10000)
    move.y = min(max(int((y + 1.0) * 10000), 1), 10000)


def _film(states, tunings, minds, moves, frames):
    state, dice = states[0], minds[0].dice
    first = second = 0
    for tick in range(len(frames)):
        if happens(dice, 0.02):
            first, second = below(dice, 8), below(dice, 8)
        brawl(dice, first, state, 0, moves[0, 0])
        brawl(dice, second, state, 1, moves[0, 1])
        state.events = 0
        step(state, moves[0], tunings[0])
        frames[tick] = state


def _moves():
    return GAME.layout.as_records(GAME.layout.empty(2, 2))


_FILM = Kernel(
    _film, lambda: (blank(GAME.state), blank(GAME.tuning), blank(Mind), _moves(), blank(GAME.state))
)


def _xy(bodies):
    return bodies["x"] + 1j * bodies["y"]


def _room(place):
    """The distance to the rails of a table with no goals."""
    past = np.maximum(abs(place.real) - (0.5 - CORNER), 0) + 1j * np.maximum(
        abs(place.imag) - (1 - CORNER), 0
    )
    return CORNER - abs(past)


def _nearest(before, after):
    """How near a straight path comes to the origin."""
    way = after - before
    share = np.clip(-(before * way.conj()).real / np.maximum(abs(way) ** 2, 1e-30), 0, 1)
    return abs(before + share * way)


def _crossed(puck, paddle, contact, steady):
    """Ticks in which the puck went from one side of a paddle to the other, through its middle.

    A straight path must stay clear. A bent one is taken by way of its hardest contact. It may have had
    others, so each leg may cut the corner, but not the core.
    """
    before, after = (puck - paddle)[:-1], (puck - paddle)[1:]
    there, back = abs(contact - puck[:-1]), abs(puck[1:] - contact)
    bend = contact - (paddle[:-1] + np.diff(paddle) * (there / np.maximum(there + back, 1e-30)))
    legs = np.minimum(_nearest(before, bend), _nearest(bend, after))
    return np.where(steady, _nearest(before, after) < PUCK + PADDLE - SLACK, legs < PADDLE / 2)


def judge(frames, options):
    """How many ticks showed each kind of fault, and each kind of pinch."""
    live = frames["wait"] == 0
    puck, paddles = _xy(frames["puck"]), _xy(frames["paddles"]).T
    speed = np.hypot(frames["puck"]["vx"], frames["puck"]["vy"])
    in_mouth = (abs(puck.real) < 0.15 + POST) & (abs(puck.imag) < 1 + POST + SLACK)
    to_post = abs(abs(puck.real) + 1j * abs(puck.imag) - (0.15 + POST + 1j * (1 + POST))) - POST
    gaps = {"rail": np.where(in_mouth, np.inf, _room(puck)), "post": to_post}
    for bumper in options.table.bumpers:
        gaps["bumper"] = np.minimum(gaps.get("bumper", 9), abs(puck - complex(*bumper.at)) - bumper.radius)
    for barrier, middle in zip(options.table.barriers, _xy(frames["sliders"]).T, strict=False):
        local = (puck - middle) * np.exp(-1j * np.radians(barrier.angle))
        gap = abs(local - np.clip(local.real, -barrier.length / 2, barrier.length / 2)) - BAR
        gaps["barrier"] = np.minimum(gaps.get("barrier", 9), gap)
    to_paddles = abs(puck - paddles) - PADDLE
    played = live[1:] & live[:-1]
    steady, contact = frames["events"][1:] == 0, _xy(frames["contact"])[1:]
    half = np.where(live, np.sign(puck.imag - 1e-300), np.nan)
    stays = np.diff(np.flatnonzero(np.diff(half, prepend=np.nan, append=np.nan) != 0))
    left_by_goal = live[:-1] & (np.diff(frames["paddles"]["points"].sum(axis=1)) > 0)
    faults = {
        "not a number": ~np.isfinite(puck + paddles.sum(axis=0) + speed),
        "too fast": speed > options.top_speed + SLACK,
        "jumped": played & (abs(np.diff(puck)) > options.top_speed / 120 + SLACK),
        "goal outside the mouth": left_by_goal & ((abs(puck.real[1:]) > 0.15) | (abs(puck.imag[1:]) < 1)),
        "inside a paddle": live & (to_paddles.min(axis=0) < PUCK - SLACK),
        "through a paddle": played & [_crossed(puck, paddle, contact, steady) for paddle in paddles],
        "paddle out of bounds": (_room(paddles) < PADDLE - SLACK)
        | (paddles.imag * [[1], [-1]] > SLACK - PADDLE),
        "paddle too fast": abs(np.diff(paddles)) > options.paddle_speed / 120 + SLACK,
        "out of reach for good": stays > options.stall_seconds * 120 + 1,
    } | {f"inside a {name}": live & (gap < PUCK - SLACK) for name, gap in gaps.items()}
    tight = PUCK + 0.002
    held = live & (to_paddles.min(axis=0) < tight)
    cornered = (abs(puck.real) > 0.5 - CORNER) & (abs(puck.imag) > 1 - CORNER)
    pinches = {name: held & (gap < tight) for name, gap in gaps.items()}
    pinches |= {"corner": pinches["rail"] & cornered, "other paddle": held & (to_paddles.max(axis=0) < tight)}
    return tuple(+Counter({k: int(v.sum()) for k, v in found.items()}) for found in (faults, pinches))


def film(ticks, seed, **options):
    """The state after each of `ticks` violent ticks, and the options with their table filled in."""
    match = GAME.new(Options(points_to_win=32767, **options), seed, [None, None])
    minds, frames = blank(Mind), blank(GAME.state, ticks)
    minds[0].dice.key = seed
    _FILM.run(match.states, match.tunings, minds, _moves(), frames)
    return frames, match.options
