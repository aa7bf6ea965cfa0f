"""`ecology run`, `new`, `sweep` and `balance`, and the same from Python."""

import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

from coverdisk import InputError
from coverdisk.games.ecology import experiments
from coverdisk.games.ecology.content.scenario import SCENARIOS
from coverdisk.games.ecology.experiments.tables import save_csv

SWEEP = {"vary": {"harry.speed": [2, 4]}, "seeds": 6, "ticks": 200}


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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


def test_an_interrupted_sweep_resumes(swept, run, caplog):
    def interrupt(items, total, label):
        yield from (next(items) for _ in range(5))
        raise KeyboardInterrupt

    journal = Path("sweep.csv.journal")
    with pytest.raises(KeyboardInterrupt):
        experiments.sweep("classic", **SWEEP, journal=journal, workers=1, watch=interrupt)
    journal.write_bytes(journal.read_bytes()[:-9])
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


def test_balance_mends_a_scenario_and_reports_on_seeds_that_it_never_saw(run):
    starving = ("balanced", "--set", "harry.hunger=1", "--set", "harry.digestion=20", "--ticks", 150)
    search = ("--vary", "harry.hunger=1:20", "--rounds", 2, "--seeds", 1, "--test-seeds", 3, "--workers", 1)
    report = summary(run, "balance", *starving, *search, "--out", "mended.toml")
    assert (report["before"]["lasted"], report["after"]["lasted"]) == (0, 3)
    assert min(report["test_seeds"]) > 2 + 3  # the rounds' seeds, and then the final's
    assert SCENARIOS.load("mended.toml").species["harry"].hunger == report["changes"]["harry.hunger"] > 1


def test_text_in_a_csv_cannot_become_a_formula():
    save_csv(Path("out.csv"), {"title": pd.Series(["=1+1"]).to_numpy()})
    assert Path("out.csv").read_text() == "title\n'=1+1\n"


def test_in_the_fear_lesson_harrys_make_purplers_more_fearful():
    hunted, safe = (experiments.run("fear", 4000, changes={"harry.start": n}).history for n in (10, 0))
    assert hunted.series("purpler", "fear_mean")[-1] > 10 > safe.series("purpler", "fear_mean")[-1]


def test_in_the_cycles_lesson_the_prey_peaks_first_and_then_again():
    history = experiments.run("cycles", 2600).history
    blues, harrys = (history.series(name, "population") for name in ("blue", "harry"))
    peak = harrys[:180].argmax()
    assert blues[:180].argmax() < peak
    assert blues[peak:].max() > 3 * blues[peak:].min()


@pytest.mark.parametrize("ticks", [1.5, -1, float("nan"), "7"])
def test_only_a_whole_number_of_ticks_can_pass(ticks):
    match = experiments.run("classic", 1e1).match
    with pytest.raises(InputError, match="ticks must be a whole number"):
        match.advance(ticks)
    assert match.world.tick == 10
