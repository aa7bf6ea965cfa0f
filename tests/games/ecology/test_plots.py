"""The laboratory's plots and counters can be read."""

import numpy as np
import pytest

from coverdisk.core.errors import InputError
from coverdisk.games.ecology import experiments
from coverdisk.games.ecology.content import plots
from coverdisk.games.ecology.content.plots import Plot
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.content.species import Species
from coverdisk.games.ecology.rules.state import CAUSES
from coverdisk.games.ecology.window.drawing.charts.lines import _peaks
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.charts import Axes
from tests.games.ecology.laboratory import click_button, enter


@pytest.fixture
def read(monkeypatch):
    """The words of each read-out that has been drawn."""
    said, draw = [], Axes.read_out

    def record(axes, canvas, x, readings):
        said.append([reading.words for reading in readings])
        draw(axes, canvas, x, readings)

    monkeypatch.setattr(Axes, "read_out", record)
    return said


def advanced(driver, scenario, ticks):
    lab = enter(driver, scenario=scenario)
    lab.run.advance(ticks)
    driver.wait(1)
    return lab


@pytest.mark.parametrize(("focus", "left"), [("tab", "left"), ("pad_back", "pad_left")])
def test_keys_and_pad_read_each_sample(driver, read, focus, left):
    history = advanced(driver, "cycles", 300).world.history
    driver.press(focus, left, left)
    blues, harrys = (history.series(name, "population")[-3] for name in ("blue", "harry"))
    assert read[-1] == ["step 280", f"blue {blues:.0f}", f"harry {harrys:.0f}"]


def test_the_pointer_reads_both_copies_at_one_step_and_names_what_was_done_there(driver, read):
    lab = advanced(driver, "cycles", 200)
    lab.fork()
    lab.run.do(cull={"species": "blue", "to": 0})
    lab.session.run_to(400)
    driver.until(lambda: lab.session.paused)
    driver.wait(1)
    area = lab.scene().columns[lab.session.active].charts[0]
    driver.point(lab.state.charts._samples(area).axes.place(200, 10))
    first, second = read[-2:]
    assert (first[0], second[:2]) == ("step 200", ["step 200", "blue 0"])
    assert "200  Culled blue to 0" in set(second) - set(first)


def test_repeats_are_read_out_beside_the_line(driver, read):
    lab = advanced(driver, "cycles", 100)
    lab.session.active.repeats = {
        ("blue", "population"): tuple(np.array([[0, 100], [1, 1], [2, 2], [9000, 9000]]))
    }
    driver.wait(1)
    driver.press("tab")
    assert read[-1][1].endswith("(repeats 1–9,000)")


def test_thinning_a_line_keeps_a_peak_of_one_sample():
    values = np.zeros(1600)
    values[[777, 1201]] = 5, -5
    kept = _peaks(values)
    assert ({0, 777, 1201, 1599} <= set(kept), len(kept) < 400) == (True, True)


def test_the_producers_can_be_plotted(driver, read):
    lab = advanced(driver, "cycles", 50)
    driver.press("tab", "return")
    driver.choose("Dot", "Harry", "Show it large")
    assert [line.split()[0] for line in read[-1]] == ["step", "dot", "blue"]
    assert len(lab.scene().plots) == 1


@pytest.mark.parametrize("trait", ["fear", "age", "speed"])
def test_a_histogram_holds_every_creature_once(driver, trait):
    lab = advanced(driver, "fear", 200)
    lab.state.plots = [Plot("histogram", ("purpler", trait))]
    driver.frame()
    samples = lab.state.charts._samples(lab.scene().layout.columns[0].charts[0])
    assert (
        sum(samples.readings(bar)[1].height for bar in range(len(samples.x)))
        == lab.world.populations["purpler"]
    )


@pytest.mark.parametrize("name", ["mendel", "islands", "classic"])
def test_every_kind_of_plot_draws_and_reads_out_alive_or_dead(driver, name):
    lab = advanced(driver, name, 120)
    lab.state.plots = [plot for kind in plots.KINDS for plot in plots.choices(lab.world.scenario, kind)[:1]]
    for plot in lab.state.plots:
        assert set(plot.lines(lab.world.scenario).values()) <= set(lab.world.history.columns)
    driver.press("g", "tab", *["down", "left"] * len(lab.state.plots), "k")
    driver.press(*["down", "left"] * len(lab.state.plots))
    assert driver.top.commands is lab


def test_a_scenario_says_which_plots_and_counters_it_shows(driver):
    lab = enter(driver, scenario="balanced")
    lab.edit({"plots": ["Histogram, Purpler, Fear"], "counters": ["Red"]})
    scene = lab.scene()
    assert (scene.plots, list(scene.counts.chips)) == ([(0, Plot("histogram", ("purpler", "fear")))], ["red"])
    assert not scene.counts.clock
    assert "Kill all" not in [button.label for button, _ in scene.buttons()]


@pytest.mark.parametrize(
    ("key", "words", "cause"),
    [
        ("plots", "trait purpler feer", "did you mean 'trait purpler fear'"),
        ("plots", "populations rad", "did you mean 'populations red'"),
        ("plots", "pie", "unknown plot 'pie'"),
        ("counters", "balanse", "did you mean 'balance'"),
    ],
)
def test_a_wrong_plot_or_counter_is_named_in_a_change_and_in_a_file(key, words, cause, tmp_path):
    with pytest.raises(InputError, match=f"{key}: .*{cause}"):
        experiments.run("balanced", 0, changes={key: [words]})
    path = tmp_path / "mine.toml"
    path.write_text(f"{key} = ['{words}']\nspecies.red = {{}}\nspecies.purpler.mutate.fear = {{}}")
    with pytest.raises(InputError, match=f"mine.toml: {key}: .*{cause}"):
        SCENARIOS.load(str(path))


def test_a_plot_goes_when_an_edit_leaves_it_nothing_to_show(driver):
    lab = enter(driver, scenario=SCENARIOS.load("cycles").changed({"plots": ["chase", "deaths"]}))
    lab.edit({"harry.eats": [], "blue.eats": []})
    driver.frame()
    assert lab.state.plots == [plots.Plot("deaths")]


def test_species_with_no_colour_of_their_own_are_told_apart():
    scenario = Scenario(species={"owl": Species(colour=(230, 159, 0)), "vole": Species(), "shrew": Species()})
    assert len({species.colour for species in scenario.species.values()}) == 3


def test_each_cause_of_death_has_a_colour_of_its_own():
    assert len({plots.CAUSE_COLOURS[cause] for cause in CAUSES}) == len(CAUSES)


@pytest.mark.parametrize("more", [0, 1, 9])
def test_the_top_bar_cuts_no_name_and_no_count(driver, monkeypatch, more):
    lab = enter(driver, scenario="invader")
    lab.edit({f"species.newt{n}": Species() for n in range(more)})
    lab.run.do(cull={"species": "red", "to": 0})
    lab.run.do(place={"species": "red", "count": 100})
    drawn, stamp = [], Canvas.text

    def record(canvas, text, at, size=25, *rest, fit=None, **more):
        drawn.append(text if fit is None or 0.8 * canvas.text_width(text, size) <= fit else "…")
        return stamp(canvas, text, at, size, *rest, fit=fit, **more)

    monkeypatch.setattr(Canvas, "text", record)
    lab.scene().counts.draw(driver.app.display.canvas, lab.world, lab.session.active.view.colours)
    assert {*lab.world.scenario.species, "100"} <= set(drawn)


def test_run_to_stops_exactly_and_refuses_the_past(driver):
    lab = advanced(driver, "classic", 50)
    click_button(driver, lab, "Run to…")
    driver.type("40")
    driver.press("return")
    assert driver.top.text == "40"
    driver.press("backspace", "backspace")
    driver.type("1,003")
    driver.press("return")
    driver.until(lambda: lab.session.paused)
    assert (lab.world.tick, lab.session.speed) == (1003, 20)


def test_nothing_takes_the_world_past_a_limit(driver):
    lab = enter(driver, scenario="classic")
    lab.session.limit = 7
    lab.session.run_to(100)
    driver.until(lambda: lab.session.paused)
    driver.press("period", "space")
    driver.wait(0.5)
    assert (lab.world.tick, lab.session.paused) == (7, True)
