"""The one window."""

import os
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto

import pygame

from coverdisk.core.errors import InputError
from coverdisk.shell import art, pixels, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.clock import Pacer
from coverdisk.shell.outputs import Direct, best_output
from coverdisk.shell.resolution import reduced
from coverdisk.store.files import notices

SMALLEST = (300, 200)
_DESKTOP_SHARE = 0.8
_WITHOUT_ONE = (
    "These need none: sim, replay verify, replay export, scores, settings, "
    "and each game's own commands, such as ecology run."
)


class Pointer(Enum):
    FREE = auto()
    HIDDEN = auto()
    CAPTURED = auto()
    """Hidden and held in the window. Only its motion counts, in `Event.delta`."""


@contextmanager
def quiet_drivers() -> Iterator[None]:
    """Drop what sound and display drivers print while SDL tries each in turn."""
    if sys.stderr is None:  # started with no console
        yield
        return
    kept = os.dup(2)
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class Display:
    def __init__(self, full_screen: bool, *, must_show: bool = True) -> None:
        """Unless it `must_show`, a machine with no display gets a window that nobody sees, and a notice.

        Such a window is a guest in another program, so it leaves the graphics card alone.
        """
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        with quiet_drivers():
            shows = _start_video()
            if must_show and not shows:
                raise InputError(f"there is no display to open a window on.\n{_WITHOUT_ONE}")
            if pygame.display.get_driver() == "x11":
                # X11 can show a surface directly. SDL would go through OpenGL, which is slow without a GPU.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            self.window = pygame.Window("Coverdisk", _fitting_size(), resizable=True, allow_high_dpi=True)
            self._output = best_output(self.window) if must_show else Direct(self.window)
            self.reducing = False
            """Whether frames are drawn smaller than the window, if it is large."""
            self.begin_frame()
        self.is_open = True
        """False once closed: perhaps by another library's `pygame.quit`."""
        pygame.register_quit(self._forget)
        if not shows:
            notices.warning("Coverdisk has no display to show its window on")
        self.window.minimum_size = SMALLEST
        self.window.set_icon(Canvas(pixels.clear((64, 64)), (100, 100)).sprite(art.paint_disk, (100, 100)))
        pygame.key.stop_text_input()
        self._pointer = Pointer.FREE
        self._full_screen = False
        self.set_full_screen(full_screen)

    @property
    def refresh_rate(self) -> int:
        rate = max(pygame.display.get_desktop_refresh_rates(), default=0)
        return min(rate, 240) if rate >= 50 else 60  # some drivers do not know

    def begin_frame(self) -> Canvas:
        """SDL replaces the surface when the window changes size."""
        size = self._output.size
        self.canvas: Canvas = Canvas(self._output.surface(reduced(size) if self.reducing else size))
        return self.canvas

    def present(self) -> float:
        """Show the frame. Returns the `time.perf_counter` from before any wait for vsync."""
        self._output.put(self.canvas.surface)
        done = time.perf_counter()
        self._output.wait()
        return done

    def pacer(self) -> Pacer:
        """With vsync the screen keeps time, and this only holds back a window that is out of sight."""
        return Pacer(self.refresh_rate * (1.05 if self._output.vsync else 1))

    def to_units(self, position: Point) -> Point:
        """The pointer is reported in window points, which on a dense screen are several pixels."""
        density = self.canvas.bounds.width * self.canvas.scale / self.window.size[0]
        return self.canvas.to_units((position[0] * density, position[1] * density))

    def set_full_screen(self, wanted: bool) -> None:
        if wanted and not self._full_screen:
            self.window.set_fullscreen(desktop=True)
        elif self._full_screen and not wanted:
            self.window.set_windowed()
        self._full_screen = wanted

    def reshape(self, size: tuple[int, int], maximised: bool) -> None:
        """Ask for a size, within what the desktop allows. In full screen this does nothing."""
        if self._full_screen:
            return
        self.window.restore()
        limits = zip(SMALLEST, size, pygame.display.get_desktop_sizes()[0], strict=True)
        self.window.size = [max(least, min(wanted, most)) for least, wanted, most in limits]
        if maximised:
            self.window.maximize()

    def set_pointer(self, pointer: Pointer) -> None:
        if pointer is not self._pointer:
            self._pointer = pointer
            pygame.mouse.set_visible(pointer is Pointer.FREE)
            self.window.grab_mouse = pointer is Pointer.CAPTURED
            # pygame-ce 2 has no other call for this, and it warns when the window is a `Window`.
            with (
                warnings.catch_warnings(action="ignore", category=DeprecationWarning),
                suppress(pygame.error),
            ):
                pygame.mouse.set_relative_mode(pointer is Pointer.CAPTURED)

    def close(self) -> None:
        if self.is_open:
            self.set_pointer(Pointer.FREE)
            del self._output  # its renderer must go before its window
            self.window.destroy()
        self._forget()

    def _forget(self) -> None:
        self.is_open = False


def _start_video() -> bool:
    """Whether a window will show. With no display, SDL quietly falls back on a driver that shows nothing."""
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"cannot open a window ({error}).\n{_WITHOUT_ONE}") from error
    chosen = bool(os.environ.get("SDL_VIDEODRIVER"))
    return chosen or pygame.display.get_driver() not in ("offscreen", "dummy")


def _fitting_size() -> tuple[int, int]:
    """The stage's own size, or more on a large desktop and less on a small one."""
    width, height = pygame.display.get_desktop_sizes()[0]
    room = min(width / theme.WIDTH, height / theme.HEIGHT)
    scale = max(_DESKTOP_SHARE * room, min(1, 0.92 * room))
    return round(theme.WIDTH * scale), round(theme.HEIGHT * scale)
