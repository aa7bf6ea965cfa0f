"""Steps a second of our environments and of their peers, in one run, on one core.

Every figure is through the public `step`, with random actions, observations and resets, no frame skip, and
Slam's default opponent. Each is the median of several turns, taken in rotation with its peer's, so that a
change in the machine's load falls on both. Install the peers with `uv sync --group peers`.

    python -m benchmarks.envs_speed [single] [vector] [images] [sizes] [threads] [memory] [start]
"""

import os
import statistics
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import gymnasium

from coverdisk.catalogue import ENVIRONMENTS

IDS = {name: env_id for name, (env_id, _) in ENVIRONMENTS.items()}
ARCADE = [IDS[name] for name in ("sneesnoo", "nibbler", "slam")]
BATCH = 4096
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
            envs.step(action)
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


def timed(run, calls):
    start = time.perf_counter()
    steps = run(calls)
    return steps, time.perf_counter() - start


def rates(runs):
    calls = {}
    for name, run in runs.items():
        run(2)
        calls[name] = 1
        while (seconds := timed(run, calls[name])[1]) < TURN_SECONDS / 8:
            calls[name] *= 4
        calls[name] = max(1, round(calls[name] * TURN_SECONDS / seconds))
    turns = [{name: timed(run, calls[name]) for name, run in runs.items()} for _ in range(TURNS)]
    return {name: statistics.median(turn[name][0] / turn[name][1] for turn in turns) for name in runs}


def compare(title, runs, targets=()):
    """The first run is the peer."""
    print(f"\n{title}")
    (peer, peer_rate), *ours = rates(runs).items()
    print(f"  {peer:38}{peer_rate:14,.0f}")
    for (name, rate), target in zip(ours, targets or [None] * len(ours), strict=True):
        verdict = (
            f"  target {target:g}: {'met' if rate >= target * peer_rate else 'MISSED'}" if target else ""
        )
        print(f"  {name:38}{rate:14,.0f}{rate / peer_rate:8.2f} times{verdict}")


def measure_single():
    compare("gymnasium.make", {name: single(name) for name in ["CartPole-v1", *ARCADE]}, (2, 2, 2))


def measure_vector():
    compare(f"make_vec of {BATCH:,}", {name: vector(name) for name in ["CartPole-v1", *ARCADE]}, (2, 2, 0.75))


def measure_images():
    ours = {name: vector(name, warm_up=200, observation="image", image_size=20) for name in ARCADE}
    title = f"{BATCH:,} images of 400 values: 10 x 10 x 4 for the peer, and 20 x 20 for us"
    compare(title, {"gymnax Breakout-MinAtar": minatar(), **ours}, (2, 2, 2))
    ours = {name: single(name, observation="image") for name in ARCADE}
    compare("gymnasium.make, with images of 84 x 84", {"ALE/Pong-v5": pong(), **ours}, (10, 10, 10))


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
    with ThreadPoolExecutor(2) as pool:
        for name in ARCADE:
            pair = vector(name), vector(name)

            def both(calls, pair=pair):
                return sum(pool.map(lambda run: run(calls), pair))

            compare(
                f"{name}, a batch of {BATCH:,} for each thread", {"one thread": pair[0], "two threads": both}
            )
    use_cores(1)


def measure_memory():
    print("\nBytes for each environment of a batch, with its spaces")
    for name, size in [*((name, BATCH) for name in ARCADE), (IDS["ecology"], 64)]:
        gymnasium.make_vec(name, 1).reset()
        tracemalloc.start()
        envs = gymnasium.make_vec(name, size)
        envs.reset()
        print(f"  {name:38}{tracemalloc.get_traced_memory()[0] / size:14,.0f}")
        tracemalloc.stop()


def measure_start():
    print("\nSeconds from the first import to the end of the first step, with the compiled code cached")
    for name in ["CartPole-v1", *(f"coverdisk:{each}" for each in IDS.values())]:
        script = (
            "import time; start = time.perf_counter(); import gymnasium;"
            f"env = gymnasium.make({name!r}); env.reset(); env.step(env.action_space.sample());"
            "print(time.perf_counter() - start)"
        )
        seconds = min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(3))
        print(f"  {name:38}{seconds:14.2f}")


SECTIONS = {
    "single": measure_single,
    "vector": measure_vector,
    "images": measure_images,
    "sizes": measure_sizes,
    "threads": measure_threads,
    "memory": measure_memory,
    "start": measure_start,
}

if __name__ == "__main__":
    use_cores(1)
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
