"""Opponents as people write them: a name, how they play, how they look, and what they say."""

from pathlib import Path
from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta

from coverdisk.core.options import Schema, about
from coverdisk.store.shelf import Shelf

CLASSIC: Final = "classic"
"""The original's opponent, who is made from quickness and aggression alone."""
MAX_LINE: Final = 120  # characters
MAX_REMARKS: Final = 8  # of one kind

Habit: TypeAlias = Literal["none", "admires", "dozes", "mirrors", "paces", "rushes", "guesses", "showboats"]
Figure: TypeAlias = Literal["robot", "giraffe", "sloth", "walrus", "rhino", "hare", "fox", "shark"]
Outfit: TypeAlias = Literal["usual", "red", "orange", "yellow", "green", "blue", "purple", "white", "black"]
Room: TypeAlias = Literal["arcade", "classroom", "bedroom", "vault", "yard", "garage", "club", "wreck"]
Line: TypeAlias = Annotated[str, Meta(max_length=MAX_LINE)]
Remarks: TypeAlias = Annotated[tuple[Line, ...], Meta(max_length=MAX_REMARKS)]

HINTS: Final[dict[Habit, str]] = {
    "admires": "{} stops to admire each shot, and leaves the goal empty. Go round, off the nearer rail.",
    "dozes": "{} nods off if you keep the puck for two seconds. Wait for the snore, then shoot.",
    "mirrors": "{} follows the puck from side to side. When it is near a rail, shoot at the empty goal.",
    "paces": "{} paces from post to post while you have the puck. Wait, then shoot at the empty side.",
    "rushes": "{} charges up the table if you keep the puck. Wait for it, then bank one off a rail.",
    "guesses": "{} guards the side that your last shot went to. Never shoot at the same side twice.",
    "showboats": "{} plays to the crowd while you get ready to serve. Line up early, and serve at once.",
}
"""How to punish each habit. The opponent's name goes in the braces."""


class Lines(Schema, frozen=True):
    """Of several remarks, one is picked by chance. The last seven are the moods in `moods.py`."""

    hello: Annotated[Line, about("As a game begins")] = "Ready. Insert puck."
    scoring: Annotated[Remarks, about("On scoring")] = ("One for me.", "As computed.")
    conceding: Annotated[Remarks, about("On letting one in")] = ("That was not in the manual.", "Noted.")
    near_miss: Annotated[Remarks, about("When your shot hits their post")] = ("Close. Too close.",)
    taunting: Annotated[Line, about("After thrashing you")] = (
        "Was that you playing, or the draught from the door? Try again."
    )
    gloating: Annotated[Line, about("After beating you")] = (
        "I shall have this score framed. Shall I win another?"
    )
    relieved: Annotated[Line, about("After only just beating you")] = (
        "Phew. One bad bounce and that was yours. Dare I risk another?"
    )
    close: Annotated[Line, about("After only just losing")] = (
        "By the width of a puck! We can't leave it there, can we?"
    )
    congratulating: Annotated[Line, about("After losing")] = (
        "Well played. You earned every one of those. Once more?"
    )
    pained: Annotated[Line, about("After losing badly")] = (
        "Ow. That will leave a dent. Give me a chance to mend it?"
    )
    defiant: Annotated[Line, about("After being thrashed")] = (
        "The table is crooked, and I was warming up. Again. Now."
    )


class Personality(Schema, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=24), about("What the scoreboard calls them")]
    quickness: Annotated[int, about("How fast the paddle moves", 1, 100)] = 50
    aggression: Annotated[int, about("How readily and how hard they attack", 1, 100)] = 50
    reaction: Annotated[int, about("How late they see the puck, in ms", 80, 390, step=10)] = 220
    accuracy: Annotated[int, about("How true their shots and blocks are", 1, 100)] = 50
    banks: Annotated[int, about("Shots in 100 that go by way of a rail", 0, 100, label="Bank shots")] = 35
    depth: Annotated[int, about("How close to the goal they defend", 1, 100)] = 50
    patience: Annotated[int, about("How long they take to line up a shot", 1, 100)] = 30
    blurb: Annotated[str, Meta(max_length=200), about("A line that introduces them")] = ""
    habit: Annotated[Habit, about("A weakness that a player can learn to punish")] = "none"
    figure: Annotated[Figure, about("Who stands at the far end")] = "robot"
    outfit: Annotated[Outfit, about("The colour of their clothes")] = "usual"
    room: Annotated[Room, about("Their room, with its table's colours")] = "arcade"
    lines: Annotated[Lines, about("What they say")] = Lines()

    @property
    def skills(self) -> tuple[object, ...]:
        """All that decides how they play."""
        return tuple(getattr(self, name) for name in SKILLS)

    @property
    def hint(self) -> str:
        return HINTS.get(self.habit, "").format(self.name)


SKILLS: Final = ("quickness", "aggression", "reaction", "accuracy", "banks", "depth", "patience", "habit")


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
