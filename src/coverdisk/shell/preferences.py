"""The settings that apply to the whole collection."""

from typing import Annotated, Literal

import msgspec

from coverdisk.core.options import Schema, about
from coverdisk.store.documents import Stored
from coverdisk.store.paths import home


class Preferences(Schema, frozen=True):
    volume: Annotated[int, about("How loud every sound is", 0, 100, step=5)] = 70
    music: Annotated[int, about("How loud the music is beside the other sounds", 0, 100, step=5)] = 50
    muted: Annotated[bool, about("F8 or Ctrl+M mutes and unmutes at any time", label="Mute")] = False
    full_screen: Annotated[bool, about("F11 or Alt+Enter switches at any time")] = False
    moving_picture: Annotated[
        Literal["automatic", "sharp", "quick"],
        about(
            "In a window over 1920 x 1080, Quick draws games at that size. Automatic does if frames are late"
        ),
    ] = "automatic"
    reduced_motion: Annotated[bool, about("No shaking, sparks or drifting decoration")] = False
    colour_blind: Annotated[
        bool, about("Colours that stay distinct with colour blindness", label="Colour-blind palette")
    ] = False
    name: Annotated[str, about("The name on your scores", label="Your name")] = "Player"
    controls: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)
    """The buttons of each control that has been rebound, under `GAME_CONTROL`."""

    @property
    def loudness(self) -> float:
        """Squared, so that the slider's steps sound even."""
        return 0 if self.muted else (self.volume / 100) ** 2

    @property
    def music_loudness(self) -> float:
        return self.loudness * (self.music / 100) ** 2


def stored_preferences() -> Stored[Preferences]:
    return Stored(home() / "preferences.toml", Preferences)
