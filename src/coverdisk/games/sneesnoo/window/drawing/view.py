"""Drawing and sounding a game of SneeSnoo."""

import math

from coverdisk.core.match import Match
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.constants import (
    BITTEN,
    CAUGHT,
    DIED,
    ENTERED,
    FATAL_BITES,
    FLICKER,
    MISSED,
    MOVED,
    QUICKENED,
    SLOWED,
    SNAKE_LENGTH,
    TICK,
    VENOM,
    WARNED,
)
from coverdisk.games.sneesnoo.rules.snake import flickering
from coverdisk.games.sneesnoo.rules.state import Snake, State
from coverdisk.games.sneesnoo.rules.step import score
from coverdisk.games.sneesnoo.window import sounds
from coverdisk.games.sneesnoo.window.drawing import scenery
from coverdisk.games.sneesnoo.window.drawing.scenery import FIELD, Palette
from coverdisk.shell import art, theme
from coverdisk.shell.cabinet import Presentation, View
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Face

SCORE_TICKS = 2000 // TICK
LAST_SECONDS = 10
_CATCH_SHOWN = 0.6  # seconds for which the bag keeps the head's colour
_BAR = 757  # the middle of the score bar
_GHOST = (200, 224, 255)
_PLAIN_SOUNDS = {
    MOVED: sounds.step,
    MISSED: sounds.snap,
    ENTERED: sounds.rustle,
    WARNED: sounds.rattle,
    QUICKENED: sounds.quicker,
    SLOWED: sounds.slower,
}


def palette_for(presentation: Presentation[Options]) -> Palette:
    if not presentation.look.colour:
        return scenery.MONOCHROME
    return scenery.COLOUR_BLIND if presentation.preferences.colour_blind else scenery.COLOUR


def _path_of(snake: Snake) -> list[Point]:
    """From the head to the tail."""
    cells = (snake.trail[(snake.steps - back) % SNAKE_LENGTH] for back in range(SNAKE_LENGTH))
    return [scenery.centre_of(cell) for cell in cells]


class SnakeView(View[Options, State]):
    """Nothing is drawn between cells: what the player sees is what the bag will find."""

    def __init__(self, match: Match[Options, State], presentation: Presentation[Options]) -> None:
        super().__init__(match, presentation)
        self.shown_score = score(self.now)
        self.met_venom = False
        """Whether the last head that the bag caught, or that bit, was a Snoo."""
        self.ghost: State | None = None
        """In a race, the rival's game."""
        self.ghost_name = "Ghost"
        self._caught_at = self._ended_at = -math.inf

    @property
    def _time_left(self) -> int:
        """In milliseconds."""
        return self.match.options.seconds * 1000 - self.now.tick * TICK

    def observe(self, state: State, events: int) -> None:
        super().observe(state, events)
        if state.tick % SCORE_TICKS == 0 or state.outcome:
            self.shown_score = score(state)
        if self._time_left == LAST_SECONDS * 1000:
            self.presentation.speaker.play(sounds.last_call)
        if state.outcome:
            self._ended_at = self.time
            self.presentation.speaker.play(sounds.dirge if state.outcome == DIED else sounds.bell)

    def react(self, events: int) -> None:
        speaker, now, before = self.presentation.speaker, self.now, self.before
        bag = scenery.bag_area(now.bag)
        pan = 0.6 * (bag.centerx - FIELD.centerx) / (FIELD.width / 2)
        for event, sound in _PLAIN_SOUNDS.items():
            if events & event and not (event == MOVED and self.match.options.mouse):
                speaker.play(sound, pan=pan if event in (MOVED, MISSED) else 0)
        if not events & (CAUGHT | BITTEN):
            return
        self.met_venom = bool(events & VENOM)
        colour, above = (
            palette_for(self.presentation).head(self.met_venom),
            (bag.centerx, max(90, bag.top - 16)),
        )
        if events & CAUGHT:
            self._caught_at = self.time
            speaker.play(sounds.fanfare if self.met_venom else sounds.catch, pan=pan)
            self.particles.burst(bag.center, colour, 34 if self.met_venom else 16, 460)
            self.particles.words(above, f"+{now.bagged - before.bagged}", theme.PAPER, 44)
        else:
            speaker.play(sounds.venom if self.met_venom else sounds.nip, pan=pan)
            self.particles.ripple(scenery.centre_of(before.snake.head), colour, 90)
            lost = now.dropped - before.dropped
            self.particles.words(above, f"Ouch! –{lost}" if lost else "Ouch!", colour, 36)

    def draw(self, canvas: Canvas, blend: float) -> None:
        palette = palette_for(self.presentation)
        canvas.backdrop(scenery.paint_forest, palette)
        if 0 < self._time_left <= LAST_SECONDS * 1000 and not self.now.outcome:
            self._draw_last_seconds(canvas, palette)
        if self.ghost:
            self._draw_ghost(canvas, self.ghost)
        if self.match.options.practice and self.presentation.look.strike_zone:
            scenery.draw_strike_zone(canvas, scenery.bag_area(self.now.bag), palette)
        self._draw_bag(canvas, palette)
        if self.now.snake.present:
            self._draw_snake(canvas, self.now.snake, palette)
        self.particles.draw(canvas)
        self._draw_bar(canvas, palette)
        if self.now.outcome == DIED:
            self._draw_death(canvas, palette)
        elif self.now.outcome:
            art.glow(canvas, FIELD.center, (380, 190), (*theme.BLACK, 220))
            canvas.text("Time!", FIELD.center, 150, palette.alert, "center", Face.DISPLAY)

    def _draw_last_seconds(self, canvas: Canvas, palette: Palette) -> None:
        """Under the snake, and dim, so that it hides nothing."""
        canvas.box(FIELD.inflate(14, 14), palette.alert, 14, outline=5)
        faint = theme.blend(palette.leaf, palette.alert, 0.16)
        canvas.text(str(math.ceil(self._time_left / 1000)), FIELD.center, 260, faint, "center", Face.DISPLAY)

    def _draw_snake(self, canvas: Canvas, snake: Snake, palette: Palette) -> None:
        path = _path_of(snake)
        with canvas.clipped(FIELD.inflate(4, 4)):
            scenery.draw_body(canvas, path, palette)
        art.glow(canvas, path[0], (46, 46), (*palette.head(snake.venomous), 90))
        scenery.draw_head(canvas, path[0], snake.venomous, palette)
        if flickering(snake):
            # One and a half soft beats in half a second: three a second, and no more.
            gone = 1 - snake.spell_left / FLICKER
            scenery.draw_head(
                canvas,
                path[0],
                snake.venomous_next,
                palette,
                opacity=0.8 * math.sin(1.5 * math.pi * gone) ** 2,
            )
            canvas.circle(path[0], 44 - 22 * gone, palette.head(snake.venomous_next), 2.5)

    def _draw_bag(self, canvas: Canvas, palette: Palette) -> None:
        now, area = self.now, scenery.bag_area(self.now.bag)
        holding = self.time - self._caught_at < _CATCH_SHOWN
        bitten = now.snake.present and now.snake.dance_left > 0
        colour = palette.head(self.met_venom) if holding else palette.bag
        scenery.draw_bag(canvas, area, colour, shut=now.shut_left > 0)
        if bitten:
            scenery.draw_head(canvas, area.center, self.met_venom, palette, 1.9)

    def _draw_ghost(self, canvas: Canvas, ghost: State) -> None:
        """Pale outlines with no face, so that nobody chases the wrong snake."""
        held, mine = ghost.bagged - ghost.dropped, self.now.bagged - self.now.dropped
        tally = "The ghost is dead" if ghost.outcome == DIED else f"You {mine}   ·   {self.ghost_name} {held}"
        width = canvas.text_width(tally) + 48
        canvas.box((640 - width / 2, 36, width, 40), (*theme.BLACK, 110), 20)
        canvas.text(tally, (640, 56), colour=_GHOST, anchor="center")
        if ghost.outcome == DIED:
            return
        bag = scenery.bag_area(ghost.bag)
        canvas.box(bag, (*_GHOST, 70 if ghost.shut_left else 16), 10)
        canvas.box(bag, (*_GHOST, 110), 10, outline=2)
        canvas.text("ghost", (bag.centerx, bag.bottom - 16), theme.SMALL, (*_GHOST, 130), "center", Face.TEXT)
        if ghost.snake.present and self.presentation.look.ghost_snake:
            head, *body = _path_of(ghost.snake)
            canvas.circle(head, 13, (*_GHOST, 100), 2)
            for back, point in enumerate(body):
                if FIELD.collidepoint(point):
                    canvas.circle(point, 7 - back / 3, (*_GHOST, 40))

    def _draw_bar(self, canvas: Canvas, palette: Palette) -> None:
        now, left = self.now, math.ceil(self._time_left / 1000)
        label = theme.blend(palette.border, theme.WHITE, 0.45)
        figures = (
            (36, "SCORE", f"{self.shown_score:.2f}"),
            (270, "DELAY", str(now.delay)),
            (460, "BAGGED", str(now.bagged)),
            (650, "DROPPED", str(now.dropped)),
            (840, "VENOM", ""),
            (1108, "TIME", str(left)),
        )
        for x, name, figure in figures:
            after = canvas.text(name, (x, _BAR + 2), theme.SMALL, label).right + 12
            ink = palette.alert if name == "TIME" and left <= LAST_SECONDS else theme.PAPER
            canvas.text(figure, (after, _BAR), 38, ink, face=Face.DISPLAY, fit=130 if name == "SCORE" else 84)
        for bite in range(FATAL_BITES):
            at = (934 + 31 * bite, _BAR + 1)
            if bite < now.venom_bites:
                scenery.draw_head(canvas, at, True, palette, 0.68)
            else:
                canvas.circle(at, 9, (*label, 150), 2)

    def _draw_death(self, canvas: Canvas, palette: Palette) -> None:
        gone = min(1.0, (self.time - self._ended_at) / 1.2)
        canvas.fill((*theme.blend(palette.snoo, theme.BLACK, 0.85), 32 * round(6 * gone)))
        scenery.draw_head(canvas, (640, 320), True, palette, 5, gone)
        canvas.text("The fifth bite", (640, 510), 64, theme.faded(theme.PAPER, gone), "center", Face.DISPLAY)
