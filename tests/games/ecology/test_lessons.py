"""Lessons with no window: their claims, their files, repeats, and the pages that come back from a class."""

import re
from base64 import b64decode, b64encode
from email.message import EmailMessage
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from coverdisk import InputError
from coverdisk.games.ecology.content.lesson import Lesson, LessonTask
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.lessons import collecting, hand_in, html, library
from coverdisk.games.ecology.lessons.luck import judge
from coverdisk.games.ecology.lessons.measures import Measure
from coverdisk.games.ecology.lessons.progress import LessonProgress
from coverdisk.games.ecology.lessons.repeats import Doings, repeat_all
from coverdisk.games.ecology.lessons.set_up import Recording, carry_out
from coverdisk.games.ecology.lessons.worksheet import worksheet
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.history import History
from rigs.ecology.lesson_claims import CLAIMS, follow

MISCHIEF = '=1+1 </script><script>alert(1)</script> <b>&amp; "שלום" 你好'


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data * (self.lasttag not in ("script", "style"))


def done(lesson, seed):
    runs = [Run(Options(lesson.world()), seed)]
    for task in lesson.tasks:
        carry_out(task, runs, lambda: runs.append(runs[0].fork()))
    return runs


@pytest.mark.parametrize("name", library.COURSE)
def test_the_teacher_s_answers_hold(name):
    """On two seeds in three. The benchmark has 40, and the claims about a whole class."""
    runs = [follow(name, seed) for seed in (1, 2)]
    for words, holds in CLAIMS[name]:
        if not hasattr(holds, "needs_class"):
            held = sum(bool(holds(run)) for run in runs)
            assert held == 2 or (held and holds(follow(name, 3))), words


@pytest.mark.parametrize("name", library.COURSE)
def test_each_claim_is_in_the_answers_and_each_figure_there_is_claimed(name):
    tasks = library.load(name).tasks
    answers = " ".join(task.answer for task in tasks)
    for words, _ in CLAIMS[name]:
        assert words in answers or any(words in task.ask for task in tasks)
    for words, _ in CLAIMS[name]:
        answers = answers.replace(words, "")
    assert not re.findall(r"\d+|repeats nearly", answers)


@pytest.mark.parametrize("name", library.COURSE)
def test_pupils_get_every_question_and_no_answer(name, run):
    lesson = library.load(name)
    assert run("ecology", "hand-out", name).stdout == f"{name}.lesson\n"
    sheet, teachers = Page(worksheet(lesson)).text, Page(worksheet(lesson, answers=True)).text
    handed = library.load(f"{name}.lesson")
    assert handed == lesson.for_pupils()
    assert any(task.prediction for task in lesson.tasks)
    assert all(task.ask in sheet and bool(task.ask) == bool(task.answer) for task in lesson.tasks)
    for secret in filter(None, (lesson.notes, *(task.answer for task in lesson.tasks))):
        assert secret in teachers
        assert secret not in sheet + repr(handed)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[tasks]]\nrun_to = 9\n[[tasks]]\nrun_to = 5", "task 2: it runs to step 5"),
        ("[[tasks]]\nset_up = [{ edit = { hary.speed = 1 } }]", "task 1: .*did you mean 'harry'"),
        ("[[tasks]]\nplots = ['trait red fear']", "task 1: plots: unknown plot"),
        ("result = ['red.populaton']", "did you mean 'red.population'"),
    ],
)
def test_a_mistake_in_a_lesson_shows_on_opening(text, message):
    Path("mine.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        library.load("mine.toml")


def test_a_hand_out_cannot_name_a_file():
    Path("odd.lesson").write_text('scenario = "other.toml"')
    with pytest.raises(InputError, match="must be given in full"):
        library.load("odd.lesson")


def test_a_scenario_with_a_question_and_steps_is_still_a_lesson(home):
    (folder := home / "ecology" / "scenarios").mkdir(parents=True)
    (folder / "old.toml").write_text('title = "Old"\nquestion = "Why?"\nsteps = ["Look."]\n[species.a]\n')
    (entry,) = library.listed()[len(library.COURSE) :]
    lesson = library.load(str(entry.path))
    assert (lesson.question, lesson.tasks) == ("Why?", (LessonTask("Look."),))


def test_the_world_waits_for_the_set_up_and_the_prediction_which_then_stays():
    tasks = LessonTask(copy="B"), LessonTask(ask="?", prediction=True, run_to=100), LessonTask(ask="Why?")
    progress = LessonProgress(Lesson(tasks=tasks), seed=0)
    progress.turn_to(0)
    assert (progress.limit(0), progress.before_going_on(0)) == (0, "Press “Set it up” first.")
    progress.set_up.add(0)
    progress.turn_to(1)
    assert (progress.limit(0), progress.before_going_on(0)) == (0, "Make your prediction first.")
    progress.write("Up", 0)
    assert (progress.limit(0), progress.is_sealed(0), progress.is_sealed(1)) == (100, False, True)
    progress.turn_to(2)
    assert (progress.limit(100), progress.unanswered) == (None, [2])
    assert LessonProgress.among(progress.as_note()) == progress


def test_what_a_teacher_shows_is_what_a_pupil_s_press_does():
    runs = [Run(Options("fear"), 1)]
    recording = Recording(runs)
    runs.append(runs[0].fork())
    for speed in (2, 2.5, 3):
        runs[1].edit({"harry.speed": speed})
    runs[1].place("harry", (10, 20))
    runs[1].do(paint={"ground": "rock", "along": [[5, 5], [200, 90]]})
    for run in runs:
        run.advance(30)
    task = recording.into(LessonTask())
    assert (task.copy, len(task.set_up), task.run_to) == ("B", 3, 30)
    pupil = done(Lesson(tasks=(task,), scenario="fear"), 1)
    assert [run.checksum for run in pupil] == [run.checksum for run in runs]
    runs[0].place("harry")
    with pytest.raises(InputError, match="one copy, or both alike"):
        recording.into(task)


def test_a_repeat_is_the_same_lesson_on_another_seed():
    lesson = library.load("mendel")
    repeated = repeat_all([Doings(run.options, run.log) for run in done(lesson, 1)], 2)
    for history, run in zip(repeated, done(lesson, 2), strict=True):
        assert np.array_equal(history.rows, run.world.history.rows, equal_nan=True)


def test_the_same_way_is_the_same_side_of_a_or_of_the_start():
    def ends(*values):
        return [History([("a", "population")], np.array([[0, 5], [10, value]])) for value in values]

    measure = Measure.named(["a.population"])
    forked = judge(measure, ends(9, 3), [ends(2, 1), ends(2, 2), ends(1, 2), ends(1, np.nan)], 10, False)
    assert (forked.same, forked.repeats) == (1, 4)
    assert "lower in B (3) than in A (9)" in forked.finding
    alone = judge(measure, ends(9), [ends(6), ends(7), ends(8)], 10, False)
    assert (alone.same, alone.bands[0].median, alone.verdict) == (3, [5, 7], "That is too often to be luck.")


@given(st.text(st.characters(exclude_categories=("Cc", "Cs"))))
def test_any_text_stays_text_in_a_page(text):
    page = Page(html.page("", html.words("p", text)))
    assert (page.text.strip("\n"), page.tags[page.tags.index("body") + 1 :]) == (text, ["p"] * bool(text))


@pytest.fixture(scope="module")
def pages():
    lesson = library.load("mendel").for_pupils()
    lesson = replace(lesson, tasks=lesson.tasks[:5])
    return {
        name: hand_in.page(
            name, LessonProgress(lesson, seed, answers={0: "All green", 1: name}), done(lesson, seed)
        )
        for seed, name in enumerate(["Pupil one", MISCHIEF])
    }


def test_a_hand_in_shows_the_work_and_runs_nothing(pages):
    page = Page(pages[MISCHIEF])
    for words in (
        f"Name: {MISCHIEF}",
        "Seed 1.",
        "All green",
        "A: 32 parents",
        "B: 2 parents",
        "Culled pea to 2",
    ):
        assert words in page.text
    assert (page.tags.count("script"), page.tags.count("img")) == (0, 1)
    assert "recessive" not in pages[MISCHIEF]


def edited(page, old, new):
    """`page`, with a change to the figures that it carries."""
    packed = re.search(r"coverdisk-hand-in:(.*?)\.", page)[1]
    return page.replace(packed, b64encode(b64decode(packed).replace(old, new)).decode())


def mailed(*pages, cte):
    message = EmailMessage()
    message.set_content("Here is my work.")
    for page in pages:
        message.add_attachment(page, subtype="html", cte=cte)
    return message.as_bytes()


def test_a_hand_in_that_was_mailed_or_saved_again_is_the_same(pages):
    page = edited(pages["Pupil one"], b"Pupil one", "Pupil ö".encode())
    for name, data in {
        "mail.eml": mailed(page, cte="base64"),
        "single-file.MHTML": mailed(page, cte="quoted-printable"),
        "recoded.htm": page.replace('"', "'").encode("cp1252", "xmlcharrefreplace"),
        "wide.html": page.encode("utf-16"),
        "folded.html": re.sub("(.{998})", "\\1\r\n ", page).encode(),
    }.items():
        Path(name).write_bytes(data)
        assert hand_in.read(Path(name)).name == "Pupil ö"
    Path("two.eml").write_bytes(mailed(*pages.values(), cte="base64"))
    with pytest.raises(InputError, match="it holds 2 hand-ins"):
        hand_in.read(Path("two.eml"))


def test_a_folder_becomes_a_table_and_a_page_and_nothing_is_passed_over(pages, run):
    first, second = pages.values()
    Path("class/inner").mkdir(parents=True)
    for name, text in {
        "a.html": first,
        "a (1).html": first,
        "inner/b.HTM": second.replace("\n", "\r\n"),
        "cut.html": first[: first.index("coverdisk-hand-in") + 200],
        "newer.html": edited(first, b'"version":1', b'"version":2'),
        "odd.html": edited(first, b'"ticks":[', b'"ticks":[1,'),
        "essay.docx": "",
    }.items():
        Path("class", name).write_text(text, "utf-8")
    outputs = ("--csv", "class/all.csv", "--html", "class/all.html")
    assert run("ecology", "collect", "class", "--csv", "class/all.csv").returncode == 0
    assert "2 handed in, 5 not used" in run("ecology", "collect", "class", *outputs).stdout
    table = pd.read_csv("class/all.csv").set_index("seed")
    assert table["name"].to_dict() == {0: "Pupil one", 1: f"'{MISCHIEF}"}
    assert table.filter(like="1. What colour").squeeze().tolist() == ["All green"] * 2
    page = Page(Path("class/all.html").read_text("utf-8"))
    for words in (
        MISCHIEF,
        "All 32 are yellow",
        "copy of a.html",
        "cut.html",
        "upgrade",
        "damaged",
        "essay.docx",
    ):
        assert words in page.text
    assert (page.tags.count("script"), page.tags.count("img")) == (0, 1)
    assert "a pupil's work" in run("ecology", "collect", "class", "--html", "class/a.html").stderr


def test_the_same_run_under_two_names_is_remarked_on(pages):
    Path("a.html").write_text(pages["Pupil one"], "utf-8")
    Path("b.html").write_text(edited(pages["Pupil one"], b"Pupil one", b"Pupil two"), "utf-8")
    assert list(collecting.collect(Path()).remarks().values()) == [
        "same run as Pupil two",
        "same run as Pupil one",
    ]
