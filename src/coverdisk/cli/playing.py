"""`play`, `open` and `sim`."""

from pathlib import Path
from typing import Annotated

import typer

from coverdisk import catalogue
from coverdisk.cli.common import (
    AsJson,
    Assignments,
    GameName,
    Seed,
    example,
    print_json,
    print_table,
    progress,
)
from coverdisk.core.errors import InputError

commands = typer.Typer()

_BOT_HELP = "idle, random, expert, one of the game's own (a preset follows a colon), or module:function."


@commands.command(epilog=example("play slam --set points_to_win=7"))
def play(
    game: GameName,
    seed: Seed = None,
    assignments: Assignments = None,
    bot: Annotated[str | None, typer.Option(metavar="NAME", help=f"Watch a bot play: {_BOT_HELP}")] = None,
    against: Annotated[
        str | None, typer.Option(metavar="NAME", help="In Slam, a bot to take the opponent's place.")
    ] = None,
) -> None:
    """Open a game in the window."""
    from coverdisk.core.chance import choose_seed
    from coverdisk.shell import start
    from coverdisk.store.settings import options_for

    chosen = catalogue.game(game)
    options = options_for(chosen, assignments or ())
    chosen.check(options, [bot, against] if against else [bot])
    seed = seed if seed is None else choose_seed(seed)
    start.play(chosen.name, options if assignments else None, seed, bot, against=against)


@commands.command("open", epilog=example("open pond.world"))
def open_file(
    path: Annotated[
        Path, typer.Argument(metavar="FILE", exists=True, dir_okay=False, help="The file to open.")
    ],
) -> None:
    """Open a replay, a world or a lesson in the window, as a double click does."""
    from coverdisk.shell import start

    start.launcher(path)


@commands.command(epilog=example("sim sneesnoo --bot expert --games 100 --seed 1 --json"))
def sim(
    game: GameName,
    bot: Annotated[str, typer.Option(metavar="NAME", help=_BOT_HELP)] = "expert",
    games: Annotated[int, typer.Option(metavar="N", min=1, help="Game k, from 0, uses the seed plus k.")] = 1,
    seed: Annotated[int, typer.Option(metavar="N", help="The first game's seed.")] = 0,
    assignments: Assignments = None,
    max_ticks: Annotated[int, typer.Option(metavar="N", min=0, help="Cut a game off here.")] = 500_000,
    record: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each game's replay here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have a bot play an arcade game, with no window. Its scores stay out of people's tables."""
    from coverdisk.core.arcade import Arcade
    from coverdisk.core.chance import choose_seed
    from coverdisk.core.match import MAX_TICKS
    from coverdisk.core.replay import Replay
    from coverdisk.store import files, replays
    from coverdisk.store.settings import options_for

    chosen = catalogue.game(game)
    if not isinstance(chosen, Arcade):
        raise InputError(f"{chosen.title} has no bots; see `coverdisk {chosen.name} --help`")
    if record and max_ticks > MAX_TICKS:
        raise InputError(f"a replay holds at most {MAX_TICKS} ticks, so lower --max-ticks")
    options = chosen.resolve(options_for(chosen, assignments or ()))
    chosen.check(options, [bot])
    seeds = range(choose_seed(seed), choose_seed(seed + games - 1) + 1)
    summaries = []
    for each in progress(seeds, games, "Playing"):
        match = chosen.new(options, each, [bot])
        match.autoplay(max_ticks)
        if record:
            replays.save(files.unused(record / f"{chosen.name}-{each}.replay"), Replay.of(match))
        if as_json:
            print_json(match.summary())
        else:
            summaries.append(match.summary())
    if summaries:
        mean = sum(summary["score"] for summary in summaries) / games
        rows = (list(summary.values()) for summary in summaries)
        print_table(list(summaries[0]), rows, f"{chosen.title}, {bot}: mean score {mean:.2f}")
