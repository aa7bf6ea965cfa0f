"""Drives the real app with no display, through SDL's own event queue."""

import time

import pygame

from coverdisk.core.options import change
from coverdisk.shell.app import App
from coverdisk.shell.cabinet import cabinet_of
from coverdisk.shell.context import GameContext
from coverdisk.shell.loop import Loop
from coverdisk.shell.screens.compile_wait import CompileWait
from coverdisk.shell.screens.entrance import Entrance
from coverdisk.store.settings import options_for

FRAME = 1 / 60
MOUSE = {"mouse_left": 1, "mouse_middle": 2, "mouse_right": 3}


class Driver:
    def __init__(self, size=(640, 400)):
        self.app = App()
        self.loop = Loop(self.app)
        self.resize(size)
        pygame.event.clear()

    @property
    def top(self):
        return self.app.screens.top

    def resize(self, size):
        self.app.display.window.size = size
        self.app.display.begin_frame()

    def open(self, screen):
        self.app.open(screen)
        self.frame()
        return screen

    def context(self, game, *, play=False, seed=1, bot=None, **options):
        """Enter a game at its front screen or, with `play`, as `coverdisk play` does."""
        cabinet = cabinet_of(game)
        for kernel in cabinet.game.kernels():
            kernel.load()
        given = change(options_for(cabinet.game), options) if options else None
        context = GameContext(self.app, cabinet, given, seed, bot, direct=play)
        self.open(Entrance(context, cabinet.home, *([cabinet.play] if play else [])))
        self.until(lambda: not isinstance(self.top, CompileWait))
        return context

    def frame(self, seconds=FRAME):
        self.loop.frame(seconds)

    def wait(self, seconds, frame=0.1):
        """Let game time pass."""
        for _ in range(round(seconds / frame)):
            self.frame(frame)

    def until(self, condition, frame=0.1, patience=120):
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, f"still waiting, on {self.top}"
            self.frame(frame)

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, attributes))

    def set(self, button, down, pad=0):
        """Queue a press or release of a button named as in `devices`."""
        if button in MOUSE:
            position = self.app.display.canvas.to_pixels(self.app.devices.position)
            self.post(
                pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP, button=MOUSE[button], pos=position
            )
        elif button.startswith("pad_"):
            name = button.removeprefix("pad_").upper()
            code = getattr(
                pygame, f"CONTROLLER_BUTTON_{'DPAD_' * (name in ('UP', 'DOWN', 'LEFT', 'RIGHT'))}{name}"
            )
            self.post(
                pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP,
                button=code,
                instance_id=pad,
            )
        else:
            scancode = getattr(pygame, f"KSCAN_{button.upper()}")
            self.post(
                pygame.KEYDOWN if down else pygame.KEYUP,
                scancode=scancode,
                key=ord(button) if len(button) == 1 else 0,
            )

    def press(self, *buttons):
        """Tap each button, a frame apart."""
        for button in buttons:
            self.set(button, True)
            self.set(button, False)
            self.frame()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frame()

    def point(self, at):
        """Move the pointer to a place in stage units."""
        canvas = self.app.display.canvas
        (x, y), (old_x, old_y) = canvas.to_pixels(at), canvas.to_pixels(self.app.devices.position)
        self.post(pygame.MOUSEMOTION, pos=(x, y), rel=(x - old_x, y - old_y))
        self.frame()

    def click(self, at, button="mouse_left"):
        self.point(at)
        self.press(button)

    @property
    def labels(self):
        return [row.label for row in self.top.list.rows]

    def focus(self, label, down="down"):
        """Walk the top screen's rows to the one whose label starts with `label`."""
        for _ in range(2 * len(self.labels) + 20):
            if self.top.list.focused and self.top.list.focused.label.startswith(label):
                return
            self.press(down)
        raise AssertionError(f"no row {label!r} among {self.labels}")

    def choose(self, *labels):
        for label in labels:
            self.focus(label)
            self.press("return")

    def picture(self):
        """What the window shows, as an array indexed by x, y and channel."""
        return pygame.surfarray.array3d(self.app.display.canvas.surface)

    def screenshot(self, path):
        pygame.image.save(self.app.display.canvas.surface, path)
