import copy
import subprocess
import sys

import numpy as np
import pytest

from coverdisk import InputError, catalogue
from coverdisk.envs import batch
from coverdisk.store import replays
from tests.envs.playing import NAMES, actions_for, make, make_vec, rollout


@pytest.mark.parametrize("name", NAMES)
def test_an_episode_is_saved_as_a_replay_that_verifies(name, tmp_path, run):
    env = make(name, frame_skip=2, sticky=0.2)
    for seed in (1, None):
        env.reset(seed=seed)
        steps = rollout(env, actions_for(env, 40 if name == "ecology" else 1300))
        env.unwrapped.save_replay(tmp_path / "episode.replay")
        assert run("replay", "verify", tmp_path / "episode.replay").returncode == 0
        replay = replays.load(tmp_path / "episode.replay")
        assert replay.bots[0] == "agent"
        assert replay.ticks >= 2 * len(steps) - 1
        assert (replay.outcome != "cut") == steps[-1][2]


def test_a_batch_keeps_its_episodes_only_if_asked(tmp_path):
    kept, unkept, single = make_vec("slam", 2, record=True), make_vec("slam", 2), make("slam")
    kept.reset(seed=0), unkept.reset(seed=0), single.reset(seed=1)
    actions = actions_for(kept, 50)
    rollout(kept, actions), rollout(single, [each[1] for each in actions])
    kept.save_replay(1, tmp_path / "second.replay")
    replay = replays.load(tmp_path / "second.replay")
    assert replay.verify(catalogue.game("slam")).checksum == single.unwrapped.match.checksum
    with pytest.raises(InputError, match="record=True"):
        unkept.save_replay(0, tmp_path / "first.replay")
    with pytest.raises(InputError, match="no game number 2"):
        kept.match(2)


def test_an_episode_too_long_to_keep_plays_on(monkeypatch):
    monkeypatch.setattr(batch, "MAX_TICKS", 2000)
    watched, unwatched = make("sneesnoo", frame_skip=1000), make("sneesnoo", frame_skip=1000)
    watched.reset(seed=0), unwatched.reset(seed=0)
    for step, action in enumerate(actions_for(watched, 6), 1):
        watched.step(action), unwatched.step(action)
        assert watched.unwrapped.match.log[-1000:, 0, 2].tolist() == [action >= 9] * 1000
        assert watched.unwrapped.match.ticks == 1000 * step
    with pytest.raises(InputError, match="longer than"):
        _ = unwatched.unwrapped.match


@pytest.mark.parametrize("name", NAMES)
def test_frames_come_from_the_real_view_and_leave_the_game_alone(name):
    watched, plain = make(name, render_mode="rgb_array_list", frame_skip=4), make(name, frame_skip=4)
    watched.reset(seed=0), plain.reset(seed=0)
    for action in actions_for(plain, 4):
        assert np.array_equal(watched.step(action)[0], plain.step(action)[0])
    frames = watched.render()
    assert [frame.shape for frame in frames] == [(400, 640, 3)] * 5
    assert len(np.unique(frames[-1])) > 100
    assert not np.array_equal(frames[0], frames[-1])


def test_a_rendering_environment_can_be_copied():
    envs = make_vec("sneesnoo", 2, render_mode="rgb_array")
    envs.reset(seed=0)
    frames = envs.render()
    assert len(frames) == 2
    assert np.array_equal(copy.deepcopy(envs).render(), frames)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_human_rendering_goes_on_with_no_display_as_the_checkers_expect(monkeypatch):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    script = "import gymnasium; gymnasium.make('coverdisk:coverdisk/Slam-v0', render_mode='human').reset()"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
