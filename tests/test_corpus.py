import os
import subprocess
import sys
from pathlib import Path

import pytest

from coverdisk import catalogue
from coverdisk.store import replays

CORPUS = sorted((Path(__file__).parent / "replays").glob("*.replay"))


def test_the_corpus_has_every_game():
    assert {replays.load(path).game for path in CORPUS} == set(catalogue.NAMES)


@pytest.mark.parametrize("flags", [{}, {"NUMBA_DISABLE_JIT": "1"}], ids=["compiled", "interpreted"])
def test_stored_replays_verify_in_a_new_process(flags):
    command = [sys.executable, "-W", "error", "-m", "coverdisk", "replay", "verify", *CORPUS]
    done = subprocess.run(command, env=os.environ | flags, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count(": ok") == len(CORPUS)
