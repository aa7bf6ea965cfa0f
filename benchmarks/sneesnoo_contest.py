"""How long `sneesnoo contest check` takes, start-up included, to check and rank 1,000 two-minute replays.

Run: python -m benchmarks.sneesnoo_contest [ENTRIES]
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.contests import terms
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.games import simulate

ENTRIES = int(sys.argv[1]) if len(sys.argv) > 1 else 1000

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "open.toml")
    terms.create(path, terms.draw_up("Open", 1, Options(), 1987))
    for entrant in range(ENTRIES):
        traits = f"human:skilled,delay={150 + 10 * (entrant % 25)},taps={100 / (14 + entrant // 25 % 40)}"
        match = simulate(traits, 1987, Options()).match
        Path(folder, f"{entrant}.replay").write_bytes(Replay.of(match, f"Entrant {entrant}").encode())
    command = [sys.executable, "-m", "coverdisk", "sneesnoo", "contest", "check", path, folder, "--bots"]
    results = json.loads(subprocess.run([*command, "--json"], check=True, capture_output=True).stdout)
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    seconds = time.perf_counter() - began
print(f"{len(results['standings'])} ranked and {len(results['rejected'])} rejected in {seconds:.2f} s")
