"""The instructions and the further information."""

from pygame import FRect

from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.rules.state import State
from coverdisk.games.sneesnoo.window.drawing import scenery
from coverdisk.games.sneesnoo.window.drawing.view import palette_for
from coverdisk.shell import theme
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.screens.briefing import control_rows
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rows import Heading, Note, Picture


def instructions(context: GameContext[Options, State]) -> Menu:
    def draw_natures(canvas: Canvas, area: FRect) -> None:
        natures = (
            ("Snee", "Worth 1. Its bite makes you drop 1."),
            ("Snoo", "Worth 4. Its bite costs 2; the fifth kills."),
        )
        for venomous, (name, words) in enumerate(natures):
            left = area.x + 60 + 540 * venomous
            scenery.draw_head(
                canvas, (left, area.centery), bool(venomous), palette_for(context.presentation), 1.7
            )
            canvas.text(name, (left + 58, area.centery - 16), 28)
            canvas.text(words, (left + 58, area.centery + 16), 23, theme.MUTED)

    rows = [
        Note(
            "You are Megalop Zoo's herpetologist, with two minutes in Amazonia's Foetid Forest. Put the "
            "bag over the snake's head and close it. Close it within two cells of the head but not on it, "
            "and the snake bites. Your score is the snakes that you hold for each minute played."
        ),
        Picture("", draw_natures, height=96),
        Note(
            "One snake has both natures, and flickers just before it changes. DELAY is the time between its "
            "steps: it falls while you catch and rises while you do not, to keep you at your limit."
        ),
        Note(
            "One good game earns a rank. There are six, from Novice to Champion, whose mark is the record "
            "of 1987. Race the next rank's ghost to see the pace that you need."
        ),
        Heading("Hints"),
        Note(
            "Place: the snake turns back at the border, so corners are the easiest and the centre is the "
            "hardest."
        ),
        Note("Motion: it holds each direction for five steps. Learn that beat, and wait where it is going."),
        Note("Diagonals: one diagonal key does the work of two presses. Two arrows together do the same."),
        Note("Pacing: a wild snatch costs more than a pause. Close the bag only when you are sure."),
        Heading("Controls"),
        *control_rows(context),
        Note(
            "In the mouse game the bag follows the pointer. F1 ends the whole program at once, and in "
            "silence."
        ),
    ]
    return Menu(context.app, "Instructions", rows)


def further_information(context: GameContext[Options, State]) -> Menu:
    rows = [
        Heading("Credits"),
        Note(
            "Bruce L. Rosenberg wrote SneeSnoo Snake for DOS in 1987, as a game with no shooting. The "
            "snake's two natures are his yin and yang. This version is an independent re-creation. The "
            "official record is 25.00."
        ),
        Heading("A game from human-factors research"),
        Note(
            "Chasing a moving target is what researchers call a tracking task. A person at such a task "
            "acts much like a simple control system: they answer an error in proportion to its size, after "
            "a delay of about 0.17 s, and smoothly, with a lag of about 0.63 s. That lets them follow "
            "motion up to about 0.6 cycles a second, and nobody taps much more than five times a second."
        ),
        Note(
            "People beat that model by anticipating, and this snake has a rhythm that can be learnt. The "
            "game adapts as a laboratory task does, so the DELAY that you settle at measures your skill "
            "better than your score. Play gets hard at 80, and few can cope at 60."
        ),
    ]
    return Menu(context.app, "Further information", rows)
