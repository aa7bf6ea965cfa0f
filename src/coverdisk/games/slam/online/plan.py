"""What the player has asked for, and the rows on which a host changes it."""

from __future__ import annotations

from dataclasses import dataclass, field

from msgspec.structs import replace

from coverdisk.games.slam.online.terms import Overrides, milliseconds
from coverdisk.games.slam.options import Options
from coverdisk.games.slam.rules.constants import TICK
from coverdisk.games.slam.window.screens.looks import SlamContext
from coverdisk.games.slam.window.screens.tables import table_row
from coverdisk.net.packets import MAX_DELAY
from coverdisk.net.session import Session
from coverdisk.shell.widgets.rows import Choice, Row

_SPEEDS = (3, 4, 5, 6, 7, 8, 10, 12, 15, 20)  # m/s
_POINTS = (1, 3, 5, 7, 11, 15, 21)


@dataclass
class Plan:
    overrides: Overrides = field(default_factory=Overrides)
    discovery: bool = True
    as_json: bool = False
    """Whether to print a line for each match."""

    def override(self, **changes: float | None) -> None:
        self.overrides = replace(self.overrides, **changes)


def host_rows(context: SlamContext, plan: Plan, session: Session[Options] | None = None) -> list[Row]:
    """With a `session`, the automatic choices show what the ping has made of them."""
    points = {count: str(count) for count in sorted({*_POINTS, context.options.points_to_win})}
    delays: dict[int | None, str] = {None: "By the ping"}
    delays |= {ticks: milliseconds(ticks * TICK) for ticks in range(MAX_DELAY + 1)}
    speeds: dict[float | None, str] = {None: "By the ping"}
    speeds |= {
        speed: f"{speed:g} m/s" for speed in sorted({*_SPEEDS, plan.overrides.top_speed or _SPEEDS[0]})
    }
    if session and session.terms and session.options:
        if plan.overrides.input_delay is None:
            delays[None] = f"{delays[session.terms.delay]}, by the ping"
        if plan.overrides.top_speed is None:
            speeds[None] = f"{session.options.top_speed:g} m/s, by the ping"
    return [
        table_row(context),
        Choice(
            "Points to win",
            points,
            lambda: context.options.points_to_win,
            lambda count: context.change({"points_to_win": count}),
        ),
        Choice(
            "Input delay",
            delays,
            lambda: plan.overrides.input_delay,
            lambda ticks: plan.override(input_delay=ticks),
            help="Both paddles answer this much later, and shots are seen this much sooner.",
        ),
        Choice(
            "Top speed",
            speeds,
            lambda: plan.overrides.top_speed,
            lambda speed: plan.override(top_speed=speed),
            help="A slower puck leaves time to answer a shot that the network shows late.",
        ),
    ]
