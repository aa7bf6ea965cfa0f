"""The ladder of ranks, as medals."""

import numpy as np
from pygame import FRect

from coverdisk.games.sneesnoo.content.ranks import RANKS, RECORD, Rank, rank_after
from coverdisk.shell import art, theme
from coverdisk.shell.canvas import Canvas, Point
from coverdisk.shell.theme import Face, Rgb

_METALS = ((150, 196, 120), (112, 190, 196), (214, 140, 88), (150, 164, 232), (222, 228, 240), theme.AMBER)


def metal_of(rank: Rank) -> Rgb:
    return _METALS[RANKS.index(rank)]


def draw_medal(canvas: Canvas, at: Point, radius: float, rank: Rank, earned: bool) -> None:
    if earned:
        art.ball(canvas, at, radius, metal_of(rank))
    else:
        canvas.circle(at, radius, theme.NIGHT)
        canvas.circle(at, radius, theme.LINE, 2)
    ink = theme.INK if earned else theme.MUTED
    canvas.text(str(RANKS.index(rank) + 1), at, 1.15 * radius, ink, "center", Face.DISPLAY)


def draw_upright(canvas: Canvas, area: FRect, best: float, accent: Rgb) -> None:
    """A rung for each rank, with the next one picked out."""
    pitch = area.height / len(RANKS)
    for place, rank in enumerate(RANKS, 1):
        rung, earned = FRect(area.x, area.bottom - place * pitch, area.width, pitch), best >= rank.mark
        ink, note = theme.PAPER if earned else theme.MUTED, "the 1987 record" * (rank.mark == RECORD)
        if rank == rank_after(best):
            canvas.box(rung.inflate(0, -4), theme.RAISED, 12)
            canvas.box(rung.inflate(0, -4), accent, 12, outline=2)
            ink, note = theme.PAPER, f"next: {note}" if note else "next"
        draw_medal(canvas, (rung.x + 36, rung.centery), 20, rank, earned)
        after = canvas.text(rank.title, (rung.x + 72, rung.centery), 27, ink).right + 14
        canvas.text(note, (after, rung.centery + 2), theme.SMALL, accent, face=Face.TEXT)
        canvas.text(f"{rank.mark:.2f}", (rung.right - 18, rung.centery), 27, ink, "midright", Face.DISPLAY)


def draw_level(canvas: Canvas, area: FRect, best: float, accent: Rgb) -> None:
    """The medals in a row, on a track that is filled as far as `best`."""
    pitch, y = area.width / len(RANKS), area.y + 24
    places = [area.x + (place + 0.5) * pitch for place in range(len(RANKS))]
    reached = float(np.interp(best, [0, *(rank.mark for rank in RANKS)], [area.x, *places]))
    canvas.box((area.x, y - 4, places[-1] - area.x, 8), theme.RAISED, 4)
    canvas.box((area.x, y - 4, reached - area.x, 8), accent, 4)
    for x, rank in zip(places, RANKS, strict=True):
        earned = best >= rank.mark
        draw_medal(canvas, (x, y), 19, rank, earned)
        ink = accent if rank == rank_after(best) else theme.PAPER if earned else theme.MUTED
        canvas.text(f"{rank.title} {rank.mark:g}", (x, y + 36), theme.SMALL, ink, "center", fit=pitch)
