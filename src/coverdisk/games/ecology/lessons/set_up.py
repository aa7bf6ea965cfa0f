"""A task's set-up: doing it to a world, and taking it down from what a teacher did to one."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from coverdisk.core.errors import InputError
from coverdisk.games.ecology.content.events import Cull, Deeds, Hunt, Placement
from coverdisk.games.ecology.content.lesson import LessonTask
from coverdisk.games.ecology.game import Action, Run

Fork: TypeAlias = Callable[[], object]
"""Adds a copy to the list of runs."""


def copies_for(task: LessonTask, runs: Sequence[Run]) -> Sequence[Run]:
    return runs[-1:] if task.copy == "B" else runs[:1] if task.copy == "A" else runs


def set_up(task: LessonTask, runs: Sequence[Run], fork: Fork) -> None:
    if task.copy != "both" and len(runs) == 1:
        fork()
    for run in copies_for(task, runs):
        for deeds in task.set_up:
            run.do(deeds)


def carry_out(task: LessonTask, runs: Sequence[Run], fork: Fork) -> None:
    """All that a pupil does to the world in a task. A simulated predator stands in for their hand."""
    set_up(task, runs, fork)
    if task.catch:
        copies_for(task, runs)[-1].do(Deeds(hunt=task.catch))
    for run in runs:
        run.advance(max(0, task.run_to - run.world.tick))


class Recording:
    """Notes where `runs` stand, to tell later what has been done to them."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs, self._steps, self._tick = runs, [run.ticks for run in runs], runs[0].world.tick

    def into(self, task: LessonTask) -> LessonTask:
        """`task`, with the set-up, the catch and the running that have been done since."""
        runs, forked = self._runs, len(self._runs) > len(self._steps)
        done = [_done(run, steps) for run, steps in zip(runs, self._steps * 2, strict=False)]
        if done[0] == done[-1] and not (forked and not any(done[0])):
            task, (deeds, catch) = replace(task, copy="both"), done[0]
        elif any(done[0]) and any(done[-1]):
            raise InputError("a task changes one copy, or both alike; do the rest in a task of its own")
        else:
            task, (deeds, catch) = replace(task, copy="A" if any(done[0]) else "B"), max(done, key=any)
        tick = runs[0].world.tick
        return replace(task, set_up=deeds, catch=catch, run_to=tick if tick > self._tick else 0)


def _done(run: Run, first: int) -> tuple[tuple[Deeds, ...], Hunt | None]:
    deeds: list[Deeds] = []
    catch, log, name_of = None, run.log[first:, 0], run.world.name_of
    for action, which, x, y in log[log[:, 0] != Action.TICK].tolist():
        match action:
            case Action.PLACE:
                deeds.append(Deeds(place=Placement(name_of(which), at=(x, y))))
            case Action.SCATTER:
                _add(deeds, Deeds(place=Placement(name_of(which))))
            case Action.CULL | Action.THIN:
                deeds.append(Deeds(cull=Cull(name_of(which), x)))
            case Action.EDIT:
                _add(deeds, Deeds(run.options.edits[which]))
            case Action.DO:
                deeds.append(run.options.deeds[which])
            case Action.CATCH:
                catch = Hunt(name_of(x - 1), catch.count + 1 if catch else 1)
            case _:
                raise InputError(
                    "each pupil has other creatures, so a set-up can cull a species, but not pick one out"
                )
    return tuple(deeds), catch


def _add(deeds: list[Deeds], new: Deeds) -> None:
    """A dragged slider is one edit, and five presses of a key are one placement of five."""
    last = deeds[-1] if deeds else Deeds()
    if new.edit and last.edit and last == Deeds(last.edit):
        deeds[-1] = Deeds(_merged(last.edit, new.edit))
    elif new.place and last.place and last == Deeds(place=replace(new.place, count=last.place.count)):
        deeds[-1] = Deeds(place=replace(last.place, count=last.place.count + 1))
    else:
        deeds.append(new)


def _merged(old: dict[str, object], new: dict[str, object]) -> dict[str, object]:
    merged = dict(old)
    for key, value in new.items():
        was = old.get(key)
        merged[key] = _merged(was, value) if isinstance(was, dict) and isinstance(value, dict) else value
    return merged
