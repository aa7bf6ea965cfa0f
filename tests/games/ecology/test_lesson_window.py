"""Lessons in the window: a pupil's, from the list to handing in, and a teacher's own."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pandas as pd
import pygame
import pytest

import coverdisk
from coverdisk.core.errors import CheckError
from coverdisk.games.ecology.content.events import Cull, Deeds, Hunt
from coverdisk.games.ecology.content.lesson import Lesson, LessonTask
from coverdisk.games.ecology.lessons import hand_in, library, repeats
from coverdisk.games.ecology.window.screens import home, luck
from coverdisk.games.ecology.window.screens.lab import Lab
from coverdisk.games.ecology.window.screens.lessons import starting
from coverdisk.games.ecology.window.screens.lessons.menu import LessonsMenu
from coverdisk.shell.widgets.chooser import FileChooser
from tests.games.ecology.laboratory import enter


@pytest.fixture
def context(driver, tmp_path, monkeypatch):
    monkeypatch.setattr(FileChooser, "_last", tmp_path)
    context = driver.context("ecology")
    driver.open(LessonsMenu(context))
    return context


def panel_of(driver):
    return driver.app.screens.find(Lab).commands.state.panel


def click(driver, label):
    rows = panel_of(driver).list
    index = next(n for n, row in enumerate(rows.rows) if row.focusable and row.label.startswith(label))
    driver.click(rows.area_of(index).center)
    driver.frame()


def run_through(driver):
    click(driver, "Run to step")
    driver.until(lambda: driver.top.commands.session.paused)
    driver.frame()


def enter_text(driver, text):
    driver.type(text)
    driver.press("return")


def test_a_pupil_predicts_runs_leaves_goes_on_and_hands_in(driver, context, tmp_path, monkeypatch):
    monkeypatch.setattr(repeats, "executor", lambda workers: ThreadPoolExecutor(1))
    monkeypatch.setattr(repeats, "_repeat_gently", repeats.repeat_all)
    driver.choose("Mendel")
    click(driver, "Start")
    click(driver, "Run to step")
    click(driver, "Next")
    driver.top.commands.session.step()
    assert (panel_of(driver).progress.page, driver.top.commands.world.tick) == (0, 0)
    click(driver, "All green")
    run_through(driver)
    assert driver.top.commands.world.tick == 150
    assert "You predicted: All green" in [row.label for row in panel_of(driver).list.rows]
    click(driver, "Next")
    driver.press("k", "p", "space")
    driver.type("It is hiding")
    assert driver.top.commands.world.populations == {"pea": 32}

    driver.top.close()
    driver.frame()
    driver.choose("Lessons", "Mendel", "Go on from task 2")
    assert panel_of(driver).progress.answers == {0: "All green", 1: "It is hiding"}
    click(driver, "Next")
    click(driver, "Keep two")
    click(driver, "Keep two")
    click(driver, "Next")
    enter_text(driver, "None")
    run_through(driver)
    driver.top.close()
    driver.open(home.play(driver.context("ecology", seed=None)))
    for label in ("Next", "Next", "Was it luck?"):
        click(driver, label)
    driver.until(lambda: panel_of(driver).progress.luck)
    driver.choose("Close")
    assert all(("pea", "population") in copy.repeats for copy in driver.top.commands.session.copies)

    for label in ("Next", "Next", "Hand in"):
        click(driver, label)
    enter_text(driver, "Pupil one")
    driver.choose("Type a name")
    enter_text(driver, str(tmp_path / "work.html"))
    work = hand_in.read(tmp_path / "work.html")
    assert (work.name, work.answered, work.luck[-5:], work.ticks[-1]) == ("Pupil one", 3, "of 20", 290)
    driver.choose("OK")
    click(driver, "Hand in")
    assert driver.top.text == ""


def test_starting_again_keeps_the_answers_and_asks_for_the_set_up_again(driver, context):
    starting.start(context, Lesson(tasks=(LessonTask(copy="B", ask="?"),), scenario="drift"))
    driver.frame()
    click(driver, "Start")
    click(driver, "Set it up")
    enter_text(driver, "Yes")
    driver.press("escape")
    driver.choose("Start again")
    driver.frame()
    progress = panel_of(driver).progress
    assert (progress.page, progress.set_up, progress.answers) == (-1, set(), {0: "Yes"})


def test_a_run_that_ends_does_not_break_into_a_sentence(driver, context):
    starting.start(context, Lesson(tasks=(LessonTask(run_to=20, ask="?"),), scenario="drift"))
    driver.frame()
    for label in ("Start", "Run to step", "Type your answer"):
        click(driver, label)
    driver.type("It")
    driver.until(lambda: driver.top.commands.session.paused)
    driver.press("space")
    driver.type(" fell")
    assert (panel_of(driver).progress.page, panel_of(driver).progress.answers) == (0, {0: "It fell"})


def test_a_pad_is_enough(driver, context):
    tasks = LessonTask(copy="B"), LessonTask(ask="?", prediction=True, run_to=10)
    starting.start(context, Lesson(tasks=tasks, scenario="drift"))
    driver.press("pad_a", "pad_a", "pad_a", "pad_a", "pad_up", "pad_a", "pad_start", "pad_a")
    driver.until(lambda: driver.top.commands.world.tick == 10)
    assert len(panel_of(driver).progress.answers[1]) == 1


def test_a_teacher_writes_a_lesson_by_showing_it_and_a_pupil_drops_it_on_the_window(
    driver, context, tmp_path
):
    driver.choose("For teachers", "Write a new lesson", "Classic")
    enter_text(driver, "More Harrys")
    driver.choose("Add a task", "Teacher's answer")
    enter_text(driver, "A secret")
    driver.choose("Show the set-up")
    driver.top.commands.fork()
    for _ in range(3):
        driver.top.commands.place("harry")
    driver.top.commands.session.run_to(20)
    driver.until(lambda: driver.top.commands.session.paused)
    driver.frame()
    click(driver, "Use this")
    driver.press("escape")
    (task,) = library.load("more-harrys").tasks
    assert (task.copy, *map(str, task.set_up), task.run_to, task.answer) == (
        "B",
        "Placed 3 harry",
        20,
        "A secret",
    )
    driver.choose("Hand it out", "Type a name")
    enter_text(driver, str(path := Path(tmp_path / "out.lesson")))
    assert "secret" not in path.read_text()

    driver.post(pygame.DROPFILE, file=str(path))
    driver.wait(0.2)
    click(driver, "Start")
    click(driver, "Set it up")
    first, second = (copy.world.populations["harry"] for copy in driver.top.commands.session.copies)
    assert second == first + 3


def test_any_world_can_be_repeated_by_other_processes(driver, monkeypatch):
    monkeypatch.setattr(luck, "Repeats", partial(repeats.Repeats, count=2, workers=1))
    commands = enter(driver, scenario="classic")
    commands.session.step()
    driver.press("escape")
    driver.choose("Was it luck?")
    driver.top._check.repeats.wait()
    driver.frame()
    assert any("of 2 repeats" in label for label in driver.labels)
    assert commands.session.active.repeats


def test_stopping_one_check_does_not_stop_the_next():
    run = coverdisk.new("ecology", seed=1, scenario="classic")
    run.advance(1)
    first = repeats.Repeats([run], count=1, workers=1)
    first.stop()
    second = repeats.Repeats([run], count=1, workers=1)
    first.wait()
    second.wait()
    assert (len(second.finished), second.failure) == (1, None)


def test_a_worker_that_dies_is_reported(driver, monkeypatch):
    def died(workers):
        raise CheckError("a worker process died")

    monkeypatch.setattr(repeats, "executor", died)
    enter(driver, scenario="classic").session.step()
    driver.press("escape")
    driver.choose("Was it luck?")
    driver.until(lambda: any("The repeats stopped. A worker process died" in each for each in driver.labels))


def test_the_hunt_ends_at_its_count(driver, context):
    starting.start(context, Lesson(tasks=(LessonTask(catch=Hunt("beetle", 2), ask="?"),), scenario="drift"))
    driver.frame()
    click(driver, "Start")
    click(driver, "Start hunting")
    commands = driver.top.commands
    for _ in range(3):
        beetle = commands.world.living()[0]
        driver.click(commands.scene().projection.to_stage(beetle["x"], beetle["y"]))
    assert commands.world.tallies["beetle"].alive == 20 - 2


def test_a_fork_s_tables_say_which_copy_each_row_is_of(driver, context, tmp_path):
    commands = enter(driver, scenario="drift")
    commands.fork()
    commands.do(Deeds(cull=Cull("beetle", 5)))
    driver.press("escape")
    driver.choose("Save, open and export")
    for export, name in (("Export CSV", "figures.csv"), ("Export the creatures", "creatures.csv")):
        driver.choose(export, "Type a name")
        enter_text(driver, str(tmp_path / name))
    assert pd.read_csv(tmp_path / "figures.csv").groupby("copy")["population"].last().to_dict() == {
        "A": 20,
        "B": 5,
    }
    assert pd.read_csv(tmp_path / "creatures.csv")["copy"].value_counts().to_dict() == {"A": 20, "B": 5}
