"""`coverdisk slam ...`"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from coverdisk.cli.common import (
    AsJson,
    Assignments,
    Cluster,
    example,
    group,
    print_json,
    print_table,
    progress,
)
from coverdisk.core.errors import CheckError, InputError
from coverdisk.games.slam.online.commands import commands as network

commands = group("Slam's own commands: wslam.ini, tables, tournaments and network play.")
commands.add_typer(network)

File = Annotated[Path, typer.Argument(metavar="FILE")]


@commands.command("import", epilog=example("slam import wslam.ini"))
def import_(file: File) -> None:
    """Take the settings from a wslam.ini. Those that it leaves out stay as they are."""
    from coverdisk.games.slam.wslam import ini

    print(f"Imported {ini.count(ini.import_file(file))} of the {len(ini.VARIABLES)} variables from {file}")


@commands.command(epilog=example("slam export wslam.ini"))
def export(file: File) -> None:
    """Write the settings as a wslam.ini. In a file that exists, only Slam's variables change."""
    from coverdisk.games.slam.game import GAME
    from coverdisk.games.slam.wslam import ini
    from coverdisk.store import files
    from coverdisk.store.settings import options_for

    files.check_outputs((file, ".ini"))
    ini.export_file(file, options_for(GAME))


@commands.command(epilog=example("slam check-code 0001100117800809"))
def check_code(code: Annotated[str, typer.Argument(metavar="CODE")]) -> None:
    """Exit with status 0 for a valid registration code, and 1 for any other."""
    from coverdisk.games.slam.wslam import registration

    if not registration.is_valid(registration.tidy(code)):
        raise CheckError(f"{code[:60]!r} is not a valid code; one has 16 digits, with its leading zeros")
    print("valid")


@commands.command(epilog=example("slam check-table my-table.toml"))
def check_table(file: Annotated[str, typer.Argument(metavar="FILE")]) -> None:
    """Check that a table leaves both goals open and cannot trap the puck."""
    from coverdisk.games.slam.content.table import TABLES

    table = TABLES.load(file)
    print(f"{file} can be played: {len(table.bumpers)} bumper(s), {len(table.barriers)} barrier(s)")


@commands.command(epilog=example("slam learnt --reset"))
def learnt(
    reset: Annotated[bool, typer.Option("--reset", help="Make it forget first.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show what the learning opponent knows of you."""
    from coverdisk.games.slam.saves.memory import LANE_NAMES, stored_memory

    if reset:
        stored_memory().reset()
    memory = stored_memory().load()
    lanes = list(zip(LANE_NAMES, memory.habits(), memory.weaknesses(), strict=True))
    if as_json:
        shares = {lane: {"shoots": shoots, "concedes": concedes} for lane, shoots, concedes in lanes}
        print_json({"shots": len(memory.shots), "lanes": shares})
    else:
        rows = ([lane, f"{shoots:.0%}", f"{concedes:.0%}"] for lane, shoots, concedes in lanes)
        print_table(["Lane", "You shoot", "You let in"], rows, f"From your last {len(memory.shots)} shots")


@commands.command(epilog=example("slam tournament nerdy-ernie classic killer-charlie --games 100"))
def tournament(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[OPPONENT]...", help="Names or files. With none, every opponent plays."),
    ] = None,
    bots: Annotated[
        list[str] | None, typer.Option("--bot", metavar="NAME", help="Enter a bot too. May be repeated.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=100_000, help="Games for each pair.")] = 50,
    seed: Annotated[int, typer.Option(metavar="N", help="The first game's seed.")] = 0,
    assignments: Assignments = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Play opponents against each other on every core, and rate them on the Elo scale."""
    from coverdisk.core.chance import choose_seed
    from coverdisk.core.jobs import each_result, executor
    from coverdisk.games.slam import tournament
    from coverdisk.games.slam.content.personality import CLASSIC, OPPONENTS
    from coverdisk.games.slam.game import GAME
    from coverdisk.games.slam.options import opponent_of
    from coverdisk.store.settings import options_for

    options = GAME.resolve(options_for(GAME, assignments or ()))
    keys = names or [CLASSIC, *OPPONENTS.paths()]
    people = [opponent_of(options, key) for key in keys]
    entrants: list[tournament.Entrant] = [*people, *(bots or ())]
    if len(entrants) < 2:
        raise InputError("a tournament needs at least two players")
    for bot in bots or ():
        GAME.check(options, [bot])
    choose_seed(choose_seed(seed) + games - 1)
    fixtures = tournament.fixtures(options, entrants, games, seed)
    with executor(cluster) as pool:
        results = progress(each_result(pool, tournament.play, fixtures), len(fixtures), "Playing")
        ratings = tournament.rate(len(entrants), results)
    shared = {name for name, uses in Counter(person.name for person in people).items() if uses > 1}
    labels = [
        f"{who.name} ({key})" if who.name in shared else who.name
        for key, who in zip(keys, people, strict=True)
    ]
    labels += bots or ()
    ranked = sorted(zip(labels, ratings, strict=True), key=lambda entry: -entry[1].rating)
    if as_json:
        for name, rating in ranked:
            print_json({"name": name, **rating._asdict()})
    else:
        rows = (
            [name, f"{each.rating:.0f}", f"± {1.96 * each.error:.0f}", f"{each.wins:g}", each.games]
            for name, each in ranked
        )
        print_table(["Player", "Rating", "95% interval", "Wins", "Games"], rows)
