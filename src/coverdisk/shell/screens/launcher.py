"""The front screen: every game, playing itself."""

import math
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pygame import FRect, Surface

from coverdisk import catalogue
from coverdisk.shell import art, chimes, music, theme
from coverdisk.shell.app import App
from coverdisk.shell.cabinet import Cabinet, Presentation, cabinet_of
from coverdisk.shell.canvas import Canvas
from coverdisk.shell.context import GameContext
from coverdisk.shell.devices import Event, Kind, Nav
from coverdisk.shell.playback import Demo
from coverdisk.shell.resolution import reduced
from coverdisk.shell.screen import Screen
from coverdisk.shell.screens.entrance import Entrance
from coverdisk.shell.screens.replay_viewer import watch_file
from coverdisk.shell.screens.replays import ReplayBrowser
from coverdisk.shell.screens.settings import PreferencesMenu
from coverdisk.shell.theme import Face
from coverdisk.shell.widgets.menus import Menu
from coverdisk.shell.widgets.rowlist import RowList
from coverdisk.shell.widgets.rows import Button, Heading, Note, Row

_CARDS = FRect(340, 34, 916, 732)
_COLUMNS = math.ceil(math.sqrt(len(catalogue.NAMES)))
_GAP = 26
_LABEL = 66  # the height of a card's paper label


class Launcher(Screen):
    tune = music.LAUNCHER

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chosen = 0
        self.on_cards = True
        self.demos: dict[str, Demo] = {}
        self._held: dict[str, Surface] = {}
        self._frames = 0
        rows = [
            Button("Replays", lambda: app.open(ReplayBrowser(app))),
            Button("Settings", lambda: app.open(PreferencesMenu(app))),
            Button("About", lambda: app.open(Menu(app, "About Coverdisk", self._about))),
            Button("Quit", app.quit),
        ]
        self.list = RowList(app, FRect(24, 550, 284, 216), rows)

    def open_file(self, path: Path) -> bool:
        suffix = path.suffix.lower()
        cabinet = next((each for each in _cabinets() if suffix in each.suffixes), None)
        if cabinet:
            self.app.open(Entrance(GameContext(self.app, cabinet), cabinet.home, file=path))
        elif suffix == ".replay":
            watch_file(self.app, path)
        return bool(cabinet) or suffix == ".replay"

    def handle(self, event: Event) -> None:
        cards = range(len(catalogue.NAMES))
        if event.kind is Kind.MOTION or event.clicked:
            if self.list.area.collidepoint(event.position):
                self.on_cards = False
            for index in cards:
                if _card(index).collidepoint(event.position):
                    self._choose(index, enter=event.clicked)
        for index in cards:
            if event.pressed(str(index + 1)):
                self._choose(index, enter=True)
        if event.nav is Nav.BACK:
            self.on_cards = False
            self.list.move_to(len(self.list.rows) - 1)
        elif self.on_cards:
            self._steer(event.nav)
        elif event.nav is Nav.RIGHT:
            self._choose(self.chosen)
        else:
            self.list.handle(event)

    def _steer(self, nav: Nav | None) -> None:
        steps = {Nav.LEFT: -1, Nav.RIGHT: 1, Nav.UP: -_COLUMNS, Nav.DOWN: _COLUMNS}
        if nav is Nav.ACCEPT:
            self._choose(self.chosen, enter=True)
        elif nav is Nav.LEFT and self.chosen % _COLUMNS == 0:
            self.on_cards = False
            self.app.speaker.play(chimes.move)
        elif nav in steps:
            self._choose((self.chosen + steps[nav]) % len(catalogue.NAMES))

    def _choose(self, index: int, enter: bool = False) -> None:
        if enter or index != self.chosen or not self.on_cards:
            self.app.speaker.play(chimes.accept if enter else chimes.move)
        self.chosen, self.on_cards = index, True
        if enter:
            cabinet = _cabinets()[index]
            self.app.open(Entrance(GameContext(self.app, cabinet), cabinet.home))

    def update(self, seconds: float) -> None:
        # One game compiles at a time, which leaves the other cores to the window and to a game being entered.
        waiting = next((each for each in _cabinets() if each.game.name not in self.demos), None)
        if (
            waiting
            and self._frames
            and not self.app.compiling
            and self.app.compiler(waiting.game.name).poll()
        ):
            self.demos[waiting.game.name] = Demo(waiting, Presentation(waiting.game.options()))
        for demo in self.demos.values():
            demo.presentation.preferences = self.app.preferences
            demo.advance(seconds)

    def draw(self, canvas: Canvas) -> None:
        self._frames += 1
        canvas.backdrop(_paint_backdrop, self.chosen, self.on_cards)
        self.list.draw(canvas, active=not self.on_cards)
        for name, demo in self.demos.items():
            index = catalogue.NAMES.index(name)
            tile = canvas.inset(_picture(index))
            if reduced(canvas.surface.size) == canvas.surface.size:
                demo.draw(tile)
            elif (held := self._held.pop(name, None)) and held.size == tile.surface.size:
                tile.surface.blit(held)
            else:  # in a large window, the tiles take turns to be drawn
                demo.draw(tile)
                if (self._frames + index) % 2:
                    self._held[name] = tile.surface.copy()

    def _about(self) -> list[Row]:
        return [
            Note(
                f"Coverdisk {version('coverdisk')} brings back programs from old disks and archives, and "
                "finishes what their authors planned. It is an independent re-creation under the MIT "
                "licence, with none of the originals' code, art, sound or words."
            ),
            Heading("With thanks to"),
            *(Note(f"{each.game.title}: {each.credit}") for each in _cabinets()),
            Heading("At any time"),
            Note(
                "F11 or Alt+Enter: full screen  ·  F12 or Ctrl+P: screenshot  ·  F8 or Ctrl+M: mute\n"
                "F9 or Ctrl+G: a GIF of the last ten seconds  ·  F1 or Ctrl+Q: quit at once"
            ),
            Note(
                "The typefaces are Fredoka One and Source Sans Pro, under the SIL Open Font License.",
                theme.MUTED,
                22,
            ),
        ]


def _cabinets() -> list[Cabinet[Any, Any, Any]]:
    return [cabinet_of(name) for name in catalogue.NAMES]


def _card(index: int) -> FRect:
    rows = math.ceil(len(catalogue.NAMES) / _COLUMNS)
    width, height = (_CARDS.width + _GAP) / _COLUMNS, (_CARDS.height + _GAP) / rows
    row, column = divmod(index, _COLUMNS)
    return FRect(_CARDS.x + column * width, _CARDS.y + row * height, width - _GAP, height - _GAP)


def _picture(index: int) -> FRect:
    card = _card(index)
    return FRect(card.x + 8, card.y + 8, card.width - 16, card.height - 8 - _LABEL)


def _paint_backdrop(canvas: Canvas, chosen: int, on_cards: bool) -> None:
    """All that does not move."""
    cabinets = _cabinets()
    cabinet = cabinets[chosen]
    art.night(canvas)
    canvas.stamp(canvas.sprite(art.paint_disk, (100, 100)), (90, 86))
    canvas.text("Coverdisk", (40, 178), 55, face=Face.DISPLAY)
    canvas.text("Lost programs, finished", (42, 224), 23, theme.MUTED, face=Face.TEXT)
    canvas.text(cabinet.game.title, (42, 296), 29, cabinet.accent, face=Face.DISPLAY, fit=270)
    canvas.paragraph(cabinet.blurb, (42, 322), 268, 23)
    for index, each in enumerate(cabinets):
        _paint_card(canvas, index, each, focused=on_cards and index == chosen)


def _paint_card(canvas: Canvas, index: int, cabinet: Cabinet[Any, Any, Any], focused: bool) -> None:
    card, picture = _card(index), _picture(index)
    if focused:
        art.halo(canvas, card, (*cabinet.accent, 190), 16, 24)
        canvas.box(card.inflate(12, 12), cabinet.accent, 20)
    canvas.box(card, theme.PAPER if focused else theme.RAISED, 15)
    art.gradient(canvas, picture, theme.blend(theme.NIGHT, cabinet.accent, 0.22), theme.NIGHT)
    art.poster(canvas, picture, cabinet.poster)
    ink, middle = theme.INK if focused else theme.PAPER, card.bottom - _LABEL / 2
    canvas.circle((card.x + 36, middle), 20, cabinet.accent)
    canvas.text(str(index + 1), (card.x + 36, middle), 26, theme.INK, "center", Face.DISPLAY)
    canvas.text(cabinet.game.title, (card.x + 70, middle), 31, ink, face=Face.DISPLAY, fit=card.width - 180)
    if focused:
        canvas.text("Play ▶", (card.right - 18, middle), 24, ink, "midright")
