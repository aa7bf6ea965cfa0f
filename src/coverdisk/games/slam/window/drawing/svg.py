"""Drawing the SVG files that hold the figures and rooms.

SDL renders paths, shapes and opacity, but knows nothing of `<use>` or `currentColor`, so we fill those in.
"""

import io
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pygame
from pygame import Surface

from coverdisk.shell import pixels

Box = tuple[float, float, float, float]


@cache
def parts(folder: str, name: str) -> dict[str, Element]:
    """A shipped file's elements by their ids. The whole is under `""`."""
    text = (Path(__file__).with_name(folder) / f"{name}.svg").read_text()
    root = ElementTree.fromstring(text.replace(' xmlns="http://www.w3.org/2000/svg"', ""))
    found = {element.attrib["id"]: element for element in root.iterfind(".//*[@id]")}
    for use in list(root.iter("use")):
        use.tag = "g"
        use.extend(found[use.attrib.pop("href").removeprefix("#")])
    return found | {"": root}


def markup(*elements: Element) -> str:
    return "".join(ElementTree.tostring(element, "unicode") for element in elements)


def render(shapes: str, box: Box, scale: float, grey: bool = False) -> Surface:
    """What lies within `box`, at `scale` pixels to the unit."""
    left, top, width, height = box
    size = f'width="{max(1, round(width * scale))}" height="{max(1, round(height * scale))}"'
    placed = f'transform="scale({scale}) translate({-left} {-top})"'
    text = f'<svg {size}><g {placed} stroke-linecap="round" stroke-linejoin="round">{shapes}</g></svg>'
    loaded = pygame.image.load(io.BytesIO(text.encode()), "picture.svg")
    surface = loaded.convert(pixels.clear((1, 1)))  # to the order of channels that blits quickly
    return pygame.transform.grayscale(surface) if grey else surface


picture = pixels.cached(render)
