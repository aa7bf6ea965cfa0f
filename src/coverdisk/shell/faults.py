"""Telling the user of a fault in the program, where there may be no terminal to print it in."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version

import pygame

from coverdisk.core.errors import InputError
from coverdisk.store import files
from coverdisk.store.paths import home

FAULT = 70
"""The exit status after a fault in the program itself."""


def report_fault(error: BaseException) -> None:
    """Leave a log that the user can send, and say where it is."""
    system = f"Coverdisk {version('coverdisk')}, Python {platform.python_version()}, {platform.platform()}"
    log = "".join([system, "\n\n", *traceback.format_exception(error)])
    try:
        path = home() / "logs" / f"fault-{datetime.now():%Y%m%d-%H%M%S}.txt"
        details = f"Please send this to its makers: {files.write_new(path, log.encode(errors='replace'))}"
    except InputError:
        details = log
    message = f"Coverdisk has met a fault of its own ({type(error).__name__}), and has closed.\n{details}"
    files.notices.error("%s", message)
    show_message(message)


def show_message(text: str) -> None:
    """A message box of the system's own, where there is a display for one."""
    if pygame.display.get_init() and pygame.display.get_driver() in ("dummy", "offscreen"):
        return
    with suppress(pygame.error):
        pygame.display.message_box("Coverdisk", text, "error")
