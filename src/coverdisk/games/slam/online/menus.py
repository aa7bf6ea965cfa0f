"""The ways to a network game: hosting one, and finding one to join."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from coverdisk.core.errors import CheckError, InputError, sentence
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online.plan import Plan, host_rows
from coverdisk.games.slam.online.screen import NetworkPlay
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.net.calls import Hosting, Joining, read_address
from coverdisk.net.discovery import Listing, Lookout
from coverdisk.net.handshake import WHAT_TO_CHECK, read_code
from coverdisk.net.packets import MAX_NAME
from coverdisk.net.session import GUEST, HOST
from coverdisk.net.transport import show
from coverdisk.shell import art, chimes, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.dialogs import Notice
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.menus import Dialog, Menu
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button, Heading, Note, Row

_ADDRESSES_SHOWN = 4
_SLOW_ANSWER = 3  # seconds, after which a guest is told what to check


def _draw_passages(passages: dict[str, str], accent: theme.Rgb, canvas: Canvas, area: FRect) -> None:
    top = area.y + 12
    for heading, words in passages.items():
        canvas.text(heading, (area.x + 12, top + 20), 30, accent, face=Face.DISPLAY)
        top = canvas.paragraph(words, (area.x + 12, top + 48), area.width - 24).bottom + 28


class NetworkMenu(Menu):
    def __init__(self, context: SlamContext) -> None:
        passages = {
            "One hosts, the other joins": "The host's screen shows a join code. Only someone who has it "
            "can get in. There is no server and no account.",
            "On one network": "The host's game shows up by itself on the same Wi-Fi or LAN.",
            "Further away": "Share a VPN, or have the host's router forward the game's UDP port. "
            "Then join by address.",
        }
        aside = partial(_draw_passages, passages, context.app.accent)
        super().__init__(context.app, "Across the network", aside=aside)
        self.context, self.plan = context, Plan()

    def rows(self) -> Sequence[Row]:
        app, context, plan = self.app, self.context, self.plan
        return [
            Button("Host a game", lambda: app.open(HostScreen(context, plan, Hosting(GAME))), "▶", height=66),
            Button("Join a game", lambda: app.open(JoinMenu(context, plan)), "▶", height=66),
            *form(app, lambda: app.preferences, app.prefer, ["name"]),
        ]


class HostScreen(Menu):
    """It listens until it closes, which it does when the game over it has ended."""

    def __init__(self, context: SlamContext, plan: Plan, hosting: Hosting) -> None:
        super().__init__(context.app, "Hosting", width=600, aside=self._draw_code)
        self.context, self.plan, self.hosting = context, plan, hosting
        self._joined = False
        self._time = 0.0
        if plan.discovery:
            hosting.announce(self.app.preferences.name[:MAX_NAME])

    def rows(self) -> Sequence[Row]:
        steps = (
            "Your guest opens Slam! and chooses Across the network, then Join a game. They pick yours from "
            "the list, or type its address. Then they type the code."
        )
        return [
            *host_rows(self.context, self.plan),
            Heading("For your guest", height=80),
            Note(steps, theme.MUTED),
        ]

    def enter(self) -> None:
        super().enter()
        if self._joined:
            self.close()

    def leave(self) -> None:
        self.hosting.close()

    def update(self, seconds: float) -> None:
        self._time += seconds
        if not self._joined and (channel := self.hosting.poll()):
            self._joined = True
            self.uncover()
            self.app.open(NetworkPlay(self.context, self.plan, channel, HOST))

    update_covered = update

    def _draw_code(self, canvas: Canvas, area: FRect) -> None:
        hosting, accent, middle = self.hosting, self.app.accent, area.centerx
        line = partial(canvas.text, anchor="center", fit=area.width - 40)
        art.panel(canvas, area)
        line("Join code", (middle, area.y + 44), colour=theme.MUTED)
        code = " ".join(hosting.code[start : start + 3] for start in range(0, len(hosting.code), 3))
        line(code, (middle, area.y + 118), 104, accent, face=Face.DISPLAY)
        line("Address", (middle, area.y + 214), colour=theme.MUTED)
        for place, address in enumerate(hosting.addresses[:_ADDRESSES_SHOWN]):
            line(show(address), (middle, area.y + 256 + 38 * place), 30)
        words = f"From beyond your LAN or VPN, forward UDP port {hosting.addresses[0][1]} to this machine, "
        words += "and give your router's address."
        canvas.paragraph(words, (area.x + 30, area.y + 410), area.width - 60, 22, theme.MUTED, centred=True)
        waiting = line("Waiting for a guest", (middle, area.bottom - 72), 28)
        canvas.text("." * (int(2 * self._time) % 4), waiting.midright, 28)
        if wrong := hosting.host.wrong_guesses:
            line(f"Wrong codes tried: {wrong}", (middle, area.bottom - 32), 22, theme.ALARM)


class JoinMenu(Menu):
    """With an `address` it goes straight on to that host, and with a `code` it asks for none."""

    def __init__(
        self, context: SlamContext, plan: Plan, address: str | None = None, code: str | None = None
    ) -> None:
        super().__init__(context.app, "Join a game")
        self.context, self.plan = context, plan
        self._address, self._code, self._at_once = address or "", code, bool(address)
        self._lookout: Lookout | None = None
        self._listings: Sequence[Listing] = ()

    def enter(self) -> None:
        super().enter()
        if self._at_once:
            self._at_once = False
            self._ask_code(self._address)
        elif self.plan.discovery and not self._lookout:
            self._lookout = Lookout(GAME.name)

    def leave(self) -> None:
        if self._lookout:
            self._lookout.close()
        self._lookout = None

    def update(self, seconds: float) -> None:
        if self._lookout and self._lookout.listings != self._listings:
            first, self._listings = not self._listings, self._lookout.listings
            self.refresh()
            if first:
                self.list.move_to(1)

    def rows(self) -> Sequence[Row]:
        by_address = Button("Join by address…", self._ask_address, help="For a VPN or a forwarded port.")
        if not self.plan.discovery:
            return [by_address]
        games: list[Row] = [
            Button(listing.name, partial(self._ask_code, listing), show(listing.addresses[0]))
            for listing in self._listings
        ]
        looking = Note("Looking… A game shows here a moment after someone starts to host it.", theme.MUTED)
        return [Heading("On this network"), *(games or [looking]), Heading("Elsewhere"), by_address]

    def _ask_address(self) -> None:
        def take(address: str) -> None:
            read_address(address)
            self._address = address
            self._ask_code(address)

        hint = "As the host's screen shows it. A name works too."
        self.app.open(Prompt(self.app, "The host's address", self._address, take, help=hint))

    def _ask_code(self, host: str | Listing) -> None:
        if code := self._code:
            self._code = None  # if it is wrong, the next try asks
            self._call(host, code)
        else:
            take, hint = partial(self._call, host), "The digits on the host's screen."
            self.app.open(Prompt(self.app, "The join code", "", take, help=hint, limit=16))

    def _call(self, host: str | Listing, code: str) -> None:
        self.app.open(Calling(self.context, self.plan, host, read_code(code)))
        self.leave()


class Calling(Dialog):
    """It holds the guest's socket, and closes when the game over it has ended."""

    def __init__(self, context: SlamContext, plan: Plan, host: str | Listing, code: str) -> None:
        super().__init__(context.app, f"Calling {host if isinstance(host, str) else host.name}…", width=760)
        self.context, self.plan = context, plan
        self._joining = Joining(GAME, host, code)
        self._joined = self._slow = False
        self._time = 0.0

    def rows(self) -> Sequence[Row]:
        hints = [Note(f"There is no answer yet. {WHAT_TO_CHECK}")] if self._slow else []
        return [*hints, Button("Cancel", self.close)]

    def enter(self) -> None:
        super().enter()
        if self._joined:
            self.close()

    def leave(self) -> None:
        self._joining.close()

    def update(self, seconds: float) -> None:
        self._time += seconds
        if self._time > _SLOW_ANSWER and not self._slow:
            self._slow = True
            self.refresh()
        try:
            channel = self._joining.poll()
        except (InputError, CheckError) as error:
            self.app.speaker.play(chimes.refuse)
            self.app.swap(self, Notice(self.app, "Could not join", sentence(error)))
            return
        if channel:
            self._joined = True
            self.app.open(NetworkPlay(self.context, self.plan, channel, GUEST))
