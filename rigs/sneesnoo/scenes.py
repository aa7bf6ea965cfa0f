"""Setting the scene for a test: a match with the snake just where it is wanted."""

import coverdisk
from coverdisk.games.sneesnoo.rules.constants import TICK
from coverdisk.games.sneesnoo.study.games import simulate

BAG = (36, 9)
"""Where the bag starts. It covers columns 36 to 41 and rows 9 to 12."""


def new(seed=1, **options):
    return coverdisk.new("sneesnoo", seed, **options)


def put(match, x, y, venomous=False):
    """A calm snake with its head at a cell, facing an open bag."""
    state, snake = match.state, match.state.snake
    snake.present, snake.venomous, snake.venomous_next = True, venomous, venomous
    snake.head.x, snake.head.y = x, y
    snake.dance_left = snake.progress = state.shut_left = 0
    return match


def catch(match, venomous=False):
    bag = match.state.bag
    return put(match, bag.x + 2, bag.y + 1, venomous).step(close=1)


def get_bitten(match, venomous=False):
    bag = match.state.bag
    return put(match, bag.x - 1, bag.y, venomous).step(close=1)


def wait(match, milliseconds):
    match.run(match.game.layout.empty(milliseconds // TICK, 1))


def head(match):
    cell = match.state.snake.head
    return int(cell.x), int(cell.y)


def bag(match):
    return int(match.state.bag.x), int(match.state.bag.y)


def home_menu(driver, **options):
    driver.context("sneesnoo", **options)
    driver.press("space")


def start(driver, **options):
    """A game in the window, past its briefing and its countdown."""
    driver.context("sneesnoo", play=True, **options)
    driver.choose("Start")
    count_down(driver)
    return driver.top.match


def count_down(driver):
    """Stop just short of the first tick."""
    driver.frame(0.1)
    driver.until(lambda: driver.top.count_left <= 0)
    driver.frame(0)


def finish(driver, bot="human:skilled"):
    """Play all but the last moment of the game on screen with a bot's inputs, and wait for what follows."""
    play, match = driver.top, driver.top.match
    match.run(simulate(bot, match.seed, match.options).match.log[match.ticks : -1])
    driver.until(lambda: driver.top is not play)
