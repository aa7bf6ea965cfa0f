"""Setting up a match, and moving it on, for the tests of the rules."""

import pytest

import coverdisk

STILL = {"level": "custom", "snake_drift": 0, "rock_drift": 0, "plus_drift": 0}
POND = {"name": "Pond", "goal": 50, "rocks": 0}


def new(**options):
    return coverdisk.new("nibbler", seed=1, **options)


def journey(*route, **options):
    match = new(mode="journey", route=route or [POND], **STILL | options)
    match.state.safe_left = 0
    return match


def hold(match, ticks, **move):
    events = 0
    for _ in range(ticks):
        events |= match.step(**move)
    return events


def speed(match, **move):
    """Units a second, across and down, over one tick."""
    before = match.snapshot().nibbles
    match.step(**move)
    return pytest.approx(((match.state.nibbles.x - before.x) * 60, (match.state.nibbles.y - before.y) * 60))


def drop(thing, match):
    thing.x, thing.y = match.state.nibbles.x, match.state.nibbles.y
    return match.step()


def feed(match):
    before = match.score
    drop(match.state.plus, match)
    return match.score - before
