"""The ending, for a player who has reached the record of 1987."""

import random

from coverdisk.games.sneesnoo.content.ranks import RANKS, RECORD
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.saves import progress
from coverdisk.games.sneesnoo.study.games import counted
from coverdisk.games.sneesnoo.window import sounds
from coverdisk.games.sneesnoo.window.drawing import emblem, ladder, scenery
from coverdisk.games.sneesnoo.window.drawing.view import palette_for
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event, Kind, Nav
from coverdisk.shell.particles import Particles
from coverdisk.shell.preferences import Preferences
from coverdisk.shell.screen import Screen
from coverdisk.shell.theme import Face
from coverdisk.store.scores import Entry

_BEAT = 0.45  # seconds from one medal to the next, and from one firework to the next
_CROWNED = _BEAT * len(RANKS)
_TOLD = _CROWNED + 4
_CROWN = (330, 375)
_WORDS = 880  # the middle of the column of text


class Ending(Screen):
    """The medals light up in turn, the snakes circle the last, and the tale is told."""

    def __init__(self, context: GameContext[Options, State], record: Entry) -> None:
        super().__init__(context.app)
        self.context, self.record = context, record
        games = progress.history_to(record)
        snakes = sum(each.details["bagged"] - each.details["dropped"] for each in games)
        self.headline = f"You have {'broken' if record.score > RECORD else 'equalled'} the record of 1987"
        self.lines = [
            ("Megalop Zoo names", 27, theme.MUTED),
            ("you" if record.name == Preferences().name else record.name, 64, theme.PAPER),
            ("Champion of the Foetid Forest", 36, theme.AMBER),
            (f"for {record.score:.2f} snakes a minute, on {record.date}.", 27, theme.PAPER),
            (f"It took {counted(len(games), 'full expedition')} and {snakes} snakes.", 27, theme.PAPER),
            ("The reptile house is full. Snee and Snoo go free.", 27, theme.MUTED),
        ]
        self._sparks = Particles(calm=self.app.preferences.reduced_motion)
        self._time = 0.0

    def handle(self, event: Event) -> None:
        """Fingers may still be tapping from the game, so at first only going back leaves."""
        if event.nav is Nav.BACK or (event.kind is Kind.PRESS and not event.repeat and self._time > _TOLD):
            self.close()

    def update(self, seconds: float) -> None:
        before, self._time = self._time, self._time + seconds
        self._sparks.animate(seconds)
        if (beat := int(self._time / _BEAT)) == int(before / _BEAT):
            return
        speaker = self.context.presentation.speaker
        if beat <= len(RANKS):
            speaker.play(sounds.triumph if beat == len(RANKS) else sounds.catch)
            self._sparks.ripple(_medal_at(beat - 1), ladder.metal_of(RANKS[beat - 1]), 90)
        if beat >= len(RANKS):
            palette = palette_for(self.context.presentation)
            colour = random.choice((palette.snee, palette.snoo, palette.body, theme.AMBER))
            self._sparks.burst((random.uniform(90, 1190), random.uniform(70, 520)), colour, 44, 520, 6)

    def draw(self, canvas: Canvas) -> None:
        presentation, since = self.context.presentation, self._time - _CROWNED
        canvas.backdrop(scenery.paint_forest, palette_for(presentation))
        self._sparks.draw(canvas)
        for place, rank in enumerate(RANKS):
            (x, y), lit = _medal_at(place), self._time >= _BEAT * (place + 1)
            ladder.draw_medal(canvas, (x, y), 30, rank, lit)
            canvas.text(rank.title, (x, y + 48), 22, theme.PAPER if lit else theme.MUTED, "center")
        emblem.draw(canvas, presentation, _CROWN, 150, self._time)
        if since < 0:
            return
        art.glow(canvas, _CROWN, (140, 140), (*theme.AMBER, 150))
        art.ball(canvas, _CROWN, 88, theme.AMBER)
        canvas.circle(_CROWN, 76, theme.blend(theme.AMBER, theme.INK, 0.4), 3)
        canvas.text(f"{self.record.score:.2f}", _CROWN, 46, theme.INK, "center", Face.DISPLAY, fit=136)
        canvas.text(
            self.headline, (640, 110), 62, theme.faded(theme.AMBER, 2 * since), "center", Face.DISPLAY
        )
        y = 215.0
        for place, (words, size, colour) in enumerate(self.lines, 1):
            y += 0.85 * size
            if (opacity := min(1, 2 * since - place)) > 0:
                canvas.text(words, (_WORDS, y), size, theme.faded(colour, opacity), "center", fit=660)
            y += 0.7 * size
        if self._time > _TOLD:
            words = f"After {self.context.cabinet.credit}. Thank you for playing. Press any key."
            canvas.text(words, (640, 757), anchor="center", face=Face.TEXT)


def _medal_at(place: int) -> tuple[float, float]:
    return 640 + 185 * (place - (len(RANKS) - 1) / 2), 622
