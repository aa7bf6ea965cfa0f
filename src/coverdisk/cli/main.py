"""The entry point: gathers the commands, and turns errors into a line and an exit status.

Commands import what they need when they run, so that `--help` and the launcher start quickly.
"""

import io
import logging
import os
import sys
from importlib.metadata import version
from importlib.util import find_spec
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from coverdisk import catalogue
from coverdisk.cli import playing, replays, stores
from coverdisk.cli.common import complain, example
from coverdisk.core.errors import CheckError, InputError

_MOST_LINES = 12  # in a message box


class Commands(TyperGroup):
    """Finds a game's own commands in its folder, and imports them only when they are named."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*self.commands, *filter(_has_commands, catalogue.NAMES)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in catalogue.NAMES or not _has_commands(cmd_name):
            return super().get_command(ctx, cmd_name)
        command = typer.main.get_command(catalogue.part(cmd_name, "commands").commands)
        command.name = cmd_name
        return command


def _has_commands(game: str) -> bool:
    return find_spec(f"coverdisk.games.{game}.commands") is not None


app = typer.Typer(
    cls=Commands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    epilog=example("play slam"),
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(playing.commands)
app.add_typer(stores.commands)
app.add_typer(replays.commands, name="replay")


@app.callback(invoke_without_command=True)
def launcher(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """SneeSnoo Snake, River Nibbler, Ecology and Slam! With no command, opens the launcher."""
    if show_version:
        print(f"coverdisk {version('coverdisk')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from coverdisk.shell import start

        start.launcher()


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if sys.stderr is None:
        _main_with_no_console()
    else:
        sys.exit(_run())


def _main_with_no_console() -> None:
    """As when Windows starts the program from its icon. Whatever stops it is told in a message box."""
    from coverdisk.shell import faults

    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), sys.stdout or io.StringIO(), (said := io.StringIO())
    try:
        status = _run()
    except Exception as error:
        faults.report_fault(error)
        raise SystemExit(faults.FAULT) from error
    if status:
        faults.show_message("\n".join(said.getvalue().splitlines()[-_MOST_LINES:]))
    sys.exit(status)


def _run() -> int | None:
    """The exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # it may not be able to encode a player's name
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="coverdisk: %(message)s")
    try:
        status: int | None = app(prog_name="coverdisk", standalone_mode=False)
    except typer.Abort:
        status = 1
    except CheckError as error:
        complain(error)
        status = 1
    except (InputError, OSError) as error:
        complain(error)
        status = 2
    except typer.TyperException as error:  # Typer's own report would begin with the whole usage
        message = error.format_message()
        if message.startswith("Usage:"):  # a group of commands, given none
            print(message, file=sys.stderr)
        else:
            complain(message)
        status = 2
    return status
