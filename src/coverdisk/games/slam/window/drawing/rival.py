"""How the rival at the far end takes the game: where they look, what they feel, and what they say."""

import math
import random
from collections.abc import Sequence
from typing import Final

from pygame import FRect

from coverdisk.core.maths import clamp
from coverdisk.games.slam.bots import habits
from coverdisk.games.slam.content.moods import mood_after
from coverdisk.games.slam.content.personality import Personality
from coverdisk.games.slam.rules.constants import CORNER_Y, GOAL, HALF_GOAL, HALF_LENGTH, POST, RAIL
from coverdisk.games.slam.rules.state import State
from coverdisk.games.slam.window import sounds
from coverdisk.games.slam.window.drawing import faces, figure
from coverdisk.games.slam.window.drawing.faces import FacialExpression
from coverdisk.games.slam.window.drawing.perspective import RAIL_HEIGHT, RAIL_WIDTH, Perspective
from coverdisk.shell import theme
from coverdisk.shell.audio import Speaker
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face

SEAT: Final = 1
_TELLS: Final = {
    "admires": faces.PONDERING,
    "dozes": faces.ASLEEP,
    "rushes": faces.INTENT,
    "showboats": faces.DELIGHTED,
}
"""The face that gives a habit away. The others show in where the rival stands."""
_FOLLOWING = 0.55  # of the paddle's distance from the middle
_NEAR_MISS = 2.0  # m/s: a softer knock beside the goal alarms nobody
_QUIET = 3.0  # seconds after a remark, before another
_BLINK = (3.7, 0.12)  # seconds between blinks, and for one
_ARM_TIME = 0.16  # seconds to take up a pose


class Rival:
    def __init__(self, who: Personality, state: State) -> None:
        self.who = who
        self.expression = faces.CALM
        self.words = ""
        """What they are saying now."""
        self._time = self._x = self._gaze_x = self._gaze_y = 0.0
        self._feeling, self._feeling_until = faces.CALM, 0.0
        self._last_words, self._words_until = "", -_QUIET
        self._arms_were, self._arms_since = self.expression.arms, 0.0
        if state.tick == 0:
            self._feel(faces.GREETING, 1.8)
            self._say([who.lines.hello], Speaker())

    def react(self, state: State, events: int, speaker: Speaker) -> None:
        lines, at = self.who.lines, state.contact
        beside_a_goal = events & RAIL and abs(at.x) < 1.6 * HALF_GOAL and abs(at.y) > CORNER_Y
        if state.outcome:
            mood = mood_after(*(paddle.points for paddle in state.paddles))
            self._feel(faces.AFTER_THE_GAME[mood.name], math.inf)
            self._words_until = self._time
        elif events & GOAL and state.server == SEAT:
            self._feel(faces.DISMAYED, 1.7)
            self._say(lines.conceding, speaker)
        elif events & GOAL:
            self._feel(faces.DELIGHTED, 1.7)
            self._say(lines.scoring, speaker)
        elif (events & POST or beside_a_goal) and state.impact > _NEAR_MISS:
            self._feel(faces.STARTLED if at.y > 0 else faces.THWARTED, 0.6)
            if at.y > 0 and events & POST and not self.words:
                self._say(lines.near_miss, speaker)

    def _feel(self, expression: FacialExpression, seconds: float) -> None:
        if self._time + seconds > self._feeling_until:
            self._feeling, self._feeling_until = expression, self._time + seconds

    def _say(self, lines: Sequence[str], speaker: Speaker) -> None:
        """Words that are still showing give way, since they are about something else."""
        if not self.words and self._time < self._words_until + _QUIET:
            return
        fresh = [line for line in lines if line != self._last_words]
        self.words = words = random.choice(fresh or lines or [""])
        if words:
            self._last_words = words
            self._words_until = self._time + 2 + len(words) / 20
            speaker.play(sounds.VOICES[self.who.figure])

    def animate(self, state: State, seconds: float) -> None:
        self._time += seconds
        ease = min(1.0, 12 * seconds)
        puck_x, puck_y = (self._x, 0.0) if state.wait else (state.puck.x, state.puck.y)
        self._x += (_FOLLOWING * state.paddles[SEAT].x - self._x) * ease / 2
        self._gaze_x += (clamp(2.6 * (puck_x - self._x), -1.0, 1.0) - self._gaze_x) * ease
        self._gaze_y += (0.35 + 0.6 * puck_y - self._gaze_y) * ease
        expression = self._expression_for(state)
        if expression.arms != self.expression.arms:
            self._arms_were, self._arms_since = self.expression.arms, self._time
        self.expression = expression
        if self._time >= self._words_until:
            self.words = ""

    def _expression_for(self, state: State) -> FacialExpression:
        if self._time < self._feeling_until:
            return self._feeling
        if self.who.habit in _TELLS and habits.has_hold(habits.HABITS.index(self.who.habit), state, SEAT):
            return _TELLS[self.who.habit]
        blinking = self._time % _BLINK[0] > _BLINK[0] - _BLINK[1]
        return faces.BLINKING if blinking else faces.CALM

    def draw(self, canvas: Canvas, perspective: Perspective, grey: bool, still: bool) -> None:
        """`still` is for reduced motion."""
        x, y = perspective.to_screen(self._x, HALF_LENGTH + RAIL_WIDTH, RAIL_HEIGHT)
        height, asleep = perspective.figure_height, self.expression == faces.ASLEEP
        bob = (
            5 * math.sin(14 * self._time) if self.expression.mouth == "grin" else 2 * math.sin(2 * self._time)
        )
        arms = self._arms_were, self.expression.arms, min(1, (self._time - self._arms_since) / _ARM_TIME)
        nod = 3 + (0 if still else bob) + 12 * asleep
        pose = figure.FigurePose(self.expression, (self._gaze_x, self._gaze_y), nod, arms)
        figure.draw(canvas, self.who, (x, y + 1), height, pose, grey)
        for step in range(1 + int(3 * self._time) % 3 if asleep else 0):
            at = x - height * (0.42 + 0.12 * step), y - height * (0.6 + 0.13 * step)
            canvas.text("Z", at, 26 + 10 * step, theme.WHITE, "center", Face.DISPLAY)

    def draw_words(self, canvas: Canvas, room: FRect, grey: bool) -> None:
        """In a bubble at the top left of `room`, which is to the right of the figure."""
        if not self.words:
            return
        paper = theme.WHITE if grey else theme.PAPER
        width = min(room.width - 36, canvas.text_width(self.words, theme.BODY, Face.TEXT) + 8)
        bubble = FRect(room.topleft, (width + 36, canvas.paragraph_height(self.words, width) + 24))
        left, middle = bubble.x + 2, bubble.y + min(bubble.height / 2, 40)
        canvas.box(bubble, paper, 18)
        canvas.polygon([(left, middle - 10), (left - 24, middle + 20), (left, middle + 10)], paper)
        canvas.paragraph(self.words, (bubble.x + 18, bubble.y + 11), width, colour=theme.INK)
