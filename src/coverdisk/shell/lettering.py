"""Text as pixels: in our own typefaces, and in the system's for the scripts that they lack."""

import re
import unicodedata
import warnings
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from pygame import Surface

from coverdisk.shell import pixels
from coverdisk.shell.theme import Face, Paint

_SYSTEM_FAMILIES = (
    *("Noto Sans CJK SC", "WenQuanYi Micro Hei", "DejaVu Sans"),  # Linux
    *("Segoe UI", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Leelawadee UI"),  # Windows
    *("PingFang SC", "Hiragino Sans GB", "Apple SD Gothic Neo", "Geeza Pro", "Arial Unicode MS", "Arial"),
)
_IN_NO_FONT = "\uffff"
_TRIAL_SIZE = 200  # so large that no real glyph has the very measurements of the box for a missing one


class _Run(NamedTuple):
    """Text that one font draws in one direction."""

    text: str
    file: str
    script: str = ""
    """Its ISO 15924 code, by which letters are joined."""
    leftward: bool = False

    def font(self, size: int) -> pygame.Font:
        return _font(self.file, size, self.script, self.leftward)


@lru_cache(maxsize=4096)
def measure(text: str, face: Face, size: int) -> int:
    return sum(run.font(size).size(run.text)[0] for run in _runs(text, face))


@pixels.cached
def render(text: str, face: Face, size: int, colour: Paint, wrap: int, align: int) -> Surface:
    """`text` on one line, or wrapped at `wrap` pixels."""
    own, runs = _font(face.value, size), _runs(text, face)
    if not measure(text, face, size):
        return pixels.clear((1, own.get_height()))
    if [run.file for run in runs] == [face.value]:
        own.align = align
        return own.render(runs[0].text, True, colour[:3], None, wrap)
    lines = _wrapped(text, face, size, wrap or 10**6)
    width = max(measure(line, face, size) for line in lines)
    margin = size // 5  # other scripts reach higher and lower
    page = pixels.clear((width, own.get_linesize() * (len(lines) - 1) + own.get_height() + 2 * margin))
    for number, line in enumerate(lines):
        x = (width - measure(line, face, size)) // 2 if align == pygame.FONT_CENTER else 0
        baseline = margin + number * own.get_linesize() + own.get_ascent()
        for run in _runs(line, face):
            font = run.font(size)
            if advance := font.size(run.text)[0]:
                page.blit(font.render(run.text, True, colour[:3]), (x, baseline - font.get_ascent()))
            x += advance
    return page


def pieces(text: str) -> list[re.Match[str]]:
    """What stays together on a line: a word (group 1) and its spaces, or part of writing that has none."""
    return list(re.finditer(r"([\u2e80-\u9fff]|[^\s\u2e80-\u9fff]{1,30}|(?=\s))[^\S\n]*\n?", text))


def _wrapped(text: str, face: Face, size: int, width: int) -> list[str]:
    lines = [""]
    for piece in pieces(text):
        if lines[-1].endswith("\n") or (lines[-1] and measure(lines[-1] + piece[1], face, size) > width):
            lines.append("")
        lines[-1] += piece[0]
    return [line.rstrip() if len(lines) > 1 else line for line in lines]


def _runs(text: str, face: Face) -> list[_Run]:
    """From left to right. Spaces, marks and joiners stay inside the script that is around them."""
    text = text.replace("\0", " ").encode(errors="replace").decode()  # SDL refuses some of a file's name
    if text.isascii():
        return [_Run(text, face.value)]
    styles = [_style(letter, face) for letter in text]
    for gap in re.finditer(r"(?<=\S)[ \u200c\u200d-]+(?=\S)", text):
        if styles[gap.start() - 1] == styles[gap.end()]:
            styles[gap.start() : gap.end()] = [styles[gap.end()]] * len(gap[0])
    return [
        style._replace(text="".join(letter for letter, _ in letters))
        for style, letters in groupby(zip(text, styles, strict=True), key=lambda pair: pair[1])
    ]


@cache
def _style(letter: str, face: Face) -> _Run:
    own = _Run("", face.value)
    if not letter.isprintable() or _has(face.value, letter):
        return own
    if _has(Face.BOLD.value, letter):
        return _Run("", Face.BOLD.value)
    script = unicodedata.name(letter, "").partition(" ")[0].partition("-")[0]
    kind = unicodedata.bidirectional(letter)
    leftward = kind in ("R", "AL") or (kind == "NSM" and script in ("ARABIC", "HEBREW"))
    for family in (f"Noto Sans {script}", *_SYSTEM_FAMILIES):
        if (file := _system_font(family)) and _has(file, letter):
            return _Run("", file, script[:4].title().ljust(4), leftward)
    return own


@cache
def _system_font(family: str) -> str | None:
    with warnings.catch_warnings(action="ignore"):  # that the system has no way to list its fonts
        return pygame.font.match_font(family)


def _has(file: str, letter: str) -> bool:
    try:
        glyph, missing = _font(file, _TRIAL_SIZE).metrics(letter + _IN_NO_FONT)
    except (pygame.error, OSError):  # a system font that FreeType cannot read
        return False
    return glyph not in (missing, None)


def _font(file: str, size: int, script: str = "", leftward: bool = False) -> pygame.Font:
    try:
        (font := _open(file, size, script, leftward)).get_height()
    except pygame.error:  # another library has called `pygame.quit`, which spoils every open font
        _open.cache_clear()
        font = _open(file, size, script, leftward)
    return font


@lru_cache(maxsize=96)
def _open(file: str, size: int, script: str, leftward: bool) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(file, size)
    if script:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL if leftward else pygame.DIRECTION_LTR)
    return font
