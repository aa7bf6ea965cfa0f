"""A lesson: a world, the tasks that lead a pupil through it, and the teacher's answers."""

from __future__ import annotations

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from coverdisk.core.options import Schema, about
from coverdisk.games.ecology.content.events import Deeds, Hunt
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.shelf import SCENARIOS

MAX_TASKS: Final = 50
MAX_TICKS: Final = 1_000_000
MAX_LINE: Final = 200
MAX_PARAGRAPH: Final = 1000
"""In characters. A pupil's answer is a paragraph too."""

Line = Annotated[str, Meta(max_length=MAX_LINE)]
Paragraph = Annotated[str, Meta(max_length=MAX_PARAGRAPH)]


class LessonTask(Schema, frozen=True):
    """The pupil reads it, sets it up, predicts, catches, runs the world and answers, in that order."""

    text: Annotated[Paragraph, about("What to do, or to look at")] = ""
    copy: Annotated[Literal["both", "A", "B"], about("Where the set-up is done; A or B forks the world")] = (
        "both"
    )
    set_up: Annotated[tuple[Deeds, ...], about("What one press does to the world")] = ()
    button: Annotated[Line, about("The words on the button that does the set-up")] = "Set it up"
    catch: Annotated[Hunt | None, about("What the pupil is to catch by hand")] = None
    run_to: Annotated[int, about("The world runs to this step and waits; 0 is not at all", 0, MAX_TICKS)] = 0
    plots: Annotated[tuple[str, ...], about("The plots to show from here on")] = ()
    plots_alone: Annotated[bool, about("Hide the field, so that the plots are larger")] = False
    luck: Annotated[bool, about("Offer to repeat it all on other seeds", label="Was it luck?")] = False
    ask: Annotated[Paragraph, about("A question for the pupil to answer", label="Question")] = ""
    prediction: Annotated[bool, about("The answer comes before the world runs, and then stays")] = False
    choices: Annotated[tuple[Line, ...], Meta(max_length=8), about("Answers to pick from")] = ()
    answer: Annotated[Paragraph, about("What to expect. Pupils never see it", label="Teacher's answer")] = ""

    @property
    def sets_up(self) -> bool:
        return bool(self.set_up) or self.copy != "both"


class Lesson(Schema, frozen=True):
    title: Annotated[Line, about("Its name")] = "Untitled"
    topic: Annotated[Line, about("What it teaches, in a syllabus's words")] = ""
    question: Annotated[Paragraph, about("What the pupil is to find out", label="Big question")] = ""
    background: Annotated[Paragraph, about("What the pupil needs to know first")] = ""
    notes: Annotated[Paragraph, about("Pupils never see these", label="Teacher's notes")] = ""
    result: Annotated[
        tuple[str, ...], Meta(max_length=2), about("The SPECIES.MEASURE to compare, or two whose gap it is")
    ] = ()
    result_name: Annotated[Line, about("The result in words")] = ""
    copies: Annotated[tuple[Line, ...], Meta(max_length=2), about("What A and B are, in a few words")] = ()
    tasks: Annotated[tuple[LessonTask, ...], Meta(max_length=MAX_TASKS), about("Each task, in order")] = ()
    changes: Annotated[dict[str, Any], about("Changes to the scenario")] = field(default_factory=dict)
    scenario: Annotated[str | Scenario, about("The name of a scenario, or one in full")] = "balanced"

    @classmethod
    def of(cls, scenario: Scenario) -> Lesson:
        """A lesson on `scenario`, with any question and steps that it has of its own."""
        tasks = tuple(LessonTask(step[:MAX_PARAGRAPH]) for step in scenario.steps[:MAX_TASKS])
        question, plain = scenario.question[:MAX_PARAGRAPH], replace(scenario, question="", steps=())
        return cls(scenario.title[:MAX_LINE], question=question, tasks=tasks, scenario=plain)

    @property
    def end(self) -> int:
        """The last step that it runs to, or 0 if it leaves the running to the pupil."""
        return max((task.run_to for task in self.tasks), default=0)

    @property
    def result_at(self) -> int:
        """The step at which the result is read: where a task asks whether it was luck, or else the end."""
        asked = max((number for number, task in enumerate(self.tasks, 1) if task.luck), default=0)
        return max((task.run_to for task in self.tasks[:asked]), default=0) or self.end

    def world(self) -> Scenario:
        """The scenario that it starts from, under the lesson's title and with no balance clock."""
        scenario = SCENARIOS.load(self.scenario) if isinstance(self.scenario, str) else self.scenario
        return scenario.after(
            Deeds(
                {
                    "counters": scenario.counters or tuple(scenario.species),
                    **self.changes,
                    "title": self.title,
                }
            )
        )

    def for_pupils(self) -> Lesson:
        """All that it needs in one piece, and nothing that is for the teacher."""
        tasks = tuple(replace(task, answer="") for task in self.tasks)
        return replace(self, notes="", tasks=tasks, changes={}, scenario=self.world())
