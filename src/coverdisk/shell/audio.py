"""Playing sounds, or quietly not playing them when there is no device."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pygame

from coverdisk.shell.preferences import Preferences
from coverdisk.shell.synth import RATE, Wave

Recipe: TypeAlias = Callable[[], Wave]
"""A plain function that makes a sound. It is called once, and the result is kept."""

_BUFFER = 512  # samples: 12 ms
_CHANNELS = 24
_HUM_FADE, _MUSIC_FADE = 0.12, 0.4  # seconds


class Speaker:
    """This one is silent: for demonstrations, exports, and machines with no sound."""

    def play(self, recipe: Recipe, volume: float = 1, pan: float = 0) -> None:
        """`volume` is from 0 to 1, and `pan` from -1 at the left to 1 at the right."""

    def hum(self, recipe: Recipe, volume: float = 1) -> None:
        """Loop a sound for as long as this is called in every frame."""

    def music(self, tune: Recipe) -> None:
        """Like `hum`, at the music's own volume. The tune is made in the background first."""

    def prepare(self, recipes: Iterable[Recipe]) -> None:
        """Make sounds ahead of time, so that none delays a frame."""

    def end_frame(self, seconds: float) -> None:
        pass

    def close(self) -> None:
        pass


@dataclass
class _Loop:
    channel: pygame.mixer.Channel
    fade: float
    """Seconds for which it dies away."""
    level: float = 0
    unasked: float = 0
    """Seconds since it was last asked for."""


class Mixer(Speaker):
    def __init__(self, preferences: Callable[[], Preferences]) -> None:
        """Raises `pygame.error` if there is no device."""
        pygame.mixer.init(RATE, -16, 2, _BUFFER, allowedchanges=0)
        pygame.mixer.set_num_channels(_CHANNELS)
        self._preferences = preferences
        self._sounds: dict[Recipe, pygame.mixer.Sound] = {}
        self._loops: dict[Recipe, _Loop] = {}
        self._composer = ThreadPoolExecutor(1)
        self._tunes: dict[Recipe, Future[pygame.mixer.Sound]] = {}

    def play(self, recipe: Recipe, volume: float = 1, pan: float = 0) -> None:
        level = min(1, volume) * self._preferences().loudness
        if level > 0 and (channel := pygame.mixer.find_channel()):
            channel.play(self._sound(recipe))
            channel.set_volume(level * min(1, max(0, 1 - pan)), level * min(1, max(0, 1 + pan)))

    def hum(self, recipe: Recipe, volume: float = 1) -> None:
        self._loop(recipe, min(1, volume) * self._preferences().loudness, _HUM_FADE)

    def music(self, tune: Recipe) -> None:
        level = self._preferences().music_loudness
        if level and tune not in self._tunes:
            self._tunes[tune] = self._composer.submit(self._sound, tune)
        if tune in self._sounds:
            self._loop(tune, level, _MUSIC_FADE)

    def prepare(self, recipes: Iterable[Recipe]) -> None:
        for recipe in recipes:
            self._sound(recipe)

    def end_frame(self, seconds: float) -> None:
        """Loops are faded here, since SDL never ends its own fade of a channel that is silent already."""
        for recipe, loop in list(self._loops.items()):
            if loop.unasked < loop.fade:
                loop.channel.set_volume(loop.level * (1 - loop.unasked / loop.fade))
                loop.unasked += seconds
            else:
                self._loops.pop(recipe).channel.stop()

    def close(self) -> None:
        pygame.mixer.stop()
        self._composer.shutdown(cancel_futures=True)
        pygame.mixer.quit()

    def _loop(self, recipe: Recipe, level: float, fade: float) -> None:
        if level and recipe not in self._loops and (channel := pygame.mixer.find_channel()):
            channel.play(self._sound(recipe), loops=-1)
            channel.set_volume(level)
            self._loops[recipe] = _Loop(channel, fade)
        if loop := self._loops.get(recipe):
            loop.level, loop.unasked = level, 0

    def _sound(self, recipe: Recipe) -> pygame.mixer.Sound:
        if recipe not in self._sounds:
            samples = (np.clip(recipe(), -1, 1) * 32767).astype(np.int16)
            self._sounds[recipe] = pygame.mixer.Sound(buffer=np.repeat(samples, 2).tobytes())
        return self._sounds[recipe]
