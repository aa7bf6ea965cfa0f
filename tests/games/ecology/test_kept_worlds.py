"""What a user has run or changed is deleted only by them."""

import pytest

from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.saves import autosave, best_times, work_file, world_file
from coverdisk.games.ecology.saves.autosave import Autosave
from coverdisk.games.ecology.saves.work_file import Work
from coverdisk.games.ecology.window.lab.session import AUTOSAVE_EVERY
from coverdisk.games.ecology.window.lab.state import SidePanel
from coverdisk.games.ecology.window.screens.lab import show
from coverdisk.shell.screens.replays import size_text
from tests.games.ecology.laboratory import enter


def kept_worlds():
    return [world_file.load(kept.path).world for kept in autosave.recent()]


def keep_classic(ticks):
    kept = Autosave(Work([Run(Options("classic"), 1)]))
    kept.work.runs[0].advance(ticks)
    kept.keep()
    return kept


def restart(driver):
    driver.app.quit()
    return enter(driver, seed=None)


class Blank(SidePanel):
    def draw(self, canvas, area, focused):
        pass

    def handle(self, event, area):
        return False


def test_starting_again_many_times_loses_no_world(driver):
    lab = enter(driver, scenario="classic")
    lab.edit({"harry.speed": 9})
    for _ in range(14):
        driver.press("period")
        lab.start(Options("classic"))
    assert sorted(world.scenario.species["harry"].speed for world in kept_worlds()) == [4] * 13 + [9]


def test_a_world_that_was_only_opened_is_not_kept_again():
    keep_classic(0)
    keep_classic(5)
    before = autosave.recent()
    Autosave.reopen(before[0].path).keep()
    assert (autosave.recent(), len(before)) == (before, 1)


def test_two_windows_on_one_world_each_keep_their_own():
    keep_classic(5)
    first, second = (Autosave.reopen(autosave.recent()[0].path) for _ in range(2))
    for _ in range(3):
        for window, ticks in ((first, 10), (second, 1)):
            window.work.runs[0].advance(ticks)
            window.keep()
    assert sorted(world.tick for world in kept_worlds()) == [8, 35]


def test_a_world_that_another_window_deleted_is_kept_afresh():
    window = keep_classic(5)
    autosave.delete(autosave.recent())
    window.work.runs[0].advance(1)
    window.keep()
    assert [world.tick for world in kept_worlds()] == [6]


def test_each_minute_it_is_saved_over_its_own_autosave_even_under_a_menu(driver):
    lab = enter(driver, scenario="classic")
    for _ in range(2):
        driver.press("period", "escape")
        lab.session.autosave_if_due(AUTOSAVE_EVERY - 0.5)
        driver.until(
            lambda: (
                [kept for kept in autosave.recent() if kept.size] and kept_worlds()[0].tick == lab.world.tick
            )
        )
        driver.press("escape")
    assert [world.checksum for world in kept_worlds()] == [lab.world.checksum]


def test_both_copies_of_a_fork_come_back_side_by_side(driver):
    lab = enter(driver, scenario="classic")
    lab.fork()
    lab.edit({"harry.speed": 9})
    driver.press("r", "period")
    lab.session.notes["answer"] = "Ünïcode"
    again = restart(driver).session
    assert [each.world.checksum for each in again.copies] == [
        each.world.checksum for each in lab.session.copies
    ]
    assert [each.changes for each in again.copies] == ["unchanged", "harry speed = 9, creatures added"]
    assert (again.forked_at, again.notes) == (lab.session.forked_at, {"answer": "Ünïcode"})


def test_an_edited_world_with_no_creatures_is_kept(driver):
    enter(driver, scenario="classic", empty=True).edit({"harry.speed": 9})
    assert restart(driver).world.scenario.species["harry"].speed == 9


def test_a_second_kill_keeps_the_world_that_undo_no_longer_reaches(driver):
    lab = enter(driver, scenario="classic")
    lab.run.advance(50)
    checksum = lab.world.checksum
    driver.press("k", "period", "k", "r")
    assert kept_worlds() == []
    driver.press("k")
    assert [world.checksum for world in kept_worlds()] == [checksum]


def test_u_undoes_c(driver):
    lab = enter(driver, scenario="fear")
    driver.press("period")
    world = lab.world
    driver.press("c", "c")
    assert len(lab.world.creatures) == 0
    assert [each.checksum for each in kept_worlds()] == [world.checksum]
    driver.press("u")
    assert lab.world is world


def test_typing_beside_a_lesson_neither_kills_nor_replaces_nor_stocks_the_world(driver):
    context = enter(driver, scenario="classic").context
    show(context, Work([run := Run(Options("classic"), 2)]), lambda commands: Blank())
    driver.press(*"brick")
    assert (driver.top.commands.run, run.ticks) == (run, 0)


def test_a_world_saved_as_pond_v1_2_is_listed(driver, tmp_path):
    enter(driver, scenario="classic")
    driver.press("escape")
    driver.choose("Save, open", "Save the world", "Type a name")
    driver.type(str(tmp_path / "pond v1.2"))
    driver.press("return")
    driver.choose("Open a world")
    assert "pond v1.2.world" in driver.labels


def test_the_list_shows_the_disk_used_and_deletes_only_when_confirmed(driver):
    for ticks in (4, 5, 1006, 7):
        keep_classic(ticks)
    driver.context("ecology")
    driver.choose("Your worlds")
    assert f"4 worlds, {size_text(sum(kept.size for kept in autosave.recent()))}" in driver.labels[0]
    driver.choose("classic-3")
    assert driver.labels[0] == "Classic, step 1,006"
    driver.choose("Delete it…", "Cancel")
    assert len(autosave.recent()) == 4
    driver.choose("classic-4", "Delete it…", "Delete", "classic-2", "Delete it and all older", "Delete")
    assert [world.tick for world in kept_worlds()] == [1006]


def test_a_world_that_was_saved_after_it_was_listed_is_not_deleted():
    window, listed = keep_classic(5), autosave.recent()
    window.work.runs[0].advance(1)
    window.keep()
    autosave.delete(listed)
    assert [world.tick for world in kept_worlds()] == [6]


def test_leaving_a_world_that_cannot_be_kept_asks_first(driver):
    lab = enter(driver, scenario="classic")
    autosave.folder().parent.mkdir(parents=True, exist_ok=True)
    autosave.folder().write_text("in the way")
    driver.press("period", "escape")
    driver.choose("Leave for", "Cancel", "Resume")
    assert driver.top.commands is lab


@pytest.mark.parametrize("cut", [2, -40])
def test_a_damaged_one_is_set_aside(caplog, cut):
    best = keep_classic(30).work.runs[0].score
    path = autosave.recent()[0].path
    path.write_bytes(left := path.read_bytes()[:cut])
    assert Autosave.reopen(path) is None
    assert path.with_stem(f"{path.stem}-damaged").read_bytes() == left
    assert "is damaged" in caplog.text
    assert best_times.load() == {"Classic": best}


def test_the_released_versions_kept_world_goes_on(released):
    work = work_file.load(autosave.folder() / "balanced.world")
    work.runs[0].advance(300)
    assert (work.runs[0].checksum, work.fork, work.notes) == ("351015bed9598c1b", None, {})
