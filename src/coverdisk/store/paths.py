"""Where things are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder for settings, scores and saves. `COVERDISK_HOME` moves it."""
    return Path(os.environ.get("COVERDISK_HOME") or user_data_path("coverdisk", appauthor=False)).expanduser()
