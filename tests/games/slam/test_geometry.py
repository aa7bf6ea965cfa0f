"""The quick tests that spare exact ones must never rule out a contact."""

from hypothesis import given
from hypothesis import strategies as st

from coverdisk.core.maths import cosine, sine
from coverdisk.core.records import blank, unpack
from coverdisk.games.slam.rules import geometry
from coverdisk.games.slam.rules.constants import HALF_WIDTH, POST_Y, PUCK_RADIUS, TICK, TOUCHING
from coverdisk.games.slam.rules.obstacles import time_to_near_barrier
from coverdisk.games.slam.rules.state import Track


def movers(chance, across, along):
    """Places, with speeds from a crawl to past the fastest."""
    for _ in range(200):
        speed, angle = 10 ** chance.uniform(-2, 1.7), chance.randrange(360)
        place = chance.uniform(-across, across), chance.uniform(-along, along)
        yield *place, speed * cosine(angle), speed * sine(angle)


chances = st.randoms(use_true_random=True)


@given(chances)
def test_a_puck_that_is_clear_of_the_edge_meets_no_rail_or_post_in_the_tick(chance):
    clear = [each for each in movers(chance, HALF_WIDTH, POST_Y) if geometry.clear_of_edge(*each)]
    on_the_table = [each for each in clear if geometry.clear_of_edge(*each[:2], 0.0, 0.0)]
    assert len(on_the_table) > 100
    assert min(geometry.time_to_edge(*each)[0] for each in on_the_table) >= TICK


@given(chances)
def test_the_quick_tests_of_a_circle_agree_with_the_time_to_it(chance):
    for mover in movers(chance, 0.2, 0.2):
        time = geometry.time_to_circle(*mover, TOUCHING)
        assert geometry.within_a_tick(*mover, TOUCHING) or time >= TICK
        assert geometry.heads_into_circle(*mover, TOUCHING) == (time < geometry.NEVER)


@given(chances, st.integers(0, 179), st.floats(0.01, 0.2))
def test_no_barrier_is_missed_within_the_tick_even_from_inside_it(chance, angle, half_length):
    track = unpack(Track, blank(Track)[0])
    track.axis.x, track.axis.y = geometry.unit(cosine(angle), sine(angle))
    track.half_length = half_length
    for mover in movers(chance, 0.25, 0.25):
        exact = geometry.time_to_barrier(*mover, track, PUCK_RADIUS)
        assert min(time_to_near_barrier(*mover, track, PUCK_RADIUS), TICK) == min(exact, TICK)
