"""`coverdisk nibbler ...`"""

from typing import Annotated

import typer

from coverdisk.cli.common import AsJson, example, group, print_json, print_table, progress
from coverdisk.core.errors import CheckError

commands = group("River Nibbler's stages.")


@commands.command(epilog=example("nibbler check my-stage.toml"))
def check(
    stage: Annotated[str, typer.Argument(metavar="STAGE.toml", help="A stage's file, or its name.")],
    games: Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="Games at each level.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Validate a stage, and have a bot with a 200 ms reaction try it. Fails if it never gets through."""
    from coverdisk.games.nibbler.content.stages import SHELF
    from coverdisk.games.nibbler.options import LEVELS
    from coverdisk.games.nibbler.trial import trial

    loaded = SHELF.load(stage)
    trials = {
        level: trial(loaded, level, range(games)) for level in progress(LEVELS, len(LEVELS), "Swimming")
    }
    if as_json:
        print_json({"name": loaded.name, "levels": {level: each._asdict() for level, each in trials.items()}})
    else:
        rows = (
            (
                level,
                f"{each.cleared:.0%}",
                f"{each.three_stars:.0%}",
                f"{each.crashes:.1f}",
                f"{each.seconds:.0f}",
            )
            for level, each in trials.items()
        )
        print_table(
            ("level", "cleared", "three stars", "lives lost", "seconds"),
            rows,
            f"{loaded.name} is a valid stage",
        )
    if not any(each.cleared for each in trials.values()):
        raise CheckError(f"{stage}: the bot did not clear it at any level, in {games} games at each")
