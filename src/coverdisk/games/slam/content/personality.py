"""Opponents as people write them: a name and seven attributes."""

from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta

from coverdisk.core.options import Schema, about
from coverdisk.store.shelf import Shelf

CLASSIC: Final = "classic"
"""The original's opponent, who is made from quickness and aggression alone."""
MAX_REACTION: Final = 390  # milliseconds

LADDER: Final = (
    "nerdy-ernie",
    "dozy-dora",
    "banker-bill",
    "wall-wanda",
    "hasty-hana",
    "sly-sylvia",
    "killer-charlie",
)


class Personality(Schema, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=24), about("What the scoreboard calls them")]
    quickness: Annotated[int, about("How fast the paddle moves", 1, 100)] = 50
    aggression: Annotated[int, about("How readily and how hard they attack", 1, 100)] = 50
    reaction: Annotated[int, about("How late they see the puck, in ms", 80, MAX_REACTION, step=10)] = 220
    accuracy: Annotated[int, about("How true their shots and blocks are", 1, 100)] = 50
    banks: Annotated[int, about("Shots in 100 that go by way of a rail", 0, 100, label="Bank shots")] = 35
    depth: Annotated[int, about("How close to the goal they defend", 1, 100)] = 50
    patience: Annotated[int, about("How long they take to line up a shot", 1, 100)] = 30
    blurb: Annotated[str, Meta(max_length=200), about("A line that introduces them")] = ""


def classic(quickness: int, aggression: int) -> Personality:
    return Personality(
        "Computer",
        quickness,
        aggression,
        reaction=330 - 2 * quickness,
        accuracy=30 + quickness // 2,
        patience=max(1, 50 - aggression // 2),
        blurb="The original's opponent: set its quickness and aggression.",
    )


OPPONENTS: Final = Shelf("opponent", Personality, Path(__file__).with_name("opponents"), "slam/opponents")
