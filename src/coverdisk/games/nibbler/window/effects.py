"""The sounds, sparks and words that mark a tick's events."""

from typing import Final

from coverdisk.games.nibbler.rules import jam
from coverdisk.games.nibbler.rules.constants import (
    ARRIVED,
    CLEARED,
    COLLECTED,
    CRASHED,
    FLOOD_ROSE,
    HERON_AIMED,
    HERON_STRUCK,
    JAM_BROKE,
    JAMMED,
    LEAPT,
    LIFE_EARNED,
    LIP,
    MISSED,
    REFUSED,
    REVIVED,
    RUN_STEP,
    SLOWED,
    SPLASHED,
    WATERFALL,
    WIDTH,
)
from coverdisk.games.nibbler.rules.state import Nibbles, State, Thing
from coverdisk.games.nibbler.window import sounds
from coverdisk.games.nibbler.window.drawing.figures import FOAM, GOLD
from coverdisk.games.nibbler.window.drawing.hud import UNIT
from coverdisk.shell import theme
from coverdisk.shell.audio import Speaker
from coverdisk.shell.canvas import Point
from coverdisk.shell.particles import Particles

_SPLINTERS: Final = (214, 168, 110)
_PLAIN_SOUNDS: Final = {
    MISSED: sounds.miss,
    LIFE_EARNED: sounds.life,
    ARRIVED: sounds.leap,
    LEAPT: sounds.leap,
    REVIVED: sounds.bubble,
    SLOWED: sounds.focus,
    REFUSED: sounds.refusal,
    SPLASHED: sounds.plunge,
    HERON_AIMED: sounds.croak,
    HERON_STRUCK: sounds.stab,
    JAMMED: sounds.creak,
    JAM_BROKE: sounds.crack,
    FLOOD_ROSE: sounds.rumble,
}


def pan(x: float) -> float:
    return 1.2 * (x / WIDTH - 0.5)


def sound(speaker: Speaker, events: int, before: State, now: State) -> None:
    for event, recipe in _PLAIN_SOUNDS.items():
        if events & event:
            speaker.play(recipe)
    if events & COLLECTED:
        speaker.play(sounds.NIBBLES[now.score - before.score], pan=pan(now.nibbles.x))
    if events & CLEARED:
        speaker.play(sounds.homecoming if now.climb.pool else sounds.cheer)
    if events & CRASHED:
        speaker.play(sounds.fall if now.cause == WATERFALL else sounds.thud, pan=pan(now.nibbles.x))


def show(particles: Particles, events: int, before: State, now: State, classic: bool) -> None:
    head = _on_stage(before.nibbles)
    if events & COLLECTED:
        points = now.score - before.score
        particles.burst(_on_stage(before.plus), GOLD, 10 + 4 * points, 380)
        particles.ripple(_on_stage(before.plus), theme.WHITE, 56)
        words = "Extra life!" if events & LIFE_EARNED else f"+{points}"
        particles.words((head[0], max(130, head[1] - 40)), words, theme.PAPER, 38)
    if events & MISSED and before.run >= RUN_STEP and not classic:
        particles.words((before.plus.x * UNIT, LIP * UNIT - 20), "Run lost", theme.PAPER, 28)
    if events & SPLASHED:
        for old, new in zip(before.hazards, now.hazards, strict=True):
            if old.y - old.radius <= LIP < new.y - new.radius:
                particles.burst((new.x * UNIT, (LIP + 6) * UNIT), FOAM, 10, 300, 5)
    if events & HERON_STRUCK:
        splash(particles, _on_stage(now.heron.mark))
    if events & JAM_BROKE:
        for index, raft in enumerate(now.jam.rafts):
            if now.jam.rows[index // jam.IN_A_ROW].breaks_at == now.jam.clock:
                particles.burst(_on_stage(raft), _SPLINTERS, 16, 520, 5)
                particles.burst(_on_stage(raft), FOAM, 16, 420, 6)
    if events & CRASHED:
        splash(particles, head)


def splash(particles: Particles, at: Point) -> None:
    particles.burst(at, FOAM, 30, 460, 6)
    particles.ripple(at, theme.WHITE, 110, 0.7)


def _on_stage(thing: Thing | Nibbles) -> Point:
    return thing.x * UNIT, thing.y * UNIT
