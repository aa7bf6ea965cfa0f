"""What the commands share: their common arguments, and how they print."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, TypeVar

import typer

from coverdisk import catalogue

T = TypeVar("T")

GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help=f"One of {', '.join(catalogue.NAMES)}.", autocompletion=lambda: catalogue.NAMES
    ),
]
Assignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Set an option. May be repeated.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same game.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Use this Dask scheduler, and not this machine's cores.")
]


def group(about: str) -> typer.Typer:
    """A set of commands, such as a game's own. Give each an `epilog=example(...)`."""
    commands = typer.Typer(help=about, no_args_is_help=True, add_completion=False, rich_markup_mode=None)
    commands.callback()(lambda: None)  # without a callback, Typer folds a lone command into its parent
    return commands


def example(arguments: str) -> str:
    return f"\b\nExample: coverdisk {arguments}"


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """Cells are printed as plain text, whatever they hold."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def plain(cell: object) -> Text:
        return Text("".join(letter if letter.isprintable() else " " for letter in str(cell)))

    columns = [Column(plain(heading), overflow="fold") for heading in headings]
    table = Table(*columns, title=title and plain(title), title_justify="left", box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(plain, row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """`items`, with a progress bar on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    # Rich would send redirected results to the bar's own stream.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, total, description=label)


def complain(problem: object) -> None:
    print(f"coverdisk: {problem}", file=sys.stderr)
