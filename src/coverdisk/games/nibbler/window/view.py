"""Drawing and sounding a game of River Nibbler."""

import math
from typing import Final

from pygame import Surface

from coverdisk.core.match import Match
from coverdisk.core.records import unpack
from coverdisk.games.nibbler import river
from coverdisk.games.nibbler import state as the
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.options import Options
from coverdisk.games.nibbler.state import State, Tuning
from coverdisk.games.nibbler.window import calculator, figures, hud, painting, sounds
from coverdisk.games.nibbler.window.hud import UNIT
from coverdisk.games.nibbler.window.moment import Moment, moment_between
from coverdisk.games.nibbler.window.places import Place, place_at
from coverdisk.games.nibbler.window.scene import FIELD, Scene, scene_of
from coverdisk.games.nibbler.window.water import Water, current_of
from coverdisk.shell import art, theme
from coverdisk.shell.cabinet import Presentation, View
from coverdisk.shell.canvas import Canvas

_PAINTING_AHEAD: Final = 0.0004  # seconds of each frame that go to the next stage's scene
_LAST_LOOK: Final = 8  # ticks before leaving a stage in which its picture is kept
_CLIMB: Final = 70  # ticks for which the view slides upriver to a new stage
_TITLE_TIME: Final = 100  # ticks into a stage at which its title has faded
_WAKE_TICKS: Final = 5
_PLAIN_SOUNDS: Final = {
    the.MISSED: sounds.miss,
    the.LIFE_EARNED: sounds.life,
    the.CLEARED: sounds.cheer,
    the.ARRIVED: sounds.leap,
    the.REVIVED: sounds.bubble,
    the.SLOWED: sounds.focus,
    the.REFUSED: sounds.refusal,
    the.SPLASHED: sounds.plunge,
}


class RiverView(View[Options, State]):
    def __init__(self, match: Match[Options, State], presentation: Presentation[Options]) -> None:
        super().__init__(match, presentation)
        self.tuning = unpack(Tuning, GAME.tuned(match.options)[0])
        self._scene: Scene | None = None
        self._left_behind: Surface | None = None
        self._crashed_at = -math.inf
        self._arrive()

    def _arrive(self) -> None:
        here, self._next = (place_at(self.match.options, self.match.seed, self.now.stage + n) for n in (0, 1))
        assert here
        self.place: Place = here
        self.water = Water(current_of(here))
        self._scene = None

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
        if events & the.ARRIVED:
            self._arrive()
        if events & the.COLLECTED:
            points, at = now.score - before.score, (before.plus.x * UNIT, before.plus.y * UNIT)
            speaker.play(sounds.NIBBLES[points], pan=_pan(now.nibbles.x))
            particles.burst(at, figures.GOLD, 10 + 4 * points, 380)
            particles.ripple(at, theme.WHITE, 56)
            particles.words(
                above, "Extra life!" if events & the.LIFE_EARNED else f"+{points}", theme.PAPER, 38
            )
        if events & the.MISSED and before.run >= the.RUN_STEP and not self.tuning.classic:
            particles.words((before.plus.x * UNIT, the.LIP * UNIT - 20), "Run lost", theme.PAPER, 28)
        if events & the.SPLASHED:
            for old, new in zip(before.hazards, now.hazards, strict=True):
                if old.y - old.radius <= the.LIP < new.y - new.radius:
                    particles.burst((new.x * UNIT, (the.LIP + 6) * UNIT), figures.FOAM, 10, 300, 5)
        if events & the.CRASHED:
            self._crashed_at = self.time
            speaker.play(sounds.fall if now.cause == the.WATERFALL else sounds.thud, pan=_pan(now.nibbles.x))
            particles.burst(head, figures.FOAM, 30, 460, 6)
            particles.ripple(head, theme.WHITE, 110, 0.7)

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        swell = river.swell(self.place.reach, self.now.tick)
        self.presentation.speaker.hum(sounds.river, swell * (0.45 + 0.45 * self.now.nibbles.y / the.HEIGHT))
        if not self.particles.calm:
            self.water.animate(seconds, swell)

    def draw(self, canvas: Canvas, blend: float) -> None:
        moment = moment_between(self.before, self.now, blend, self.place, self.tuning)
        if self.presentation.look.calculator:
            banner = (
                "Stage clear!" if self.now.interlude == the.CHEERING else self.place.name * (self._title > 0)
            )
            calculator.draw(canvas, calculator.screen_of(self.place, self.water, moment, self.tuning, banner))
            return
        self._draw_river(Canvas(canvas.surface, FIELD), moment)
        for hazard, nearness in moment.warnings:
            hud.draw_warning(canvas, hazard.x * UNIT, hazard.radius * UNIT, nearness)
        self._climb(canvas, blend)
        self.particles.draw(canvas)
        self._draw_words(canvas)

    def _draw_river(self, canvas: Canvas, moment: Moment) -> None:
        size = canvas.surface.size
        if self._scene is None or self._scene.size != size:
            self._scene = scene_of(self.place, size)
            self._scene.finish()
        elif self._next and self.now.tally.pluses:
            scene_of(self._next, size).work(_PAINTING_AHEAD)
        dazed = min(self.time - self._crashed_at, 9) if self.now.interlude == the.SINKING else -1
        painting.paint(canvas, self._scene, self.water, moment, dazed)

    def _climb(self, canvas: Canvas, blend: float) -> None:
        """The new stage slides in from upriver, and the spray of its fall hides the join."""
        now, surface = self.now, canvas.surface
        share = (the.ARRIVING_TIME - now.wait_left + blend) / _CLIMB
        if now.interlude == the.CHEERING and now.wait_left < _LAST_LOOK:
            self._left_behind = surface.copy()
        elif now.interlude != the.ARRIVING or share >= 1 or self.particles.calm:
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
        if now.interlude == the.ARRIVING:
            return river.ease((the.ARRIVING_TIME - now.wait_left) / 30)
        return river.ease((_TITLE_TIME - now.tick + now.tally.began) / 30)

    def _draw_words(self, canvas: Canvas) -> None:
        now = self.now
        hud.draw_figures(canvas, now, self.tuning, self.match.options, self.place)
        if now.interlude == the.CHEERING:
            hud.draw_cheer(canvas, now, 1 - now.wait_left / the.CHEERING_TIME)
        elif self._title > 0:
            hud.draw_title(canvas, self.place, self._title)


def _pan(x: float) -> float:
    return 1.2 * (x / the.WIDTH - 0.5)
