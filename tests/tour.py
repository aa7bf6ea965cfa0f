"""Goes to every screen that buttons lead to, and back, with one device alone."""

from contextlib import AbstractContextManager

import pygame

from coverdisk.games.ecology.window.screens.lab import Lab
from coverdisk.shell.screens.launcher import Launcher
from coverdisk.shell.screens.play import Play
from coverdisk.shell.widgets.chooser import FileChooser
from coverdisk.shell.widgets.menus import BACK, Dialog
from coverdisk.shell.widgets.prompt import Prompt
from coverdisk.shell.widgets.rows import Button
from tests.pads import VirtualPad

OPEN_SOCKETS = ("Host a game", "Join a game")
ON_PAD = {"left": "DPAD_LEFT", "down": "DPAD_DOWN", "return": "A", "escape": "B", "start": "START"}


class Device(AbstractContextManager):
    def __init__(self, driver):
        self.driver = driver

    def __exit__(self, *error):
        pass


class Keys(Device):
    def press(self, key, times=1):
        """All in one frame, since drawing is what takes the time."""
        for _ in range(times):
            self.driver.set(key, True)
            self.driver.set(key, False)
        self.driver.frame()

    def choose(self, index):
        rows = self.driver.top.list
        if isinstance(self.driver.top, Launcher):
            self.press("left")
        for _ in range(len(rows.rows) + 30):
            if rows.focus == index:
                return self.press("return")
            self.press("down", max(1, sum(row.focusable for row in rows.rows[rows.focus : index])))
        raise AssertionError(f"cannot reach {rows.rows[index].label!r}")

    def pause(self):
        self.press("escape")

    def back(self):
        self.press("escape")


class Pad(Keys):
    def __init__(self, driver):
        super().__init__(driver)
        self.pad = VirtualPad(driver)

    def __exit__(self, *error):
        self.pad.unplug()

    def press(self, key, times=1):
        self.pad.press(getattr(pygame, f"CONTROLLER_BUTTON_{ON_PAD[key]}"), times)

    def pause(self):
        self.press("start")


class Mouse(Device):
    def choose(self, index):
        rows = self.driver.top.list
        self.driver.point(rows.area.center)
        for _ in range(60):
            if rows.area.collidepoint(place := rows.area_of(index).center):
                return self.driver.click(place)
            self.driver.post(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=(rows.area.centery - place[1]) / 120)
            self.driver.frame()
        raise AssertionError(f"cannot reach {rows.rows[index].label!r}")

    def pause(self):
        top = self.driver.top
        if isinstance(top, Lab):
            self.driver.click(top.commands.scene().buttons()[0][1].center)
        else:
            self.driver.click((640, 400))  # in Slam, a right click sets a colour until the paddle is grabbed
            self.driver.press("mouse_right")

    def back(self):
        top = self.driver.top
        if isinstance(top, Prompt):
            self.driver.click([area for _, _, area in top.key_areas()][-2].center)
        else:
            self.driver.click((top._cross if isinstance(top, Dialog) else BACK).center)


class Tour:
    """Starts from a game's front screen, or the launcher. `look(name)` is called at each new screen."""

    def __init__(self, driver, device, game, look=lambda name: None):
        self.driver, self.device, self.game, self.look = driver, device, game, look
        self.seen = set()

    def explore(self, path=()):
        """A step of a path is the label of a button, or None to pause."""
        if not self.follow(path) or (name := self.name()) in self.seen:
            return
        self.seen.add(name)
        self.look(name)
        screen = self.driver.top
        steps = self.steps_from(screen)
        if path and None not in steps:
            self.device.back()
            self.driver.wait(0 if screen not in self.driver.app.screens else 7, frame=0.4)
            assert screen not in self.driver.app.screens, f"{name} is a dead end"
        for step in steps:
            self.explore((*path, step))

    def name(self):
        """Screens that differ only in the title are one, unless they are plain menus or dialogs."""
        kind = type(self.driver.top).__name__
        return f"{kind} {self.driver.top.title}" if kind in ("Menu", "Dialog", "Confirm", "Notice") else kind

    def steps_from(self, screen):
        if isinstance(screen, Play | Lab):
            return [None]
        if isinstance(screen, FileChooser) or not hasattr(screen, "list"):
            return []
        buttons = [row.label for row in screen.list.rows if isinstance(row, Button) and row.focusable]
        return [label for label in buttons if label not in OPEN_SOCKETS]

    def follow(self, path):
        self.driver.app.quit()
        if self.game:
            self.driver.context(self.game)
            list(self.driver.app.screens)[1].uncover()
            self.driver.frame()
        else:
            self.driver.open(Launcher(self.driver.app))
        for step in path:
            if step is None:
                self.device.pause()
            elif step in (labels := self.driver.labels if hasattr(self.driver.top, "list") else ()):
                self.device.choose(labels.index(step))
            else:
                return False  # an earlier choice has changed this screen
            if not self.driver.app.screens:
                return False
        return True
