"""Playing sounds, or quietly not playing them when there is no device."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np
import pygame

from coverdisk.shell.synth import RATE, Wave

Recipe: TypeAlias = Callable[[], Wave]
"""A plain function that makes a sound. It is called once, and the result is kept."""

_BUFFER = 512  # samples: 12 ms
_CHANNELS = 24


class Speaker:
    """This one is silent: for demonstrations, exports, and machines with no sound."""

    def play(self, recipe: Recipe, volume: float = 1, pan: float = 0) -> None:
        """`volume` is from 0 to 1, and `pan` from -1 at the left to 1 at the right."""

    def hum(self, recipe: Recipe, volume: float = 1) -> None:
        """Loop a sound for as long as this is called in every frame."""

    def prepare(self, recipes: Iterable[Recipe]) -> None:
        """Make sounds ahead of time, so that none delays a frame."""

    def end_frame(self) -> None:
        pass

    def close(self) -> None:
        pass


class Mixer(Speaker):
    def __init__(self, loudness: Callable[[], float]) -> None:
        """Raises `pygame.error` if there is no device."""
        pygame.mixer.init(RATE, -16, 2, _BUFFER, allowedchanges=0)
        pygame.mixer.set_num_channels(_CHANNELS)
        self._loudness = loudness
        self._sounds: dict[Recipe, pygame.mixer.Sound] = {}
        self._humming: dict[Recipe, pygame.mixer.Channel] = {}
        self._hummed: set[Recipe] = set()

    def play(self, recipe: Recipe, volume: float = 1, pan: float = 0) -> None:
        level = min(1, volume) * self._loudness()
        if level > 0 and (channel := pygame.mixer.find_channel()):
            channel.play(self._sound(recipe))
            channel.set_volume(level * min(1, max(0, 1 - pan)), level * min(1, max(0, 1 + pan)))

    def hum(self, recipe: Recipe, volume: float = 1) -> None:
        if recipe not in self._humming and (channel := pygame.mixer.find_channel()):
            channel.play(self._sound(recipe), loops=-1)
            self._humming[recipe] = channel
        if recipe in self._humming:
            self._humming[recipe].set_volume(min(1, volume) * self._loudness())
            self._hummed.add(recipe)

    def prepare(self, recipes: Iterable[Recipe]) -> None:
        for recipe in recipes:
            self._sound(recipe)

    def end_frame(self) -> None:
        for recipe in self._humming.keys() - self._hummed:
            self._humming.pop(recipe).fadeout(120)
        self._hummed.clear()

    def close(self) -> None:
        pygame.mixer.stop()
        pygame.mixer.quit()

    def _sound(self, recipe: Recipe) -> pygame.mixer.Sound:
        if recipe not in self._sounds:
            samples = (np.clip(recipe(), -1, 1) * 32767).astype(np.int16)
            self._sounds[recipe] = pygame.mixer.Sound(buffer=np.repeat(samples, 2).tobytes())
        return self._sounds[recipe]
