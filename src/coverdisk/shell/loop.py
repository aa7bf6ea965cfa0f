"""The main loop: it reads the devices, and drives and draws the app's screens."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

import pygame

from coverdisk.core.errors import CheckError, InputError, sentence
from coverdisk.shell import theme
from coverdisk.shell.app import App
from coverdisk.shell.devices import Event, Kind
from coverdisk.shell.display import Pointer
from coverdisk.shell.faults import FAULT, report_fault
from coverdisk.shell.joysticks import Joysticks
from coverdisk.shell.resolution import Governor
from coverdisk.shell.signals import deferred_endings
from coverdisk.shell.stack import Layer
from coverdisk.shell.widgets.dialogs import Notice
from coverdisk.store.files import noting_failure

STALL = 0.5
"""A frame that takes longer than this many seconds pauses the game."""
LONGEST_STEP = 0.1
"""Time beyond this in one frame is dropped, and never caught up."""


class Loop:
    def __init__(self, app: App) -> None:
        self.app = app
        self._entered: Layer | None = None
        self._joysticks = Joysticks()
        self._governor = Governor(app.display.refresh_rate)
        self._focused = True
        self._settling = True

    def run(self) -> None:
        """However it ends, each screen leaves in its turn, and so saves its work."""
        pacer = self.app.display.pacer()
        try:
            with deferred_endings() as signals:
                try:
                    while self.app.screens and not signals:
                        self.frame(pacer.wait())
                finally:
                    self.app.shut_down()
        except Exception as error:
            report_fault(error)
            raise SystemExit(FAULT) from error

    def frame(self, seconds: float) -> None:
        """Read input, move on by `seconds`, and draw."""
        began = time.perf_counter()
        # A new screen or size paints its pictures afresh, and the time that takes is no stall.
        if seconds > STALL and not self._settling:
            self._tell_top(lambda screen: screen.interrupt())
        self._settling = False
        seconds = min(seconds, LONGEST_STEP)
        for raw in pygame.event.get():
            for each in self._joysticks.as_pad(raw):
                self._receive(each)
        self._dispatch(self.app.devices.repeats(seconds))
        for covered in list(self.app.screens)[:-1]:
            with noting_failure():
                covered.update_covered(seconds)
        self._tell_top(lambda screen: screen.update(seconds))
        self._tell_top(lambda screen: None)
        if top := self.app.screens.top:
            self._show(top, seconds, began)
        self._sound(seconds)

    def _receive(self, raw: pygame.Event) -> None:
        if raw.type == pygame.QUIT:
            raise SystemExit
        if raw.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            self._focused = raw.type == pygame.WINDOWFOCUSGAINED
        if raw.type == pygame.WINDOWSIZECHANGED:
            self._settling = True
            self.app.display.begin_frame()
        if raw.type == pygame.WINDOWFOCUSLOST:
            self._dispatch(self.app.devices.release())
        self._dispatch(self.app.devices.translate(raw))
        if raw.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self._tell_top(lambda screen: screen.interrupt())

    def _dispatch(self, events: Iterable[Event]) -> None:
        for event in events:
            self._tell_top(lambda screen: self._handle(screen, event))  # noqa: B023

    def _handle(self, screen: Layer, event: Event) -> None:
        if event.pressed("f1"):
            raise SystemExit
        if event.pressed("f11"):
            self.app.prefer({"full_screen": not self.app.preferences.full_screen})
        elif event.pressed("f8"):
            self.app.prefer({"muted": not self.app.preferences.muted})
            self.app.toasts.show("Sound off" if self.app.preferences.muted else "Sound on")
        elif event.pressed("f12"):
            self.app.recorder.save_still(self.app.display.begin_frame().surface)
        elif event.pressed("f9"):
            self.app.recorder.save_recent()
        elif event.kind is Kind.DROP:
            self._tell_top(lambda top: top.interrupt())
            if not any(each.open_file(Path(event.text)) for each in reversed(list(self.app.screens))):
                self.app.toasts.show(f"{Path(event.text).name} is not a file that can be opened here")
        else:
            screen.handle(event)

    def _tell_top(self, tell: Callable[[Layer], None]) -> None:
        """A screen always hears `enter` before anything else, and its errors become a notice."""
        try:
            while (top := self.app.screens.top) and top is not self._entered:
                self._entered, self._settling = top, True
                self.app.devices.stop_repeating()
                self._enter(top)
            if top:
                tell(top)
        except (InputError, CheckError) as error:
            self.app.open(Notice(self.app, "That did not work", sentence(error)))
            self._tell_top(lambda screen: None)

    def _enter(self, screen: Layer) -> None:
        try:
            screen.enter()
        except (InputError, CheckError):
            self.app.screens.close(screen)  # or it would fail again each time that the notice closed
            raise

    def _sound(self, seconds: float) -> None:
        tunes = (screen.tune for screen in reversed(list(self.app.screens)))
        if tune := next((tune for tune in tunes if tune is not None), None):
            self.app.speaker.music(tune)
        self.app.speaker.end_frame(seconds)

    def _show(self, top: Layer, seconds: float, began: float) -> None:
        display, choice = self.app.display, self.app.preferences.moving_picture
        scene = type(top), display.window.size
        slow = self._governor.is_slow(scene) if choice == "automatic" else choice == "quick"
        display.reducing = slow and top.moving
        drawing = time.perf_counter()
        self._draw(seconds)
        done = display.present()
        if top.moving:
            self._governor.note(scene, done - began, done - drawing)

    def _draw(self, seconds: float) -> None:
        canvas = self.app.display.begin_frame()
        screens = list(self.app.screens)
        lowest = max((n for n, screen in enumerate(screens) if not screen.overlay), default=None)
        if lowest is None:
            canvas.fill(theme.NIGHT)
        for screen in screens[lowest:]:
            screen.draw(canvas)
        self.app.recorder.watch(canvas.surface, seconds)
        self.app.toasts.update(seconds)
        self.app.toasts.draw(canvas)
        self.app.display.set_pointer(screens[-1].pointer if self._focused else Pointer.FREE)
