"""`ecology run`, `new`, `sweep` and `balance`, and the same from Python."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from coverdisk import InputError
from coverdisk.games.ecology import experiments
from coverdisk.games.ecology.content.plots import Plot
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.experiments import plots, trials
from coverdisk.games.ecology.experiments.tables import save_csv, spread
from coverdisk.games.ecology.rules.state import CAUSES

SWEEP = {"vary": {"harry.speed": [2, 4]}, "seeds": 6, "ticks": 200}


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def in_this_process(monkeypatch):
    """Starting a worker costs seconds, and `swept` covers that."""
    monkeypatch.setattr(trials, "executor", lambda cluster, workers: ThreadPoolExecutor(1))


def summary(run, *arguments):
    done = run("ecology", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_run_in_two_halves_has_the_checksum_of_the_whole(run):
    whole = summary(run, "run", "balanced", "--ticks", 600, "--seed", 4)
    summary(run, "run", "balanced", "--ticks", 305, "--seed", 4, "--save", "half")
    second = summary(run, "run", "half", "--ticks", 295)
    assert (second["ticks"], second["checksum"]) == (600, whole["checksum"])
    assert {"red", "blue", "purpler", "harry"} <= set(whole["populations"])


def test_a_run_writes_tidy_csv_a_plot_and_a_replay(run):
    outputs = ("--csv", "a.csv", "--every", 20, "--plot", "a.png", "--record", "a.replay")
    end = summary(run, "run", "classic", "--ticks", 50, *outputs)
    table = pd.read_csv("a.csv").set_index(["tick", "species"])
    assert table.index.is_unique
    assert table.index.unique("tick").tolist() == [0, 20, 40, 50]
    assert table.loc[50, "population"].to_dict() == end["populations"]
    assert table.loc[(0, "purpler"), "fear_mean"] == 44
    with Image.open("a.png") as picture:
        assert picture.width > 1000
    assert run("replay", "verify", "a.replay").returncode == 0


def test_a_run_can_stop_at_the_tick_of_an_extinction(run):
    alone = [
        word for name in ("fountain", "red", "purpler", "harry") for word in ("--set", f"{name}.start=0")
    ]
    end = summary(run, "run", "classic", *alone, "--stop-on-extinction")
    assert end["ticks"] == (8 - 2 + 1) * 16  # when blues starve
    assert "blue" in end["extinct"]


def test_reaching_the_limit_is_reported(caplog):
    assert experiments.run("classic", 50, changes={"limit": 30}).summary()["refused"] > 0
    assert "reached its limit of 30 creatures" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run balancd", "did you mean 'balanced'"),
        ("run gone.world", "gone.world: No such file"),
        ("run classic --set hary.speed=1", "did you mean 'harry'"),
        ("run classic --plot a.bmp", "must end in .png"),
        ("run classic --scale -1", "scale must be"),
        ("sweep classic --vary harry.speed=1:x:2", "LOW:HIGH:STEP"),
        ("sweep classic --vary harry.speed=1,fast", "species.harry.speed must be"),
        ("sweep classic --seeds 1000000", "100,000 runs"),
        ("sweep classic --vary harry.speed=2,3 --vary species.Harry.speed=4,5", "the same parameter"),
        ("sweep classic --vary harry.colour=[1,2,3] --vary harry.colour.0=4", "the same parameter"),
        ("sweep classic --ticks 1000000 --series s.csv --every 1", "2,000,000 rows"),
        ("run classic --csv a.csv --individuals a.csv", "two outputs have this name"),
        ("balance classic --vary harry.speed=4:2", "the lower first"),
        ("balance invader --vary harry.speed=2:4", "no sprig starts"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(run, arguments, message):
    done = run("ecology", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_new_writes_a_scenario_and_never_over_another_file(run):
    assert run("ecology", "new", "pond.toml", "--from", "classic").returncode == 0
    assert SCENARIOS.load("pond.toml") == SCENARIOS.load("classic")
    assert run("ecology", "new", "pond.toml").returncode == 2


@pytest.fixture(scope="module")
def swept():
    return experiments.sweep("classic", **SWEEP, workers=1)


def test_a_sweep_has_a_row_for_each_run_which_its_seed_repeats(swept):
    table = pd.DataFrame(swept)
    assert table[["harry.speed", "seed"]].values.tolist() == [[s, seed] for s in (2, 4) for seed in range(6)]
    again = experiments.run("classic", 200, seed=3, changes={"harry.speed": 2})
    assert again.match.checksum == table["checksum"][3]


def test_an_interrupted_sweep_resumes_even_after_another_sweep(swept, run, caplog, in_this_process):
    def interrupt(items, total, label):
        yield from (next(items) for _ in range(5))
        raise KeyboardInterrupt

    journal = Path("sweep.csv.journal")
    with pytest.raises(KeyboardInterrupt):
        experiments.sweep("classic", **SWEEP, journal=journal, workers=1, watch=interrupt)
    journal.write_bytes(journal.read_bytes()[:-9])
    assert run("ecology", "sweep", "classic", "--ticks", 5).returncode == 0
    arguments = ("classic", "--vary", "harry.speed=2:4:2", "--seeds", 6, "--ticks", 200, "--workers", 1)
    assert run("ecology", "sweep", *arguments).returncode == 0
    assert "4 of 12 runs are already done" in caplog.text
    pd.testing.assert_frame_equal(pd.read_csv("sweep.csv"), pd.DataFrame(swept), check_dtype=False)
    save_csv(Path("unbroken.csv"), swept)
    assert Path("sweep.csv").read_bytes() == Path("unbroken.csv").read_bytes()
    assert not journal.exists()


def test_a_cluster_gives_the_same_rows_though_a_worker_is_killed_midway(swept):
    from distributed import LocalCluster, SchedulerPlugin

    unfinished = []

    class Killer(SchedulerPlugin):
        """Kills the first worker to finish a run, while it has others in hand."""

        def transition(self, key, start, finish, *arguments, worker=None, **more):
            if finish == "memory" and not unfinished:
                victim = cluster.scheduler.workers[worker]
                unfinished.append(len(victim.processing))
                workers[int(victim.name)].kill()

    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        cluster.scheduler.add_plugin(Killer())
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
        workers = [subprocess.Popen([*command, f"--name={n}"], stderr=subprocess.DEVNULL) for n in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=120)
            table = experiments.sweep("classic", **SWEEP, cluster=cluster.scheduler_address)
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert unfinished[0] > 0
    assert pd.DataFrame(table).equals(pd.DataFrame(swept))


def test_balance_mends_a_scenario_and_reports_on_seeds_that_it_never_saw(run, in_this_process):
    starving = ("balanced", "--set", "harry.hunger=1", "--set", "harry.digestion=20", "--ticks", 150)
    search = ("--vary", "harry.hunger=1:20", "--rounds", 2, "--seeds", 1, "--test-seeds", 3, "--workers", 1)
    report = summary(run, "balance", *starving, *search, "--out", "mended.toml")
    assert (report["before"]["lasted"], report["after"]["lasted"]) == (0, 3)
    assert min(report["test_seeds"]) > 2 + 3  # the rounds' seeds, and then the final's
    assert SCENARIOS.load("mended.toml").species["harry"].hunger == report["changes"]["harry.hunger"] > 1


def test_text_in_a_csv_cannot_become_a_formula():
    save_csv(Path("out.csv"), {"title": pd.Series(["=1+1"]).to_numpy()})
    assert Path("out.csv").read_text() == "title\n'=1+1\n"


@pytest.mark.parametrize("ticks", [1.5, -1, float("nan"), "7"])
def test_only_a_whole_number_of_ticks_can_pass(ticks):
    match = experiments.run("classic", 1e1).match
    with pytest.raises(InputError, match="ticks must be a whole number"):
        match.advance(ticks)
    assert match.world.tick == 10


def test_an_unnamed_sweep_keeps_the_one_before_it(run, in_this_process):
    for ticks in (5, 7, 7):
        run("ecology", "sweep", "classic", "--seeds", 1, "--ticks", ticks)
    found = {path.name: pd.read_csv(path)["ticks"][0] for path in Path().glob("sweep*")}
    assert found == {"sweep.csv": 7, "sweep-2.csv": 5}


def test_balance_does_not_replace_another_kind_of_file(run):
    Path("club.toml").write_text('title = "Club"\nseeds = [1, 2]\n')
    done = run("ecology", "balance", "classic", "--vary", "harry.speed=2:4", "--out", "club.toml")
    assert (done.returncode, Path("club.toml").read_text()) == (2, 'title = "Club"\nseeds = [1, 2]\n')


@pytest.mark.parametrize("harrys", [0, 10])
def test_the_fewest_is_the_least_at_any_tick(harrys, in_this_process):
    swept = experiments.sweep("fear", {"harry.start": harrys}, seeds=1, ticks=300)
    history = experiments.run("fear", 300, changes={"harry.start": harrys}, every=1).history
    assert swept["purpler_fewest"][0] == history.series("purpler", "population").min()


def test_a_saved_world_goes_on_under_its_own_seed_and_branches_under_another(run, in_this_process):
    whole = summary(run, "run", "balanced", "--ticks", 200, "--seed", 4)["checksum"]
    summary(run, "run", "balanced", "--ticks", 100, "--seed", 4, "--save", "half.world")
    again = ("run", "half.world", "--ticks", 100)
    assert summary(run, *again, "--seed", 4)["checksum"] == whole
    branch = summary(run, *again, "--seed", 5, "--record", "branch.replay")
    assert (branch["seed"], branch["ticks"]) == (5, 200)
    assert branch["checksum"] != whole
    assert run("replay", "verify", "branch.replay").returncode == 0
    swept = experiments.sweep("half.world", {"harry.speed": [3, 1]}, seeds=2, ticks=100)
    slowed = summary(run, *again, "--set", "harry.speed=1")["checksum"]
    assert swept["seed"].tolist() == [4, 5, 4, 5]
    assert swept["checksum"][:3].tolist() == [whole, branch["checksum"], slowed]


@pytest.mark.parametrize("changes", [{"harry.start": 0}, {"scale": 2}])
def test_a_world_that_has_begun_refuses_what_would_do_nothing(changes):
    match = experiments.run("classic", 10).match
    with pytest.raises(InputError, match="has begun"):
        experiments.run(match, changes=changes)
    with pytest.raises(InputError, match="has begun"):
        experiments.sweep(match, changes)


def test_a_match_takes_the_changes_that_come_with_it():
    match = experiments.run("classic", 10).match
    experiments.run(match, 10, changes={"harry.speed": 1})
    assert match.world.scenario.species["harry"].speed == 1


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("25", [25]),
        (25, [25]),
        (np.arange(2, 4), [2, 3]),
        (iter(["2", 3.5]), [2, 3.5]),
        (pd.Series([7]), [7]),
    ],
)
def test_values_come_in_any_form_that_callers_have(values, expected, in_this_process):
    swept = experiments.sweep(Path("classic"), {"harry.hunger": values}, np.int64(1), 1e1, journal="kept")
    assert swept["harry.hunger"].tolist() == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda: experiments.sweep("classic", seeds="12"),
        lambda: experiments.sweep("classic", seeds=[1, 1]),
        lambda: experiments.sweep("classic", ["harry.speed"]),
        lambda: experiments.sweep("classic", workers=0),
        lambda: experiments.balance("classic", {"harry.hunger": "25"}),
        lambda: experiments.balance("classic", {"harry.hunger": (1, 2), "species.harry.hunger": (3, 4)}),
        lambda: experiments.run("classic", changes="harry.speed=2"),
        lambda: experiments.run({"width": 100}),
    ],
)
def test_what_cannot_be_meant_is_refused(call):
    with pytest.raises(InputError):
        call()


def test_a_varied_value_may_be_a_list(run, in_this_process):
    run("ecology", "sweep", "classic", "--vary", "harry.eats=[red,blue],red", "--seeds", 1, "--ticks", 1)
    assert list(map(json.loads, pd.read_csv("sweep.csv")["harry.eats"])) == [["red", "blue"], ["red"]]


def test_a_sweep_s_series_is_each_run_s_table(run, in_this_process):
    options = ("--seeds", 2, "--ticks", 100, "--every", 50, "--series", "series.csv", "--plot", "sweep.png")
    assert run("ecology", "sweep", "drift", "--vary", "scale=1,3", *options).returncode == 0
    series, ends = pd.read_csv("series.csv").set_index(["scale", "seed", "tick"]), pd.read_csv("sweep.csv")
    alone = experiments.run("drift", 100, seed=1, changes={"scale": 3}, every=50).table
    assert series.loc[3, 1]["population"].tolist() == [60, 60, 60]
    assert series.loc[3, 1]["colour_dark_frequency"].tolist() == pytest.approx(alone["colour_dark_frequency"])
    assert ends["colour_dark_frequency"][3] == pytest.approx(alone["colour_dark_frequency"][-1])
    assert Path("sweep.png").stat().st_size


def test_births_less_deaths_add_up():
    table = pd.DataFrame(experiments.run("balanced", 200).table)
    assert table["seeds"].any()
    assert (table.placed + table.births - table[list(CAUSES)].sum(axis=1)).equals(
        table.population + table.seeds
    )


def test_each_living_creature_has_a_row(run):
    summary(run, "run", "mendel", "--ticks", 100, "--individuals", "peas.csv")
    peas = pd.read_csv("peas.csv")
    assert peas["colour_genotype"].tolist() == ["yellow/green"] * 32
    assert set(peas["mother"] + peas["father"]) == {1 + 2}


def test_a_cause_of_death_keeps_its_colour_and_an_edit_is_marked():
    def drawn(changes):
        match = experiments.run("balanced", 200, changes=changes).match
        match.edit({"blue.fear": 9})
        return experiments.run(match, 10, every=None).figure().axes

    def colours(panels):
        return {bars.get_label(): bars[0].get_facecolor() for axes in panels for bars in axes.containers}

    hunted, safe = drawn({}), drawn({"harry.start": 0, "blue.hunger": 0, "purpler.hunger": 0})
    assert set(colours(safe)) < set(colours(hunted))
    assert colours(safe).items() <= colours(hunted).items()
    assert [(note.get_text(), note.xy[0]) for note in hunted[0].texts] == [("Set blue.fear = 9", 200)]


def test_both_copies_have_a_bar_for_each_phenotype():
    first = experiments.run("mendel", 0).match
    second = first.fork()
    second.do(cull={"species": "pea", "to": 1})
    drawing = plots.figure(
        plots.of_worlds({"A": first.world, "B": second.world}), [Plot.parse("phenotypes pea")]
    )
    assert [sorted(bar.get_width() for bar in axes.patches) for axes in drawing.axes] == [[1, 1], [0, 1]]


def test_a_notebook_gets_pictures():
    result = experiments.run("islands", 20)
    for shown in (result, result.match, result.match.state):
        with Image.open(BytesIO(shown._repr_png_())) as picture:
            assert len(picture.getcolors(10**6)) > 20


def test_the_spread_is_numpy_s_percentiles():
    lines = np.random.default_rng(0).normal(size=(20, 9))
    lines[lines > 1] = np.nan
    assert np.allclose(spread(lines), np.nanpercentile(lines, (10, 50, 90), axis=0))
