"""The rules, against the manual's facts and then against any input."""

from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.rules.constants import BITTEN, CAUGHT, ENTERED, MISSED, WARNED
from coverdisk.games.sneesnoo.rules.step import score
from coverdisk.games.sneesnoo.trace import trace_of
from rigs.sneesnoo.scenes import BAG, bag, catch, get_bitten, head, new, put, wait


def walk(seed, seconds=100):
    """The head's cell after each step of a snake that is left alone."""
    match = new(seed, practice=True, delay=10)
    wait(match, 1000 * seconds)
    shown = trace_of(match)["shown"]
    return np.column_stack((shown["across"]["place"], shown["down"]["place"]))


def free_turns(path):
    """For each axis, the steps at which it changed direction with no border to force it."""
    moves = np.diff(path, axis=0)
    inside = ((path > 0) & (path < (77, 21)))[1:-1]
    return [2 + np.flatnonzero(axis) for axis in ((moves[1:] != moves[:-1]) & inside).T]


# The snake


def test_the_snake_is_thirteen_cells_that_follow_its_head():
    match, visited = new(practice=True, delay=10), []
    for _ in range(40):
        match.step()
        visited.append(head(match))
    assert sorted((cell.x, cell.y) for cell in match.snapshot().snake.trail) == sorted(visited[-13:])


def test_a_snake_enters_from_any_side():
    entries = [head(new(seed)) for seed in range(60)]
    assert all(x in (0, 77) or y in (0, 21) for x, y in entries)
    assert {x for x, y in entries if 0 < y < 21} == {0, 77}
    assert {y for x, y in entries if 0 < x < 77} == {0, 21}


@pytest.mark.parametrize("delay", [20, 67, 100, 240])
def test_the_snake_moves_one_cell_per_delay_milliseconds(delay):
    match = new(practice=True, delay=delay)
    wait(match, 60_000)
    assert match.state.snake.steps == 60_000 // delay


def test_each_axis_keeps_its_direction_for_five_steps():
    for turns in free_turns(walk(1)):
        assert len(set(turns % 5)) == 1
        assert np.diff(turns).min() == 5


def test_each_axis_has_three_chances_to_turn_along_the_snakes_length():
    for turns in free_turns(walk(2)):
        assert max(np.searchsorted(turns, turns + 13) - np.arange(len(turns))) == 3


def test_the_two_axes_never_turn_on_the_same_step():
    across, down = free_turns(walk(3))
    assert len(across) > 500
    assert set((down[:, None] - across).ravel() % 5) == {2}


def test_motion_is_mostly_diagonal_rarely_straight_and_never_still():
    moving = np.abs(np.diff(walk(4), axis=0))
    assert moving.max() == moving.sum(axis=1).min() == 1
    assert 0.75 < moving.all(axis=1).mean() < 0.9


def test_the_snake_turns_back_at_the_border():
    path = np.concatenate([walk(seed) for seed in range(3)])
    assert (path.min(axis=0).tolist(), path.max(axis=0).tolist()) == ([0, 0], [77, 21])


def test_the_nth_snake_is_the_same_however_the_others_were_caught():
    def second_snake(patience):
        match = new(7, practice=True, delay=10)
        wait(match, patience)
        catch(match)
        wait(match, 1000)
        return [(match.step(), head(match), match.state.snake.venomous)[1:] for _ in range(500)]

    assert second_snake(0) == second_snake(4560)


def test_one_snake_shows_both_natures_and_is_snoo_a_quarter_of_the_time():
    match = new(seconds=1800)
    wait(match, 1_800_000)
    assert match.state.snakes == 1
    assert trace_of(match)["venomous"].mean() == pytest.approx(0.25, abs=0.04)


def test_half_a_second_of_flicker_announces_each_change_of_nature():
    match = new()
    wait(match, 60_250)
    trace = trace_of(match)
    changes = np.flatnonzero(np.diff(trace["venomous"]))
    assert len(changes) > 5
    assert np.array_equal(np.flatnonzero(trace["events"] & WARNED) + 50, changes)


# The bag


@pytest.mark.parametrize(("across", "down"), list(product((-1, 0, 1), repeat=2)))
def test_a_key_moves_the_bag_six_across_or_three_down_and_a_diagonal_does_both(across, down):
    match = new()
    match.step(across=across, down=down)
    assert bag(match) == (36 + 6 * across, 9 + 3 * down)


def test_the_bag_stops_at_the_border_and_reaches_every_cell():
    match, covered = new(), set()
    for across in [-1] * 10 + [1] * 20:
        match.step(across=across)
        for down in [-1] * 8 + [1] * 8:
            match.step(down=down)
            x, y = bag(match)
            covered |= set(product(range(x, x + 6), range(y, y + 4)))
    assert covered == set(product(range(78), range(22)))


def test_closing_catches_in_six_by_four_and_is_bitten_within_five_by_four_of_the_centre():
    match = new(practice=True)
    for x, y in product(range(30, 48), range(4, 18)):
        across, down = abs(x - 38.5), abs(y - 10.5)
        bites = across <= 5 and down <= 4
        wanted = CAUGHT if across < 3 and down < 2 else BITTEN if bites else MISSED
        assert put(match, x, y).step(close=1) & (CAUGHT | BITTEN | MISSED) == wanted


@pytest.mark.parametrize(("venomous", "worth"), [(False, 1), (True, 4)])
def test_a_catch_is_one_snake_for_snee_and_four_for_snoo(venomous, worth):
    match = new()
    catch(match, venomous)
    assert match.details["bagged"] == worth


def test_input_is_applied_before_the_snake_moves():
    match = put(new(practice=True, delay=10), 41, 12)
    match.state.snake.heading.x = match.state.snake.heading.y = 1
    assert match.step(close=1) & CAUGHT


def test_the_bag_stays_shut_for_200_ms():
    match = put(new(), 0, 0)
    assert [tick for tick in range(45) if match.step(close=1) & MISSED] == [0, 20, 40]


def test_the_next_snake_enters_a_second_after_a_catch():
    match = new()
    catch(match)
    assert [tick for tick in range(1, 200) if match.step() & ENTERED] == [100]


@pytest.mark.parametrize(("venomous", "dropped"), [(False, 1), (True, 2)])
def test_a_bite_drops_one_snake_or_two_for_snoo(venomous, dropped):
    match = new()
    catch(match, venomous=True)
    get_bitten(match, venomous)
    assert match.details["dropped"] == dropped


def test_the_count_of_snakes_stops_at_zero():
    match = new()
    catch(match)
    get_bitten(match, venomous=True)
    assert (match.details["dropped"], match.score) == (1, 0)


def test_a_snake_that_has_bitten_dances_at_delay_10_while_the_clock_runs():
    match = new()
    get_bitten(match)
    wait(match, 990)
    assert (match.state.snake.steps, match.ticks) == (100, 100)
    wait(match, 1000)
    assert match.state.snake.steps == 110


# The end, and the score


def test_fifth_venomous_bite_ends_the_game_unrecorded():
    match = new()
    for venomous in [False] * 6 + [True] * 4:
        get_bitten(match, venomous)
    assert match.outcome is None
    get_bitten(match, venomous=True)
    assert (match.outcome, GAME.board(match)) == ("died", None)


def test_25_in_the_first_minute_and_nothing_in_the_second_scores_12_50():
    match = new()
    for _ in range(25):
        catch(match)
    wait(match, 60_000 - 250)
    assert match.score == 25.00
    wait(match, 90_000)
    assert (match.score, match.outcome, match.ticks) == (12.50, "time", 12_000)


def test_the_score_is_bagged_less_dropped_for_each_minute_to_two_decimals():
    match = new()
    catch(match, venomous=True)
    get_bitten(match)
    wait(match, 7000 - 20)
    assert match.score == 25.71


@pytest.mark.parametrize(
    ("options", "board"),
    [
        ({}, "keys"),
        ({"mouse": True}, "mouse"),
        ({"colour": False}, "keys"),
        ({"practice": True}, None),
        ({"delay": 200}, None),
    ],
)
def test_the_mouse_has_its_own_table_and_changed_rules_have_none(options, board):
    match = new(**options)
    wait(match, 120_000)
    assert GAME.board(match) == board


def test_only_the_mouse_game_lets_the_bag_jump():
    keys, mouse = new(), new(mouse=True)
    for match in (keys, mouse):
        match.step(column=3, row=2)
    assert (bag(keys), bag(mouse)) == (BAG, (2, 1))


# Adaptive speed


def delay_after(catches, venomous=False, **options):
    match = new(**options)
    for _ in range(catches):
        catch(match, venomous)
    before = int(match.state.delay)
    wait(match, 2990 - 10 * catches)
    assert match.state.delay == before
    match.step()
    return match.state.delay


def test_delay_starts_at_100_and_never_exceeds_240():
    match = new()
    wait(match, 120_000)
    delays = trace_of(match)["shown"]["delay"]
    assert (delays[0], delays.max()) == (100, 240)
    assert new(delay=900).state.delay == 240


@pytest.mark.parametrize(
    ("start", "wanted"), [(100, [102, 100, 95]), (101, [111, 101, 81]), (22, [24, 22, 20])]
)
def test_every_three_seconds_fewer_catches_raise_delay_equal_leave_it_and_more_lower_it(start, wanted):
    assert [delay_after(catches, delay=start) for catches in (0, 1, 2)] == wanted


def test_a_step_down_is_larger_than_a_step_up_and_both_are_larger_above_100():
    (fine_up, fine_down), (coarse_up, coarse_down) = (
        [abs(delay_after(catches, delay=start) - start) for catches in (0, 2)] for start in (80, 160)
    )
    assert fine_up < fine_down < coarse_down
    assert fine_up < coarse_up < coarse_down


def test_one_snoo_counts_as_four_against_the_criterion():
    assert delay_after(1, venomous=True, criterion=3) == 95


@pytest.mark.parametrize("delay", [10, 55, 1000])
def test_practice_fixes_delay_at_any_value(delay):
    assert {delay_after(catches, practice=True, delay=delay) for catches in (0, 3)} == {delay}


def test_settled_delay_is_the_mean_over_the_second_half():
    match = new(seconds=12)
    wait(match, 12_000)
    assert match.details["settled_delay"] == (112 + 122) / 2


# Any input


@st.composite
def games(draw):
    options = {
        "mouse": draw(st.booleans()),
        "delay": draw(st.integers(10, 1000)),
        "still_share": draw(st.floats(0, 1)),
        "snoo_share": draw(st.floats(0, 1)),
        "shut": draw(st.integers(10, 300)),
    }
    match = new(draw(st.integers(0, 2**63 - 1)), **options)
    dice, spans = np.random.default_rng(draw(st.integers(0, 999))), GAME.layout.spans.values()
    log = np.stack([dice.integers(span.low, span.high + 1, (4000, 1)) for span in spans], axis=-1)
    match.run(log)
    return match


@given(games())
def test_everything_stays_in_range_whatever_is_pressed(match):
    trace = trace_of(match)
    shown, bags = trace["shown"], trace["bag"]
    ranges = [(bags["x"], 0, 72), (bags["y"], 0, 18), (shown["delay"], 20, 240), (trace["held"], 0, 999)]
    ranges += [(shown["across"]["place"], 0, 77), (shown["down"]["place"], 0, 21)]
    assert all(low <= values.min() and values.max() <= high for values, low, high in ranges)
    assert (match.outcome == "died") == (match.details["venom_bites"] == 5)


@given(games())
def test_snakes_held_change_only_by_a_catch_or_a_bite(match):
    trace = trace_of(match)
    allowed = {0: {0}, CAUGHT: {1, 4}, BITTEN: {0, -1, -2}}
    changes = (after - before for before, after in pairwise([0, *trace["held"].tolist()]))
    for events, change in zip(trace["events"].tolist(), changes, strict=True):
        assert change in allowed[events & (CAUGHT | BITTEN)]


@given(games())
def test_any_game_plays_again_from_its_replay(match):
    again = Replay.decode(Replay.of(match).encode()).verify(GAME)
    assert score(again.snapshot()) == match.score
