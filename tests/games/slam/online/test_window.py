"""The screens, against a peer with no window: on a simulated link, and then over loopback."""

import json
import socket
import time
from contextlib import closing

import pytest

from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.online import menus
from coverdisk.games.slam.online.dialogs import Lobby, NetworkPause
from coverdisk.games.slam.online.plan import Plan
from coverdisk.games.slam.online.player import BotHand, Hand, NetworkPlayer
from coverdisk.games.slam.online.screen import NetworkPlay
from coverdisk.games.slam.online.terms import FRAME, Overrides
from coverdisk.games.slam.options import Options
from coverdisk.net.calls import Hosting, Joining
from coverdisk.net.discovery import Listing
from coverdisk.net.session import GUEST, HOST, Phase
from coverdisk.net.simulated import Network
from coverdisk.net.transport import show
from coverdisk.store import scores
from rigs.slam.rehearsal import DISTANT, NEARBY


class Table:
    """The window in one seat, and Bob in the other. He takes a frame whenever the window does."""

    def __init__(self, driver, seat, conditions=NEARBY, bot=None, **overrides):
        self.driver, self.network = driver, Network(conditions)
        self.options, self.overrides = Options(points_to_win=1), Overrides(**overrides)
        channels = self.network.connect(GAME)
        self.bob, self.hand, self.stalled = NetworkPlayer(channels[1 - seat], 1 - seat, "Bob"), Hand(), False
        self.bobs_bot = None
        self._window_frame, driver.frame = driver.frame, self.frame
        context = driver.context("slam", bot=bot, points_to_win=1)
        self.play = driver.open(
            NetworkPlay(context, Plan(self.overrides, as_json=True), channels[seat], seat)
        )
        self.session = self.play.player.session

    def frame(self, seconds=FRAME):
        self.network.now += seconds * hasattr(self, "session")
        if not self.stalled:
            self.bob.propose(self.options, self.overrides, 1)
            if (smoothed := self.bob.listen()) and self.bobs_bot:
                self.hand = BotHand(self.bobs_bot, self.options, smoothed)
            list(self.bob.play(seconds, self.hand))
            self.bob.session.send()
        self._window_frame(seconds)

    def start(self):
        self.driver.choose("Start")
        self.bob.session.ready = True
        self.driver.until(lambda: self.session.phase is Phase.PLAYING, 0.05)
        self.driver.wait(0.2, FRAME)
        return self

    @property
    def paddle(self):
        view = self.play.view
        return view.own(view.before.paddles[view.seat]).lerp(
            view.own(view.now.paddles[view.seat]), self.play.player.ticker.blend
        )


def test_the_host_chooses_the_terms_and_the_guest_plays_by_them(driver):
    table = Table(driver, HOST)
    driver.choose("Table", "Crossfire", "Points to win", "Input delay", "Top speed")
    table.start()
    line = table.bob.smoothed.timeline
    assert (line.delay, line.match.options.top_speed, line.match.options.points_to_win) == (0, 3, 3)
    assert line.match.options.table.name == "Crossfire"


def test_the_guest_is_shown_the_terms_and_the_ping(driver):
    table = Table(driver, GUEST, DISTANT)
    driver.wait(3, FRAME)
    facts = {row.label: row.value for row in driver.top.list.rows if not row.focusable and row.label}
    assert (facts["Table"], facts["Points to win"], facts["Input delay"]) == ("Classic", "1", "25 ms")
    assert 150 <= int(table.play.meeting.ping.split()[1]) <= 184


@pytest.mark.parametrize("seat", [HOST, GUEST])
def test_each_player_is_at_the_near_end_and_a_delay_does_not_slow_their_keys(driver, seat):
    table = Table(driver, seat, input_delay=6).start()
    assert tuple(table.paddle) == pytest.approx((0, -0.8))
    driver.set("right", True)
    driver.wait(0.25, FRAME)
    assert table.paddle.x > 0.25


@pytest.mark.parametrize(("conditions", "frames"), [(NEARBY, 1), (DISTANT, 2)])
def test_the_paddle_follows_the_mouse_within_a_frame_or_two(driver, conditions, frames):
    table = Table(driver, GUEST, conditions)
    driver.wait(2, FRAME)
    table.start()
    driver.click((640, 600))
    driver.wait(0.2, FRAME)
    before = table.paddle.x
    driver.point((700, 600))
    driver.wait((frames - 1) * FRAME, FRAME)
    assert table.paddle.x > before + 0.001


def test_the_pause_menu_stops_both_players(driver):
    table = Table(driver, GUEST).start()
    driver.press("escape")
    driver.wait(0.3)
    assert isinstance(driver.top, NetworkPause)
    assert table.bob.session.phase is Phase.PAUSED
    driver.choose("Resume")
    driver.wait(2.2)
    assert table.bob.session.phase is table.session.phase is Phase.PLAYING


def test_a_silent_peer_is_waited_for_with_a_message_and_then_given_up(driver):
    table = Table(driver, HOST).start()
    table.stalled = True
    driver.wait(2.5)
    assert table.play.meeting.silence == "Waiting for Bob… 8"
    driver.wait(8.5)
    assert driver.labels == ["Nothing was heard from Bob for 10 seconds.", "Leave"]
    driver.choose("Leave")
    assert table.play not in driver.app.screens


def test_a_match_is_kept_as_a_replay_and_both_can_play_again(driver, capsys):
    table = Table(driver, GUEST, bot="expert")
    table.bobs_bot, table.bob.session.ready = "random", True
    driver.until(lambda: table.play.meeting.finished and isinstance(driver.top, Lobby))
    (entry,) = scores.recent("slam")
    assert (entry.name, entry.board) == ("Bob v Player", None)
    assert scores.replay(entry).verify(GAME).summary() == json.loads(capsys.readouterr().out)
    assert driver.top.title == ("Bob wins, 1–0" if entry.outcome == "won" else "You win, 1–0")

    driver.choose("Rematch", "Watch the replay")
    table.bob.session.ready = True
    driver.until(lambda: driver.top is table.play)
    assert (table.session.round, table.session.phase) == (2, Phase.COUNTDOWN)


def test_leaving_asks_first_and_tells_the_peer(driver):
    table = Table(driver, HOST)
    driver.press("escape")
    driver.choose("Leave")
    driver.wait(0.2)
    assert table.bob.session.ending == "Player has left."


@pytest.fixture
def hosting():
    with closing(Hosting(GAME, "127.0.0.1:0", "123456")) as hosting:
        yield hosting


class Announced:
    """Stands in for discovery."""

    def __init__(self, *listings):
        self.listings = listings

    def close(self):
        self.listings = ()


def until(driver, kind, poll):
    driver.until(lambda: (poll(), time.sleep(0.005)) and isinstance(driver.top, kind))


def test_hosting_from_the_menu_listens_only_until_it_is_left(driver, hosting, monkeypatch):
    monkeypatch.setattr(menus, "Hosting", lambda game: hosting)
    monkeypatch.setattr(hosting, "announce", lambda name: None)
    driver.context("slam")
    driver.choose("Across the network", "Host a game")
    with closing(Joining(GAME, show(hosting.addresses[0]), hosting.code)) as joining:
        until(driver, Lobby, joining.poll)
    driver.choose("Leave")
    assert isinstance(driver.top, menus.NetworkMenu)
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(hosting.addresses[0])


def test_joining_by_address_explains_a_wrong_code_and_then_takes_the_right_one(driver, hosting):
    driver.open(
        menus.JoinMenu(driver.context("slam"), Plan(discovery=False), show(hosting.addresses[0]), "1234")
    )
    until(driver, menus.Notice, hosting.poll)
    assert driver.labels[0].startswith("The join code is wrong")
    driver.choose("OK", "Join by address")
    driver.press("return")
    driver.type("123 456")
    driver.press("return")
    until(driver, Lobby, hosting.poll)


def test_a_game_on_the_lan_can_be_joined_from_the_list(driver, hosting, monkeypatch):
    monkeypatch.setattr(menus, "Lookout", lambda game: Announced(Listing("Ann", hosting.addresses)))
    driver.context("slam")
    driver.choose("Across the network", "Join a game", "Ann")
    driver.type(hosting.code)
    driver.press("return")
    until(driver, Lobby, hosting.poll)
