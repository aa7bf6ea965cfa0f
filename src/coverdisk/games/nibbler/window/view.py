"""Drawing and sounding a game of River Nibbler."""

import math
from dataclasses import dataclass
from typing import Final, NamedTuple

from pygame import Surface

from coverdisk.core.match import Match
from coverdisk.core.records import unpack
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.rules import river
from coverdisk.games.nibbler.rules.constants import (
    ARRIVED,
    CHEERING,
    CHEERING_TIME,
    CRASHED,
    HEIGHT,
    JAMMED,
    LEAPT,
    SINKING,
)
from coverdisk.games.nibbler.rules.state import State, Tuning
from coverdisk.games.nibbler.window import effects, sounds
from coverdisk.games.nibbler.window.drawing import calculator, ending, figures, hud, painting, snake
from coverdisk.games.nibbler.window.drawing.backdrop import FIELD, backdrop_of
from coverdisk.games.nibbler.window.drawing.frame import RiverFrame, frame_between
from coverdisk.games.nibbler.window.drawing.hud import UNIT
from coverdisk.games.nibbler.window.drawing.stretches import GLOOM, Stretch, stretch_at
from coverdisk.games.nibbler.window.drawing.water import Water, current_of
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.cabinet import Presentation, View
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Rgb

_PAINTING_AHEAD: Final = 0.0004  # seconds of each frame that go to the next backdrop
_LEAP: Final = 1.2  # seconds for which the view slides upriver to a new stretch
_BANNER_TIME: Final = 260  # ticks
_WAKE_TICKS: Final = 5


class Banner(NamedTuple):
    title: str
    hint: str
    until: int
    """A tick."""


@dataclass
class LeftBehind:
    """The last sight of a stretch, which slides away as Nibbles leaps from it."""

    stretch: Stretch
    water: Water
    frame: RiverFrame
    picture: Surface | None = None


class RiverView(View[Options, State]):
    def __init__(self, match: Match[Options, State], presentation: Presentation[Options]) -> None:
        super().__init__(match, presentation)
        self.tuning = unpack(Tuning, GAME.tuned(match.options)[0])
        self.news = ""
        """A line to go under the stars of the stage that has just been cleared."""
        self._left_behind: LeftBehind | None = None
        self._crashed_at = -math.inf
        self._banner = Banner("", "", 0)
        self._begin_stage()
        self._enter_stretch()
        self._since_leap = _LEAP

    @property
    def in_ending(self) -> bool:
        """Whether the words at the source are still to be read."""
        return self.stretch.head == "spring" and self._since_leap < ending.LENGTH

    def skip_ending(self) -> None:
        self._since_leap = max(self._since_leap, ending.LENGTH - 1)

    def _begin_stage(self) -> None:
        options, now = self.match.options, self.now
        stage, following = (stretch_at(options, now.seed, now.stage + n) for n in (0, 1))
        assert stage
        self._stage: Stretch = stage
        self._following = following

    def _enter_stretch(self) -> None:
        self.stretch: Stretch = self._stage.seen_in(self.now)
        self.water = Water(current_of(self.stretch))
        self._since_leap = 0.0
        if self.now.climb.pool <= 1:
            self._announce(self.stretch.name, self.stretch.hint)

    def _announce(self, title: str, hint: str) -> None:
        if not self.tuning.classic:
            self._banner = Banner(title, hint, self.now.tick + _BANNER_TIME)

    def observe(self, state: State, events: int) -> None:
        super().observe(state, events)
        nibbles = state.nibbles
        if state.tick % _WAKE_TICKS == 0 and not state.wait_left and not self.particles.calm:
            self.water.disturb((nibbles.x, nibbles.y + 0.5), nibbles.stroking)
        if nibbles.stroking and not self.before.nibbles.stroking:
            self.presentation.speaker.play(sounds.stroke, pan=effects.pan(nibbles.x))

    def react(self, events: int) -> None:
        before, now = self.before, self.now
        effects.sound(self.presentation.speaker, events, before, now)
        effects.show(self.particles, events, before, now, self.tuning.classic)
        if events & CRASHED:
            self._crashed_at = self.time
        if events & JAMMED:
            self._announce("Log jam!", "It breaks a row at a time. Swim through the gap in each.")
        if events & ARRIVED:
            self._begin_stage()
        if events & LEAPT or self._stage.seen_in(now) is not self.stretch:
            last = frame_between(before, before, 1, self.stretch.reach, self.tuning)
            last = last._replace(plus=last.plus._replace(y=-HEIGHT))
            self._left_behind = None if self.particles.calm else LeftBehind(self.stretch, self.water, last)
            self._enter_stretch()

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        self._since_leap += seconds
        if self._left_behind and self._since_leap >= _LEAP:
            self._left_behind = None
            x, y = self._landing
            effects.splash(self.particles, (x * UNIT, y * UNIT))
        swell = river.swell(self.stretch.reach, self.now.tick)
        self.presentation.speaker.hum(sounds.river, swell * (0.45 + 0.45 * self.now.nibbles.y / HEIGHT))
        if not self.particles.calm:
            self.water.animate(seconds, swell)

    def draw(self, canvas: Canvas, blend: float) -> None:
        frame = frame_between(self.before, self.now, blend, self.stretch.reach, self.tuning)
        if self.presentation.look.calculator:
            dark = calculator.screen_of(self.stretch, self.water, frame, self.tuning, self._short_banner)
            calculator.draw(canvas, dark)
            return
        field = Canvas(canvas.surface, FIELD)
        self._paint(field, self.stretch, self.water, frame, swimming=not self._left_behind)
        self._paint_ahead(field.surface.size)
        for hazard, nearness in frame.warnings:
            hud.draw_warning(canvas, hazard.x * UNIT, hazard.radius * UNIT, nearness)
        if self._left_behind:
            self._draw_leap(field, self._left_behind)
        self.particles.draw(canvas)
        self._draw_words(canvas)

    def _paint(
        self, canvas: Canvas, stretch: Stretch, water: Water, frame: RiverFrame, swimming: bool
    ) -> None:
        backdrop, skin = backdrop_of(stretch, canvas.surface.size), self.presentation.look.skin
        backdrop.finish()
        if stretch.head == "spring":
            painting.paint_empty(canvas, backdrop, water)
            ending.draw(canvas, skin, ending.LENGTH if self.particles.calm else self._since_leap)
            return
        dazed_for = min(self.time - self._crashed_at, 9) if frame.state.interlude == SINKING else None
        looks = painting.Looks(skin, dazed_for) if swimming else None
        painting.paint(canvas, backdrop, water, frame, self._gloom(stretch, frame.state), looks)

    def _gloom(self, stretch: Stretch, state: State) -> Rgb:
        """Day breaks as he climbs."""
        daylight = math.sqrt(state.climb.pool / max(1, self._stage.reach.falls))
        return theme.blend(GLOOM[stretch.light], theme.WHITE, daylight)

    def _paint_ahead(self, size: tuple[int, int]) -> None:
        coming = self._following
        if self._stage.reach.falls and self.stretch.head != "spring":
            pool, source = self._stage.climb
            coming = source if self.stretch is pool else pool
        if coming and self.now.tally.pluses:
            backdrop_of(coming, size).work(_PAINTING_AHEAD)

    @property
    def _landing(self) -> tuple[float, float]:
        return ending.LANDING if self.stretch.head == "spring" else (self.now.nibbles.x, self.now.nibbles.y)

    def _draw_leap(self, canvas: Canvas, left: LeftBehind) -> None:
        """The new stretch slides in from upriver under Nibbles, and the spray of its fall hides the join."""
        surface, share = canvas.surface, self._since_leap / _LEAP
        if not left.picture or left.picture.size != surface.size:
            left.picture = pixels.opaque(surface.size)
            self._paint(Canvas(left.picture, FIELD), left.stretch, left.water, left.frame, swimming=False)
        slid = river.ease(share)
        join = round(surface.height * slid)
        surface.scroll(0, join - surface.height)
        surface.blit(left.picture, (0, join))
        mist, foam = canvas.to_units((0, join))[1], theme.faded(figures.FOAM, 0.8)
        art.gradient(canvas, (canvas.bounds.x, mist - 8, canvas.bounds.width, 8), (*figures.FOAM, 0), foam)
        start, (x, y), height = left.frame.pose, self._landing, math.sin(math.pi * share)
        x, y = start.x + (x - start.x) * slid, start.y + (y - start.y) * slid
        art.glow(canvas, (x + 7 * height, y + 5 + 11 * height), (4, 9), (0, 16, 30, 110))
        pose = start._replace(x=x, y=y, lean=start.lean * (1 - slid), phase=start.phase + round(900 * share))
        snake.draw_close_up(canvas, pose, self.presentation.look.skin, 1 + 0.9 * height)

    @property
    def _short_banner(self) -> str:
        if self.stretch.head == "spring":
            return "The source. Nibbles is home."
        if self.now.interlude == CHEERING:
            return "Stage clear!"
        return self._banner.title if self.now.tick < self._banner.until else ""

    def _draw_words(self, canvas: Canvas) -> None:
        now, (title, hint, until) = self.now, self._banner
        if self.stretch.head == "spring":
            ending.draw_words(canvas, now.tally, self._since_leap)
            return
        name = self.match.options.level.capitalize() if self.tuning.classic else self.stretch.name
        hud.draw_figures(canvas, now, self.tuning, name)
        if now.interlude == CHEERING:
            hud.draw_cheer(canvas, now.tally, 1 - now.wait_left / CHEERING_TIME, self.news)
        elif now.tick < until:
            hud.draw_banner(canvas, title, hint, river.ease((until - now.tick) / 30))
