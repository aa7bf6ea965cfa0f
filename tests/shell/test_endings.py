"""However the program ends, each screen saves."""

import signal

import pytest

from coverdisk.shell.app import App
from coverdisk.shell.faults import FAULT
from coverdisk.shell.loop import Loop
from coverdisk.shell.screen import Screen


class Work(Screen):
    def __init__(self, app, diary, upset=lambda: None, on_leaving=lambda: None):
        super().__init__(app)
        self.diary, self.upset, self.on_leaving = diary, upset, on_leaving

    def update(self, seconds):
        self.upset()
        self.diary.append("whole frame")

    def leave(self):
        self.on_leaving()
        self.diary.append("saved")

    def draw(self, canvas):
        pass


@pytest.mark.parametrize("name", [name for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)])
def test_a_signal_waits_for_the_frame_and_a_second_does_not_stop_the_save(name):
    def send():
        signal.raise_signal(getattr(signal, name))

    app, diary = App(), []
    app.open(Work(app, diary, send, send))
    Loop(app).run()
    assert diary == ["whole frame", "saved"]


def test_ctrl_c_waits_for_the_frame():
    app, diary = App(), []
    app.open(Work(app, diary, lambda: signal.raise_signal(signal.SIGINT)))
    with pytest.raises(KeyboardInterrupt):
        Loop(app).run()
    assert diary == ["whole frame", "saved"]


def test_a_fault_saves_the_screens_below_and_leaves_a_log(home, caplog):
    app, diary = App(), []
    app.open(Work(app, diary))
    app.open(Work(app, diary, lambda: 1 / 0, lambda: [][0]))
    with pytest.raises(SystemExit) as stop:
        Loop(app).run()
    (log,) = (home / "logs").iterdir()
    assert (diary, stop.value.code) == (["saved"], FAULT)
    assert "ZeroDivisionError" in log.read_text()
    assert log.name in caplog.text
