"""The simple bots, and the simulated human."""

from statistics import median

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.core.errors import InputError
from coverdisk.core.options import describe
from coverdisk.games.sneesnoo.content import traits
from coverdisk.games.sneesnoo.content.ranks import RANKS
from coverdisk.games.sneesnoo.content.traits import PLAYERS, Traits, bot_name, traits_of
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import TICK
from coverdisk.games.sneesnoo.rules.snake import flickering
from coverdisk.games.sneesnoo.study.games import simulate


def matches(bot, count=40):
    return [simulate(bot, seed, Options()).match for seed in range(count)]


def score(bot):
    return median(0 if match.outcome == "died" else match.score for match in matches(bot))


def settled(bot):
    return median(match.details["settled_delay"] for match in matches(bot))


def taps(match):
    return np.flatnonzero(match.log[:, 0].any(axis=1))


def test_the_expert_is_never_bitten_and_outscores_the_record():
    for match in matches("expert", 5):
        assert match.details["dropped"] == match.details["venom_bites"] == 0
        assert match.score > 25


def test_idle_scores_nothing_and_random_next_to_nothing():
    assert score("idle") == 0
    assert score("random") < 2


def test_the_defaults_are_the_manuals_operator_and_the_champion_has_its_figures():
    assert PLAYERS.load("operator") == Traits(delay=170, lag=630, taps=5, anticipation=0)
    assert (traits_of("").delay, traits_of("").taps) == (180, 5)


def test_the_champion_scores_near_the_record_at_a_delay_where_play_is_hard():
    assert 18 <= score("human:champion") <= 30
    assert 60 <= settled("human:champion") <= 90


def test_the_novice_settles_above_150_and_caution_keeps_it_alive():
    bold, cautious = (
        sum(match.outcome == "died" for match in matches(f"human:{preset}"))
        for preset in [rank.preset for rank in RANKS][:2]
    )
    assert settled("human:novice") > 150
    assert cautious < min(bold, 40 / 4)


def test_the_presets_run_from_weakest_to_strongest():
    scores = [score(f"human:{preset}") for preset in [rank.preset for rank in RANKS]]
    assert scores == sorted(scores)
    assert set(PLAYERS.paths()) == {rank.preset for rank in RANKS}


def test_a_player_can_learn_to_anticipate_the_snake():
    assert score("human:champion") > 1.3 * score("human:champion,anticipation=0")


def test_being_selective_beats_snatching():
    assert score("human:champion") > 1.3 * score("human:champion,caution=0")


@pytest.mark.parametrize(("rate", "gap"), [(5, 20), (2.5, 40)])
def test_it_never_taps_faster_than_its_limit_and_closing_is_a_tap(rate, gap):
    (match,) = matches(f"human:taps={rate}", 1)
    across, down, close, column, row = match.log[:, 0].T
    assert np.diff(taps(match)).min() == gap
    assert not ((across | down) & close).any()
    assert not (column | row).any()


@pytest.mark.parametrize("delay", [0, 180, 600])
def test_it_sees_the_first_snake_only_after_its_delay(delay):
    assert {taps(match)[0] for match in matches(f"human:delay={delay}", 5)} == {delay // 10}


def test_it_cannot_see_the_snakes_dice_or_an_unannounced_change_of_nature():
    honest, fooled = (GAME.new(Options(), 3, ["human:casual"]) for _ in range(2))
    for _ in range(1500):
        shown = honest.states.copy()
        snake = shown[0].snake
        shown[0].seed = snake.turns.key = snake.natures.key = snake.progress = 0
        if not flickering(snake):
            snake.spell_left, snake.venomous_next = 10_000, not snake.venomous
        honest.step()
        assert np.array_equal(fooled.consult(0, shown), honest.log[-1, 0])
    assert honest.details["bagged"]


def test_a_player_without_diagonals_taps_one_arrow_at_a_time_and_scores_less():
    bot = "human:diagonals=0,slips=0"
    assert not matches(bot, 1)[0].log[:, 0, :2].all(axis=1).any()
    assert score(bot) < score("human:slips=0")


def test_a_slip_can_hit_any_of_the_eight_keys():
    (match,) = matches("human:slips=1", 1)
    _, counts = np.unique(match.log[taps(match), 0, :2], axis=0, return_counts=True)
    assert np.sum(counts > 30) >= 8


def test_every_trait_can_be_set_after_a_preset_a_file_or_nothing(tmp_path):
    path = tmp_path / "me, again.toml"
    path.write_text("Delay = 300\nlag = 200\n")
    assert traits_of("Novice, delay=250,taps=4").delay == 250
    assert traits_of(f"{path},taps=4") == Traits(delay=300, lag=200, taps=4)
    assert traits_of("gain=2").anticipation == PLAYERS.load("champion").anticipation


@pytest.mark.parametrize(
    ("preset", "words"),
    [("chamion", "did you mean 'champion'"), ("delay=601", "from 0 to 600"), ("novice,speed=1", "speed")],
)
def test_a_wrong_preset_or_trait_is_named(preset, words):
    with pytest.raises(InputError, match=words):
        GAME.check(Options(), [f"human:{preset}"])


def test_a_saved_player_cannot_hide_a_preset():
    assert traits_of(traits.save("Zoë", Traits(delay=90))).delay == 90
    with pytest.raises(InputError, match="presets"):
        traits.save("Champion", Traits())


ANY_TRAITS = st.builds(
    Traits,
    **{
        key: (st.integers if isinstance(option.default, int) else st.floats)(option.type.ge, option.type.le)
        for key, option in describe(Traits).items()
    },
)


@given(ANY_TRAITS, st.integers(10, 1000))
def test_any_traits_play_a_legal_game(player, delay):
    assert traits_of(bot_name(player).removeprefix("human:")) == player
    match = simulate(bot_name(player), 1, Options(seconds=20, practice=True, delay=delay)).match
    GAME.layout.check_log(match.log, 1)
    assert match.outcome == "died" or match.ticks == 20_000 // TICK


@given(
    st.binary()
    | st.builds("{} = {}".format, st.sampled_from(list(describe(Traits))), st.floats() | st.text()).map(
        str.encode
    )
)
def test_any_players_file_plays_or_is_refused(tmp_path, content):
    (tmp_path / "bot.toml").write_bytes(content)
    try:
        match = simulate(f"human:{tmp_path / 'bot.toml'}", 1, Options(seconds=5)).match
    except InputError as error:
        assert "bot.toml" in str(error)  # noqa: PT017
    else:
        assert match.outcome
