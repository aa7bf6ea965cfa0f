"""Screenshots, and GIFs of the last few seconds."""

from __future__ import annotations

import io
import threading
from collections import deque
from datetime import datetime
from pathlib import Path

import pygame
from pygame import Surface

from coverdisk.core.errors import InputError
from coverdisk.shell.gif import FRAME, save_gif
from coverdisk.store import files
from coverdisk.store.paths import home

_RECENT_SECONDS = 10
_RECENT_SIZE = (400, 250)


class ScreenRecorder:
    """Keeps the window's last ten seconds, in small."""

    def __init__(self) -> None:
        self._recent: deque[Surface] = deque(maxlen=round(_RECENT_SECONDS / FRAME))
        self._until_next = 0.0

    def watch(self, surface: Surface, seconds: float) -> None:
        self._until_next -= seconds
        if self._until_next > 0:
            return
        self._until_next = max(0, self._until_next + FRAME)
        size = surface.get_rect().fit((0, 0), _RECENT_SIZE).size
        size = max(1, size[0]), max(1, size[1])
        if self._recent and self._recent[-1].size != size:
            self._recent.clear()
        # Smoothing a whole large window would cost a frame, so most of the way is plain sampling.
        rough = pygame.transform.scale(surface, (2 * size[0], 2 * size[1]))
        self._recent.append(pygame.transform.smoothscale(rough, size))

    def save_still(self, surface: Surface) -> None:
        self._save(".png", [surface.copy()])

    def save_recent(self) -> None:
        if self._recent:
            self._save(".gif", list(self._recent))

    def _save(self, suffix: str, frames: list[Surface]) -> None:
        path = home() / "pictures" / f"coverdisk-{datetime.now():%Y%m%d-%H%M%S-%f}"[:-3]
        threading.Thread(target=_write, args=(path.with_suffix(suffix), frames)).start()


def _write(path: Path, frames: list[Surface]) -> None:
    try:
        if path.suffix == ".gif":
            save_gif(path, frames)
        else:
            pygame.image.save(frames[0], content := io.BytesIO(), "png")
            files.write(path, content.getvalue())
    except InputError as error:
        files.notices.warning("%s", error)
    else:
        files.notices.warning("Saved %s", path)
