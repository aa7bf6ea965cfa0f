"""The one figure that says how an experiment came out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from coverdisk.core.errors import unknown
from coverdisk.games.ecology.content.lesson import Lesson
from coverdisk.games.ecology.content.plots import words_for
from coverdisk.games.ecology.rules.history import Column, Figures, History
from coverdisk.games.ecology.rules.world import World


class Measure(NamedTuple):
    columns: tuple[Column, ...]
    """One column of the history, or two whose gap it is."""
    name: str

    @classmethod
    def named(cls, keys: Sequence[str], name: str = "") -> Measure:
        """From keys such as `purpler.fear_mean`."""
        columns = tuple((species, measure) for species, _, measure in (key.partition(".") for key in keys))
        return cls(columns, name or ("Gap between " * (len(keys) > 1) + " and ".join(map(_words, columns))))

    @classmethod
    def of_lesson(cls, lesson: Lesson, world: World) -> Measure:
        return cls.named(lesson.result, lesson.result_name) if lesson.result else choices(world)[0]

    def check(self, known: Sequence[Column]) -> None:
        for column in self.columns:
            if column not in known:
                raise unknown("figure", ".".join(column), map(".".join, known))

    def at(self, history: History, ticks: Sequence[float] | Figures) -> Figures:
        """Its value at each of `ticks`. It is NaN where there was nothing to measure."""
        first, *other = (history.series(*column) for column in self.columns)
        values = np.abs(first - other[0]) if other else first
        found: Figures = np.interp(ticks, history.ticks, values, right=np.nan)
        return found


def choices(world: World) -> list[Measure]:
    """The figures that are worth comparing, with the animals' populations first."""
    animals = world.scenario.animals
    columns = [
        column
        for column in world.history.columns
        if any(part in column[1].split("_") for part in ("population", "mean", "frequency", "share"))
    ]
    columns.sort(key=lambda column: (column[0] not in animals, column[1] != "population"))
    return [Measure((column,), _words(column)) for column in columns]


def history_to_now(world: World) -> History:
    """A copy of a world's history that ends at the present tick."""
    history = world.history.widened(())
    history.add(world.tick, world.measure())
    return history


def in_figures(value: float | None) -> str:
    if value is None or math.isnan(value):
        return "none left to measure"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 3):.3g}"


def _words(column: Column) -> str:
    species, measure = column
    trait, mean, place = measure.partition("_mean")
    what = f"average {words_for(trait)}{place}" if mean else measure
    return f"{species.capitalize()}: {what}".replace("_", " ")
