"""The laboratory, driven by keys, mouse and pad."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pygame
import pytest

from coverdisk.core.options import describe
from coverdisk.core.replay import Replay
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.content.species import Species
from coverdisk.games.ecology.game import GAME
from coverdisk.games.ecology.saves import autosave
from coverdisk.games.ecology.window.drawing import inspector, readouts
from coverdisk.games.ecology.window.lab.layout import Arrangement
from coverdisk.games.ecology.window.screens.editor.species import SECTIONS
from coverdisk.games.ecology.window.screens.lab import Lab
from tests.games.ecology.laboratory import click_button, enter
from tests.games.ecology.staging import empty, put


@pytest.fixture
def lab(driver):
    return enter(driver, scenario="classic", empty=True)


def test_the_first_visit_opens_a_living_world_with_the_empty_classic_one_a_key_away(driver):
    driver.context("ecology", seed=None)
    driver.press("return")
    assert (
        min(
            driver.top.commands.world.populations[name] for name in driver.top.commands.world.scenario.animals
        )
        > 0
    )
    driver.press("c")
    assert (driver.top.commands.world.scenario.title, len(driver.top.commands.world.creatures)) == (
        "Classic",
        0,
    )


@pytest.mark.parametrize("play", [False, True])
def test_the_first_visit_offers_the_lessons(driver, play):
    driver.context("ecology", seed=None, play=play)
    driver.choose("Take a lesson")
    assert (driver.top.title, autosave.recent()) == ("Lessons", [])


def test_the_six_keys_place_and_kill_and_u_undoes(driver, lab):
    driver.press("f", "r", "b", "p", "p", "h")
    placed = {"fountain": 1, "dot": 0, "red": 1, "blue": 1, "purpler": 2, "harry": 1}
    assert lab.world.populations == placed
    driver.press("k")
    assert not any(lab.world.populations.values())
    driver.press("u")
    assert lab.world.populations == placed


def test_the_top_shows_the_step_each_count_and_the_total_of_the_animals(driver, lab, monkeypatch):
    driver.press("k", "f", "period", "period", "r", "r", "r", "b", "p", "h")
    canvas, said = driver.app.display.canvas, []
    monkeypatch.setattr(canvas, "text", lambda text, *rest, **more: said.append(text))
    lab.scene().counts.draw(canvas, lab.world, lab.session.active.view.colours)
    shown = dict(pairwise(said))
    assert [shown[label] for label in ("step", "fountain", "red", "animals")] == ["2", "1", "3", "6"]


def test_the_bottom_shows_the_purplers_averages_while_one_lives():
    world = empty()
    assert readouts.averages(world) is None
    put(world, "purpler", fear=40)
    put(world, "purpler", fear=45)
    line = "fear 42.5   breeding size 30.0   lifespan 200.0   speed 2.0   birth size 12.0"
    assert readouts.averages(world) == ("purpler", line)


def test_it_runs_at_20_ticks_a_second_and_can_pause_step_and_change_speed(driver, lab):
    start = lab.world.tick
    driver.press("space")
    driver.wait(1, frame=0.025)  # a busy machine drops a second tick in one frame
    assert lab.world.tick - start == pytest.approx(20, abs=1)
    driver.press("period")
    start = lab.world.tick
    driver.press("period")
    driver.wait(0.3)
    assert lab.world.tick == start + 1
    driver.press(*["equals"] * 6, "space")
    assert (lab.session.speed, lab.world.tick > start + 1) == (float("inf"), True)


def test_the_mouse_places_inspects_and_removes(driver, lab):
    spot = lab.scene().projection.to_stage(250, 150)
    driver.click(lab.scene().counts.chips["blue"].center)
    driver.click(spot)
    assert lab.world.creatures[["kind", "x", "y"]].tolist() == [(3, 250, 150)]
    driver.click(spot, "mouse_right")
    driver.click(spot)
    assert {"aim", "age", "parent", "size", "speed"} <= set(
        dict(inspector.facts(lab.world, lab.state.creature))
    )
    click_button(driver, lab, "Remove")
    driver.click(spot)
    assert len(lab.world.creatures) == 0


def test_the_pad_places_at_the_cross_and_the_camera_follows_the_chosen_creature(driver, lab):
    driver.press("f", *["pad_rightshoulder"] * 4, "pad_a", "pad_b", "pad_a", "pad_down", *["pad_up"] * 5)
    assert lab.state.creature.kind == 3
    assert lab.session.viewport.centre == (lab.state.creature.x, lab.state.creature.y) != (160, 100)


def test_the_wheel_zooms_about_the_pointer_and_dragging_pans(driver, lab):
    driver.point((200, 200))
    under = lab.scene().projection.to_world((200, 200))
    driver.post(pygame.MOUSEWHEEL, precise_x=0, precise_y=3)
    driver.set("mouse_left", True)
    driver.frame()
    driver.point((300, 260))
    assert lab.session.viewport.zoom > 1.5
    assert lab.scene().projection.to_world((300, 260)) == pytest.approx(under)


def test_an_animal_off_the_screen_shows_as_a_mark_on_the_edge(driver, lab):
    driver.press("f")
    driver.wait(0.5)
    x, y = map(round, driver.app.display.canvas.to_pixels(lab.scene().field.midleft))
    before = driver.picture()[x : x + 20, y - 10 : y + 10]
    lab.run.place("harry", (-900, 100))
    driver.frame()
    assert driver.picture()[x : x + 20, y - 10 : y + 10, 0].max() > 200 > before[..., 0].max()


def test_every_parameter_is_in_the_editor():
    offered = {key for keys in SECTIONS.values() for key in keys.split()}
    assert offered | {"vary", "mutate", "cost"} == set(describe(Species))


def test_a_species_can_be_made_edited_and_saved_with_no_file_and_the_run_replays(driver, lab):
    driver.press("space", "e")
    driver.choose("Make a new", "Start from blue")
    driver.type("Newt")
    driver.press("return")
    driver.choose("Place one", "Evolution", "Speed", "Mutates")
    driver.focus("Up")
    driver.press("right", "escape", "escape")
    for section in SECTIONS:
        driver.choose(section)
        driver.press("escape")
    driver.press("escape")
    driver.choose("Save as a scenario")
    driver.type("Newt pond")
    driver.press("return")
    saved = SCENARIOS.load("newt-pond")
    newt = saved.species["newt"]
    assert (newt.key, newt.start, newt.mutate["speed"].up, saved.species["harry"].eats[-1]) == (
        "n",
        1,
        0.3,
        "newt",
    )
    assert lab.world.tick > 5
    assert Replay.of(lab.run).verify(GAME).checksum == lab.world.checksum


def test_a_fork_runs_beside_the_original_with_one_thing_changed(driver):
    lab = enter(driver, scenario="classic")
    click_button(driver, lab, "Fork")
    driver.choose("Harry", "Movement")
    driver.press("right", "escape", "escape", "escape", "period")
    first, second = lab.session.copies
    assert (first.changes, second.changes) == ("unchanged", "harry speed = 4.1")
    assert first.world.tick == second.world.tick == lab.session.forked_at + 1
    click_button(driver, lab, "Forked…")
    driver.choose("End the fork, and go on with A")
    assert (lab.session.copies, len(autosave.recent())) == ([first], 2)


def test_closing_the_window_keeps_the_world(driver):
    lab = enter(driver, seed=None)
    driver.press("h", "period")
    driver.app.quit()
    context = driver.context("ecology", play=True, seed=None)
    assert context.app.screens.find(Lab).commands.world.checksum == lab.world.checksum


def test_the_menu_saves_opens_and_exports(driver, tmp_path):
    lab = enter(driver, scenario="classic")
    driver.press("period", "escape")
    driver.choose("Save, open")
    for row, name in (("Export CSV", "a.csv"), ("Save the world", "a.world"), ("Open a world", "a.world")):
        driver.choose(row, "Type a name")
        driver.type(str(tmp_path / name))
        driver.press("return")
    assert driver.top.commands is not lab
    assert driver.top.commands.run.log[: lab.run.ticks].tolist() == lab.run.log.tolist()
    assert pd.read_csv(tmp_path / "a.csv")["population"].tolist() == [3, 0, 4, 4, 4, 1]


@pytest.mark.parametrize("size", [(640, 400), (500, 1000), (1500, 420)])
@pytest.mark.parametrize("forked", [False, True])
def test_every_arrangement_covers_the_whole_window(driver, size, forked):
    lab = enter(driver, scenario="cycles" if forked else "balanced")
    driver.resize(size)
    if forked:
        lab.session.fork()
    for lab.state.arrangement in Arrangement:
        lab.run.advance(30)
        canvas = driver.app.display.canvas
        canvas.surface.fill((255, 0, 255))
        driver.top.draw(canvas)
        assert not np.all(driver.picture() == (255, 0, 255), axis=2).any()


def test_a_second_undo_leaves_the_living_world_alone(driver, lab):
    driver.press("r", "k", "u", "u")
    assert lab.world.populations["red"] == 1


@pytest.mark.parametrize(("button", "speed"), [("Start again", 4), ("Start again, with", 9)])
def test_starting_again_drops_the_edits_unless_asked_to_keep_them(driver, lab, button, speed):
    lab.run.edit({"harry.speed": 9})
    driver.press("escape")
    driver.choose(button)
    assert driver.top.commands.world.scenario.species["harry"].speed == speed


def test_asking_for_the_usual_scenario_starts_it_and_does_not_resume_another(driver, lab):
    driver.press("r")
    driver.app.quit()
    driver.context("ecology", play=True, seed=None, scenario="balanced")
    driver.press("return")
    assert driver.top.commands.world.scenario.title == "Balanced"


def test_the_average_of_spin_shows_while_it_is_plotted(driver, lab):
    driver.press("p")
    assert "spin 5.0" in readouts.averages(lab.world, ("purpler", "spin"))[1]
