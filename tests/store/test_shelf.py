import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk import InputError
from coverdisk.core.options import Schema
from coverdisk.shell.widgets.saving import save_under_name
from coverdisk.store import documents
from coverdisk.store.names import is_device, slug, with_suffix
from coverdisk.store.shelf import Shelf, heading


class Choices(Schema, frozen=True):
    name: str = ""
    scores: dict[str, int] | None = None


@pytest.fixture
def shelf(tmp_path):
    documents.save(tmp_path / "game" / "rivals" / "ernie.toml", Choices("Ernie"))
    return Shelf("rival", Choices, tmp_path / "game" / "rivals", "game/rivals")


def test_a_users_file_joins_the_shelf_or_takes_the_place_of_a_shipped_one(shelf, home):
    assert (
        shelf.save("Killer Charlie", Choices("Charlie")) == home / "game" / "rivals" / "killer-charlie.toml"
    )
    shelf.save("Ernie", Choices("My Ernie"))
    assert [shelf.load(name).name for name in shelf.paths()] == ["My Ernie", "Charlie"]


def test_a_name_cannot_lead_a_save_out_of_the_shelf(shelf):
    assert shelf.save("../../up", Choices()).parent == shelf.folder


def test_a_wrong_name_suggests_the_nearest(shelf):
    with pytest.raises(InputError, match="unknown rival 'erny'; did you mean 'ernie'"):
        shelf.load("erny")


def put(shelf, *stems):
    for stem in stems:
        documents.save(shelf.folder / f"{stem}.toml", Choices(stem))


def test_files_whose_names_are_alike_each_answer_to_their_own(shelf):
    put(shelf, *(stems := ["pond+harry", "pond-harry", "a+b", "a_b", "+++"]))
    assert [shelf.load(stem).name for stem in stems] == stems
    assert sorted(shelf.load(name).name for name in shelf.paths()) == sorted(["Ernie", *stems])
    with pytest.raises(InputError, match=r"could be a\+b or a_b"):
        shelf.load("A b")


def test_names_in_any_script_stay_apart_and_are_found_however_they_are_composed(shelf):
    names = ["किला", "कोला", "李雷", "שלום", "Zoë", "Zoe", "민수", "Aux", "ไก่", "ไก"]
    for name in names:
        shelf.save(name, Choices(name))
    assert [shelf.load(unicodedata.normalize("NFD", name)).name for name in names] == names


@given(st.text() | st.sampled_from(["Aux", "NUL ", "com1", "LPT²", "con!", "語" * 200]))
def test_a_slug_is_a_file_name_on_every_system_and_is_its_own_slug(name):
    stem = slug(name)
    assert slug(stem) == stem
    assert len(stem.encode()) < 200
    assert not is_device(stem)
    assert not set(stem) & set('<>:"/\\|?*. \0')


def test_a_dot_in_a_name_is_no_suffix():
    typed = [with_suffix(Path(name), ".world").name for name in ("pond v1.2", "pond.WORLD")]
    assert typed == ["pond v1.2.world", "pond.WORLD"]


def test_a_heading_is_the_keys_above_the_first_table(shelf):
    assert heading(shelf.save("Ace", Choices("Ace", {"won": 3}))) == {"version": 1, "name": "Ace"}
    assert heading(shelf.folder / "missing.toml") == {}


def test_an_edit_goes_back_to_the_file_that_it_came_from(shelf, driver):
    put(shelf, "ace", "ace-hard")
    save_under_name(
        driver.app, shelf, "Ace", Choices("Ace"), (saved := []).append, over=shelf.find("ace-hard")
    )
    assert (saved, shelf.load("ace").name, shelf.load("ace-hard").name) == (["ace-hard"], "ace", "Ace")


def test_a_name_that_is_taken_keeps_both_files_unless_told_otherwise(shelf, driver):
    put(shelf, "ace")
    save_under_name(driver.app, shelf, "Ace", Choices("Ace"), (saved := []).append)
    driver.press("return")
    assert (saved, shelf.load("ace").name, shelf.load("ace-2").name) == (["ace-2"], "ace", "Ace")


def test_a_name_that_comes_with_the_game_is_refused(shelf, driver):
    with pytest.raises(InputError, match="comes with the game"):
        save_under_name(driver.app, shelf, "ERNIE", Choices())
