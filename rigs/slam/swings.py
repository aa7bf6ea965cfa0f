"""A hand that swings the mouse through the puck, sampled as a window would at some frame rate."""

import math

import numpy as np
import pygame

from coverdisk.games.slam.window.screens.play import SlamPlay

DRAW_BACK = 0.1  # of the swing


def _ease(share):
    """The path of least jerk, which is how hands move."""
    share = min(1, max(0, share))
    return share**3 * (10 - 15 * share + 6 * share**2)


def shot(driver, context, rate, seconds, aside=0.0, start=0.3, reports=None):
    """The puck's velocity, as a complex number, after a swing of 0.55 m that takes `seconds`.

    It draws back for `start` seconds first. The mouse reports once a frame, or `reports` times a second.
    """
    context.briefed = 2
    play = SlamPlay(context, two_players=True)
    play.countdown = 0
    play.match.state.puck.x, play.match.state.puck.y = 0.0, -0.5
    driver.open(play)
    play.hands.grabbed = True
    perspective = play.view.perspective
    origin, end = np.array(perspective.to_screen(0, -0.8)), np.array(perspective.to_screen(aside, -0.3))
    reported, done = 0, 0.0
    for frame in range(1, math.ceil(rate * (start + seconds)) + 4):
        due = math.floor(frame / rate * (reports or rate) + 1e-9)
        for report in range(reported + 1, due + 1):
            time = report / (reports or rate)
            share = _ease((time - start) / seconds) * (1 + DRAW_BACK) - DRAW_BACK * _ease(time / start)
            if share != done:
                moved = (end - origin) * (share - done) * driver.app.display.canvas.scale
                driver.post(pygame.MOUSEMOTION, pos=(0, 0), rel=tuple(moved))
            done = share
        reported = due
        driver.frame(1 / rate)
        if play.view.now.paddles[0].hits and play.view.now.puck.y > -0.3:
            break
    play.close()
    return complex(play.view.now.puck.vx, play.view.now.puck.vy)
