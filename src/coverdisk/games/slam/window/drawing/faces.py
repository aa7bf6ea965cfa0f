"""Eyes and mouths, as SVG about their own middles. Every figure's expressions are made from these."""

import math
from typing import Final, Literal, NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

INK: Final = "#20162b"
_THROAT: Final = "#5e1a30"
_TONGUE: Final = "#f07f93"

Mouth: TypeAlias = Literal["smile", "smirk", "frown", "grin", "gasp", "wail"]
Arms: TypeAlias = Literal["rest", "cheer", "clutch", "wave", "ponder"]


class FacialExpression(NamedTuple):
    droop: float = 0.0
    """Added to the share of the eye that its lid covers. From 1, the eye is shut."""
    scowl: float = 0.0
    """Added to the slant of lid and brow: 1 is angry, and -1 worried."""
    mouth: Mouth = "smile"
    arms: Arms = "rest"


CALM: Final = FacialExpression()
BLINKING: Final = FacialExpression(1)
BEAMING: Final = FacialExpression(0, -0.3, "grin")
THWARTED: Final = FacialExpression(0.1, 0.9, "frown")
GREETING: Final = FacialExpression(-0.1, 0, "grin", "wave")
DELIGHTED: Final = FacialExpression(1, -0.4, "grin", "cheer")
DISMAYED: Final = FacialExpression(-0.2, -1.4, "wail", "clutch")
STARTLED: Final = FacialExpression(-1, -0.8, "gasp")
ASLEEP: Final = FacialExpression(1, -0.2, "gasp")
PONDERING: Final = FacialExpression(0.2, -0.2, "smirk", "ponder")
INTENT: Final = FacialExpression(0.15, 0.7, "smirk")
AFTER_THE_GAME: Final = {
    "taunting": DELIGHTED,
    "gloating": FacialExpression(0.3, 0.3, "grin", "ponder"),
    "relieved": FacialExpression(1, -1, "smile", "clutch"),
    "close": FacialExpression(-1, -0.8, "gasp", "clutch"),
    "congratulating": FacialExpression(0, -0.5, "smile", "wave"),
    "pained": DISMAYED,
    "defiant": FacialExpression(0.15, 1.3, "frown"),
}
"""By the name of the mood."""


def eye(marker: Element, expression: FacialExpression, gaze_x: float, gaze_y: float) -> str:
    """The eye on the right of the picture, with its brow. The gaze runs from -1 to 1 each way."""
    across, down, droop, scowl, lashes = (
        float(marker.attrib[key]) for key in ("rx", "ry", "data-droop", "data-scowl", "data-lashes")
    )
    scowl = min(1.2, max(-1.2, scowl + expression.scowl))
    brow = -down - 8 + 3 * min(0, expression.droop)
    shapes = f'<path d="M{-across * 0.8} {brow + 9 * scowl}Q0 {brow - 5} {across} {brow - 4 * scowl}"'
    shapes += ' fill="none" stroke-width="5"/>'
    if lashes:
        shapes += f'<path d="M{across - 2} -4l10-6M{across - 1} 1l10-1" stroke-width="3"/>'
    oval = f'<ellipse rx="{across}" ry="{down}" stroke-width="3" fill='
    if expression.droop >= 1:
        bend = -down if expression.mouth == "grin" else down * 0.8
        lid = f'<path d="M{-across} 1Q0 {bend} {across} 1" fill="none"/>'
        return f'{shapes}{oval}"{marker.get("fill")}" stroke="none"/>{lid}'
    iris = min(across, down) * (0.42 if expression.droop <= -1 else 0.6)
    x, y = gaze_x * (across - iris - 1), gaze_y * (down - iris - 1)
    shapes += f'{oval}"#fff"/><g stroke="none">'
    for dx, size, fill in ((0, 1, marker.get("data-iris")), (0, 0.62, INK), (-0.35, 0.28, "#fff")):
        shapes += f'<circle cx="{x + dx * iris}" cy="{y + dx * iris}" r="{size * iris}" fill="{fill}"/>'
    shapes += "</g>"
    if (covered := min(0.62, droop + expression.droop)) > 0.05:
        inner, outer = (min(0.6, max(-0.98, 2 * covered - 1 + way * 0.3 * scowl)) for way in (1, -1))
        start = f"{-across * math.sqrt(1 - inner**2)} {down * inner}"
        end = f"{across * math.sqrt(1 - outer**2)} {down * outer}"
        arc = f"A{across} {down} 0 {int(inner + outer > 0)} 1"
        shapes += f'<path d="M{start}{arc} {end}Z" fill="{marker.get("fill")}" stroke-width="3"/>'
    return shapes


def mouth(marker: Element, kind: Mouth) -> str:
    wide, deep, teeth = float(marker.attrib["rx"]), float(marker.attrib["ry"]), marker.get("data-teeth")
    # Each lip is a curve between the corners. These are the heights of its middle, as shares of `deep`.
    share, left, right, upper, lower = {
        "smile": (0.9, -0.3, -0.3, 0.3, 0.3),
        "smirk": (0.75, 0.1, -0.45, 0.2, 0.2),
        "frown": (0.75, 0.5, 0.5, -0.2, -0.2),
        "grin": (1.0, -0.5, -0.5, -0.2, 1.3),
        "gasp": (0.42, 0.25, 0.25, -0.5, 1.0),
        "wail": (0.85, 0.9, 0.9, -0.5, 0.7),
    }[kind]
    if teeth == "sharp" and upper == lower:  # too many to close the mouth on
        upper, lower = upper - 0.3, lower + 0.6

    def lip(middle: float, along: float, inward: float = 0) -> str:
        """The point that is `along` a lip, from -1 to 1."""
        corners = (left + right + (right - left) * along) / 2
        bow = (1 - along * along) ** (0.5 if kind == "gasp" else 1) * (middle - (left + right) / 2)
        return f"{along * share * wide:.1f} {(corners + bow) * deep + inward:.1f}"

    steps = [math.sin(step * math.pi / 20) for step in range(-10, 11)]
    outline = "L".join([*(lip(upper, at) for at in steps), *(lip(lower, at) for at in reversed(steps))])
    shapes = f'<path d="M{outline}Z" fill="{_THROAT}" stroke="none"/>'
    if lower - upper > 1:
        tongue = "L".join(lip(lower, at) for at in steps[6:15])
        shapes += f'<path d="M{tongue}Q0 {(lower - 1) * deep} {lip(lower, steps[6])}" fill="{_TONGUE}"'
        shapes += ' stroke="none"/>'
    if teeth == "sharp":
        for middle, way, count in ((lower, -1, 7), (upper, 1, 8)):
            edges = [(2 * tooth - count) / 9 for tooth in range(count + 1)]
            row = "".join(
                f"M{lip(middle, at)}L{lip(middle, at + 1 / 9, way * 17 * (1 - (at + 1 / 9) ** 2))}"
                f"L{lip(middle, at + 2 / 9)}"
                for at in edges[:-1]
            )
            shapes += f'<path d="{row}" fill="#fff" stroke-width="2"/>'
    elif teeth == "buck":
        shapes += (
            f'<path d="M-9 {upper * deep}v13h18v-13M0 {upper * deep}v13" fill="#fff" stroke-width="2.5"/>'
        )
    return f'{shapes}<path d="M{outline}Z" fill="none"/>'
