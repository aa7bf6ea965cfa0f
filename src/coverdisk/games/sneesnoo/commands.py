"""`coverdisk sneesnoo ...`"""

from pathlib import Path
from typing import Annotated

import typer

from coverdisk.cli.common import AsJson, Assignments, Seed, example, group, print_json, print_table, progress
from coverdisk.games.sneesnoo.contests import commands as contest

commands = group("SneeSnoo Snake's measurements, races and contests.")
commands.add_typer(contest.commands, name="contest")


@commands.command(epilog=example("sneesnoo fit games/*.replay --plot response.png --save-bot me"))
def fit(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help="One player's replays, or folders.")],
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the frequency response: .png, .svg or .pdf.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Export the tick-by-tick trace.")] = None,
    save_bot: Annotated[
        str | None, typer.Option(metavar="NAME", help="Save the bot human:NAME. A name in .toml is a file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Estimate a player's reaction delay, lag, gain, tapping rate and anticipation, with 90% intervals."""
    from coverdisk.games.sneesnoo.content import traits
    from coverdisk.games.sneesnoo.study import fitting, games
    from coverdisk.store import exports, files

    exports.check_plot_name(plot)
    files.check_outputs((csv, ".csv"), (plot, ".png"))
    if save_bot is not None:
        traits.check_name(save_bot)
    played = games.load_for_fit(games.replays_in(paths))
    if csv:
        exports.save_csv(csv, games.trace_rows(played))
    found = fitting.fit(played, lambda steps: progress(steps, len(steps), "Fitting"))
    if as_json:
        print_json(found.summary())
    else:
        print_table(fitting.HEADINGS, found.table(), found.basis())
    if remark := found.remark():
        files.notices.warning("%s", remark)
    if save_bot is not None:
        files.notices.warning("saved; try --bot human:%s", traits.save(save_bot, found.bot))
    if plot:
        found.save_plot(plot)


@commands.command(epilog=example("sneesnoo report sneesnoo-0.replay"))
def report(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A .replay file.")], as_json: AsJson = False
) -> None:
    """Show one game's accuracy, and each catch, bite and miss with its place and DELAY."""
    from coverdisk.games.sneesnoo.study import games
    from coverdisk.games.sneesnoo.study.report import Report

    game = games.load(path)
    found = Report.of(game)
    if as_json:
        closings = [closing._asdict() for closing in found.closings]
        print_json(
            game.match.summary() | {"accuracy": found.accuracy, "closings": closings, "delays": found.delays}
        )
    else:
        rows = (
            (f"{each.second:.2f}", each.result, "Snoo" * each.venomous, each.x, each.y, each.delay)
            for each in found.closings
        )
        print_table(("second", "result", "", "x", "y", "DELAY"), rows)
        print(
            f"Score {game.match.score:.2f}, settled DELAY {game.match.details['settled_delay']}. "
            f"{found.summary()}."
        )


@commands.command(epilog=example("sneesnoo ratings --json"))
def ratings(as_json: AsJson = False) -> None:
    """Show each player's skill rating: the DELAY that their latest games settled at. Lower is better."""
    from coverdisk.games.sneesnoo.game import GAME
    from coverdisk.games.sneesnoo.saves.progress import grade, histories, rating, settled

    found = [(name, board, games) for board in GAME.boards for name, games in histories(board).items()]
    if as_json:
        print_json(
            [
                {
                    "name": name,
                    "board": board,
                    "rating": rating(games),
                    "settled_delays": [*map(settled, games)],
                }
                for name, board, games in found
            ]
        )
    else:
        rows = (
            (
                name,
                board,
                len(games),
                rating(games),
                grade(rating(games)),
                " ".join(str(settled(each)) for each in games[-10:]),
            )
            for name, board, games in found
        )
        print_table(("name", "table", "games", "rating", "grade", "latest games"), rows)


@commands.command(epilog=example("sneesnoo race novice,delay=250"))
def race(
    player: Annotated[
        str, typer.Argument(metavar="PLAYER", help="A preset or a saved bot, then any traits to change.")
    ] = "champion",
    seed: Seed = None,
    assignments: Assignments = None,
) -> None:
    """Race a simulated player's ghost on the same snakes, in the window."""
    from coverdisk.core.chance import choose_seed
    from coverdisk.games.sneesnoo.content.traits import traits_of
    from coverdisk.games.sneesnoo.game import GAME
    from coverdisk.games.sneesnoo.window.screens.rivals import Race
    from coverdisk.shell import start
    from coverdisk.store.settings import options_for

    rival = traits_of(player.removeprefix("human:"))
    seed = seed if seed is None else choose_seed(seed)
    start.play(
        GAME.name, options_for(GAME, assignments or ()), seed, screen=lambda context: Race(context, rival)
    )
