"""SneeSnoo's options. Times are in milliseconds unless a name says otherwise."""

from typing import Annotated, Any

from coverdisk.core.options import Schema, about, describe


class Options(Schema, frozen=True):
    mouse: Annotated[
        bool, about("The bag follows the pointer. This has its own score table", label="Mouse game")
    ] = False
    practice: Annotated[bool, about("DELAY stays where it starts, and the game is not ranked")] = False
    delay: Annotated[
        int, about("Milliseconds between the snake's steps, at the start", 10, 1000, label="DELAY", step=5)
    ] = 100
    seconds: Annotated[int, about("The time limit, in seconds", 1, 3600, label="Time limit", step=10)] = 120

    criterion: Annotated[int, about("Snakes bagged in a period that leave DELAY as it is", 0, 100)] = 1
    period: Annotated[int, about("Time between changes of DELAY", 100, 60000, step=100)] = 3000
    min_delay: Annotated[int, about("The floor of DELAY", 10, 100, label="Lowest DELAY")] = 20
    max_delay: Annotated[int, about("The ceiling of DELAY", 100, 1000, label="Highest DELAY")] = 240
    coarse_down: Annotated[int, about("The fall in DELAY when it is above 100", 0, 100)] = 20
    coarse_up: Annotated[int, about("The rise in DELAY when it is above 100", 0, 100)] = 10
    fine_down: Annotated[int, about("The fall in DELAY when it is 100 or less", 0, 100)] = 5
    fine_up: Annotated[int, about("The rise in DELAY when it is 100 or less", 0, 100)] = 2

    still_share: Annotated[float, about("How often an axis draws no motion", 0, 1, step=0.05)] = 0.1
    snoo_share: Annotated[float, about("The share of the time that a snake is Snoo", 0, 1, step=0.05)] = 0.25
    spell: Annotated[int, about("Time between draws of a snake's nature", 500, 60000, step=100)] = 1500
    shut: Annotated[int, about("How long the bag stays shut", 10, 5000, step=10)] = 200
    interval: Annotated[int, about("Time from a catch to the next snake", 10, 10000, step=100)] = 1000
    dance: Annotated[int, about("How long a snake dances after a bite", 10, 10000, step=100)] = 1000

    sound: Annotated[bool, about("Play this game's sounds", personal=True)] = True
    colour: Annotated[bool, about("Off gives the monochrome display", personal=True)] = True
    strike_zone: Annotated[
        bool,
        about(
            "In practice, outline where a snake can bite from", label="Show the strike zone", personal=True
        ),
    ] = True
    ghost_snake: Annotated[
        bool,
        about(
            "In a race, show the snake that the ghost is after", label="Show the ghost's snake", personal=True
        ),
    ] = True
    repeat_after: Annotated[
        int, about("How long a key is held before it repeats, in ms", 50, 1000, step=10, personal=True)
    ] = 200
    repeat_every: Annotated[
        int, about("Time between a held key's repeats, in ms", 30, 500, step=10, personal=True)
    ] = 90

    @property
    def rules(self) -> dict[str, Any]:
        """The options that two games must share to be compared."""
        return {key: getattr(self, key) for key, option in describe(Options).items() if not option.personal}

    @property
    def board(self) -> str:
        """The score table for this way of steering."""
        return "mouse" if self.mouse else "keys"

    @property
    def standard(self) -> bool:
        """Whether the rules are the ones that the score tables are for."""
        return self.rules == Options(mouse=self.mouse).rules
