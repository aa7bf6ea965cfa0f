import re
from pathlib import Path

import numpy as np
import pytest

import coverdisk
from coverdisk.envs.task import make_task
from rigs.envs import keepers
from rigs.envs.blind import plan_returns
from rigs.envs.episodes import returns_of
from tests.envs.playing import ARCADE, NAMES, actions_for, make, make_vec, rollout, same

STAY, UP, RIGHT, DOWN, LEFT = 0, 1, 3, 5, 7
WITH_BUTTON = 9


def started(name, seed=0, **options):
    env = make(name, **options)
    return env, named(env, env.reset(seed=seed)[0])


def named(env, observation):
    return dict(zip(env.unwrapped.features, observation.tolist(), strict=True))


@pytest.mark.parametrize(
    ("name", "action", "move"),
    [
        ("sneesnoo", STAY, {}),
        ("sneesnoo", UP + 1 + WITH_BUTTON, {"across": 1, "down": -1, "close": 1}),
        ("nibbler", LEFT, {"across": -100}),
        ("nibbler", DOWN + WITH_BUTTON, {"down": 100, "precise": 1}),
        ("slam", [0.5, -0.5], {"x": 7500, "y": 2500}),
        ("slam", [-1, 1], {"x": 1, "y": 10_000}),
    ],
)
def test_an_episode_is_the_game_that_a_person_gets_from_that_seed(name, action, move):
    env, _ = started(name, seed=11)
    match = coverdisk.new(name, seed=11)
    for _ in rollout(env, [action] * 1500):
        match.step(move)
    assert np.array_equal(env.unwrapped.match.log, match.log)
    assert env.unwrapped.match.checksum == match.checksum


@pytest.mark.parametrize(
    ("name", "earned"),
    [
        ("sneesnoo", lambda details: details["bagged"] - details["dropped"]),
        ("nibbler", lambda details: details["pluses"]),
        ("slam", lambda details: details["points"] - details["conceded"]),
    ],
)
def test_rewards_add_up_to_what_the_game_counts(name, earned):
    envs = make_vec(name, 32, record=True, autoreset_mode="Disabled", frame_skip=10)
    envs.reset(seed=0)
    rewards = np.array([step[1] for step in rollout(envs, actions_for(envs, 600))])
    assert rewards.sum(axis=0).tolist() == [earned(envs.match(at).details) for at in range(32)]
    assert rewards.max() >= 1
    assert (rewards.min() < 0) == (name != "nibbler")


def test_the_time_limit_terminates_and_is_observed():
    env, first = started("sneesnoo", seconds=2)
    steps = rollout(env, [STAY] * 300)
    assert (len(steps), *steps[-1][2:]) == (200, True, False)
    left = [named(env, steps[at][0])["time_left"] for at in (99, 199)]
    assert [first["time_left"], *left] == [1, 0.5, 0]
    assert same([env.step(RIGHT)[:4]], steps[-1:])


def test_an_outside_limit_truncates():
    envs = make_vec("sneesnoo", 1, max_episode_steps=3)
    envs.reset(seed=0)
    flags = [(step[2].item(), step[3].item()) for step in rollout(envs, [[STAY]] * 7)]
    assert flags == [(False, at in (2, 6)) for at in range(7)]


@pytest.mark.parametrize("name", NAMES)
def test_frame_skip_repeats_the_action_and_adds_up_the_rewards(name):
    (skipping, _), (plain, _) = started(name, frame_skip=3), started(name)
    for action in actions_for(plain, 20):
        observation, reward, *_ = skipping.step(action)
        steps = [plain.step(action) for _ in range(3)]
        assert np.array_equal(observation, steps[-1][0])
        assert reward == sum(step[1] for step in steps)


def test_a_sticky_action_keeps_the_last_move_that_often():
    env, _ = started("sneesnoo", sticky=0.25)
    rollout(env, [LEFT, RIGHT] * 2000)
    across = env.unwrapped.match.log[:, 0, 0]
    could_show = across[:-1] != np.resize([1, -1], 3999)
    assert across[0] == -1
    assert (across[1:] == across[:-1])[could_show].mean() == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in ARCADE),
        ("sneesnoo", {"delay": 1000, "max_delay": 1000, "shut": 5000, "seconds": 20}),
        ("nibbler", {"mode": "endless"}),
        ("nibbler", {"mode": "journey", "stage": "16"}),
        ("nibbler", {"level": "custom", "mode": "endless", "x_rate": 600, "y_rate": 600, "rock_drift": 600}),
        ("slam", {"table": "crossfire", "top_speed": 30, "fly_off": True, "stall_seconds": 2}),
        ("slam", {"table": "pinball", "points_to_win": 1}),
        ("ecology", {"scenario": "classic", "columns": 3, "rows": 2}),
    ],
)
@pytest.mark.parametrize("observation", ["vector", "image"])
def test_observations_stay_in_their_space(name, options, observation):
    envs = make_vec(name, 16, frame_skip=3, observation=observation, image_size=21, **options)
    envs.reset(seed=0)
    seen = [step[0] for step in rollout(envs, actions_for(envs, 20 if name == "ecology" else 400))]
    assert all(each in envs.observation_space for each in seen)
    assert len({each.tobytes() for each in seen}) == len(seen)


def test_sneesnoo_s_vector_is_enough_to_bag_snakes_unbitten():
    env, seen = started("sneesnoo", seconds=30, frame_skip=4)
    for _ in range(750):
        across, down = seen["head_dx"] * 78 - 2.5, seen["head_dy"] * 22 - 1.5
        way = (
            RIGHT if across > 3 else LEFT if across < -3 else DOWN if down > 2 else UP if down < -2 else STAY
        )
        closing = way == STAY and seen["present"] and not seen["shut"]
        seen = named(env, env.step(WITH_BUTTON if closing else way)[0])
    details = env.unwrapped.match.details
    assert details["bagged"] >= 15
    assert details["venom_bites"] == details["dropped"] == 0


def test_nibbler_s_vector_gives_places_from_his_head():
    env, _ = started("nibbler", mode="endless")
    seen = named(env, rollout(env, [RIGHT] * 10)[-1][0])
    state = env.unwrapped.match.state
    assert seen["x"] * 160 == pytest.approx(state.nibbles.x)
    assert seen["plus_dy"] * 100 == pytest.approx(state.plus.y - state.nibbles.y)
    assert seen["hazard_1_dx"] * 160 == pytest.approx(state.hazards[1].x - state.nibbles.x)
    assert seen["lives"] == pytest.approx(3 / 5)
    assert seen["channel_3_left"] < seen["x"] < seen["channel_3_right"]


def test_slam_s_image_shows_the_puck_where_the_vector_has_it():
    _, seen = started("slam")
    image = make("slam", observation="image", image_size=210).reset(seed=0)[0][5:, :, 0]
    row, column = np.argwhere(image == 255).mean(axis=0) + 0.5
    assert column / 105 - 1 == pytest.approx(seen["puck_x"], abs=0.01)
    assert 1 - row / 102.5 == pytest.approx(seen["puck_y"], abs=0.02)


def placing(kind, row, column):
    return 1 + ("fountain", "red", "blue", "purpler", "harry").index(kind) * 24 + row * 6 + column


def test_the_keeper_places_a_creature_in_a_cell_while_the_budget_lasts():
    env, first = started("ecology", budget=2, shocks=0)
    assert env.action_space.n == 1 + 5 * 24
    assert [name for name, value in first.items() if value] == ["budget"]
    steps = rollout(env, [placing("fountain", 1, 2), 0, placing("fountain", 3, 5), placing("fountain", 0, 0)])
    assert [named(env, step[0])["budget"] for step in steps] == [0.5, 0.5, 0, 0]
    cells = [name for name, value in named(env, steps[-1][0]).items() if value and name[-1].isdigit()]
    assert cells == ["fountain_1_2", "fountain_3_5"]
    world = env.unwrapped.match.state
    assert world.tick == 4 * 50
    assert world.creatures[world.creatures["kind"] == 0][["x", "y"]].tolist() == [(400, 225), (880, 525)]


def test_the_keeper_earns_only_while_all_four_animals_live():
    env, _ = started("ecology", shocks=0)
    plan = [("fountain", 0, 0), ("fountain", 0, 0), ("red", 0, 3), ("blue", 0, 0), ("purpler", 0, 0)]
    steps = rollout(env, [*(placing(*each) for each in plan), placing("harry", 2, 3), *[0] * 300])
    rewards = [step[1] for step in steps]
    assert rewards[:6] == [0, 0, 0, 0, 0, 1]
    assert rewards == [
        all(named(env, step[0])[f"{kind}_count"] for kind in ("red", "blue", "purpler", "harry"))
        for step in steps
    ]
    assert (len(steps), *steps[-1][2:]) == (200, False, True)


def test_a_shock_wipes_out_an_animal_or_fails_one_fountain_and_the_replay_has_it():
    animals, struck = ("red", "blue", "purpler", "harry"), set()
    for seed in range(25):
        env, _ = started("ecology", seed, empty=False, shocks=1, scale=0.3)
        fountains = env.unwrapped.match.state.populations["fountain"]
        observation, reward, *_ = env.step(0)
        seen, world = named(env, observation), env.unwrapped.match.state
        lost = [name for name in animals if not seen[f"{name}_count"]]
        assert lost == [name for name in animals if not world.lives(name)]
        assert (len(lost), reward, world.populations["fountain"]) in [
            (1, 0, fountains),
            (0, 1, fountains - 1),
        ]
        struck.add(tuple(lost))
    assert len(struck) == 5


def test_stocking_the_world_and_waiting_pays_only_without_shocks():
    stocking = [keepers.placing(0, cell) for cell in (7, 8, 9, 10, 13, 14, 15) * 2]
    stocking += [keepers.placing(kind, cell) for kind in range(1, 5) for cell in (7, 9, 13, 15)]
    plan, seeds = np.array(stocking + [0] * 200), range(5)
    assert np.median(plan_returns("ecology", [plan], seeds, shocks=0)) > 150
    assert np.median(plan_returns("ecology", [plan], seeds)) < 100
    watchful = returns_of(
        "ecology", seeds, lambda _, seen, envs: [keepers.expert(each, None) for each in seen]
    )
    assert np.median(watchful) > 150


def test_a_world_with_land_is_kept_as_its_replay_plays():
    env, _ = started("ecology", 1, scenario="capacity", empty=False, budget=5)
    seen = named(env, rollout(env, actions_for(env, 10))[-1][0])
    for name, tally in env.unwrapped.match.state.tallies.items():
        count = tally.alive + tally.seeds
        assert seen[f"{name}_count"] == pytest.approx(count / (count + 20))


def test_a_kept_world_lives_as_an_ordinary_one_does():
    env, _ = started("ecology", empty=False, shocks=0)
    env.reset(seed=4)
    seen = named(env, rollout(env, [0] * 6)[-1][0])
    match = coverdisk.new("ecology", seed=4)
    match.advance(300)
    for name, tally in match.state.tallies.items():
        share = seen[f"{name}_count"]
        assert 20 * share / (1 - share) == pytest.approx(tally.alive + tally.seeds, abs=0.1)


@pytest.mark.parametrize(
    ("name", "options"), [("sneesnoo", {}), ("nibbler", {"mode": "endless"}), ("slam", {"table": "shuttle"})]
)
def test_the_manual_explains_every_feature(name, options):
    manual = (Path(__file__).parents[2] / "docs" / "bots" / "tasks.md").read_text("utf-8")
    features = {re.sub(r"\d+", "N", feature) for feature in make_task(name, options).features}
    assert [feature for feature in features if f"`{feature}`" not in manual] == []
