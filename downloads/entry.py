"""The program that a download starts."""

import multiprocessing
import os
import sys
from pathlib import Path

from platformdirs import user_cache_path

from coverdisk.cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    # PyInstaller gives Matplotlib a new folder for each run, in which it would list every font again.
    os.environ["MPLCONFIGDIR"] = str(user_cache_path("coverdisk", appauthor=False) / "matplotlib")
    if (portable := Path(sys.executable).with_name("home")).is_dir():
        os.environ.setdefault("COVERDISK_HOME", str(portable))
    if len(sys.argv) == 2 and Path(sys.argv[1]).suffix and Path(sys.argv[1]).is_file():
        sys.argv.insert(1, "open")  # a file was double-clicked, or dropped on the program
    main()
