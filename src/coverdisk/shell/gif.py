"""Writing a GIF a frame at a time, so that one of any length takes the same memory."""

from collections.abc import Iterable
from pathlib import Path
from typing import Final

import numpy as np
import pygame
from pygame import Surface

from coverdisk.store import files

FRAME: Final = 0.08
"""Seconds for each frame. The format counts in hundredths."""

_UNCHANGED = 255  # the transparent colour
_KEEP = 1  # the format's word for drawing the next frame over this one


def save_gif(path: Path, frames: Iterable[Surface], frame_seconds: float = FRAME) -> None:
    """Each frame has its own palette, and holds only the pixels that changed."""
    from PIL import GifImagePlugin, Image

    style = {"duration": round(1000 * frame_seconds), "disposal": _KEEP, "include_color_table": True}
    before = None
    with files.replacing(path) as file:
        for frame in frames:
            data = pygame.image.tobytes(frame, "RGBX")
            now = np.frombuffer(data, np.uint32)
            picture = Image.frombytes("RGB", frame.size, data, "raw", "RGBX")
            if before is None:  # the slow and exact way, since the scenery stays as it is drawn here
                picture = picture.quantize(_UNCHANGED)
                file.writelines(GifImagePlugin.getheader(picture, info={"loop": 0})[0])
            else:
                picture = picture.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE)
                picture.paste(_UNCHANGED, None, Image.fromarray((now == before).reshape(frame.height, -1)))
            picture.putpalette(bytes(picture.getpalette() or ()).ljust(3 * 256, b"\0"))
            chunks = GifImagePlugin.getdata(picture, (0, 0), transparency=_UNCHANGED, **style)
            file.writelines(chunks)
            chunks.clear()  # Pillow leaves the list for the garbage collector
            before = now
        file.write(b";")
