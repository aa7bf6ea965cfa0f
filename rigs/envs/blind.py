"""A search for plans that earn well without looking. A plan is a list of actions, played over and over.

Slam has a search of its own, in `rigs/slam/blind.py`.
"""

import numpy as np

from coverdisk.envs.actions import JOYSTICK
from rigs.envs.episodes import returns_of
from rigs.envs.keepers import BUDGET, CELLS, KINDS, TURNS, placing

_AT_ONCE = {"ecology": 256}  # worlds, which are large


def plan_returns(name, plans, seeds, **options):
    """By plan and seed."""
    most = max(1, _AT_ONCE.get(name, 2**14) // len(seeds))
    if len(plans) > most:
        return np.vstack(
            [plan_returns(name, part, seeds, **options) for part in (plans[:most], plans[most:])]
        )
    lengths, actions = np.array([len(plan) for plan in plans]), np.concatenate(plans)
    starts = np.cumsum(lengths) - lengths

    def choose(step, observations, envs):
        return actions[starts + step % lengths].repeat(len(seeds))

    return returns_of(name, list(seeds) * len(plans), choose, **options).reshape(len(plans), -1)


class Loops:
    """For the joystick: up to eight actions, each held for a time."""

    def fresh(self, random):
        count, longest = random.integers(1, 9), random.choice((2, 8, 30, 100))
        return np.column_stack(
            [random.integers(len(JOYSTICK), size=count), random.integers(longest, size=count) + 1]
        )

    def changed(self, loop, random):
        loop, other, at = loop.copy(), self.fresh(random)[0], random.integers(len(loop))
        match random.integers(4):
            case 0:
                loop[at, 0] = other[0]
            case 1:
                loop[at, 1] = max(1, loop[at, 1] + round(random.normal(0, 1 + loop[at, 1] / 8)))
            case 2:
                loop = np.insert(loop, at, other, axis=0)
            case _:
                loop = np.delete(loop, at, axis=0) if len(loop) > 1 else loop
        return loop

    def plan(self, loop):
        return loop[:, 0].repeat(loop[:, 1])


class Timetables:
    """For Ecology: a turn, a kind and a cell for each creature of the budget."""

    def fresh(self, random):
        """Fountains first, and then the animals in rotation: some at once, and the rest at intervals."""
        fountains, garden = random.integers(4, 23), random.choice(CELLS, random.integers(1, 13))
        if random.random() < 0.5:
            garden = garden[0] + random.choice((0, 1, 2, 6, 7, 8), len(garden))
        kinds = [0] * fountains + [1 + at % (len(KINDS) - 1) for at in range(BUDGET - fountains)]
        prompt = random.choice((fountains + len(KINDS) - 1, BUDGET))
        later = np.linspace(prompt, random.integers(BUDGET + 10, TURNS), BUDGET - prompt + 1)[1:]
        return np.column_stack(
            [[*range(prompt), *later.astype(int)], kinds, random.choice(garden % CELLS, BUDGET)]
        )

    def changed(self, timetable, random):
        timetable = timetable.copy()
        for at in random.integers(BUDGET, size=random.integers(1, 5)):
            turn, kind, cell = timetable[at]
            timetable[at] = [
                (np.clip(turn + round(random.normal(0, 15)), 0, TURNS - 1), kind, cell),
                (turn, random.integers(len(KINDS)), cell),
                (turn, kind, random.choice(timetable[:, 2])),
                (turn, kind, random.integers(CELLS)),
            ][random.integers(4)]
        return timetable

    def plan(self, timetable):
        """A placing whose turn is taken waits for the next."""
        plan, free = np.zeros(TURNS + BUDGET, np.int64), 0
        for turn, kind, cell in sorted(timetable.tolist()):
            free = max(free, turn) + 1
            plan[free - 1] = placing(kind, cell)
        return plan


def best_plan(name, tries, rounds, seed=0, **options):
    """Random plans, and then rounds of small changes to the best. Each round is judged on new seeds."""
    family, random = Timetables() if name == "ecology" else Loops(), np.random.default_rng(seed)
    pool = [family.fresh(random) for _ in range(tries)]
    for number in range(1, rounds + 1):
        for games, kept in ((3, len(pool) // 5), (10, 8), (32, 3)):
            first = 10**6 * number + 1000 * games
            means = plan_returns(
                name, list(map(family.plan, pool)), range(first, first + games), **options
            ).mean(1)
            pool = [pool[at] for at in np.argsort(-means)[:kept]]
        best = pool[0]
        pool += [family.changed(each, random) for each in pool for _ in range(tries // 9)]
    return family.plan(best)
