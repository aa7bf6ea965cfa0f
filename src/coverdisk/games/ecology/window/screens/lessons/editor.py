"""Writing a lesson in the window. Each change is saved at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Final

from msgspec.structs import replace

from coverdisk.core.options import Schema, describe
from coverdisk.games.ecology.content.lesson import MAX_LINE, MAX_PARAGRAPH, Lesson, LessonTask
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.lessons import library, measures
from coverdisk.games.ecology.lessons.worksheet import worksheet
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.window.screens.lessons import pages, recorder, starting
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.context import GameContext
from coverdisk.shell.screens.compile_wait import when_compiled
from coverdisk.shell.widgets.chooser import ask_where_to_save
from coverdisk.shell.widgets.dialogs import Confirm
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.prompt import NumberPrompt, ParagraphPrompt, Prompt
from coverdisk.shell.widgets.rows import Button, Choice, Heading, Note, Row
from coverdisk.store import files
from coverdisk.store.documents import Stored
from coverdisk.store.names import slug
from coverdisk.store.shelf import heading

_BRIEF: Final = 75  # characters


def ask_for_new(context: GameContext[Options, World]) -> None:
    def chosen(name: str) -> None:
        lesson = Lesson.of(SCENARIOS.load(name))
        menu.close()
        ask_for_title(context, replace(lesson, title=""))

    rows: list[Row] = [Note("To use a world that you have changed, first save it as a scenario, under Edit.")]
    for name, path in SCENARIOS.paths().items():
        top = heading(path)
        title, about = str(top.get("title", name)), str(top.get("summary", ""))
        rows.append(Button(title, partial(chosen, name), help=about, height=44))
    context.app.open(menu := Menu(context.app, "Which world does it start from?", rows))


def ask_for_title(context: GameContext[Options, World], lesson: Lesson) -> None:
    def named(title: str) -> None:
        open_editor(context, library.add(replace(lesson, title=title)))

    offered = lesson.title and f"{lesson.title}, my version"
    context.app.open(Prompt(context.app, "The lesson's title", offered, named, limit=MAX_LINE))


def open_editor(context: GameContext[Options, World], path: Path) -> None:
    when_compiled(context, lambda: context.app.open(LessonEditor(context, path)))


def export_rows(app: App, lesson: Callable[[], Lesson]) -> list[Row]:
    def save_sheet(kind: str) -> None:
        page = worksheet(lesson(), answers=kind == "answers")
        pages.save_page(
            app, f"Save the {kind}", f"{lesson().title} {kind}", lambda path: files.write(path, page)
        )

    def hand_out() -> None:
        name, text = (slug(lesson().title) or "lesson") + library.HAND_OUT_SUFFIX, library.hand_out(lesson())
        ask_where_to_save(app, "Hand it out", name, lambda path: files.write(path, text))

    return [
        Button(
            "Print the worksheet", partial(save_sheet, "worksheet"), help="For pupils who answer on paper."
        ),
        Button(
            "Print the teacher's answers", partial(save_sheet, "answers"), help="With notes on running it."
        ),
        Button(
            "Hand it out", hand_out, help="One file that pupils open. It leaves out your notes and answers."
        ),
    ]


def _brief(text: str) -> str:
    line = " ".join(text.split()) or "–"
    return line if len(line) <= _BRIEF else f"{line[:_BRIEF]}…"


def _text_row(
    app: App, values: Schema, key: str, apply: Callable[[Mapping[str, Any]], object], long: bool = True
) -> Row:
    option, text = describe(type(values))[key], getattr(values, key)
    prompt, limit = (ParagraphPrompt, MAX_PARAGRAPH) if long else (Prompt, MAX_LINE)

    def ask() -> None:
        app.open(
            prompt(app, option.label, text, lambda typed: apply({key: typed}), help=option.help, limit=limit)
        )

    return Button(option.label, ask, _brief(text), help=option.help, height=46)


def _list_row(
    app: App, values: Schema, key: str, apply: Callable[[Mapping[str, Any]], object], example: str
) -> Row:
    option, text = describe(type(values))[key], " / ".join(getattr(values, key))

    def done(typed: str) -> None:
        apply({key: [item.strip() for item in typed.split(" / ") if item.strip()]})

    hint = f"{option.help}, such as: {example}"
    return Button(
        option.label,
        lambda: app.open(Prompt(app, option.label, text, done, help=hint)),
        _brief(text),
        help=hint,
        height=46,
    )


class LessonEditor(Menu):
    def __init__(self, context: GameContext[Options, World], path: Path) -> None:
        super().__init__(context.app, "Your lesson")
        self.context, self._stored = context, Stored(path, Lesson)
        self.lesson = self._stored.load()

    def apply(self, changes: Mapping[str, Any]) -> None:
        self.lesson = self._stored.update(changes, library.check)

    def rows(self) -> Sequence[Row]:
        app, lesson = self.app, self.lesson
        results = {
            (".".join(each.columns[0]),): each.name
            for each in measures.choices(Run(Options(lesson.world()), 0).world)
        }
        tasks = (
            Button(
                f"{index + 1}.  {_brief(task.text or task.ask)}",
                partial(self._open, index),
                "▶",
                height=46,
            )
            for index, task in enumerate(lesson.tasks)
        )
        return [
            Note(f"Each change is saved at once, in {self._stored.path}", theme.MUTED, theme.SMALL),
            *(_text_row(app, lesson, key, self.apply, long=False) for key in ("title", "topic")),
            *(_text_row(app, lesson, key, self.apply) for key in ("question", "background", "notes")),
            _list_row(app, lesson, "copies", self.apply, "with foxes / no foxes"),
            Choice(
                "Result",
                results
                | {lesson.result: measures.Measure.named(lesson.result).name or next(iter(results.values()))},
                lambda: self.lesson.result,
                lambda result: self.apply({"result": result, "result_name": ""}),
                help="The figure that Was it luck? compares, and that the class's plot shows.",
                height=46,
            ),
            Heading("Tasks"),
            *tasks,
            Button("Add a task", self._add, height=46),
            Heading("Use it"),
            Button("Try it as a pupil", lambda: starting.start(self.context, self.lesson)),
            *export_rows(app, lambda: self.lesson),
            Button("Delete this lesson", self._ask_to_delete),
        ]

    def _open(self, index: int) -> None:
        self.app.open(TaskEditor(self, index))

    def _add(self) -> None:
        self.apply({"tasks": [*self.lesson.tasks, LessonTask()]})
        self._open(len(self.lesson.tasks) - 1)

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self._stored.reset()
            self.close()

        self.app.open(Confirm(self.app, "Delete the lesson?", self.lesson.title, "Delete it", delete))


class TaskEditor(Menu):
    def __init__(self, editor: LessonEditor, index: int) -> None:
        super().__init__(editor.app, "")
        self._editor, self._index = editor, index

    @property
    def _task(self) -> LessonTask:
        return self._editor.lesson.tasks[self._index]

    def _apply(self, changes: Mapping[str, Any]) -> None:
        self._editor.apply({f"tasks.{self._index}.{key}": value for key, value in changes.items()})

    def rows(self) -> Sequence[Row]:
        app, task, editor, index = self.app, self._task, self._editor, self._index
        self.title = f"Task {index + 1} of {len(editor.lesson.tasks)}"
        run_to = describe(LessonTask)["run_to"]

        def ask_step() -> None:
            app.open(
                NumberPrompt(
                    app,
                    "Run to step",
                    str(task.run_to),
                    lambda typed: self._apply({"run_to": typed or 0}),
                    help=run_to.help,
                )
            )

        def recorded(new: LessonTask) -> None:
            editor.apply({f"tasks.{index}": new})

        rows = [
            _text_row(app, task, "text", self._apply),
            Button(
                "Show the set-up in the world",
                partial(recorder.record, editor.context, editor.lesson, index, recorded),
                "; ".join(recorder.in_words(task)) or "none",
                help="Fork, edit, paint, place and run as usual. The pupil will do the same at a press.",
            ),
            *([_text_row(app, task, "button", self._apply, long=False)] if task.sets_up else []),
            Button("Run to step", ask_step, f"{task.run_to:,}" if task.run_to else "–", help=run_to.help),
            *form(app, lambda: self._task, self._apply, ["plots_alone", "luck"]),
            _text_row(app, task, "ask", self._apply),
            *form(app, lambda: self._task, self._apply, ["prediction"]),
            _list_row(app, task, "choices", self._apply, "It rises / It falls. With none, the pupil types"),
            _text_row(app, task, "answer", self._apply),
            *([Button("Move it earlier", self._move_earlier)] if index else []),
            Button(
                "Delete this task",
                lambda: app.open(Confirm(app, "Delete the task?", task.text, "Delete it", self._delete)),
            ),
        ]
        for row in rows:
            row.height = 48
        return rows

    def _move_earlier(self) -> None:
        tasks = list(self._editor.lesson.tasks)
        tasks.insert(self._index - 1, tasks.pop(self._index))
        self._editor.apply({"tasks": tasks})
        self._index -= 1
        self.refresh()

    def _delete(self) -> None:
        tasks = self._editor.lesson.tasks
        self._editor.apply({"tasks": [*tasks[: self._index], *tasks[self._index + 1 :]]})
        self.close()
