"""`coverdisk ecology`: runs, sweeps and searches that need no window."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from coverdisk.cli.common import AsJson, Cluster, example, group, print_json, print_table, progress
from coverdisk.core.errors import InputError

commands = group("Run, sweep and balance Ecology's worlds, and hand out and collect its lessons.")

_MOST_TICKS = 10**12
_SWEEP = Path("sweep.csv")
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
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw plots: .png, .svg or .pdf.")]
Lesson = Annotated[str, typer.Argument(metavar="LESSON", help="A name such as camouflage, or a file.")]
Stop = Annotated[bool, typer.Option("--stop-on-extinction", help="Stop when a species of animal dies out.")]
Workers = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=1024, help="Processes; all cores if not given.")
]


@commands.command(epilog=example("ecology run balanced --ticks 5000 --csv run.csv --plot run.png"))
def run(
    source: Source,
    ticks: Ticks = 1000,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="0, or a saved world's own, if not given.")
    ] = None,
    assignments: Changes = None,
    scale: Annotated[float, typer.Option(metavar="X", help="Times the area, at the same density.")] = 1,
    stop: Stop = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row a species a sample.")] = None,
    every: Annotated[int, typer.Option(metavar="N", min=1, help="Ticks between the CSV's samples.")] = 10,
    individuals: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a row for each creature that is alive at the end."),
    ] = None,
    plot: Plot = None,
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
    from coverdisk.store import exports, files, names, replays

    files.check_outputs((save, world_file.SUFFIX), (csv, ".csv"))  # as typed, in case the name is a slip
    save = save and names.with_suffix(save, world_file.SUFFIX)
    exports.check_plot_name(plot)
    files.check_outputs(
        (save, world_file.SUFFIX), (csv, ".csv"), (individuals, ".csv"), (plot, ".png"), (record, ".replay")
    )
    match = experiments.begin(source, seed, parse_assignments(assignments or ()), scale)
    result = experiments.run(
        match, ticks, every=every if csv else None, until_extinction=stop, watch=progress
    )
    if save:
        world_file.save(save, match)
    if csv:
        save_csv(csv, result.table)
    if individuals:
        save_csv(individuals, result.individuals)
    if plot:
        exports.save_plot(plot, result.figure)
    if record:
        replays.save(record, Replay.of(match))
    summary = result.summary()
    if as_json:
        print_json(summary)
        return
    rows = ((name, each.alive, each.births, *each.deaths) for name, each in match.world.tallies.items())
    print(f"{match.world.scenario.title}, seed {summary['seed']}, at tick {summary['ticks']:,}")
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
    from coverdisk.games.ecology.experiments.sources import scenario_of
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
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The first seed: 0, or a saved world's own, if not given.")
    ] = None,
    ticks: Ticks = 1000,
    assignments: Changes = None,
    stop: Stop = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help=f"Where to write a row a run, if not {_SWEEP}.")
    ] = None,
    series: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row a species a sample of each run.")
    ] = None,
    every: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Ticks between samples; about 100 a run if not given."),
    ] = None,
    plot: Plot = None,
    cluster: Cluster = None,
    workers: Workers = None,
) -> None:
    """Run every combination of some parameters on many seeds. If it is interrupted, repeat it to resume."""
    from coverdisk.core.options import parse_assignments
    from coverdisk.games.ecology import experiments
    from coverdisk.games.ecology.experiments.tables import save_as_newest, save_csv
    from coverdisk.store import exports, files

    out = csv or _SWEEP
    exports.check_plot_name(plot)
    files.check_outputs((out, ".csv"), (series, ".csv"), (plot, ".png"))
    table = experiments.sweep(
        source,
        {key: _values(key, text) for key, text in _varied(vary or ()).items()},
        seeds if seed is None else range(seed, seed + seeds),
        ticks,
        changes=parse_assignments(assignments or ()),
        every=(every or 10 * max(1, round(ticks / 1000))) if series or plot else None,
        until_extinction=stop,
        journal=f"{out}.journal",
        cluster=cluster,
        workers=workers,
        watch=progress,
    )
    (save_csv if csv else save_as_newest)(out, table)
    if series:
        save_csv(series, table.series)
    if plot:
        exports.save_plot(plot, table.figure)
    table.forget()
    runs = len(table["seed"])
    print(f"{out}: {runs:,} run{'s' * (runs != 1)}")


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
    seed: Annotated[int, typer.Option(metavar="N", help="The first seed.")] = 0,
    assignments: Changes = None,
    cluster: Cluster = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Search parameters for lasting coexistence, test the best on unseen seeds, and write it."""
    import numpy as np

    from coverdisk.core.options import parse_assignments
    from coverdisk.games.ecology import experiments
    from coverdisk.games.ecology.content.scenario import Scenario
    from coverdisk.games.ecology.content.scenario_text import commented
    from coverdisk.store import documents, files

    path = _toml(out) if out else files.unused(Path(f"{Path(source).stem}-balanced.toml"))
    documents.check_output(path, Scenario, "scenario")
    found = experiments.balance(
        source,
        {key: _numbers(key, text, "LOW:HIGH") for key, text in _varied(vary).items()},
        ticks,
        changes=parse_assignments(assignments or ()),
        rounds=rounds,
        seeds=seeds,
        test_seeds=test_seeds,
        seed=seed,
        cluster=cluster,
        workers=workers,
        watch=progress,
    )
    if out:
        files.write(path, commented(found.scenario))
    else:
        path = files.write_new(path, commented(found.scenario))
    report = {
        when: {
            "lasted": int((table["lasted"] == ticks).sum()),
            "median_ticks": float(np.median(table["lasted"])),
        }
        for when, table in (("before", found.before), ("after", found.after))
    }
    if as_json:
        unseen = found.after["seed"].tolist()
        print_json({"scenario": str(path), "changes": found.changes, "test_seeds": unseen, **report})
        return
    print_table(("parameter", "value"), found.changes.items())
    rows = (
        (when, f"{each['lasted']} of {test_seeds}", f"{each['median_ticks']:g}")
        for when, each in report.items()
    )
    print_table(("on unseen seeds", f"lasted {ticks:,} ticks", "median ticks together"), rows)
    print(f"Wrote {path}")


@commands.command(epilog=example("ecology worksheet camouflage --answers"))
def worksheet(
    lesson: Lesson,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="The page to write.")] = None,
    answers: Annotated[bool, typer.Option("--answers", help="Make the teacher's copy.")] = False,
) -> None:
    """Write a lesson as a page to print."""
    from coverdisk.games.ecology.lessons import library
    from coverdisk.games.ecology.lessons.worksheet import worksheet

    name = f"{Path(lesson).stem}-{'answers' if answers else 'worksheet'}.html"
    _write(out, name, worksheet(library.load(lesson), answers=answers))


@commands.command("hand-out", epilog=example("ecology hand-out pond.toml --out pond.lesson"))
def hand_out(
    lesson: Lesson,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="The .lesson file to write.")] = None,
) -> None:
    """Write a lesson as one file for pupils, with its world and without the teacher's answers."""
    from coverdisk.games.ecology.lessons import library

    _write(out, Path(lesson).stem + library.HAND_OUT_SUFFIX, library.hand_out(library.load(lesson)))


@commands.command(epilog=example("ecology collect class-9b --csv answers.csv --html class.html"))
def collect(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the pupils' pages are.")],
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each pupil.")] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page of the answers and the class's plot.")
    ] = None,
) -> None:
    """Gather the pages that a class handed in, and list any file that cannot be used."""
    from coverdisk.games.ecology.lessons import collecting
    from coverdisk.store import files

    files.check_outputs((csv, ".csv"), (html, ".html"))
    found = collecting.collect(folder, ignoring=(csv, html))
    found.check_outputs(csv, html)
    if found.unusable:
        print_table(("not used", "why"), ((found.shown(path), why) for path, why in found.unusable.items()))
    if not found.hand_ins:
        raise InputError(f"{folder}: it holds no page that Hand in made")
    if csv:
        found.save_csv(csv)
    if html:
        found.save_page(html)
    remarks = found.remarks()
    rows = (
        (work.name, work.lesson, f"{work.answered} of {len(work.answers)}", remarks[path])
        for path, work in found.hand_ins.items()
    )
    print_table(("name", "lesson", "answered", "remarks"), rows)
    print(f"{len(found.hand_ins)} handed in, {len(found.unusable)} not used")


def _write(out: Path | None, name: str, text: str) -> None:
    """Write where the user said, or else under `name` and over no other file."""
    from coverdisk.store import files, names

    if out:
        out = names.with_suffix(out, Path(name).suffix)
        files.check_outputs((out, out.suffix.lower()))
        files.write(out, text)
    print(out or files.write_new(Path(name), text))


def _varied(assignments: Sequence[str]) -> dict[str, str]:
    from coverdisk.core.options import parse_assignments

    varied = parse_assignments(assignments)
    if len(varied) < len(assignments):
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
        return _split(text)
    low, high, step = _numbers(key, text, "LOW:HIGH:STEP")
    if not (step > 0 and 0 <= (high - low) / step < MAX_RUNS):
        raise InputError(f"--vary {key}={text} must rise, in fewer than {MAX_RUNS:,} steps")
    return [round(low + count * step, 12) for count in range(int(round((high - low) / step, 9)) + 1)]


def _split(text: str) -> list[str]:
    """At each comma outside brackets, so that a value may be a list: `[red,blue],[red]`."""
    values: list[str] = []
    for part in text.split(","):
        if values and values[-1].count("[") > values[-1].count("]"):
            part = f"{values.pop()},{part}"
        values.append(part.strip())
    return values
