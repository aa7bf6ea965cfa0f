"""`play`, `open` and `sim`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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

if TYPE_CHECKING:
    from coverdisk.core.arcade import Arcade
    from coverdisk.core.options import Schema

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
    from coverdisk.core.jobs import in_order
    from coverdisk.core.match import MAX_TICKS
    from coverdisk.store import files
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
    play_out = partial(_play_out, chosen, options, bot, max_ticks, record is not None)
    chosen.new(options, seed, [bot]).autoplay(0)  # compiled once here, and not in each worker
    # A user's bot may remember things from one game to the next.
    played = map(play_out, seeds) if chosen.is_user_bot(bot) else in_order(play_out, seeds)
    for summary, replay in progress(played, games, "Playing"):
        if record:
            files.write_new(record / f"{chosen.name}-{summary['seed']}.replay", replay)
        if as_json:
            print_json(summary)
        else:
            summaries.append(summary)
    if summaries:
        mean = sum(summary["score"] for summary in summaries) / games
        rows = (list(summary.values()) for summary in summaries)
        print_table(list(summaries[0]), rows, f"{chosen.title}, {bot}: mean score {mean:.2f}")


def _play_out(
    game: "Arcade[Any, Any]", options: "Schema", bot: str, max_ticks: int, recorded: bool, seed: int
) -> tuple[dict[str, Any], bytes]:
    """A game's summary, and its replay if that is wanted."""
    from coverdisk.core.replay import Replay

    match = game.new(options, seed, [bot])
    match.autoplay(max_ticks)
    return match.summary(), Replay.of(match).encode() if recorded else b""
