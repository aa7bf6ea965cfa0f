"""Land, genes and events, in the laboratory."""

import numpy as np
import pandas as pd
import pytest
from pygame import FRect

from coverdisk.core.replay import Replay
from coverdisk.games.ecology.content.land import STANDARD_GROUNDS, painted
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.game import GAME
from coverdisk.games.ecology.rules.individuals import individuals
from coverdisk.games.ecology.rules.state import EATEN
from coverdisk.games.ecology.window.drawing import ground, inspector, sprites
from coverdisk.games.ecology.window.lab.state import HUNT
from coverdisk.shell import pixels
from coverdisk.shell.canvas import Canvas
from tests.games.ecology.laboratory import click_button, enter


def ground_at(world, x, y):
    rows, columns = world.tiles.shape
    tile = world.tiles[int(y * rows / world.scenario.height), int(x * columns / world.scenario.width)]
    return list(world.scenario.palette)[tile]


def test_the_mouse_paints_an_unbroken_stroke_and_the_run_replays(driver):
    lab = enter(driver, scenario="classic")
    click_button(driver, lab, "Paint")
    driver.choose("Water")
    projection = lab.scene().projection
    driver.point(projection.to_stage(40, 100))
    driver.set("mouse_left", True)
    driver.frame()
    driver.point(projection.to_stage(280, 100))
    driver.set("mouse_left", False)
    driver.frame()
    driver.point(projection.to_stage(280, 180))
    assert {ground_at(lab.world, x, 100) for x in range(40, 280, 5)} == {"water"}
    assert ground_at(lab.world, 280, 170) == "soil"
    x, y = map(round, driver.app.display.canvas.to_pixels(projection.to_stage(160, 100)))
    red, _, blue = driver.picture()[x - 3 : x + 3, y - 3 : y + 3].mean((0, 1))
    assert blue > 2 * red
    assert Replay.of(lab.run).verify(GAME).checksum == lab.world.checksum


@pytest.mark.parametrize("use", ["return", "pad_a"])
def test_keys_and_pad_paint_at_the_cross_as_it_pans(driver, use):
    lab = enter(driver, scenario="classic")
    driver.press("pad_start")
    driver.choose("Paint the ground", "Rock")
    driver.set(use, True)
    driver.set("right", True)
    driver.wait(0.5)
    assert {ground_at(lab.world, x, 100) for x in (160, 190, 220)} == {"rock"}


def test_redrawing_only_what_was_painted_gives_the_same_picture():
    grounds, field = list(STANDARD_GROUNDS.values()), FRect(0, 0, 1280, 800)
    before = painted(np.zeros((1, 1), np.uint8), (320, 200), 2, [(0, 0), (200, 150)], 20)
    after = painted(before, (320, 200), 3, [(100, 90), (140, 60)], 12)
    pictures = []
    for stages in ([before, after], [after]):
        picture, canvas = ground.GroundPicture(), Canvas(pixels.opaque((1024, 640)))
        for tiles in stages:
            picture.draw(canvas, field, tiles, grounds)
        pictures.append(canvas.surface.get_buffer().raw)
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("shade", [0.1, 0.5, 0.9])
def test_a_creature_is_as_light_as_ground_of_its_shade(shade):
    scenario = SCENARIOS.load("camouflage").changed({"ground.bark.shade": shade})
    moth = sprites.in_shade(scenario.species["moth"].colour, shade, 0.9)
    assert np.mean(moth) == pytest.approx(np.mean(ground.colour_of(scenario.ground["bark"])), abs=6)


def test_a_click_catches_what_is_under_it_and_counts_as_eaten(driver):
    lab = enter(driver, scenario="classic", empty=True)
    lab.place("red", (100, 100))
    click_button(driver, lab, "Hunt")
    driver.click(lab.scene().projection.to_stage(200, 100))
    assert lab.world.populations["red"] == 1
    driver.click(lab.scene().projection.to_stage(100, 100))
    assert (lab.world.tallies["red"].deaths[EATEN], lab.state.caught) == (1, 1)
    lab.place("red", (160, 100))
    driver.press("pad_b", "pad_leftshoulder", "pad_a")
    assert (lab.state.tool, lab.state.caught) == (HUNT, 2)


def test_the_inspector_shows_a_genotype_and_both_parents(driver):
    lab = enter(driver, scenario="mendel")
    lab.run.advance(150)
    lab.state.chosen = int(lab.world.creatures["id"][-1])
    driver.frame()
    (gene, own), *parents = inspector.facts(lab.world, lab.state.creature)[:3]
    assert (gene, own) == ("colour", "yellow/green")
    assert sorted(pair for _, pair in parents) == ["green/green", "yellow/yellow"]


def type_in(driver, text):
    driver.type(text)
    driver.press("return")


def test_the_editor_makes_a_gene_brings_it_in_culls_and_schedules(driver):
    lab = enter(driver, scenario="fear")
    driver.press("e")
    driver.choose("Genes", "Make a new gene", "For purpler")
    type_in(driver, "Haste")
    driver.choose("Allele mutant", "Effects", "Speed")
    type_in(driver, "2")
    driver.press("escape")
    driver.choose("Bring it in", "Do it now")
    assert (individuals(lab.world)["haste_genotype"] == "normal/mutant").sum() == 5
    driver.press("escape", "escape", "escape")
    driver.choose("Purpler", "Place many, cull", "Cull to", "To")
    type_in(driver, "30")
    driver.choose("Do it now")
    assert lab.world.populations["purpler"] == 30
    driver.choose("Cull to", "Make it an event")
    type_in(driver, "3")
    lab.run.advance(4)
    assert lab.world.populations["purpler"] == 10
    assert Replay.of(lab.run).verify(GAME).checksum == lab.world.checksum


def test_the_editor_gives_land_and_a_new_ground(driver):
    lab = enter(driver, scenario="classic")
    driver.press("e")
    driver.choose("The land", "Give this world land", "Make a new ground")
    type_in(driver, "Swamp")
    driver.choose("Bars", "Harry")
    assert lab.world.scenario.ground["swamp"].bars == ("harry",)


def test_the_menu_exports_the_individuals_of_both_copies(driver, tmp_path):
    lab = enter(driver, scenario="drift")
    lab.fork()
    lab.run.do(cull={"species": "beetle", "to": 3})
    driver.press("escape")
    driver.choose("Save, open")
    for row in ("Export the creatures", "Export CSV"):
        driver.choose(row, "Type a name")
        type_in(driver, str(tmp_path / row))
    living, history = (pd.read_csv(tmp_path / f"Export {name}.csv") for name in ("the creatures", "CSV"))
    counts = {"A": lab.session.copies[0].world.populations["beetle"], "B": 3}
    assert living["copy"].value_counts().to_dict() == counts
    assert history.groupby("copy")["population"].last().to_dict() == counts
