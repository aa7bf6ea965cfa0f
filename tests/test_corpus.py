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


FORMS = {
    "with bounds checks": {},
    "as users run it": {"NUMBA_BOUNDSCHECK": "0"},
    "as a download runs it": {"NUMBA_BOUNDSCHECK": "0", "NUMBA_CPU_NAME": "generic"},
    "as plain Python": {"NUMBA_DISABLE_JIT": "1"},
}


@pytest.mark.parametrize("form", FORMS)
def test_stored_replays_verify_in_a_new_process(form, tmp_path):
    flags = FORMS[form]
    if "NUMBA_CPU_NAME" in flags:  # or its builds would stand in for this processor's own
        flags = flags | {"COVERDISK_CACHE": str(tmp_path)}
    command = [sys.executable, "-W", "error", "-m", "coverdisk", "replay", "verify", *CORPUS]
    done = subprocess.run(command, env=os.environ | flags, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count(": ok") == len(CORPUS)
