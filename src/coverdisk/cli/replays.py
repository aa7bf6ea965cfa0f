"""`replay verify`, `watch` and `export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coverdisk import catalogue
from coverdisk.cli.common import complain, example, group, progress
from coverdisk.core.errors import CheckError, InputError, naming

if TYPE_CHECKING:
    from coverdisk.core.replay import Replay

commands = group("Check, watch or export recorded games.")

File = Annotated[Path, typer.Argument(metavar="FILE", help="A .replay file.")]


@commands.command(epilog=example("replay verify games/*.replay"))
def verify(paths: Annotated[list[Path], typer.Argument(metavar="FILE...", help=".replay files.")]) -> None:
    """Play each replay's inputs again, and check its score and checksum."""
    from coverdisk.core.jobs import in_order

    status = 0
    for verdict in progress(in_order(_verdict, paths), len(paths), "Checking"):
        if isinstance(verdict, str):
            print(verdict)
        else:
            complain(verdict)
            status = max(status, 2 if isinstance(verdict, InputError) else 1)
    raise typer.Exit(status)


@commands.command(epilog=example("replay watch sneesnoo-0.replay"))
def watch(path: File) -> None:
    """Watch a replay in the window."""
    from coverdisk.shell import start

    start.watch(_verified(path))


@commands.command(epilog=example("replay export slam-0.replay goal.gif --start 20 --seconds 8"))
def export(
    path: File,
    out: Annotated[Path, typer.Argument(metavar="OUT.gif", help="The GIF to write.")],
    start: Annotated[float, typer.Option(metavar="SECONDS", min=0, max=10**6, help="Where to begin.")] = 0,
    seconds: Annotated[float | None, typer.Option(min=0.1, help="The most to export. Unset, all.")] = None,
    width: Annotated[int, typer.Option(metavar="PIXELS", min=160, max=1280, help="Its width.")] = 480,
) -> None:
    """Save a replay as an animated GIF. This needs no display."""
    from coverdisk.shell import gif, playback
    from coverdisk.store import files

    if out.suffix.lower() != ".gif":
        raise InputError(f"{out}: the name must end in .gif")
    files.check_outputs((out, ".gif"))
    film = playback.Film(_verified(path), start, seconds, width)
    gif.save_gif(out, progress(film, len(film), "Drawing"))


def _verdict(path: Path) -> str | InputError | CheckError:
    try:
        replay = _verified(path)
    except (InputError, CheckError) as error:
        return error
    score = format(replay.score, catalogue.game(replay.game).score_format)
    return f"{path}: ok ({replay.game}, score {score}, {replay.outcome}, checksum {replay.checksum})"


def _verified(path: Path) -> "Replay":
    from coverdisk.store import replays

    replay = replays.load(path)
    with naming(path):
        replay.verify(catalogue.game(replay.game))
    return replay
