"""Steps a second of our environments and of their peers, in one run, on one core.

Every figure is through the public `step`, with random actions, observations and resets. Unless it says
otherwise, there is no frame skip, and Slam has its default opponent. Each is the median of several turns,
taken in rotation with its peer's, so that a change in the machine's load falls on both. Only `images` needs
the peers of `uv sync --group peers`.

    python -m benchmarks.envs_speed [single tasks features images sizes threads states memory start]
"""

import copy
import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from itertools import cycle, islice

import gymnasium

from coverdisk.catalogue import ENVIRONMENTS
from coverdisk.games.slam.content.table import TABLES

IDS = {name: env_id for name, (env_id, _) in ENVIRONMENTS.items()}
ARCADE = [IDS[name] for name in ("sneesnoo", "nibbler", "slam")]
SNEESNOO, NIBBLER, SLAM = ARCADE
TASKS = {
    "SneeSnoo": (SNEESNOO, {"seconds": 90}),
    **{f"Nibbler, {mode}": (NIBBLER, {"mode": mode}) for mode in ("classic", "journey", "endless")},
    "Nibbler, journey from stage 12": (NIBBLER, {"mode": "journey", "stage": "12"}),
    **{f"Slam, {table}": (SLAM, {"table": table}) for table in TABLES.paths()},
    "Slam, against killer-charlie": (SLAM, {"opponent": "killer-charlie"}),
    "Slam, self-play (two steps a game)": (SLAM, {"self_play": True}),
}
BATCH = 4096
CHANGES = {
    SNEESNOO: "delay=80",
    NIBBLER: "mode='journey'",
    SLAM: "table='pinball'",
    IDS["ecology"]: "budget=40",
}
SETTLED = 12_000  # ticks, by when the games of a batch are out of step with each other
TURNS = 7
TURN_SECONDS = 0.15
CORES = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None


def use_cores(count):
    if CORES:
        os.sched_setaffinity(0, sorted(CORES)[-count:])


def single(env_id, **options):
    """A function that makes some calls to `step`, and gives how many steps they were."""
    env = gymnasium.make(env_id, **options)
    env.reset(seed=0)
    env.action_space.seed(0)
    actions = cycle([env.action_space.sample() for _ in range(4999)])

    def run(calls):
        for action in islice(actions, calls):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return calls

    return run


def vector(env_id, size=BATCH, warm_up=600, **options):
    envs = gymnasium.make_vec(env_id, size, "vector_entry_point", **options)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    actions = cycle([envs.action_space.sample() for _ in range(min(251, 2**20 // size + 1))])

    def run(calls):
        for action in islice(actions, calls):
            _held = envs.step(action)  # through the next step, as in any training loop
        return calls * size

    run(warm_up)  # games that have just begun are all alike, which flatters the branch predictor
    return run


def minatar():
    """gymnax at its best: jitted over the batch, with each step's observations left in JAX's arrays."""
    import gymnax
    import jax

    env, params = gymnax.make("Breakout-MinAtar")

    @jax.jit
    def step(key, states, actions):
        key, subkey = jax.random.split(key)
        step_all = jax.vmap(env.step, (0, 0, 0, None))
        return key, *step_all(jax.random.split(subkey, BATCH), states, actions, params)[:4]

    key = jax.random.key(0)
    _, states = jax.vmap(env.reset, (0, None))(jax.random.split(key, BATCH), params)
    actions = cycle(list(jax.random.randint(key, (251, BATCH), 0, env.num_actions)))

    def run(calls):
        nonlocal key, states
        for action in islice(actions, calls):
            key, observations, states, _, _ = step(key, states, action)
        observations.block_until_ready()
        return calls * BATCH

    return run


def pong():
    """One frame a step, in grey, and not even shrunk to 84 x 84."""
    import ale_py

    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    return single("ALE/Pong-v5", frameskip=1, obs_type="grayscale")


def timed(run, calls, clock):
    start = clock()
    steps = run(calls)
    return steps, clock() - start


def rates(runs, clock=time.process_time):
    calls = {}
    for name, run in runs.items():
        run(2)
        calls[name] = 1
        while (seconds := timed(run, calls[name], clock)[1]) < TURN_SECONDS / 8:
            calls[name] *= 4
        calls[name] = max(1, round(calls[name] * TURN_SECONDS / seconds))
    turns = [{name: timed(run, calls[name], clock) for name, run in runs.items()} for _ in range(TURNS)]
    return {name: statistics.median(turn[name][0] / turn[name][1] for turn in turns) for name in runs}


def compare(title, runs, clock=time.process_time):
    """The first run is the peer."""
    print(f"\n{title}")
    (peer, peer_rate), *ours = rates(runs, clock).items()
    print(f"  {peer:38}{peer_rate:14,.0f}")
    for name, rate in ours:
        print(f"  {name:38}{rate:14,.0f}{rate / peer_rate:8.2f} times", flush=True)


def measure_single():
    compare("gymnasium.make", {name: single(name) for name in ["CartPole-v1", *ARCADE]})


def measure_tasks():
    for skip in (1, 8):
        runs = {
            name: vector(env_id, warm_up=SETTLED // skip, frame_skip=skip, **options)
            for name, (env_id, options) in TASKS.items()
        }
        compare(
            f"make_vec of {BATCH:,}, with frame_skip={skip}", {"CartPole-v1": vector("CartPole-v1"), **runs}
        )


def measure_features():
    features = {
        "a level for each game": {"level": ["easy", "medium"] * (BATCH // 2)},
        "sticky=0.25": {"sticky": 0.25},
        "frame_stack=4": {"frame_stack": 4},
        "record=True": {"record": True},
        "SameStep": {"autoreset_mode": "SameStep"},
    }
    runs = {name: vector(NIBBLER, **options) for name, options in features.items()}
    compare(f"Nibbler, in a batch of {BATCH:,}", {"plain": vector(NIBBLER), **runs})


def measure_images():
    ours = {name: vector(name, warm_up=200, observation="image", image_size=20) for name in ARCADE}
    title = f"{BATCH:,} images of 400 values: 10 x 10 x 4 for the peer, and 20 x 20 for us"
    compare(title, {"gymnax Breakout-MinAtar": minatar(), **ours})
    ours = {name: single(name, observation="image") for name in ARCADE}
    compare("gymnasium.make, with images of 84 x 84", {"ALE/Pong-v5": pong(), **ours})


def measure_sizes():
    for size in (1, 64, 65_536):
        compare(f"make_vec of {size:,}", {name: vector(name, size) for name in ["CartPole-v1", *ARCADE]})
    print("\nEcology, whose step is 50 ticks")
    for name, rate in rates(
        {"make": single(IDS["ecology"]), "make_vec of 64": vector(IDS["ecology"], 64, 50)}
    ).items():
        print(f"  {name:38}{rate:14,.0f}")


def measure_threads():
    use_cores(2)
    for name, size in [*((name, size) for size in (BATCH, 65_536) for name in ARCADE), (IDS["ecology"], 64)]:
        runs = {f"threads={count}": vector(name, size, min(size, 600), threads=count) for count in (1, 2)}
        compare(f"{name}, a batch of {size:,}, by the wall clock", runs, time.perf_counter)
    use_cores(1)


def repeated(action):
    def run(calls):
        for _ in range(calls):
            action()
        return calls

    return run


def state_costs(env, steps):
    env.reset(seed=0)
    env.action_space.seed(0)
    actions = cycle([env.action_space.sample() for _ in range(251)])
    for action in islice(actions, steps):
        env.step(action)
    core, saved = copy.deepcopy(env.unwrapped), env.unwrapped.save_state()
    one = saved.reshape(-1, saved.shape[-1])[0]

    def step():
        if env.step(next(actions))[2] is True:
            env.reset()

    work = {
        "step": step,
        "save": core.save_state,
        "restore": lambda: core.restore_state(saved),
        "copy one to all": lambda: core.restore_state(one),
        "deepcopy": lambda: copy.deepcopy(core),
    }
    found = rates({name: repeated(action) for name, action in work.items()})
    return ", ".join(f"{name} {found['step'] / rate:.1f}" for name, rate in found.items() if name != "step")


def measure_states():
    print("\nThe cost of saved states, in steps")
    for name in IDS.values():
        size, steps = (BATCH, 500) if name in ARCADE else (16, 30)
        print(f"  {name:24}{'make':18}{state_costs(gymnasium.make(name), steps)}")
        print(f"  {name:24}{f'make_vec of {size:,}':18}{state_costs(gymnasium.make_vec(name, size), steps)}")


def measure_memory():
    print("\nBytes for each environment of a batch, with its spaces")
    for name, size in [*((name, BATCH) for name in ARCADE), (IDS["ecology"], 64)]:
        gymnasium.make_vec(name, 1).reset()
        tracemalloc.start()
        envs = gymnasium.make_vec(name, size)
        envs.reset()
        print(f"  {name:38}{tracemalloc.get_traced_memory()[0] / size:14,.0f}")
        tracemalloc.stop()


def first_step(maker, cache):
    script = (
        f"import time; start = time.process_time(); import gymnasium; env = gymnasium.{maker};"
        "env.reset(); env.step(env.action_space.sample()); print(time.process_time() - start)"
    )
    return float(
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"COVERDISK_CACHE": cache})
    )


def measure_start():
    print("\nSeconds from import to the end of the first step: the first time, again, and with new options")
    for name in IDS.values():
        for maker, size in (("make", ""), ("make_vec", BATCH if name in ARCADE else 64)):
            with tempfile.TemporaryDirectory() as cache:
                arguments = f"'coverdisk:{name}', {size}".rstrip(", ")
                calls = [
                    f"{maker}({arguments}{more})" for more in ("", "", f", {CHANGES[name]}, frame_skip=4")
                ]
                print(f"  {calls[0]:56}", *(f"{first_step(call, cache):6.2f}" for call in calls), flush=True)


SECTIONS = {
    "single": measure_single,
    "tasks": measure_tasks,
    "features": measure_features,
    "images": measure_images,
    "sizes": measure_sizes,
    "threads": measure_threads,
    "states": measure_states,
    "memory": measure_memory,
    "start": measure_start,
}

if __name__ == "__main__":
    use_cores(1)
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
