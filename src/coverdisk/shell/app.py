"""The main loop, and the stack of screens that it drives."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pygame

from coverdisk.core.errors import CheckError, InputError, sentence
from coverdisk.core.options import change
from coverdisk.shell import theme
from coverdisk.shell.audio import Mixer, Speaker
from coverdisk.shell.clock import Pacer
from coverdisk.shell.devices import Devices, Event, Kind
from coverdisk.shell.display import Display, Pointer, hushed
from coverdisk.shell.filming import Camera
from coverdisk.shell.preferences import Preferences, stored_preferences
from coverdisk.shell.screen import Screen
from coverdisk.shell.toasts import Toasts
from coverdisk.shell.widgets.dialogs import Notice
from coverdisk.store.files import notices
from coverdisk.warming import Warming

STALL = 0.5
"""A frame that takes longer than this many seconds pauses the game."""
LONGEST_STEP = 0.1
"""Time beyond this in one frame is dropped, and never caught up."""


class App:
    def __init__(self) -> None:
        self.toasts = Toasts()
        notices.addHandler(self.toasts)
        self.preferences = Preferences()
        with self.noting_failure():
            self.preferences = stored_preferences().load()
        self.display = Display(self.preferences.full_screen)
        with hushed():
            self.devices = Devices(self.display.to_units)
            self.speaker = _open_speaker(lambda: self.preferences.loudness)
        self.camera = Camera()
        self.screens: list[Screen] = []
        self.accent: theme.Rgb = theme.AMBER
        """The colour of menus: the collection's, or that of the game being visited."""
        self._warmings: dict[str, Warming] = {}
        self._entered: Screen | None = None
        self._focused = True
        self._settling = True

    # Screens

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self, screen: Screen) -> None:
        while screen in self.screens:
            with self.noting_failure():
                self.screens.pop().leave()

    def swap(self, old: Screen, new: Screen) -> None:
        self.close(old)
        self.open(new)

    def quit(self) -> None:
        if self.screens:
            self.close(self.screens[0])

    # Services

    def prefer(self, changes: Mapping[str, Any]) -> None:
        """Change preferences. They apply even if they cannot be saved."""
        self.preferences = change(self.preferences, changes)
        self.display.set_full_screen(self.preferences.full_screen)
        with self.noting_failure():
            stored_preferences().update(changes)

    def warming(self, game: str) -> Warming:
        if game not in self._warmings:
            self._warmings[game] = Warming(game)
        return self._warmings[game]

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        """Tell the user if the block fails, and carry on."""
        try:
            yield
        except InputError as error:
            notices.warning("%s", sentence(error))

    # The loop

    def run(self) -> None:
        pacer = Pacer(self.display.refresh_rate)
        try:
            while self.screens:
                self.frame(pacer.wait())
        finally:
            self.shut_down()

    def shut_down(self) -> None:
        """Sound and picture go first, so that the boss key acts at once; saving follows."""
        self.speaker.close()
        self.speaker = Speaker()
        self.display.window.hide()
        self.quit()
        for warming in self._warmings.values():
            warming.stop()
        self.display.close()
        notices.removeHandler(self.toasts)

    def frame(self, seconds: float) -> None:
        """Read input, move on by `seconds`, and draw."""
        # A new screen or size paints its pictures afresh, and the time that takes is no stall.
        if seconds > STALL and not self._settling:
            self._tell_top(lambda screen: screen.interrupt())
        self._settling = False
        seconds = min(seconds, LONGEST_STEP)
        for raw in pygame.event.get():
            if raw.type == pygame.QUIT or (raw.type == pygame.KEYDOWN and raw.scancode == pygame.KSCAN_F1):
                raise SystemExit
            self._receive(raw)
        self._dispatch(self.devices.repeats(seconds))
        for covered in self.screens[:-1]:
            with self.noting_failure():
                covered.update_covered(seconds)
        self._tell_top(lambda screen: screen.update(seconds))
        self._tell_top(lambda screen: None)
        self.speaker.end_frame()
        if self.screens:
            self._draw(seconds)

    def _receive(self, raw: pygame.Event) -> None:
        if raw.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            self._focused = raw.type == pygame.WINDOWFOCUSGAINED
        if raw.type == pygame.WINDOWSIZECHANGED:
            self._settling = True
            self.display.begin_frame()
        if raw.type == pygame.WINDOWFOCUSLOST:
            self._dispatch(self.devices.release())
        self._dispatch(self.devices.translate(raw))
        if raw.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self._tell_top(lambda screen: screen.interrupt())

    def _dispatch(self, events: Iterable[Event]) -> None:
        for event in events:
            self._tell_top(lambda screen: self._handle(screen, event))  # noqa: B023

    def _handle(self, screen: Screen, event: Event) -> None:
        if event.pressed("f11"):
            self.prefer({"full_screen": not self.preferences.full_screen})
        elif event.pressed("f8"):
            self.prefer({"muted": not self.preferences.muted})
            self.toasts.show("Sound off" if self.preferences.muted else "Sound on")
        elif event.pressed("f12"):
            self.camera.save_still(self.display.begin_frame().surface)
        elif event.pressed("f9"):
            self.camera.save_recent()
        elif event.kind is Kind.DROP:
            self._tell_top(lambda top: top.interrupt())
            if not any(each.open_file(Path(event.text)) for each in self.screens[::-1]):
                self.toasts.show(f"{Path(event.text).name} is not a file that can be opened here")
        else:
            screen.handle(event)

    def _tell_top(self, tell: Callable[[Screen], None]) -> None:
        """A screen always hears `enter` before anything else, and its errors become a notice."""
        try:
            while self.screens and self.screens[-1] is not self._entered:
                self._entered, self._settling = self.screens[-1], True
                self.devices.stop_repeating()
                self._enter(self._entered)
            if self.screens:
                tell(self.screens[-1])
        except (InputError, CheckError) as error:
            self.open(Notice(self, "That did not work", sentence(error)))
            self._tell_top(lambda screen: None)

    def _enter(self, screen: Screen) -> None:
        try:
            screen.enter()
        except (InputError, CheckError):
            self.close(screen)  # or it would fail again each time that the notice closed
            raise

    def _draw(self, seconds: float) -> None:
        canvas = self.display.begin_frame()
        lowest = max((n for n, screen in enumerate(self.screens) if not screen.overlay), default=None)
        if lowest is None:
            canvas.fill(theme.NIGHT)
        for screen in self.screens[lowest:]:
            screen.draw(canvas)
        self.camera.watch(canvas.surface, seconds)
        self.toasts.update(seconds)
        self.toasts.draw(canvas)
        self.display.set_pointer(self.screens[-1].pointer if self._focused else Pointer.FREE)
        self.display.window.flip()


def _open_speaker(loudness: Callable[[], float]) -> Speaker:
    try:
        return Mixer(loudness)
    except pygame.error:
        return Speaker()
