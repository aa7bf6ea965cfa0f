"""`coverdisk sneesnoo fit` and `report`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coverdisk.cli.common import AsJson, complain, print_json, print_table, progress
from coverdisk.core.errors import CheckError, InputError

if TYPE_CHECKING:  # so that `--help` does not wait for the rules
    from coverdisk.games.sneesnoo.study.fitting import Fit
    from coverdisk.games.sneesnoo.study.report import Report

Replays = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Replays, or folders of them.")]
Trace = Annotated[Path | None, typer.Option(metavar="FILE", help="Export the tick-by-tick trace.")]


def fit(
    paths: Replays,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Fit only this player.")] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the frequency response: .png, .svg or .pdf.")
    ] = None,
    csv: Trace = None,
    save_bot: Annotated[
        str | None, typer.Option(metavar="NAME", help="Save the bot human:NAME. A name in .toml is a file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Estimate each player's reaction delay, lag, gain, tapping rate and anticipation, with 90% intervals."""
    from coverdisk.games.sneesnoo.content import traits
    from coverdisk.games.sneesnoo.study import fitting, games, participants
    from coverdisk.store import exports, files

    exports.check_plot_name(plot)
    files.check_outputs((csv, ".csv"), (plot, ".png"))
    if save_bot is not None:
        traits.check_name(save_bot)
    found = games.replays_in(paths)
    played = participants.by_participant(progress(found, len(found), "Reading"), player)
    if save_bot is not None and (count := sum(not participant.mouse for participant in played)) != 1:
        raise InputError(
            f"--save-bot needs one player's games with keys or a pad, and here are {count} players'"
            + "; choose one with --player" * (count > 1)
        )
    if csv:
        _save_trace(csv, [path for theirs in played.values() for path in theirs])

    fits = []
    for participant, each in zip(played, _fits(list(played.values())), strict=True):
        if isinstance(each, CheckError):
            complain(f"{participant}: {each}")
            continue
        fits.append(each)
        _print_fit(each, as_json)
        if save_bot is not None and each.bot:
            files.notices.warning("saved; try --bot human:%s", traits.save(save_bot, each.bot))
    if plot and fits:
        fitting.save_plot(plot, fits)
    if len(fits) < len(played):
        raise typer.Exit(1)


def _fits(files: Sequence[Sequence[Path]]) -> Iterator["Fit | CheckError"]:
    """For each player's files in turn, using every core if there are enough players to pay for that."""
    from coverdisk.core.jobs import each_result, executor

    if len(files) < 4:
        yield from (_fit_files(paths, bar=True) for paths in files)
        return
    with executor() as pool:
        jobs = [tuple(paths) for paths in files]
        done = dict(progress(each_result(pool, _fit_files, jobs), len(jobs), "Fitting"))
    yield from (done[job] for job in jobs)


def _fit_files(paths: Sequence[Path], bar: bool = False) -> "Fit | CheckError":
    from coverdisk.games.sneesnoo.study import fitting, games

    try:
        return fitting.fit(
            map(games.load, paths), lambda steps: progress(steps, len(steps), "Fitting") if bar else steps
        )
    except CheckError as error:  # one player's thin data must not cost the others their fits
        return error


def _print_fit(found: "Fit", as_json: bool) -> None:
    from coverdisk.games.sneesnoo.study.fitting import HEADINGS
    from coverdisk.store import files

    if as_json:
        print_json(found.summary())
    else:
        if found.estimates:
            print_table(HEADINGS, found.table(), found.basis())
        else:
            print(found.basis())
        print(*(each.words for each in found.advice), "", sep="\n")
    if remark := found.remark():
        files.notices.warning("%s: %s", found.participant, remark)


def report(paths: Replays, csv: Trace = None, as_json: AsJson = False) -> None:
    """Show each game's accuracy, and advice for each player. Of one game, list every catch, bite and miss."""
    from coverdisk.games.sneesnoo.study import games
    from coverdisk.games.sneesnoo.study.report import Report
    from coverdisk.store import files

    files.check_outputs((csv, ".csv"))
    if not (found := games.replays_in(paths)):
        raise InputError("no .replay file is there")
    reports = [Report.of(games.load(path)) for path in progress(found, len(found), "Reading")]
    if csv:
        _save_trace(csv, found)
    if as_json:
        for each in reports:
            print_json(each.record())
    elif len(reports) == 1:
        _print_closings(reports[0])
    else:
        _print_games(reports)


def _print_closings(game: "Report") -> None:
    rows = (
        (f"{each.second:.2f}", each.result, "Snoo" * each.venomous, each.x, each.y, each.delay)
        for each in game.closings
    )
    print_table(("second", "result", "", "x", "y", "DELAY"), rows)
    figures = game.figures
    ending = {"died": "The fifth bite ended it, so it is not ranked. ", "cut": "It was left unfinished. "}
    print(
        f"Score {figures['score']:.2f}, settled DELAY {figures['settled_delay']}. "
        f"{ending.get(figures['outcome'], '')}{game.summary()}."
    )
    print(*(each.words for each in game.advice), sep="\n")


def _print_games(reports: Sequence["Report"]) -> None:
    from coverdisk.games.sneesnoo.study.advice import advise
    from coverdisk.games.sneesnoo.study.report import PLURALS

    rows = (
        (
            each.file,
            each.participant,
            each.figures["seed"],
            each.figures["outcome"],
            f"{each.figures['score']:.2f}",
            each.figures["settled_delay"],
            *map(each.count, PLURALS),
            f"{each.accuracy:.0%}",
        )
        for each in reports
    )
    print_table(("file", "player", "seed", "outcome", "score", "DELAY", *PLURALS.values(), "accuracy"), rows)
    players: dict[tuple[str, bool], list[Report]] = {}
    for each in reports:
        players.setdefault(each.participant.key, []).append(each)
    for theirs in players.values():
        print(f"{theirs[0].participant}:", *(piece.words for piece in advise(each.counts for each in theirs)))


def _save_trace(path: Path, replays: Sequence[Path]) -> None:
    from coverdisk.games.sneesnoo.study import games
    from coverdisk.games.sneesnoo.study.trace_table import trace_rows
    from coverdisk.store import exports

    exports.save_csv(path, trace_rows(map(games.load, progress(replays, len(replays), "Exporting"))))
