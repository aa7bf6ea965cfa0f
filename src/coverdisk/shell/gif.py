"""Writing a GIF a frame at a time, so that one of any length takes the same memory."""

from collections.abc import Iterable
from pathlib import Path
from typing import Final

import pygame
from pygame import Surface

from coverdisk.store import files

FRAME: Final = 0.08
"""Seconds for each frame. The format counts in hundredths."""

_UNCHANGED = 255  # the transparent colour
_NOTICED = [255 * (change > 5) for change in range(256)]  # in any channel
_ANY = [255 * (level > 0) for level in range(256)]
_KEEP = 1  # the format's word for drawing the next frame over this one


def save_gif(path: Path, frames: Iterable[Surface], frame_seconds: float = FRAME) -> None:
    """Each frame has its own palette, and holds only the pixels that have changed enough to notice."""
    from PIL import GifImagePlugin, Image, ImageChops

    style = {"duration": round(1000 * frame_seconds), "disposal": _KEEP, "include_color_table": True}
    shown = None
    with files.replacing(path) as file:
        for frame in frames:
            picture = Image.frombytes("RGB", frame.size, pygame.image.tobytes(frame, "RGB"))
            if shown is None:  # the slow and smooth way, since the scenery stays as it is drawn here
                picture = picture.quantize(_UNCHANGED)
                shown = picture.convert("RGB")  # so the next frame mends any rare colour that it lost
                file.writelines(GifImagePlugin.getheader(picture, info={"loop": 0})[0])
            else:
                changed = (
                    ImageChops.difference(picture, shown).point(_NOTICED * 3).convert("L").point(_ANY, "1")
                )
                shown.paste(picture, None, changed)
                picture = picture.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE)
                picture.paste(_UNCHANGED, None, ImageChops.invert(changed))
            picture.putpalette(bytes(picture.getpalette() or ()).ljust(3 * 256, b"\0"))
            chunks = GifImagePlugin.getdata(picture, (0, 0), transparency=_UNCHANGED, **style)
            file.writelines(chunks)
            chunks.clear()  # Pillow leaves the list for the garbage collector
        file.write(b";")
