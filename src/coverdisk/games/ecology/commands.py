"""`coverdisk ecology`: runs, sweeps and searches that need no window."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from coverdisk.cli.common import AsJson, Cluster, example, group, print_json, print_table, progress
from coverdisk.core.errors import InputError

commands = group("Run, sweep and balance Ecology's worlds, with no window.")

_MOST_TICKS = 10**12
Source = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A name such as balanced, a TOML file or a saved world.")
]
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change the scenario, as in harry.speed=3. May be repeated."
    ),
]
Ticks = Annotated[int, typer.Option(metavar="N", min=0, max=_MOST_TICKS, help="How many ticks to let pass.")]
FirstSeed = Annotated[int, typer.Option("--seed", metavar="N", help="The first seed.")]
Stop = Annotated[bool, typer.Option("--stop-on-extinction", help="Stop when a species of animal dies out.")]
Workers = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=1024, help="Processes; all cores if not given.")
]


@commands.command(epilog=example("ecology run balanced --ticks 5000 --csv run.csv --plot run.png"))
def run(
    source: Source,
    ticks: Ticks = 1000,
    seed: Annotated[int | None, typer.Option(metavar="N", help="0 if not given.")] = None,
    assignments: Changes = None,
    scale: Annotated[float, typer.Option(metavar="X", help="Times the area, at the same density.")] = 1,
    stop: Stop = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row a species a sample.")] = None,
    every: Annotated[int, typer.Option(metavar="N", min=1, help="Ticks between the CSV's samples.")] = 10,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw plots: .png, .svg or .pdf.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the world, to go on later.")] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Save a replay.")] = None,
    as_json: AsJson = False,
) -> None:
    """Run one world from where it stands, and say how it ends."""
    from coverdisk.core.options import parse_assignments
    from coverdisk.core.replay import Replay
    from coverdisk.games.ecology import experiments
    from coverdisk.games.ecology.experiments.tables import save_csv
    from coverdisk.games.ecology.rules.state import CAUSES
    from coverdisk.games.ecology.saves import world_file
    from coverdisk.store import exports, files, replays

    exports.check_plot_name(plot)
    files.check_outputs((save, world_file.SUFFIX), (csv, ".csv"), (plot, ".png"), (record, ".replay"))
    match = experiments.begin(source, seed, parse_assignments(assignments or ()), scale)
    result = experiments.run(
        match, ticks, every=every if csv else None, until_extinction=stop, watch=progress
    )
    if save:
        world_file.save(save, match)
    if csv:
        save_csv(csv, result.table)
    if plot:
        from coverdisk.games.ecology.experiments import plots

        plots.save(plot, match.world.scenario, result.history)
    if record:
        replays.save(record, Replay.of(match))
    summary = result.summary()
    if as_json:
        print_json(summary)
        return
    rows = ((name, each.alive, each.births, *each.deaths) for name, each in match.world.tallies.items())
    print(f"{match.world.scenario.title}, seed {match.seed}, at tick {summary['ticks']:,}")
    print_table(("species", "alive", "born", *CAUSES), rows)
    print(f"All animals lived together for {summary['best']:,} ticks. Checksum {summary['checksum']}.")


@commands.command(epilog=example("ecology new pond.toml --from balanced"))
def new(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="The TOML file to write.")] = Path(
        "scenario.toml"
    ),
    source: Annotated[
        str, typer.Option("--from", metavar="SCENARIO", help="What to start from.")
    ] = "balanced",
) -> None:
    """Write a commented scenario file to start from."""
    from coverdisk.games.ecology.content.scenario_text import commented
    from coverdisk.games.ecology.experiments.single_run import scenario_of
    from coverdisk.store import files

    path = _toml(path)
    if path.exists():
        raise InputError(f"{path} already exists; choose another name")
    files.write(path, commented(scenario_of(source)))
    print(path)


@commands.command(
    epilog=example("ecology sweep balanced --vary harry.speed=2,3,4 --seeds 10 --csv sweep.csv")
)
def sweep(
    source: Source,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUES", help="Values to try: 2,3,4 or LOW:HIGH:STEP. May be repeated."),
    ] = None,
    seeds: Annotated[int, typer.Option(metavar="N", min=1, max=10**9, help="Seeds for each setting.")] = 10,
    seed: FirstSeed = 0,
    ticks: Ticks = 1000,
    assignments: Changes = None,
    stop: Stop = False,
    csv: Annotated[Path, typer.Option(metavar="FILE", help="Where to write a row a run.")] = Path(
        "sweep.csv"
    ),
    cluster: Cluster = None,
    workers: Workers = None,
) -> None:
    """Run every combination of some parameters on many seeds. If it is interrupted, repeat it to resume."""
    from coverdisk.core.options import parse_assignments
    from coverdisk.games.ecology import experiments
    from coverdisk.games.ecology.experiments.single_run import scenario_of
    from coverdisk.games.ecology.experiments.tables import save_csv
    from coverdisk.store import files

    files.check_outputs((csv, ".csv"))
    journal = Path(f"{csv}.journal")
    table = experiments.sweep(
        scenario_of(source, parse_assignments(assignments or ())),
        {key: _values(key, text) for key, text in _varied(vary or ()).items()},
        range(seed, seed + seeds),
        ticks,
        until_extinction=stop,
        journal=journal,
        cluster=cluster,
        workers=workers,
        watch=progress,
    )
    save_csv(csv, table)
    journal.unlink(missing_ok=True)
    print(f"{csv}: {len(table['seed']):,} runs")


@commands.command(
    epilog=example("ecology balance pond.toml --vary harry.hunger=6:60 --vary harry.territory=0:300")
)
def balance(
    source: Source,
    vary: Annotated[list[str], typer.Option(metavar="KEY=LOW:HIGH", help="What to search. May be repeated.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="The scenario to write.")] = None,
    ticks: Ticks = 5000,
    rounds: Annotated[int, typer.Option(metavar="N", min=1, help="Rounds of ten candidates.")] = 12,
    seeds: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="Seeds for each candidate.")] = 4,
    test_seeds: Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="Seeds kept unseen.")] = 20,
    seed: FirstSeed = 0,
    assignments: Changes = None,
    cluster: Cluster = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Search parameters for lasting coexistence, test the best on unseen seeds, and write it."""
    import numpy as np

    from coverdisk.core.options import parse_assignments
    from coverdisk.games.ecology import experiments
    from coverdisk.games.ecology.content.scenario_text import commented
    from coverdisk.games.ecology.experiments.single_run import scenario_of
    from coverdisk.store import files

    out = _toml(out) if out else files.unused(Path(f"{Path(source).stem}-balanced.toml"))
    files.check_outputs((out, ".toml"))
    found = experiments.balance(
        scenario_of(source, parse_assignments(assignments or ())),
        {key: _numbers(key, text, "LOW:HIGH") for key, text in _varied(vary).items()},
        ticks,
        rounds=rounds,
        seeds=seeds,
        test_seeds=test_seeds,
        seed=seed,
        cluster=cluster,
        workers=workers,
        watch=progress,
    )
    files.write(out, commented(found.scenario))
    report = {
        when: {
            "lasted": int((table["lasted"] == ticks).sum()),
            "median_ticks": float(np.median(table["lasted"])),
        }
        for when, table in (("before", found.before), ("after", found.after))
    }
    if as_json:
        unseen = found.after["seed"].tolist()
        print_json({"scenario": str(out), "changes": found.changes, "test_seeds": unseen, **report})
        return
    print_table(("parameter", "value"), found.changes.items())
    rows = (
        (when, f"{each['lasted']} of {test_seeds}", f"{each['median_ticks']:g}")
        for when, each in report.items()
    )
    print_table(("on unseen seeds", f"lasted {ticks:,} ticks", "median ticks together"), rows)
    print(f"Wrote {out}")


def _varied(assignments: Sequence[str]) -> dict[str, str]:
    from coverdisk.core.options import parse_assignments, snake_case

    varied = parse_assignments(assignments)
    if len(set(map(snake_case, varied))) < len(assignments):
        raise InputError("--vary names a key twice; give all of its values at once")
    return varied


def _toml(path: Path) -> Path:
    if path.is_dir():
        raise InputError(f"{path} is a folder; give a name for the file")
    return path if path.suffix.lower() == ".toml" else Path(f"{path}.toml")


def _numbers(key: str, text: str, form: str) -> Any:
    try:
        return tuple(float(part) for part, _ in zip(text.split(":"), form.split(":"), strict=True))
    except ValueError:
        raise InputError(f"--vary {key} must be {form}, in numbers, not {text!r}") from None


def _values(key: str, text: str) -> list[Any]:
    from coverdisk.games.ecology.experiments.parameter_sweep import MAX_RUNS

    if ":" not in text:
        return [value.strip() for value in text.split(",")]
    low, high, step = _numbers(key, text, "LOW:HIGH:STEP")
    if not (step > 0 and 0 <= (high - low) / step < MAX_RUNS):
        raise InputError(f"--vary {key}={text} must rise, in fewer than {MAX_RUNS:,} steps")
    return [round(low + count * step, 12) for count in range(int(round((high - low) / step, 9)) + 1)]
