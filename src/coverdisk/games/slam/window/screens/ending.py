"""The end of the ladder: everyone whom the player has beaten comes to see them crowned."""

import math
import random
from typing import Final

from pygame import FRect

from coverdisk.games.slam.content.ladder import rungs
from coverdisk.games.slam.saves.ladder import MEDALS, LadderProgress
from coverdisk.games.slam.window import sounds
from coverdisk.games.slam.window.drawing import faces, figure, rooms, svg
from coverdisk.games.slam.window.drawing.medals import draw_medal
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.devices import Event, Nav
from coverdisk.shell.particles import Particles
from coverdisk.shell.screen import Screen
from coverdisk.shell.theme import Face

_TOASTS: Final = {
    "nerdy-ernie": "You beat me first! That is going in my thesis.",
    "banker-bill": "I always said that you were a sound investment. I have the paperwork somewhere.",
    "hasty-hana": "Speech-speech-speech! No, too slow. Cake!",
    "killer-charlie": "Twenty years I kept that cup polished. Take it, champ. It's lonely down here anyway.",
    "sly-sylvia": "I knew all along, darling. I had money on you.",
    "wall-wanda": "You'll want a shelf for that. I'll be round on Tuesday.",
    "dozy-dora": "Lovely, dear. Who won?",
}
"""Who speaks, in their order from left to right."""
_TOAST_SECONDS = 4
_UNSKIPPABLE = 1.5  # seconds, so that a last swing at the puck does not close it
_RAIL = 530
_CUP = """<g stroke="#20162b" stroke-width="4">
<path d="M-42 20H-68Q-70 62-30 70M42 20H68Q70 62 30 70" fill="none" stroke="#e0a81e" stroke-width="9"/>
<path d="M-48 6H48Q50 80 10 92V112L30 124H-30L-10 112V92Q-50 80-48 6Z" fill="#ffd23c"/>
<path d="M-42 124H42V152H-42Z" fill="#4a3a2c"/><path d="M-22 132H22V144H-22Z" fill="#ffd23c" stroke="none"/>
<path d="M-34 18Q-33 58-18 72" fill="none" stroke="#fff3b0" stroke-width="7"/></g>"""


class LadderEnding(Screen):
    def __init__(self, context: SlamContext, climb: LadderProgress) -> None:
        super().__init__(context.app)
        self._climb = climb
        self._guests = [next(rung for rung in rungs() if rung.key == key) for key in _TOASTS]
        self._confetti = Particles(calm=self.app.preferences.reduced_motion)
        self._time = 0.0
        context.presentation.speaker.play(sounds.champion)

    def handle(self, event: Event) -> None:
        if self._time > _UNSKIPPABLE and (event.clicked or event.nav in (Nav.ACCEPT, Nav.BACK)):
            self.close()

    def update(self, seconds: float) -> None:
        self._time += seconds
        if random.random() < 5 * seconds:
            at = random.uniform(60, 1220), random.uniform(30, 260)
            self._confetti.burst(at, random.choice(theme.SAFE_COLOURS), 16, 380, 6)
        self._confetti.animate(seconds)

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(_paint_hall)
        self._confetti.draw(canvas)
        golds = sum(self._climb.medal(rung) == "gold" for rung in rungs())
        title = "Undisputed champion!" if self._climb.all_gold else "Champion!"
        for offset, colour in ((4, theme.NIGHT), (0, theme.AMBER)):
            canvas.text(title, (640, 76 + offset), 92, colour, "center", Face.DISPLAY)
        self._draw_guests(canvas)
        self._draw_prizes(canvas)
        margins = f"Win a rung by {MEDALS['silver']} goals for silver, or by {MEDALS['gold']} for gold."
        words = f"{golds} of {len(rungs())} medals are gold. {margins}"
        if self._climb.all_gold:
            words = "Every medal is gold. There is nobody left to beat."
        canvas.text(words, (640, 730), 27, anchor="center")
        if self._time > _UNSKIPPABLE:
            button = "A" if self.app.devices.using_pad else "Enter"
            canvas.text(f"Press {button}", (640, 770), theme.SMALL, theme.MUTED, "center")

    def _draw_guests(self, canvas: Canvas) -> None:
        """They take turns to speak, beginning with the old champion in the middle."""
        middle = len(self._guests) // 2
        speaking = (middle + int(self._time / _TOAST_SECONDS)) % len(self._guests)
        for place in sorted(range(len(self._guests)), key=lambda place: place == speaking):
            rung, x = self._guests[place], 640 + 176 * (place - middle)
            expression = faces.DELIGHTED if place % 2 else faces.GREETING
            if place != speaking:
                expression = faces.ASLEEP if rung.rival.habit == "dozes" else faces.BEAMING
            nod = 4 if self._confetti.calm else 4 + 4 * math.sin(6 * self._time + place)
            pose = figure.FigurePose(expression, (0, 0), nod)
            figure.draw(canvas, rung.rival, (x, _RAIL + 1), 250 if place == speaking else 200, pose)
        words, x = _TOASTS[self._guests[speaking].key], 640 + 176 * (speaking - middle)
        bubble = (
            FRect(0, 180, canvas.text_width(words, 27) + 48, 62).move_to(centerx=x).clamp(20, 0, 1240, 800)
        )
        canvas.box(bubble, theme.PAPER, 20)
        canvas.polygon(
            [(x - 14, bubble.bottom - 2), (x, bubble.bottom + 24), (x + 14, bubble.bottom - 2)], theme.PAPER
        )
        canvas.text(words, bubble.center, 27, theme.INK, "center")

    def _draw_prizes(self, canvas: Canvas) -> None:
        """The last rung's medal hangs on the cup, with the others to either side."""
        canvas.stamp(svg.picture(_CUP, (-80, 0, 160, 156), round(canvas.scale, 3)), (640, _RAIL + 88))
        *lower, top = rungs()
        places = [
            (108 + 86 * place + 290 * (2 * place >= len(lower)), _RAIL + 62) for place in range(len(lower))
        ]
        for rung, at in zip([*lower, top], [*places, (640, _RAIL + 52)], strict=True):
            if medal := self._climb.medal(rung):
                draw_medal(canvas, medal, at, 72)


def _paint_hall(canvas: Canvas) -> None:
    rooms.paint_room(canvas.surface, "wreck")
    left, width = canvas.bounds.x, canvas.bounds.width
    art.gradient(canvas, (left, _RAIL, width, canvas.bounds.bottom - _RAIL), (14, 70, 96), theme.NIGHT)
    canvas.box((left, _RAIL, width, 26), (74, 58, 44))
    canvas.box((left, _RAIL + 24, width, 4), (201, 154, 46))
