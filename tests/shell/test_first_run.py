"""The first run ever, with nothing in the compile cache."""

import subprocess
from types import SimpleNamespace

import pytest

from coverdisk.core.compiling import Kernel
from coverdisk.core.replay import Replay
from coverdisk.shell.screens.compile_wait import CompileWait
from coverdisk.shell.screens.play import Play


@pytest.fixture
def child(monkeypatch):
    """Stands for the process that compiles, and goes on until it is given a status."""
    child = SimpleNamespace(status=None, poll=lambda: child.status, terminate=lambda: None, wait=lambda: None)
    monkeypatch.setattr(Kernel, "is_cached", lambda kernel: child.status is not None)
    monkeypatch.setattr(
        "coverdisk.background_compiler.subprocess",
        SimpleNamespace(Popen=lambda *_, **__: child, DEVNULL=subprocess.DEVNULL),
    )
    return child


@pytest.mark.parametrize("game", ["sneesnoo", "nibbler", "slam"])
def test_play_starts_on_the_plain_rules_and_changes_over_only_out_of_play(driver, child, game, monkeypatch):
    context = driver.context(game, play=True, bot="expert")
    play = driver.app.screens.find(Play)
    driver.until(lambda: play.on_top or driver.press("return"))
    with monkeypatch.context() as plain_only:
        plain_only.setattr(Kernel, "run", property(lambda kernel: pytest.fail("it waited for compiled code")))
        driver.until(lambda: play.match.ticks > 30)
        child.status = 0
        driver.wait(0.3)
    assert context.compiler.postponed
    driver.press("escape")
    driver.until(lambda: not context.compiler.postponed)
    driver.press("escape")
    driver.until(lambda: play.match.ticks > 100)
    assert Replay.of(play.match).verify(context.game).checksum == play.match.checksum


def test_what_is_too_slow_for_the_plain_rules_waits_and_can_be_left_for_the_menu(driver, child):
    context = driver.context("nibbler", mode="journey")
    menu = driver.top
    driver.open(context.cabinet.play(context))
    assert isinstance(driver.top, CompileWait)
    driver.press("escape")
    assert driver.top is menu
    play = driver.open(context.cabinet.play(context))
    child.status = 0
    driver.until(lambda: not isinstance(driver.top, CompileWait))
    assert play.is_open
