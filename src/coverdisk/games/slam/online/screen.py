"""The table, for as long as two players are connected."""

from __future__ import annotations

from typing import Final

from pygame import FRect, Vector2

from coverdisk.cli.common import print_json
from coverdisk.core.arcade import ArcadeMatch
from coverdisk.core.inputs import Input
from coverdisk.core.records import unpack
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online.dialogs import Lobby, NetworkPause
from coverdisk.games.slam.online.meeting import Meeting
from coverdisk.games.slam.online.plan import Plan
from coverdisk.games.slam.online.player import BotHand, Hand, NetworkPlayer
from coverdisk.games.slam.online.smoothing import SmoothedMatch
from coverdisk.games.slam.online.terms import describe
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.geometry import facing
from coverdisk.games.slam.rules.state import State
from coverdisk.games.slam.window.drawing.view import TableView
from coverdisk.games.slam.window.hands import PaddleHands
from coverdisk.games.slam.window.screens.banners import draw_grab_hint
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.net.channel import Channel
from coverdisk.net.session import Phase
from coverdisk.shell import art, chimes, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event
from coverdisk.shell.display import Pointer
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.play import Countdown, asks_for_pause
from coverdisk.store import scores
from coverdisk.store.files import noting_failure

OUTRO: Final = 1.2  # seconds between the last goal and the result
_LINGER = 0.5  # seconds for which a message stays, so that a fitful link does not make it flash
_BANNER = FRect(290, 220, 700, 84)
_TERMS = FRect(350, 385, 580, 54)


class PersonsHand(Hand):
    def __init__(self, hands: PaddleHands, smoothed: SmoothedMatch) -> None:
        self.hands, self._smoothed = hands, smoothed

    def begin_frame(self, seconds: float, ticks: int, blend: float) -> None:
        self.hands.begin_frame(seconds, ticks, blend)

    def move(self, progress: float) -> Input:
        view, lead = self.hands.view, self._smoothed.lead
        view.lead = Vector2(lead.real, lead.imag) * facing(view.seat)
        return self.hands.sample(progress)[view.seat] or super().move(progress)


class NetworkPlay(Screen):
    """It keeps the session going under any dialog. During a match, a dialog means a pause."""

    def __init__(self, context: SlamContext, plan: Plan, channel: Channel, seat: int) -> None:
        super().__init__(context.app)
        self.context, self.plan = context, plan
        self.player = NetworkPlayer(channel, seat, self.app.preferences.name, context.bot)
        self.meeting = Meeting(context, plan, self.player.session)
        self.player.session.ready = context.bot is not None
        self.view = self._view_of(GAME.new(context.options, 0, [None, None]))
        self._previewed: Options | None = None
        self._hand = Hand()
        self._numbers = Countdown()
        self._terms = ""
        self._outro = 0.0
        self._message, self._message_until = "", 0.0
        self.app.speaker.play(chimes.record)

    @property
    def _hands(self) -> PaddleHands | None:
        return self._hand.hands if isinstance(self._hand, PersonsHand) else None

    @property
    def _playing(self) -> bool:
        return self.player.session.phase not in (Phase.LOBBY, Phase.ENDED)

    @property
    def pointer(self) -> Pointer:
        return self._hands.pointer if self._hands and self._playing else Pointer.FREE

    def leave(self) -> None:
        self.player.session.leave()
        self._keep_match()

    def interrupt(self) -> None:
        if self._playing and self._hands:
            self.app.open(NetworkPause(self.meeting, self.close))

    def handle(self, event: Event) -> None:
        if self._playing and asks_for_pause(self.context, event):
            self.app.open(NetworkPause(self.meeting, self.close))
        elif self._hands:
            self._hands.handle(event)

    def update(self, seconds: float) -> None:
        player, session = self.player, self.player.session
        if smoothed := player.listen():
            self._begin(smoothed)
        session.paused = self._playing and not self.on_top
        if self._hands and session.phase is not Phase.PLAYING:
            self._hands.release()
        if smoothed := player.smoothed:
            for events in player.play(seconds, self._hand):
                self.view.observe(unpack(State, smoothed.states[0]), events)
        session.send()
        self._keep_match()
        self.view.animate(seconds)
        self._tell()
        if session.ending and not self.meeting.farewell:
            self._end()
        if not self._playing:
            self._between_matches(seconds)

    update_covered = update

    def _begin(self, smoothed: SmoothedMatch) -> None:
        context = self.context
        self.uncover()
        self.view = self._view_of(smoothed.timeline.match)
        self.meeting.finished, self._outro = None, OUTRO
        self._terms = describe(smoothed.timeline)
        if context.bot:
            self._hand = BotHand(context.bot, context.options, smoothed)
        else:
            hands = PaddleHands(context.controls, self.view)
            hands.grabbed = bool(self._hands and self._hands.grabbed)
            self._hand = PersonsHand(hands, smoothed)

    def _view_of(self, match: ArcadeMatch[Options, State]) -> TableView:
        session, view = self.player.session, TableView(match, self.context.presentation)
        view.seat, view.shared, view.rival = session.seat, False, None
        view.names[session.seat], view.names[1 - session.seat] = "You", session.peer_name
        return view

    def _keep_match(self) -> None:
        """Store the match among the replays, once both sides have found it the same or cannot say."""
        session, exchange = self.player.session, self.player.session.exchange
        if self.meeting.finished or not exchange or not exchange.timeline.over or exchange.dispute:
            return
        if exchange.settled or session.ending:
            self.meeting.finished = exchange.timeline.replayed()
            if self.plan.as_json:
                print_json(self.meeting.finished.summary())
            names = {session.seat: session.card.name, 1 - session.seat: session.peer_name}
            with noting_failure():
                scores.add(self.meeting.finished, f"{names[0]} v {names[1]}"[: scores.MAX_NAME], ranked=False)

    def _end(self) -> None:
        self.meeting.farewell = self.player.session.ending or ""
        with noting_failure():
            self.meeting.farewell = self.player.farewell()
        if not self.meeting.finished:
            self._outro = 0
            self.app.speaker.play(chimes.refuse)
            self.uncover()

    def _between_matches(self, seconds: float) -> None:
        session = self.player.session
        self._outro -= seconds
        if self.on_top and self._outro <= 0 and (session.ending or not session.in_match):
            self.app.open(Lobby(self.meeting, self.close))
        self.player.propose(self.context.options, self.plan.overrides)
        if not session.round and session.options and session.options is not self._previewed:
            self._previewed = session.options
            self.view = self._view_of(GAME.new(session.options, 0, [None, None]))

    def _tell(self) -> None:
        session, time = self.player.session, self.view.time
        if session.phase is Phase.COUNTDOWN or session.phase is Phase.PLAYING:
            self._numbers.show(session.countdown, self.context.presentation.speaker)
        else:
            self._numbers.number = 0
        if session.phase is Phase.WAITING or (session.in_match and self.meeting.silence):
            self._message = self.meeting.silence or f"Waiting for {session.peer_name}…"
            self._message_until = time + _LINGER
        elif session.phase is Phase.PAUSED:
            self._message, self._message_until = f"{session.peer_name} has paused", time
        elif time > self._message_until or self._numbers.number:
            self._message = ""

    def draw(self, canvas: Canvas) -> None:
        smoothed = self.player.smoothed
        self.view.draw(canvas, 1 if not smoothed or smoothed.finished else self.player.ticker.blend)
        if not self.on_top:
            return
        corner = canvas.bounds.inflate(-32, -24)
        canvas.text(self.meeting.ping, corner.bottomleft, 22, self.view.colours.score, "bottomleft")
        if self._hands and self._playing:
            draw_grab_hint(canvas, self._hands)
        self._numbers.draw(canvas)
        if self._numbers.number:
            _draw_banner(canvas, _TERMS, self._terms.capitalize(), theme.BODY)
        if self._message:
            _draw_banner(canvas, _BANNER, self._message, 36)


def _draw_banner(canvas: Canvas, area: FRect, words: str, size: float) -> None:
    art.panel(canvas, area)
    canvas.text(words, area.center, size, anchor="center", fit=area.width - 40)
