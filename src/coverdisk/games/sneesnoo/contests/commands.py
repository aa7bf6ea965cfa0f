"""`coverdisk sneesnoo contest ...`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coverdisk.cli.common import AsJson, Assignments, example, group, print_json, print_table, progress
from coverdisk.core.errors import CheckError

if TYPE_CHECKING:
    from coverdisk.games.sneesnoo.contests.judging import ContestResults
    from coverdisk.games.sneesnoo.contests.terms import Contest

commands = group("Set up, play and judge contests, at one machine or by post.")

File = Annotated[Path, typer.Argument(metavar="CONTEST.toml", help="The contest's file.")]
Entries = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[ENTRY]...", help="Replays or folders. With none, CONTEST-entries beside the file."
    ),
]
Rounds = Annotated[int, typer.Option(metavar="N", min=1, max=10, help="Games for each player.")]
Prize = Annotated[float, typer.Option(metavar="SUM", help="A prize to split 50, 30 and 20%.")]
Currency = Annotated[str, typer.Option(metavar="TEXT", help="Shown beside the prize.")]
Bots = Annotated[bool, typer.Option("--bots", help="Let bots' games compete.")]


@commands.command(epilog=example("sneesnoo contest new club.toml --rounds 3 --player Ana --player Ben"))
def new(
    path: File,
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Its title, if not the file's name.")
    ] = None,
    roster: Annotated[
        list[str] | None,
        typer.Option(
            "--player", metavar="NAME", help="Repeat it for a local contest; leave it out for a postal one."
        ),
    ] = None,
    rounds: Rounds = 1,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Round k, from 0, uses this plus k.")] = None,
    prize: Prize = 0,
    currency: Currency = "",
    assignments: Assignments = None,
) -> None:
    """Write a contest file, with fresh seeds and the standard rules unless you say otherwise."""
    from coverdisk.core.options import convert, parse_assignments
    from coverdisk.games.sneesnoo.contests.terms import draw_up
    from coverdisk.games.sneesnoo.options import Options

    options = convert(parse_assignments(assignments or ()), Options)
    _create(
        path,
        draw_up(
            name or path.stem, rounds, options, seed, roster=roster or [], prize=prize, currency=currency
        ),
    )


@commands.command(epilog=example("sneesnoo contest check open.toml post/ --csv open.csv --html open.html"))
def check(
    path: File,
    entries: Entries = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the standings as CSV.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Save a page to print.")] = None,
    bots: Bots = False,
    as_json: AsJson = False,
) -> None:
    """Check every entry, rank those that pass, and say why the others do not. Fails if none passes."""
    from coverdisk.games.sneesnoo.contests import publishing
    from coverdisk.store import files

    files.check_outputs((csv, ".csv"), (html, ".html"))
    results = _judged(path, entries, bots)
    if csv:
        publishing.save_csv(csv, results)
    if html:
        publishing.save_page(html, results)
    rejected = publishing.rejected(results)
    if as_json:
        refused = [{"file": file, "reason": reason} for file, reason in rejected]
        print_json(
            {"name": results.contest.name, "standings": publishing.records(results), "rejected": refused}
        )
    else:
        headings, *rows = publishing.table(results)
        print_table(headings, rows, results.contest.name)
        if rejected:
            print_table(("Rejected", "Reason"), rejected)
    if not any(standing.entries for standing in results.standings):
        raise CheckError(f"{path}: no entry counts")


@commands.command(epilog=example("sneesnoo contest final open.toml final.toml post/ --best 4"))
def final(
    path: File,
    out: Annotated[Path, typer.Argument(metavar="FINAL.toml", help="The file to write.")],
    entries: Entries = None,
    best: Annotated[int, typer.Option(metavar="N", min=1, help="How many go through, besides ties.")] = 8,
    rounds: Rounds = 3,
    prize: Prize = 0,
    currency: Currency = "",
    bots: Bots = False,
) -> None:
    """Set up a local final for a contest's best players, on fresh seeds."""
    from coverdisk.games.sneesnoo.contests.terms import draw_up

    results = _judged(path, entries, bots)
    if not (roster := results.finalists(best)):
        raise CheckError(f"{path}: no entry counts, so nobody goes through")
    contest = results.contest
    _create(
        out, draw_up(contest.final_name, rounds, contest.rules, roster=roster, prize=prize, currency=currency)
    )


def _create(path: Path, contest: "Contest") -> None:
    from coverdisk.games.sneesnoo.contests import terms

    terms.create(path, contest)
    print(f"{path}: {contest.name}, {contest.describe()}")


def _judged(path: Path, entries: list[Path] | None, bots: bool) -> "ContestResults":
    from coverdisk.games.sneesnoo.contests import judging, terms
    from coverdisk.games.sneesnoo.study.games import replays_in

    contest = terms.load(path)
    paths = replays_in(entries) if entries else terms.entries_of(path)
    return judging.rank(contest, progress(judging.examine(contest, paths, bots), len(paths), "Checking"))
