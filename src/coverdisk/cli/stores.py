"""`scores` and `settings`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from coverdisk import catalogue
from coverdisk.cli.common import AsJson, Assignments, GameName, example, print_json, print_table

commands = typer.Typer()


@commands.command(epilog=example("scores nibbler --json"))
def scores(
    game: GameName,
    as_json: AsJson = False,
    reset: Annotated[bool, typer.Option("--reset", help="Delete this game's scores and replays.")] = False,
) -> None:
    """Show the top 20 of each of a game's tables."""
    import msgspec

    from coverdisk.store import scores as store

    chosen = catalogue.game(game)
    if reset:
        if sys.stdin.isatty():
            typer.confirm(f"Delete every {chosen.title} score and replay?", abort=True, err=True)
        store.reset(chosen.name)
    tables = {board: list(enumerate(store.top(chosen.name, board), 1)) for board in store.boards(chosen)}
    if as_json:
        print_json(
            [{"place": n, **msgspec.to_builtins(entry)} for rows in tables.values() for n, entry in rows]
        )
        return
    if not any(tables.values()):
        print(f"{chosen.title} has no scores yet.")
    for board, rows in tables.items():
        if rows:
            cells = ((n, each.name, format(each.score, chosen.score_format), each.date) for n, each in rows)
            print_table(("place", "name", "score", "date"), cells, f"{chosen.title}: {board}")


@commands.command(epilog=example("settings slam --set table_angle=45"))
def settings(
    game: GameName,
    assignments: Assignments = None,
    as_json: AsJson = False,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the defaults.")] = False,
) -> None:
    """Show a game's stored settings, or change them."""
    import json

    import msgspec

    from coverdisk.core.options import change, describe, parse_assignments
    from coverdisk.store.settings import settings_of

    chosen = catalogue.game(game)
    stored, changes = settings_of(chosen), parse_assignments(assignments or ())
    # A stored file name has to work from any folder.
    changes |= {
        key: str(Path(name).absolute()) for key, name in changes.items() if name.lower().endswith(".toml")
    }
    if reset:
        chosen.check(change(chosen.options(), changes))
        stored.reset()
    values = msgspec.to_builtins(stored.update(changes, chosen.check) if changes else stored.load())
    if as_json:
        print_json(values)
        return
    rows = (
        (key, json.dumps(values[key], ensure_ascii=False), option.allowed, option.help)
        for key, option in describe(chosen.options).items()
    )
    print_table(("key", "value", "allowed", "meaning"), rows, str(stored.path))
