"""A game of Slam as it is seen and heard from one end of the table."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from msgspec.structs import replace
from pygame import FRect, Vector2

from coverdisk.core.errors import InputError
from coverdisk.core.match import Match
from coverdisk.core.maths import clamp
from coverdisk.core.records import unpack
from coverdisk.games.slam.content.ladder import CHAMPION
from coverdisk.games.slam.content.personality import Personality, Room
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options, opponent_of
from coverdisk.games.slam.rules.constants import (
    BARRIER_RADIUS,
    BUMPER,
    FLEW_OFF,
    GOAL,
    HALF_LENGTH,
    HIT,
    PADDLE_RADIUS,
    PUCK_RADIUS,
    SERVED,
    STALLED,
)
from coverdisk.games.slam.rules.geometry import facing
from coverdisk.games.slam.rules.state import Body, Disc, State, Track, Tuning
from coverdisk.games.slam.rules.state import Point as Place
from coverdisk.games.slam.rules.step import SERVE_TICKS, serving_spot
from coverdisk.games.slam.window import sounds
from coverdisk.games.slam.window.drawing import pieces, scenery
from coverdisk.games.slam.window.drawing.perspective import RAIL_HEIGHT, Perspective
from coverdisk.games.slam.window.drawing.rival import Rival
from coverdisk.games.slam.window.drawing.rooms import Colours, colours_of
from coverdisk.games.slam.window.drawing.scenery import shaded
from coverdisk.games.slam.window.drawing.scoreboard import PLATE, draw_plate, note_for
from coverdisk.shell import theme
from coverdisk.shell.cabinet import Presentation, View
from coverdisk.shell.canvas import Canvas, Point

_TRAIL = 9  # ticks
_FELT = 0.15  # m/s: a softer contact makes no sound
_HARD = 9.0  # m/s: the loudest contact
_ECHO = 0.05  # seconds within which a kind of contact sounds only once, so that a pinch does not buzz
_AFTERGLOW = 0.5  # seconds for which a bumper stays lit, so that quick hits do not flicker
_CHEER = 1.4  # seconds for which a goal is celebrated


class TableView(View[Options, State]):
    """Set `seat` to watch from the other end, and `names` to relabel the scores."""

    def __init__(self, match: Match[Options, State], presentation: Presentation[Options]) -> None:
        super().__init__(match, presentation)
        self.seat = 0
        self.tuning = unpack(Tuning, GAME.tuned(match.options)[0])
        people = [_person(match.options, player) for player in match.players]
        self.names = [_name(match, seat, person) for seat, person in enumerate(people)]
        self.rival = Rival(people[1], self.now) if people[1] else None
        asked = match.options.theme
        self.own_theme = None if asked in ("original", presentation.look.theme) else asked
        """A theme that the match was set up with, as on the ladder. It stands in place of the viewer's."""
        self.perspective = Perspective(presentation.look.table_angle, (0, 0, theme.WIDTH, theme.HEIGHT))
        """As the last frame was drawn."""
        self.shared = not any(match.players)
        """Whether both players are at this screen, so that no goal is bad news."""
        self.lead = Vector2()
        """How much further the viewer's paddle will go, on inputs that a network match has yet to use."""
        self._plates, self._speech = [FRect(), FRect()], FRect()
        self._trail: deque[Vector2] = deque(maxlen=_TRAIL)
        self._heard: dict[int, float] = {}
        self._lit: dict[int, float] = {}
        self._left_by, self._left_at = 0, -math.inf
        """The event by which the puck last left the table, and when."""

    @property
    def room(self) -> Room | None:
        """None for the original's schemes."""
        chosen = self.own_theme or self.presentation.look.theme
        if chosen == "opponent":
            return self.rival.who.room if self.rival else "arcade"
        return None if chosen == "original" else chosen

    @property
    def colours(self) -> Colours:
        return colours_of(self.presentation.look, self.room, self.presentation.preferences.colour_blind)

    @property
    def _grey(self) -> bool:
        return self.presentation.look.monochrome and not self.room

    def own(self, place: Place) -> Vector2:
        """A place on the table, in the viewer's coordinates."""
        return Vector2(place.x, place.y) * facing(self.seat)

    def colour_at(self, point: Point) -> str:
        """The name of the option that colours what is seen at `point`."""
        if any(plate.collidepoint(point) for plate in self._plates):
            return "score_color"
        things: list[tuple[str, Body, float, pieces.Shape]] = [
            ("paddle_color", paddle, PADDLE_RADIUS, pieces.PADDLE) for paddle in self.now.paddles
        ]
        things += [] if self.now.wait else [("puck_color", self.now.puck, PUCK_RADIUS, pieces.PUCK)]
        for name, body, radius, shape in sorted(things, key=lambda thing: self.own(thing[1]).y):
            x, y = self.own(body)
            middle = self.perspective.to_screen(x, y, radius * shape.height / 2)
            if math.dist(point, middle) < radius * self.perspective.scale(y):
                return name
        return scenery.part_at(self.perspective, point)

    # Events

    def observe(self, state: State, events: int) -> None:
        if state.wait or events & SERVED:
            self._trail.clear()
        elif not self.now.wait:
            self._trail.append(self.own(state.contact if events else self.now.puck))
        super().observe(state, events)

    def react(self, events: int) -> None:
        if self.now.impact > _FELT:
            for kind in sounds.STRUCK:
                if events & kind and self.time - self._heard.get(kind, -1) > _ECHO:
                    self._heard[kind] = self.time
                    self._strike(kind)
        play = partial(self.presentation.speaker.play, pan=1.5 * self.own(self.now.puck).x)
        if leaving := events & (GOAL | STALLED | FLEW_OFF):
            self._left_by, self._left_at = leaving, self.time
        if events & GOAL:
            self._celebrate(play)
        elif leaving:
            play(sounds.fly_off if events & FLEW_OFF else sounds.whistle)
            words = "Off the table!" if events & FLEW_OFF else f"{self.tuning.stall_seconds} seconds!"
            self.particles.words(self.perspective.to_screen(0, 0), words, self.colours.score, 48)
        if events & SERVED:
            play(sounds.serve)
        if self.rival:
            self.rival.react(self.now, events, self.presentation.speaker)

    def _strike(self, kind: int) -> None:
        force, place = min(1.0, self.now.impact / _HARD), self.own(self.now.contact)
        recipe = sounds.smash if kind == HIT and force > 0.7 else sounds.STRUCK[kind]
        distance = 1 - 0.15 * (place.y + HALF_LENGTH)
        self.presentation.speaker.play(recipe, (0.1 + 0.9 * force**0.7) * distance, 1.5 * place.x)
        if force > 0.35:
            at, size = (
                self.perspective.to_screen(place.x, place.y, 0.01),
                self.perspective.scale(place.y) / 500,
            )
            self.particles.burst(
                at, shaded(self.colours.line, 0.5), round(9 * force), 380 * force * size, 3 * size
            )
        if kind == BUMPER:
            gaps = [place.distance_to(self.own(each)) - each.radius for each in self._bumpers]
            self._lit[gaps.index(min(gaps))] = self.time

    def _celebrate(self, play: Callable[..., None]) -> None:
        colours, puck = self.colours, self.now.puck
        (x, y), goal = self.perspective.to_screen(0, -0.1), self.perspective.to_screen(*self.own(puck))
        if self._bad_news:
            play(sounds.match_lost if self.now.outcome else sounds.conceded)
            self.particles.ripple(goal, self._alarm, 150, 0.6)
            self.particles.words((x, y + 90), "Conceded", self._alarm, 44)
            return
        play(sounds.match_won if self.now.outcome else sounds.goal)
        for colour in (colours.line, colours.rear, shaded(colours.puck, 0.4)):
            self.particles.burst(goal, colour, 16, 640, 6)
        self.particles.words((x, y), "Goal!", colours.score, 84)
        self.particles.words((x, y + 66), f"{3.6 * math.hypot(puck.vx, puck.vy):.0f} km/h", colours.score)

    @property
    def _alarm(self) -> theme.Rgb:
        return theme.WHITE if self._grey else (255, 84, 72)

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        if self.rival:
            self.rival.animate(self.now, seconds)

    # Drawing

    @property
    def _bumpers(self) -> list[Disc]:
        return list(self.tuning.obstacles.bumpers)[: self.tuning.obstacles.bumper_count]

    def draw(self, canvas: Canvas, blend: float) -> None:
        self._lay_out(canvas.bounds)
        perspective, colours = self.perspective, self.colours
        scenery.draw_table(canvas, perspective, colours, self.room)
        if self.rival:
            self.rival.draw(canvas, perspective, self._grey, self.presentation.preferences.reduced_motion)
        self._draw_lights(canvas, colours)
        for _, draw in sorted(self._solids(canvas, colours, blend), key=lambda solid: -solid[0]):
            draw()
        scenery.draw_near_rail(canvas, perspective, colours, self.room)
        self._draw_flight(canvas, colours)
        for seat in (self.seat, 1 - self.seat):
            self._draw_plate(canvas, seat, colours)
        if self.rival:
            self.rival.draw_words(canvas, self._speech, self._grey)
        self.particles.draw(canvas)

    def _lay_out(self, bounds: FRect) -> None:
        """The scores flank the table's narrow far end, or stand above it if there is height to spare."""
        area, angle = bounds.inflate(-40, -28), self.presentation.look.table_angle
        above = PLATE[1] + 24 if bounds.width < 1.3 * bounds.height and not self.rival else 0
        room = (area.x, area.y + above, area.width, area.height - above)
        self.perspective = Perspective(angle, room, self.rival is not None)
        far_end, height = self.perspective.to_screen(0, HALF_LENGTH)[1], self.perspective.figure_height
        top = max(area.y + 8, far_end - 2 * PLATE[1])
        if self.rival:  # under their words, but clear of a table that is seen from low down
            top = far_end + clamp(8.0 * angle - 210, -130.0, 30.0)
        spread = min(area.width, 1.5 * area.height) - PLATE[0]
        for seat, side in ((self.seat, -1), (1 - self.seat, 1)):
            self._plates[seat] = FRect((0, top), PLATE).move_to(centerx=area.centerx + side * spread / 2)
        left = area.centerx + 0.62 * height
        self._speech = FRect(left, far_end - 0.85 * height, min(400, area.right - left), 0)

    def _draw_plate(self, canvas: Canvas, seat: int, colours: Colours) -> None:
        now, viewer = self.now, seat == self.seat
        swells = now.server != seat and not self.presentation.preferences.reduced_motion
        swell = 6 * round(4 * self._cheer**3) if swells else 0
        note, points = note_for(seat, now, self.tuning, viewer), now.paddles[seat].points
        paddle = colours.paddle if viewer else colours.far_paddle
        draw_plate(canvas, self._plates[seat], self.names[seat], points, note, swell, paddle, colours)

    @property
    def _cheer(self) -> float:
        """It falls from 1 to 0 after a goal."""
        return max(0.0, 1 - (self.time - self._left_at) / _CHEER) if self._left_by & GOAL else 0.0

    @property
    def _bad_news(self) -> bool:
        """Whether the last goal was against the viewer."""
        return self.now.server == self.seat and not self.shared

    def _between(self, before: Place, now: Place, blend: float) -> Vector2:
        return self.own(before).lerp(self.own(now), min(1, max(0, blend)))

    def _draw_lights(self, canvas: Canvas, colours: Colours) -> None:
        """What glows on the surface, beneath everything that stands on it."""
        perspective, now = self.perspective, self.now
        if cheer := self._cheer:
            y = 0.9 * HALF_LENGTH * (-1 if now.server == self.seat else 1)
            light = self._alarm if self._bad_news else colours.line
            pieces.draw_glow(canvas, perspective, 0, y, 0.34, theme.faded(light, 0.9 * cheer))
        if now.wait and not now.outcome:
            x, y = self.own(serving_spot(now, self.tuning))
            size = round(PUCK_RADIUS * (1 + 1.5 * now.wait / SERVE_TICKS) * perspective.scale(y))
            canvas.ellipse(
                perspective.to_screen(x, y), (size, size * perspective.squash(y)), (*colours.line, 170), 2.5
            )
        if not self.presentation.preferences.reduced_motion:
            self._draw_trail(canvas, shaded(colours.puck, 0.55))

    def _draw_trail(self, canvas: Canvas, colour: theme.Rgb) -> None:
        for age, (start, end) in enumerate(pairwise(self._trail), 1):
            share, stride = age / _TRAIL, start.distance_to(end)
            steps = min(4, math.ceil(stride / 0.025)) if stride > 0.008 else 0
            for step in range(steps):
                x, y = start.lerp(end, (step + 1) / steps)
                radius = PUCK_RADIUS * (0.6 + 0.6 * share)
                pieces.draw_glow(
                    canvas, self.perspective, x, y, radius, theme.faded(colour, share * min(0.5, 12 * stride))
                )

    def _solids(
        self, canvas: Canvas, colours: Colours, blend: float
    ) -> Iterator[tuple[float, Callable[[], None]]]:
        """Draws each thing's shadow, and gives its distance up the table with a way to draw it."""
        perspective, before, now = self.perspective, self.before, self.now

        def piece(
            shape: pieces.Shape, at: Vector2, radius: float, colour: theme.Rgb, opacity: float = 1
        ) -> tuple[float, Callable[[], None]]:
            if opacity == 1:
                pieces.draw_shadow(canvas, perspective, at.x, at.y, radius)
            return at.y, partial(
                pieces.draw, canvas, perspective, shape, (at.x, at.y, 0), radius, colour, opacity
            )

        for seat, colour in ((self.seat, colours.paddle), (1 - self.seat, colours.far_paddle)):
            at = self._between(before.paddles[seat], now.paddles[seat], blend)
            yield piece(pieces.PADDLE, at, PADDLE_RADIUS, colour)
        for index, bumper in enumerate(self._bumpers):
            at = self.own(bumper)
            if (left := 1 - (self.time - self._lit.get(index, -1)) / _AFTERGLOW) > 0:
                pieces.draw_glow(
                    canvas, perspective, at.x, at.y, bumper.radius + 0.09, theme.faded(colours.rear, 2 * left)
                )
            yield piece(
                pieces.BUMPER, at, bumper.radius, colours.rear if left > 0 else shaded(colours.rail, 0.15)
            )
        for index in range(self.tuning.obstacles.barrier_count):
            at = self._between(before.sliders[index], now.sliders[index], blend)
            yield at.y, partial(self._draw_barrier, canvas, at, self.tuning.obstacles.tracks[index], colours)
        if not now.wait:
            at = self._between(now.puck if before.wait else before.puck, now.puck, blend)
            yield piece(pieces.PUCK, at, PUCK_RADIUS, colours.puck)
        elif not self._left_by & FLEW_OFF and (left := 1 - (self.time - self._left_at) / 0.12) > 0:
            yield piece(pieces.PUCK, self.own(now.puck), PUCK_RADIUS, colours.puck, 0.9 * left)

    def _draw_barrier(self, canvas: Canvas, at: Vector2, track: Track, colours: Colours) -> None:
        axis = self.own(track.axis)
        rim = [
            at + end * (track.half_length * axis + BARRIER_RADIUS * axis.rotate(turn))
            for end in (1, -1)
            for turn in (-90, -45, 0, 45, 90)
        ]
        foot, top = ([self.perspective.to_screen(x, y, z) for x, y in rim] for z in (0, RAIL_HEIGHT))
        canvas.polygon([(x + 3, y + 3) for x, y in foot], shaded(colours.surface, -0.5))
        for index in range(len(rim)):
            if foot[index - 1][0] < foot[index][0]:
                slant = abs((rim[index] - rim[index - 1]).normalize().y)
                side = [foot[index - 1], foot[index], top[index], top[index - 1]]
                canvas.polygon(side, shaded(colours.rear, -0.35 - 0.3 * slant))
        canvas.polygon(top, colours.rear)

    def _draw_flight(self, canvas: Canvas, colours: Colours) -> None:
        """A puck that has jumped the rail."""
        if self._left_by & FLEW_OFF and (time := self.time - self._left_at) < 0.6:
            puck = self.now.puck
            way = (
                (Vector2(puck.vx, puck.vy) * facing(self.seat)).clamp_magnitude(0.9)
                if puck.vx or puck.vy
                else Vector2()
            )
            x, y = self.own(puck) + way * time
            place = (x, y, 1.2 * time - 2.2 * time * time)
            pieces.draw(
                canvas,
                self.perspective,
                pieces.PUCK,
                place,
                PUCK_RADIUS,
                colours.puck,
                min(1, 5 * (0.6 - time)),
            )


def _person(options: Options, player: str | None) -> Personality | None:
    """The personality that a bot's name stands for, if it is one that is known here."""
    kind, _, preset = (player or "").lower().partition(":")
    if kind not in ("opponent", "learner", "expert"):
        return None
    try:
        who = opponent_of(options, preset or (CHAMPION if kind == "expert" else ""))
    except InputError:  # a replay may name someone else's opponent
        return None
    return replace(who, habit="none") if kind == "learner" else who


def _name(match: Match[Options, State], seat: int, person: Personality | None) -> str:
    if person:
        return person.name
    if bot := match.players[seat]:
        return f"{bot.rpartition(':')[2].capitalize()} bot"
    return "You" if any(match.players) else f"Player {seat + 1}"
