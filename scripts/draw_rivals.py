"""Draw Slam's rivals side by side, each at their own table, as docs/images/slam-rivals.png.

Run: python scripts/draw_rivals.py
"""

from pathlib import Path

import pygame

from coverdisk.games.slam.content.ladder import rungs
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options, opponent_of
from coverdisk.games.slam.window.drawing.view import TableView
from coverdisk.shell import pixels, theme
from coverdisk.shell.cabinet import Presentation
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.theme import Face

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "slam-rivals.png"
CARD = (400, 440)
CROP = pygame.Rect(843, 0, 874, 780)  # of a frame of 2560 x 1600
ACROSS = 4

rivals = [*(rung.rival for rung in rungs() if not rung.table.obstacles), opponent_of(Options())]
sheet = pixels.opaque((ACROSS * CARD[0], len(rivals) // ACROSS * CARD[1]))
sheet.fill(theme.NIGHT)
canvas, frame = Canvas(sheet, sheet.size), Canvas(pixels.opaque((2560, 1600)))
for place, who in enumerate(rivals):
    match = GAME.new(Options(opponent=who, theme="opponent"), seed=place + 1)
    match.step()
    TableView(match, Presentation(match.options)).draw(frame, 1)
    left, top = place % ACROSS * CARD[0], place // ACROSS * CARD[1]
    close_up = frame.surface.subsurface(CROP)
    sheet.blit(pygame.transform.smoothscale(close_up, (392, 350)), (left + 4, top + 4))
    canvas.text(who.name, (left + 200, top + 376), 27, theme.AMBER, "center", Face.DISPLAY)
    canvas.paragraph(who.blurb, (left + 6, top + 396), 388, 16, theme.PAPER, centred=True)
pygame.image.save(sheet, PICTURE)
