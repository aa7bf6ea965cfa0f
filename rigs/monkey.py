"""Random input through the real shell."""

import random
from collections import Counter
from unittest import mock

import pygame

from coverdisk.shell.screens.launcher import Launcher
from coverdisk.shell.widgets.chooser import FileChooser

STEERING = [
    "up",
    "down",
    "down",
    "left",
    "right",
    "return",
    "space",
    "pad_a",
    "pad_down",
    "pad_right",
    "mouse_left",
]
OTHERS = [
    *"abcdefhklnprsuvwz1234567",
    *(
        "escape",
        "tab",
        "backspace",
        "delete",
        "home",
        "end",
        "pageup",
        "pagedown",
        "lshift",
        "minus",
        "equals",
    ),
    *(
        "period",
        "f8",
        "f11",
        "mouse_right",
        "mouse_middle",
        "pad_b",
        "pad_x",
        "pad_y",
        "pad_start",
        "pad_back",
    ),
    *("pad_up", "pad_left", "pad_leftshoulder", "pad_rightshoulder"),
]
WORDS = ["7", "-1", "0", "1e9", "nan", "Zoë", "a b", "=1+1", " ", "x" * 300]
SIZES = [(640, 400), (300, 200), (300, 281), (1280, 800), (480, 900), (1100, 420)]


def reaches_outside(screen):
    """Random input must not write to the user's folders, or open a socket."""
    return isinstance(screen, FileChooser) or ".online." in type(screen).__module__


class Monkey:
    """Stays within one game, or with None roams from the launcher."""

    def __init__(self, driver, game, seed, play=False):
        self.driver, self.game, self.play, self.dice = driver, game, play, random.Random(seed)
        self.seen = Counter()

    def act(self, seconds):
        driver, dice = self.driver, self.dice
        if not driver.app.screens and self.game:
            driver.context(self.game, play=self.play, seed=dice.randrange(1000))
        elif not driver.app.screens:
            driver.open(Launcher(driver.app))
        self.seen[type(driver.top).__name__] += 1
        if reaches_outside(driver.top):
            driver.top.close()
        else:
            actions = {
                self.steer: 45,
                self.hold: 12,
                self.point: 25,
                self.type: 3,
                self.tilt: 5,
                self.upset: 1,
            }
            dice.choices(list(actions), list(actions.values()))[0]()
        with mock.patch("socket.socket", side_effect=OSError("no network for the monkey")):
            driver.frame(seconds)

    def steer(self):
        button = self.dice.choice(STEERING)
        self.driver.set(button, True)
        self.driver.set(button, False)

    def hold(self):
        button = self.dice.choice(STEERING + OTHERS)
        self.driver.set(button, not self.driver.app.devices.held(button), pad=self.dice.randrange(2))

    def point(self):
        dice = self.dice
        place = [dice.randint(-20, side + 20) for side in self.driver.app.display.window.size]
        self.driver.post(pygame.MOUSEMOTION, pos=place, rel=(dice.randint(-90, 90), dice.randint(-90, 90)))
        if dice.random() < 0.15:
            self.driver.post(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=dice.uniform(-4, 4))

    def type(self):
        self.driver.post(pygame.TEXTINPUT, text=self.dice.choice(WORDS))

    def tilt(self):
        dice = self.dice
        tilt = dice.choice([0, 0, dice.randint(-32768, 32767)])
        self.driver.post(
            pygame.CONTROLLERAXISMOTION, instance_id=dice.randrange(2), axis=dice.randrange(6), value=tilt
        )

    def upset(self):
        driver, dice = self.driver, self.dice
        match dice.randrange(4):
            case 0:
                driver.resize(dice.choice(SIZES))
            case 1:
                driver.post(pygame.WINDOWFOCUSLOST)
                driver.post(pygame.WINDOWFOCUSGAINED)
            case 2:
                driver.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=dice.randrange(2))
            case 3:
                driver.post(pygame.DROPFILE, file=dice.choice(["no.replay", "no.ini", "no.toml", "no"]))
