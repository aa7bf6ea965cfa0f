"""Requests to end the program, put off until the frame is over so that what is saved is whole."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def deferred_endings() -> Iterator[list[int]]:
    """Gives the signals that have come. Ctrl-C is raised after the block, or at once if it comes twice."""
    received: list[int] = []

    def note(number: int, frame: object) -> None:
        if number == signal.SIGINT and number in received:
            raise KeyboardInterrupt
        received.append(number)

    numbers = (getattr(signal, name) for name in _ENDINGS if hasattr(signal, name))
    before = {n: signal.signal(n, note) for n in numbers if signal.getsignal(n) is not signal.SIG_IGN}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler or signal.SIG_DFL)
    if signal.SIGINT in received:
        raise KeyboardInterrupt
