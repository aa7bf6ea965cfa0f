import copy
import os
import pickle
import subprocess
import sys
import threading

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import FrameStackObservation
from gymnasium.wrappers import vector as wrappers

from coverdisk import InputError
from coverdisk.envs import kernels, slam_v0, threads
from coverdisk.envs.vector import GameVectorEnv
from tests.envs.playing import BRIEF, NAMES, actions_for, make, make_vec, rollout, same

every_game = pytest.mark.parametrize("name", NAMES)


@every_game
@pytest.mark.parametrize("observation", ["vector", "image"])
def test_gymnasium_s_checker_finds_nothing(name, observation):
    check_env(make(name, observation=observation).unwrapped, skip_render_check=observation == "image")


@every_game
@pytest.mark.parametrize("extra", [{}, {"sticky": 0.25, "observation": "image", "image_size": 16}])
def test_a_batch_plays_as_single_environments_do_through_many_episodes(name, extra):
    native, singles = (make_vec(name, 3, mode, **BRIEF[name], **extra) for mode in (None, "sync"))
    assert isinstance(native, GameVectorEnv)
    assert native.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert np.array_equal(native.reset(seed=5)[0], singles.reset(seed=5)[0])
    actions = actions_for(native, 60 if name == "ecology" else 400)
    steps = rollout(native, actions)
    assert same(steps, rollout(singles, actions))
    assert sum((terminated | truncated).sum() for _, _, terminated, truncated in steps) >= 6


def test_a_large_batch_plays_as_the_general_code_does_and_no_option_compiles_again(monkeypatch):
    make_vec("sneesnoo", 1).reset()
    for size in (1, 256):
        envs = make_vec("sneesnoo", size)
        envs.reset(), envs.step([0] * size)
    monkeypatch.setattr(kernels, "Kernel", None)
    for options in ({"seconds": 1, "delay": 30}, {"seconds": 2, "frame_skip": 3}, {"sticky": 0.5}):
        tailored, general = (make_vec("sneesnoo", 256, **options, **each) for each in ({}, {"tailor": False}))
        tailored.reset(seed=0), general.reset(seed=0)
        actions = actions_for(general, 150)
        assert same(rollout(tailored, actions), rollout(general, actions))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("sneesnoo", {"observation": "image", "image_size": 16, "frame_stack": 2}),
        ("nibbler", {"sticky": 0.25, "autoreset_mode": "SameStep", "level": ["easy", "tough"] * 11}),
        ("slam", {"self_play": True, "record": True}),
        ("ecology", {"limit": 300}),
    ],
)
def test_threads_change_nothing(name, options, monkeypatch):
    monkeypatch.setattr(threads, "_TRIAL", 2)
    monkeypatch.setattr(threads, "_WAKING", 1e-9)  # or so few games would make a single share
    shared, alone = (make_vec(name, 22, threads=count, **BRIEF[name] | options) for count in (3, 1))
    shared.reset(seed=0), alone.reset(seed=0)
    actions = actions_for(alone, 8 if name == "ecology" else 200)
    assert same(rollout(shared, actions), rollout(alone, actions))
    assert any(thread.name.startswith("coverdisk") for thread in threading.enumerate())
    shared.close()
    assert not any(thread.name.startswith("coverdisk") for thread in threading.enumerate())


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("observation", ["vector", "image"])
def test_frames_are_stacked_as_gymnasium_s_wrapper_stacks_them(mode, observation):
    options = {"observation": observation, "image_size": 12, **BRIEF["nibbler"]}
    native = make_vec("nibbler", 3, frame_stack=4, autoreset_mode=mode, **options)
    makers = [lambda: FrameStackObservation(make("nibbler", **options), 4)] * 3
    wrapped = SyncVectorEnv(makers, autoreset_mode=mode)
    assert np.array_equal(native.reset(seed=0)[0], wrapped.reset(seed=0)[0].squeeze())
    endings = 0
    for action in actions_for(native, 200):
        ours, _, terminated, _, _ = native.step(action)
        assert ours in native.observation_space
        assert np.array_equal(ours, wrapped.step(action)[0].squeeze())
        ours[:] = 0
        endings += terminated.sum()
    assert endings >= 3


@every_game
def test_an_episode_s_last_info_has_its_score_outcome_and_seed(name):
    options = {"sneesnoo": {"seconds": 7, "frame_skip": 9}, "nibbler": {"frame_skip": 20}}.get(
        name, BRIEF[name]
    )
    envs, single = make_vec(name, 8, record=True, **options), make(name, **options)
    envs.reset(seed=0), single.reset(seed=0)
    summaries, first = [], True
    for action in actions_for(envs, 55 if name == "ecology" else 300):
        _, _, terminated, truncated, info = envs.step(action)
        done, own = terminated | truncated, single.step(action[0])[4]
        assert bool(info) == done.any()
        for at in np.flatnonzero(done):
            summaries.append({key: envs.match(at).summary()[key] for key in ("score", "outcome", "seed")})
            assert {key: info[key][at] for key in summaries[-1]} == summaries[-1]
            assert all(np.array_equal(info[f"_{key}"], done) for key in summaries[-1])
            if at == 0 and first:
                assert own == summaries[-1]
                first = False
    assert not first
    assert len({each["score"] for each in summaries}) > 1


def test_gymnasium_s_vector_wrappers_work_over_a_batch():
    def wrapped(envs):
        envs = wrappers.RecordEpisodeStatistics(wrappers.RescaleAction(envs, np.float32(-2), np.float32(2)))
        envs = wrappers.NormalizeObservation(wrappers.FlattenObservation(wrappers.ClipAction(envs)))
        return wrappers.DictInfoToList(wrappers.NormalizeReward(wrappers.ClipReward(envs, -1, 1)))

    native, singles = (wrapped(make_vec("slam", 3, how, **BRIEF["slam"])) for how in (None, "sync"))
    native.reset(seed=0), singles.reset(seed=0)
    endings = 0
    for action in np.random.default_rng(0).uniform(-3, 3, (300, 3, 2)).astype(np.float32):
        (*ours, infos), (*theirs, _) = native.step(action), singles.step(action)
        assert same([ours], [theirs])
        for info in filter(None, infos):
            assert info["episode"]["r"] == info["score"] == (1 if info["outcome"] == "won" else -1)
            endings += 1
    assert endings >= 3


def test_same_step_autoreset_gives_the_final_observation_as_gymnasium_does():
    mode = AutoresetMode.SAME_STEP
    native = make_vec("nibbler", 4, autoreset_mode=mode, max_episode_steps=90)
    singles = SyncVectorEnv([lambda: make("nibbler", max_episode_steps=90)] * 4, autoreset_mode=mode)
    native.reset(seed=1), singles.reset(seed=1)
    endings = 0
    for action in actions_for(native, 300):
        (*ours, info), (*theirs, expected) = native.step(action), singles.step(action)
        assert same([ours], [theirs])
        assert ("final_obs" in info) == ("final_obs" in expected)
        for at in np.flatnonzero(expected.get("_final_obs", [])):
            assert all(
                column[at] == expected["final_info"][key][at] for key, column in info["final_info"].items()
            )
            assert np.array_equal(info["final_obs"][at], expected["final_obs"][at])
            endings += 1
    assert endings >= 12


def test_a_reset_mask_restarts_only_the_chosen_games():
    envs, fresh = make_vec("sneesnoo", 3, autoreset_mode="Disabled", seconds=1), make("sneesnoo", seconds=1)
    envs.reset(seed=0)
    last, _, terminated, _ = rollout(envs, actions_for(envs, 120))[-1]
    assert terminated.all()
    now, _ = envs.reset(seed=[7, 8, 9], options={"reset_mask": np.array([False, True, False])})
    assert np.array_equal(now[[0, 2]], last[[0, 2]])
    assert np.array_equal(now[1], fresh.reset(seed=8)[0])


@every_game
def test_a_seeded_reset_forgets_all_that_came_before(name):
    used, fresh = (make(name, sticky=0.5, **BRIEF[name]) for _ in range(2))
    used.reset(seed=1)
    rollout(used, actions_for(used, 70, seed=1))
    actions = actions_for(fresh, 70)
    for seed in (2, None):
        assert np.array_equal(used.reset(seed=seed)[0], fresh.reset(seed=seed)[0])
        assert same(rollout(used, actions), rollout(fresh, actions))
        assert used.unwrapped.match.checksum == fresh.unwrapped.match.checksum


def test_episodes_without_a_seed_all_differ():
    envs = [make("sneesnoo"), make("sneesnoo")]
    seeds = {env.reset() and env.unwrapped.match.seed for env in envs * 3}
    assert len(seeds) == 6


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_made_before_the_first_reset_play_different_games(clone):
    originals = make("slam").unwrapped, slam_v0.parallel_env(), make_vec("slam", 2, record=True)
    for original in originals:
        envs = [original, clone(original), clone(original)]
        for env in envs:
            env.reset()
        assert len({(env.match(0) if callable(env.match) else env.match).seed for env in envs}) == 3


@pytest.mark.parametrize("observation", ["vector", "image"])
@pytest.mark.parametrize("maker", [make, lambda name, **options: make_vec(name, 2, **options)])
def test_what_a_step_returns_is_never_overwritten(maker, observation):
    env = maker("nibbler", observation=observation)
    env.reset(seed=0)
    kept = [(step, copy.deepcopy(step)) for step in (env.step(each)[:4] for each in actions_for(env, 200))]
    assert same(*zip(*kept, strict=True))


@every_game
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("maker", [make, lambda name, **options: make_vec(name, 2, **options)])
def test_a_copy_goes_on_identically_and_apart(name, clone, maker):
    env = maker(name, sticky=0.25, frame_stack=2, **BRIEF[name])
    env.reset(seed=3)
    rollout(env, actions_for(env, 8, seed=1))
    twin, actions = clone(env), actions_for(env, 40)
    assert same(rollout(env, actions), rollout(twin, actions))
    assert np.array_equal(env.reset()[0], twin.reset()[0])


def test_environments_work_in_spawned_processes():
    spawned = make_vec("sneesnoo", 2, "async", vector_kwargs={"context": "spawn"}, seconds=1)
    native = make_vec("sneesnoo", 2, seconds=1)
    try:
        assert np.array_equal(spawned.reset(seed=0)[0], native.reset(seed=0)[0])
        actions = actions_for(native, 150)
        assert same(rollout(spawned, actions), rollout(native, actions))
    finally:
        spawned.close()


@pytest.mark.parametrize(
    "script",
    [
        "import coverdisk; assert 'numpy' not in sys.modules; import gymnasium; gymnasium.spec(ID)",
        "import gymnasium, coverdisk; gymnasium.spec(ID)",
        "import gymnasium; env = gymnasium.make('coverdisk:' + ID); env.reset(); env.step(0)",
        "from coverdisk.envs import slam_v0; slam_v0.parallel_env()",
    ],
)
def test_a_new_process_finds_the_ids_and_never_loads_pygame(script):
    script = f"import sys; ID = 'coverdisk/SneeSnoo-v0'; {script}; assert 'pygame' not in sys.modules"
    done = subprocess.run([sys.executable, "-Werror", "-c", script], capture_output=True, env=os.environ)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


BAD_CHOICES = [-1, 18, 2**70, 1.5, float("nan"), None, "1", [1], np.array([1, 2])]
BAD_PLACES = [
    0,
    None,
    "ab",
    [0],
    [0, 0, 0],
    [[0, 0]],
    [[0], [0]],
    [0, 1.001],
    [-2, 0],
    [0, np.nan],
    [np.inf, 0],
]


@pytest.mark.parametrize(
    ("name", "bad"), [*(("sneesnoo", bad) for bad in BAD_CHOICES), *(("slam", bad) for bad in BAD_PLACES)]
)
def test_a_bad_action_is_refused_and_changes_nothing(name, bad):
    single, batch = make(name).unwrapped, make_vec(name, 2, record=True)
    single.reset(seed=0), batch.reset(seed=0)
    with pytest.raises(InputError, match="an action is"):
        single.step(bad)
    for actions in ([single.action_space.sample(), bad], [bad, bad]):
        with pytest.raises(InputError, match="the actions are"):
            batch.step(actions)
    assert single.match.ticks == batch.match(0).ticks == 0


@pytest.mark.parametrize("name", ["nibbler", "slam"])
def test_actions_mean_the_same_in_any_type_or_layout(name):
    envs = make_vec(name, 4)
    actions = np.round(actions_for(envs, 1)[0])
    frozen = actions.copy()
    frozen.flags.writeable = False
    forms = [actions.tolist(), actions.astype(np.int8), actions.astype(">i4"), frozen]
    forms += [np.asfortranarray(actions), np.repeat(actions, 2, axis=0)[::2]]
    envs.reset(seed=0)
    expected = rollout(envs, [actions] * 3)
    for form in forms:
        envs.reset(seed=0)
        assert same(rollout(envs, [form] * 3), expected)


def test_a_step_before_a_reset_is_refused():
    with pytest.raises(ResetNeeded):
        make_vec("sneesnoo", 2).step([0, 0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"frameskip": 4}, "did you mean 'frame_skip'"),
        ({"points_to_win": 0}, "points_to_win must be a whole number from 1"),
        ({"sticky": 1.5}, "sticky must be a number from 0 to 1"),
        ({"observation": "pixels"}, "observation must be one of image, vector"),
        ({"opponent": "nerdy-erny"}, "nerdy-ernie"),
        ({"render_mode": "ansi"}, "unknown render mode"),
        ({"autoreset_mode": "never"}, "autoreset_mode must be one of"),
        ({"num_envs": 0}, "num_envs must be"),
        ({"threads": 0}, "threads must be"),
        ({"num_envs": 3, "self_play": True}, "must be even"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(InputError, match=message):
        GameVectorEnv("slam", **options)
