"""What sets one simulated player apart from another, and the files that keep those figures."""

import re
from pathlib import Path
from typing import Annotated, Final

import msgspec

from coverdisk.core.errors import InputError
from coverdisk.core.options import Schema, about, change, parse_assignments
from coverdisk.store import documents
from coverdisk.store.shelf import Shelf

LONGEST_DELAY: Final = 600  # milliseconds
SLOWEST_TAPS: Final = 1.0  # a second
FASTEST_TAPS: Final = 20.0
USUAL: Final = "champion"


class Traits(Schema, frozen=True):
    """The defaults are the manual's operator: K e^(-0.17 s) / (0.63 s + 1), at five taps a second."""

    delay: Annotated[
        int, about("How late the snake is seen, in ms", 0, LONGEST_DELAY, label="Reaction delay", step=10)
    ] = 170
    lag: Annotated[int, about("How slowly the aim follows what is seen, in ms", 10, 1500, step=10)] = 630
    gain: Annotated[
        float, about("How hard an error is answered. At 1, half a stride is worth a tap", 0.2, 3, step=0.05)
    ] = 1.0
    taps: Annotated[
        float,
        about(
            "The most taps a second, closing the bag included",
            SLOWEST_TAPS,
            FASTEST_TAPS,
            label="Tapping rate",
            step=0.1,
        ),
    ] = 5.0
    anticipation: Annotated[
        float, about("The share of the aim that comes from the snake's five-step rhythm", 0, 1, step=0.05)
    ] = 0.0
    diagonals: Annotated[
        float, about("How often one diagonal key is used where two arrows would do", 0, 1, step=0.05)
    ] = 1.0
    noise: Annotated[float, about("The scatter of the hand, in strides of the bag", 0, 2, step=0.01)] = 0.1
    slips: Annotated[float, about("The share of moves that hit a key at random", 0, 1, step=0.01)] = 0.02
    caution: Annotated[
        float, about("How sure a catch must be: 1 is certain, 0 hopeful, -1 wild", -1, 2, step=0.05)
    ] = 0.5
    fear: Annotated[float, about("The caution toward Snoo that each venomous bite adds", 0, 1, step=0.05)] = (
        0.1
    )


PLAYERS: Final = Shelf("simulated player", Traits, Path(__file__).with_name("players"), "sneesnoo/players")


def traits_of(preset: str) -> Traits:
    """Read what follows `human:`, a name or a file and then any changes: `novice,delay=250,taps=4`."""
    name, *changes = re.split(r"(?:^|,)(?=[\w ]+=)", preset)
    return change(PLAYERS.load(name.strip() or USUAL), parse_assignments(changes))


def bot_name(traits: Traits) -> str:
    """The bot that has exactly these traits."""
    return "human:" + ",".join(f"{key}={value}" for key, value in msgspec.structs.asdict(traits).items())


def check_name(name: str) -> None:
    """A simulated player may take the place of another of the user's, and of nothing else."""
    if name.lower().endswith(".toml"):
        documents.check_output(Path(name), Traits, PLAYERS.noun)
    elif PLAYERS.is_shipped(name):
        raise InputError(f"{name!r} is one of the presets; choose another name")
    else:
        PLAYERS.place_for(name)


def save(name: str, traits: Traits) -> str:
    """Keep a simulated player on the shelf, or in the `.toml` file named. Returns what follows `human:`."""
    check_name(name)
    if name.lower().endswith(".toml"):
        documents.save(Path(name), traits)
        return name
    return PLAYERS.name_of(PLAYERS.save(name, traits))
