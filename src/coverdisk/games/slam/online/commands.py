"""`slam host` and `slam join`."""

from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Any

import typer

from coverdisk.cli.common import AsJson, Assignments, example, print_json, print_table
from coverdisk.core.errors import InputError

if TYPE_CHECKING:
    from coverdisk.core.match import Match

commands = typer.Typer()

USUAL_BOT = "expert"

NoDiscovery = Annotated[bool, typer.Option("--no-discovery", help="Neither announce nor look on the LAN.")]
Bot = Annotated[str | None, typer.Option(metavar="NAME", help="Have this bot play your end.")]
Headless = Annotated[
    bool,
    typer.Option("--headless", help=f"Open no window. A bot, {USUAL_BOT} unless named, plays one match."),
]


@commands.command(epilog=example("slam host --set points_to_win=7 --set table=pinball"))
def host(
    listen: Annotated[
        str, typer.Option(metavar="ADDRESS:PORT", help="Listen here alone. Port 0 is any free one.")
    ] = "",
    assignments: Assignments = None,
    code: Annotated[str | None, typer.Option(metavar="DIGITS", help="Choose the join code.")] = None,
    no_discovery: NoDiscovery = False,
    bot: Bot = None,
    headless: Headless = False,
    as_json: AsJson = False,
) -> None:
    """Host a match across the network.

    The input delay and the puck's top speed follow the ping, unless you set input_delay (in ticks of
    1/120 s) or top_speed.
    """
    from coverdisk.games.slam.game import GAME
    from coverdisk.games.slam.online import headless as windowless
    from coverdisk.games.slam.online.terms import split_assignments
    from coverdisk.net.calls import Hosting
    from coverdisk.store.settings import options_for

    overrides, others = split_assignments(assignments or ())
    options = options_for(GAME, others)
    GAME.check(options, [bot])
    with closing(Hosting(GAME, listen, code)) as hosting:
        if headless:
            match = windowless.host(hosting, bot or USUAL_BOT, options, overrides, discovery=not no_discovery)
            _report(match, as_json)
            return
        from coverdisk.games.slam.online.menus import HostScreen
        from coverdisk.games.slam.online.plan import Plan
        from coverdisk.shell import start

        windowless.tell_where(hosting)
        plan = Plan(overrides, not no_discovery, as_json)
        start.play(GAME.name, options, bot=bot, screen=lambda context: HostScreen(context, plan, hosting))


@commands.command(epilog=example("slam join 192.168.1.20:47921 --code 314159"))
def join(
    address: Annotated[
        str | None,
        typer.Argument(metavar="[ADDRESS:PORT]", help="A name, IPv4 or [IPv6]. Without it, look on the LAN."),
    ] = None,
    code: Annotated[str | None, typer.Option(metavar="DIGITS", help="The code that the host shows.")] = None,
    no_discovery: NoDiscovery = False,
    bot: Bot = None,
    headless: Headless = False,
    as_json: AsJson = False,
) -> None:
    """Join a match that someone is hosting."""
    from coverdisk.games.slam.game import GAME
    from coverdisk.net.calls import read_address
    from coverdisk.net.handshake import read_code
    from coverdisk.store.settings import options_for

    options = options_for(GAME)
    GAME.check(options, [bot])
    code = code and read_code(code)
    if address:
        read_address(address)
    if headless:
        from coverdisk.games.slam.online import headless as windowless

        if not code:
            raise InputError("with --headless, give the host's join code with --code")
        if no_discovery and not address:
            raise InputError("with --no-discovery, give the host's address")
        _report(windowless.join(address, code, bot or USUAL_BOT, options), as_json)
        return
    from coverdisk.games.slam.online.menus import JoinMenu
    from coverdisk.games.slam.online.plan import Plan
    from coverdisk.shell import start

    plan = Plan(discovery=not no_discovery, as_json=as_json)
    start.play(GAME.name, options, bot=bot, screen=lambda context: JoinMenu(context, plan, address, code))


def _report(match: Match[Any, Any], as_json: bool) -> None:
    summary = match.summary()
    if as_json:
        print_json(summary)
    else:
        print_table(list(summary), [list(summary.values())], "Slam!, from the host's end")
