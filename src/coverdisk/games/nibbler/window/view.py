"""Drawing and sounding a game of River Nibbler."""

import math
from typing import Final

from pygame import Surface

from coverdisk.core.match import Match
from coverdisk.core.records import unpack
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.rules import river
from coverdisk.games.nibbler.rules.constants import (
    ARRIVED,
    ARRIVING,
    ARRIVING_TIME,
    CHEERING,
    CHEERING_TIME,
    CLEARED,
    COLLECTED,
    CRASHED,
    HEIGHT,
    LIFE_EARNED,
    LIP,
    MISSED,
    REFUSED,
    REVIVED,
    RUN_STEP,
    SINKING,
    SLOWED,
    SPLASHED,
    WATERFALL,
    WIDTH,
)
from coverdisk.games.nibbler.rules.state import State, Tuning
from coverdisk.games.nibbler.window import sounds
from coverdisk.games.nibbler.window.drawing import calculator, figures, hud, painting
from coverdisk.games.nibbler.window.drawing.backdrop import FIELD, Backdrop, backdrop_of
from coverdisk.games.nibbler.window.drawing.frame import RiverFrame, frame_between
from coverdisk.games.nibbler.window.drawing.hud import UNIT
from coverdisk.games.nibbler.window.drawing.stretches import Stretch, stretch_at
from coverdisk.games.nibbler.window.drawing.water import Water, current_of
from coverdisk.shell import art, theme
from coverdisk.shell.cabinet import Presentation, View
from coverdisk.shell.canvas import Canvas

_PAINTING_AHEAD: Final = 0.0004  # seconds of each frame that go to the next stage's backdrop
_LAST_LOOK: Final = 8  # ticks before leaving a stage in which its picture is kept
_CLIMB: Final = 70  # ticks for which the view slides upriver to a new stage
_TITLE_TIME: Final = 100  # ticks into a stage at which its title has faded
_WAKE_TICKS: Final = 5
_PLAIN_SOUNDS: Final = {
    MISSED: sounds.miss,
    LIFE_EARNED: sounds.life,
    CLEARED: sounds.cheer,
    ARRIVED: sounds.leap,
    REVIVED: sounds.bubble,
    SLOWED: sounds.focus,
    REFUSED: sounds.refusal,
    SPLASHED: sounds.plunge,
}


class RiverView(View[Options, State]):
    def __init__(self, match: Match[Options, State], presentation: Presentation[Options]) -> None:
        super().__init__(match, presentation)
        self.tuning = unpack(Tuning, GAME.tuned(match.options)[0])
        self._backdrop: Backdrop | None = None
        self._left_behind: Surface | None = None
        self._crashed_at = -math.inf
        self._arrive()

    def _arrive(self) -> None:
        here, self._next = (
            stretch_at(self.match.options, self.match.seed, self.now.stage + n) for n in (0, 1)
        )
        assert here
        self.stretch: Stretch = here
        self.water = Water(current_of(here))
        self._backdrop = None

    def observe(self, state: State, events: int) -> None:
        super().observe(state, events)
        nibbles = state.nibbles
        if state.tick % _WAKE_TICKS == 0 and not state.wait_left and not self.particles.calm:
            self.water.disturb((nibbles.x, nibbles.y + 0.5), nibbles.stroking)
        if nibbles.stroking and not self.before.nibbles.stroking:
            self.presentation.speaker.play(sounds.stroke, pan=_pan(nibbles.x))

    def react(self, events: int) -> None:
        speaker, particles, now, before = self.presentation.speaker, self.particles, self.now, self.before
        head = (now.nibbles.x * UNIT, now.nibbles.y * UNIT)
        above = (head[0], max(130, head[1] - 40))
        for event, sound in _PLAIN_SOUNDS.items():
            if events & event:
                speaker.play(sound)
        if events & ARRIVED:
            self._arrive()
        if events & COLLECTED:
            points, at = now.score - before.score, (before.plus.x * UNIT, before.plus.y * UNIT)
            speaker.play(sounds.NIBBLES[points], pan=_pan(now.nibbles.x))
            particles.burst(at, figures.GOLD, 10 + 4 * points, 380)
            particles.ripple(at, theme.WHITE, 56)
            particles.words(above, "Extra life!" if events & LIFE_EARNED else f"+{points}", theme.PAPER, 38)
        if events & MISSED and before.run >= RUN_STEP and not self.tuning.classic:
            particles.words((before.plus.x * UNIT, LIP * UNIT - 20), "Run lost", theme.PAPER, 28)
        if events & SPLASHED:
            for old, new in zip(before.hazards, now.hazards, strict=True):
                if old.y - old.radius <= LIP < new.y - new.radius:
                    particles.burst((new.x * UNIT, (LIP + 6) * UNIT), figures.FOAM, 10, 300, 5)
        if events & CRASHED:
            self._crashed_at = self.time
            speaker.play(sounds.fall if now.cause == WATERFALL else sounds.thud, pan=_pan(now.nibbles.x))
            particles.burst(head, figures.FOAM, 30, 460, 6)
            particles.ripple(head, theme.WHITE, 110, 0.7)

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        swell = river.swell(self.stretch.reach, self.now.tick)
        self.presentation.speaker.hum(sounds.river, swell * (0.45 + 0.45 * self.now.nibbles.y / HEIGHT))
        if not self.particles.calm:
            self.water.animate(seconds, swell)

    def draw(self, canvas: Canvas, blend: float) -> None:
        frame = frame_between(self.before, self.now, blend, self.stretch, self.tuning)
        if self.presentation.look.calculator:
            banner = (
                "Stage clear!" if self.now.interlude == CHEERING else self.stretch.name * (self._title > 0)
            )
            calculator.draw(
                canvas, calculator.screen_of(self.stretch, self.water, frame, self.tuning, banner)
            )
            return
        self._draw_river(Canvas(canvas.surface, FIELD), frame)
        for hazard, nearness in frame.warnings:
            hud.draw_warning(canvas, hazard.x * UNIT, hazard.radius * UNIT, nearness)
        self._climb(canvas, blend)
        self.particles.draw(canvas)
        self._draw_words(canvas)

    def _draw_river(self, canvas: Canvas, frame: RiverFrame) -> None:
        size = canvas.surface.size
        if self._backdrop is None or self._backdrop.size != size:
            self._backdrop = backdrop_of(self.stretch, size)
            self._backdrop.finish()
        elif self._next and self.now.tally.pluses:
            backdrop_of(self._next, size).work(_PAINTING_AHEAD)
        dazed = min(self.time - self._crashed_at, 9) if self.now.interlude == SINKING else -1
        painting.paint(canvas, self._backdrop, self.water, frame, dazed)

    def _climb(self, canvas: Canvas, blend: float) -> None:
        """The new stage slides in from upriver, and the spray of its fall hides the join."""
        now, surface = self.now, canvas.surface
        share = (ARRIVING_TIME - now.wait_left + blend) / _CLIMB
        if now.interlude == CHEERING and now.wait_left < _LAST_LOOK:
            self._left_behind = surface.copy()
        elif now.interlude != ARRIVING or share >= 1 or self.particles.calm:
            self._left_behind = None
        elif self._left_behind:
            join = round(surface.height * river.ease(share))
            surface.scroll(0, join - surface.height)
            surface.blit(self._left_behind, (0, join))
            mist = (canvas.bounds.x, canvas.to_units((0, join))[1] - 60, canvas.bounds.width, 60)
            art.gradient(canvas, mist, (*figures.FOAM, 0), (*figures.FOAM, 200))

    @property
    def _title(self) -> float:
        """How strongly the stage's name shows."""
        now = self.now
        if self.tuning.classic or now.tick == 0:
            return 0
        if now.interlude == ARRIVING:
            return river.ease((ARRIVING_TIME - now.wait_left) / 30)
        return river.ease((_TITLE_TIME - now.tick + now.tally.began) / 30)

    def _draw_words(self, canvas: Canvas) -> None:
        now = self.now
        hud.draw_figures(canvas, now, self.tuning, self.match.options, self.stretch)
        if now.interlude == CHEERING:
            hud.draw_cheer(canvas, now, 1 - now.wait_left / CHEERING_TIME)
        elif self._title > 0:
            hud.draw_title(canvas, self.stretch, self._title)


def _pan(x: float) -> float:
    return 1.2 * (x / WIDTH - 0.5)
