"""Playing Slam: against the computer, up the ladder, or two at one machine."""

from collections import deque
from collections.abc import Sequence
from typing import Any, Final

import msgspec
from pygame import FRect

from coverdisk.core.arcade import ArcadeMatch
from coverdisk.games.slam.content import ladder
from coverdisk.games.slam.content.ladder import Rung
from coverdisk.games.slam.content.moods import mood_after
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options, options_on
from coverdisk.games.slam.rules.constants import GOAL, SERVED, TICK_RATE
from coverdisk.games.slam.rules.state import State
from coverdisk.games.slam.saves.ladder import MEDALS, LadderProgress, medal_for, record, stored_climb
from coverdisk.games.slam.saves.memory import memory_of, remind, stored_memory
from coverdisk.games.slam.window.drawing.medals import draw_medal
from coverdisk.games.slam.window.drawing.view import TableView
from coverdisk.games.slam.window.hands import PaddleHands
from coverdisk.games.slam.window.screens.banners import draw_banner, draw_grab_hint
from coverdisk.games.slam.window.screens.ending import LadderEnding
from coverdisk.games.slam.window.screens.looks import SlamContext, open_looks, pick_colour
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event, Kind
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.play import Pause, Play
from coverdisk.shell.widgets.rows import MARGIN, Button, Note, Picture, Row
from coverdisk.store.files import noting_failure

REPLAY_TICKS: Final = 84
REPLAY_SPEED: Final = 0.35
REPLAY_AFTER: Final = 0.55  # seconds in which the goal itself is enjoyed


class GoalReplay:
    """The ticks before a goal, shown again slowly."""

    def __init__(self, live: TableView, states: Sequence[State]) -> None:
        self.view = TableView(live.match, live.presentation)
        self.view.before = self.view.now = states[0]
        self.view.rival, self.view.own_theme = live.rival, live.own_theme
        self._states = states
        self._shown = 0
        self._position = 0.0

    def advance(self, seconds: float) -> bool:
        """Returns whether there is more to show."""
        self._position += seconds * REPLAY_SPEED * TICK_RATE
        while self._shown < min(self._position, len(self._states) - 1):
            self._shown += 1
            state = self._states[self._shown]
            self.view.observe(state, state.events & ~GOAL)
        self.view.animate(seconds * REPLAY_SPEED)
        return self._position < len(self._states)

    def draw(self, canvas: Canvas) -> None:
        self.view.draw(canvas, self._position + 1 - self._shown)
        draw_banner(canvas, "Replay", "Any button skips it")


class SlamPlay(Play[Options, State]):
    """`rung` makes it a game on the ladder. `two_players` overrides the option of that name."""

    match: ArcadeMatch[Options, State]
    view: TableView
    hands: PaddleHands | None
    countdown = 3
    countdown_at = (640, 480)  # clear of the rival's face
    outro = 1.5
    result_at = (theme.WIDTH / 2, theme.HEIGHT)  # at the foot, so that the rival can be seen to take it

    def __init__(
        self, context: SlamContext, rung: Rung | None = None, two_players: bool | None = None
    ) -> None:
        self.rung = rung
        self.two_players = context.options.two_players if two_players is None else two_players
        options = context.options if rung is None else options_on(rung)
        rival: str | None = "learner" if options.learning and not context.bot else "opponent"
        if rung is None:
            rival = None if self.two_players and not context.bot else context.against or rival
        self._learning = rival == "learner" and not context.bot
        super().__init__(context, GAME.new(options, context.seed, [context.bot, rival]))
        self.aim = (
            f"Knock the puck into the far goal. The first to {options.points_to_win} wins. Stay in your own "
            "half, and do not keep the puck there for long. Esc lets go of the paddle and pauses."
        )
        self._climb = stored_climb().load() if rung else LadderProgress()
        self._crowned = False
        """Whether this game has won the ladder, or its last gold medal."""
        self.replay: GoalReplay | None = None
        self._recent: deque[State] = deque(maxlen=REPLAY_TICKS)
        self._until_replay: float | None = None
        if self._learning:
            remind(self._mind, stored_memory().load())

    @property
    def _mind(self) -> Any:
        return self.match.seats[1].minds[0]

    def hands_for(self) -> PaddleHands:
        return PaddleHands(self.context.controls, self.view, far_player=self.match.players[1] is None)

    def again(self) -> Screen:
        return self._sequel(self.rung)

    def _sequel(self, rung: Rung | None) -> Screen:
        self._remember()
        sequel = SlamPlay(self.context, rung, self.two_players)
        if self.hands and sequel.hands:
            sequel.hands.grabbed = self.hands.grabbed
        return sequel

    def enter(self) -> None:
        super().enter()
        if self.hands and self.context.briefed and self.context.controls.held("grab"):
            self.hands.grabbed = True

    def leave(self) -> None:
        self._remember()

    def _remember(self) -> None:
        if self._learning and self.match.ticks:
            self._learning = False
            with noting_failure():
                stored_memory().update(msgspec.structs.asdict(memory_of(self._mind)))

    def finish(self) -> None:
        super().finish()
        self._remember()
        if self.rung and self.by_person:
            with noting_failure():
                before, self._climb = self._climb, record(self.rung, int(self.match.score))
                top = ladder.rungs()[-1]
                self._crowned = top in self._climb.won and top not in before.won
                self._crowned |= self._climb.all_gold and not before.all_gold

    def pause(self) -> None:
        if self.hands:
            self.hands.release()
        self.app.open(SlamPause(self))

    def handle(self, event: Event) -> None:
        pressed = event.kind is Kind.PRESS and not event.repeat
        if self.replay:
            self.replay = None if pressed else self.replay
        elif event.pressed("mouse_right") and not (self.hands and self.hands.grabbed and not self.hands.free):
            pick_colour(self.context, self.view, event.position)
        elif event.pressed("mouse_right"):
            self.interrupt()
        if not self.replay:
            super().handle(event)

    def update(self, seconds: float) -> None:
        if self.replay:
            self.replay = self.replay if self.replay.advance(seconds) else None
            self.view.animate(seconds)
            return
        if self._until_replay is not None:
            self._until_replay -= seconds
            if self._until_replay <= 0:
                self.replay, self._until_replay = GoalReplay(self.view, list(self._recent)), None
                self._recent.clear()
        super().update(seconds)

    def begin_ticks(self, seconds: float, ticks: int) -> None:
        if self.hands:
            self.hands.begin_frame(seconds, ticks, self.ticker.blend)

    def tick(self, progress: float) -> None:
        super().tick(progress)
        now = self.view.now
        if now.events & SERVED:
            self._recent.clear()
        if not now.wait:
            self._recent.append(now)
        if now.events & GOAL and self.context.options.goal_replays:
            self._until_replay = REPLAY_AFTER

    def draw(self, canvas: Canvas) -> None:
        if self.replay:
            self.replay.draw(canvas)
            return
        super().draw(canvas)
        if self.hands and self.on_top:
            draw_grab_hint(canvas, self.hands)

    def verdict(self) -> tuple[str, str]:
        points = [paddle.points for paddle in self.view.now.paddles]
        if not (self.view.rival and self.by_person):
            winner = self.view.names[points.index(max(points))]
            title = "You win!" if winner == "You" else f"{winner} wins"
            return title, f"By {max(points)} to {min(points)}."
        mood, who = mood_after(*points), self.view.rival.who
        return f"{mood.headline}  {points[0]}–{points[1]}", f"{who.name}: “{getattr(who.lines, mood.name)}”"

    def result_rows(self) -> Sequence[Row]:
        if not (self.rung and self.by_person):
            return ()
        if self.match.outcome == "lost":
            return [Note(f"Hint: {hint}", theme.AMBER)] if (hint := self._climb.hint(self.rung)) else []
        rows: list[Row] = [Picture("", self._draw_medal, height=64)]
        if above := ladder.above(self.rung):
            rows.append(
                Button("Next rung", lambda: self.app.swap(self, self._sequel(above)), above.rival.name)
            )
        return rows

    def _draw_medal(self, canvas: Canvas, area: FRect) -> None:
        margin = int(self.match.score)
        medal = medal_for(margin) or ""
        better = [f" Win by {least} for {name}." for name, least in MEDALS.items() if least > margin]
        draw_medal(canvas, medal, (area.x + MARGIN + 26, area.centery - 4), 54)
        words = f"{medal.capitalize()} medal.{''.join(better[:1])}"
        canvas.text(words, (area.x + MARGIN + 66, area.centery), colour=theme.AMBER)

    def conclude(self) -> None:
        super().conclude()
        if self._crowned:
            self.app.open(LadderEnding(self.context, self._climb))

    def pause_rows(self) -> Sequence[Row]:
        return [
            Button("View and colours", lambda: open_looks(self.context)),
            *self.context.form("pointer", "sensitivity"),
        ]


class SlamPause(Pause[Options, State]):
    """The pause menu stands aside, so that the free pointer can colour the table or grab the paddle again."""

    play: SlamPlay

    def __init__(self, play: SlamPlay) -> None:
        super().__init__(play, at=(1280, 800), dim=False)

    def handle(self, event: Event) -> None:
        outside = not self.covers(event.position)
        if outside and event.pressed("mouse_right"):
            pick_colour(self.play.context, self.play.view, event.position)
        elif outside and event.clicked:
            self.close()
        else:
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        if self.on_top:
            if not self.play.view.own_theme:
                draw_banner(canvas, "Right click", "on anything to colour it")
            super().draw(canvas)
