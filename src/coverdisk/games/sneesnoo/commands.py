"""`coverdisk sneesnoo ...`"""

from typing import Annotated, Any

import typer

from coverdisk.cli.common import AsJson, Assignments, Seed, example, group, print_json, print_table
from coverdisk.games.sneesnoo.contests import commands as contest
from coverdisk.games.sneesnoo.study import commands as study

commands = group("SneeSnoo Snake's measurements, races and contests.")
commands.add_typer(contest.commands, name="contest")
commands.command(epilog=example("sneesnoo fit games/*.replay --plot response.png --save-bot me"))(study.fit)
commands.command(epilog=example("sneesnoo report games --csv trace.csv"))(study.report)


@commands.command(epilog=example("sneesnoo ratings --json"))
def ratings(as_json: AsJson = False) -> None:
    """Show each player's best score, rank and skill rating, which is the DELAY that they settle at."""
    from coverdisk.games.sneesnoo.content.ranks import rank_of
    from coverdisk.games.sneesnoo.saves.progress import best, histories, rating, settled

    players: list[dict[str, Any]] = [
        {
            "name": name,
            "board": board,
            "best": best(games),
            "rank": rank.title if (rank := rank_of(best(games))) else None,
            "rating": rating(games),
            "settled_delays": [*map(settled, games)],
        }
        for (name, board), games in sorted(histories().items(), key=lambda item: item[0][1])
    ]
    if as_json:
        print_json(players)
        return
    rows = (
        (name, board, len(delays), f"{score:.2f}", rank or "", rated, " ".join(map(str, delays[-10:])))
        for name, board, score, rank, rated, delays in (each.values() for each in players)
    )
    print_table(("name", "table", "games", "best", "rank", "rating", "latest DELAYs"), rows)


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
    from coverdisk.games.sneesnoo.window.screens.play import Race
    from coverdisk.shell import start
    from coverdisk.store.settings import options_for

    rival = traits_of(player.removeprefix("human:"))
    seed = seed if seed is None else choose_seed(seed)
    start.play(
        GAME.name, options_for(GAME, assignments or ()), seed, screen=lambda context: Race(context, rival)
    )


@contest.commands.command(epilog=example("sneesnoo contest play open.toml"))
def play(path: contest.File) -> None:
    """Open a contest in the window, to take turns or to make an entry."""
    from coverdisk.games.sneesnoo.contests import terms
    from coverdisk.games.sneesnoo.game import GAME
    from coverdisk.games.sneesnoo.window.screens.contest_list import contest_screen
    from coverdisk.shell import start
    from coverdisk.store.settings import options_for

    terms.load(path)  # so that a bad file is reported here, before a window opens
    start.play(GAME.name, options_for(GAME), screen=lambda context: contest_screen(context, path))
