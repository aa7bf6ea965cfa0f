import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from coverdisk.net import handshake

QUIETLY = ("--headless", "--json", "--no-discovery")


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "coverdisk", "slam", *arguments, *QUIETLY]
            pipe = subprocess.PIPE
            process = stack.enter_context(subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True))
            stack.callback(process.kill)
            return process

        yield start


def test_two_processes_finish_a_match_over_real_sockets(start, run, home):
    host = start("host", "--listen", "127.0.0.1:0", "--set", "points_to_win=1", "--set", "input_delay=3")
    address, code = re.match(r"Hosting at (\S+)\. The join code is (\d{6})", host.stderr.readline()).groups()

    refused = run("slam", "join", address, "--code", "0000", *QUIETLY)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "the join code is wrong" in refused.stderr

    joined = run("slam", "join", address, "--code", code, "--bot", "random", *QUIETLY)
    line, _ = host.communicate(timeout=60)
    assert (host.returncode, joined.returncode, joined.stdout) == (0, 0, line)
    assert "input delay 25 ms" in joined.stderr
    assert json.loads(line).keys() == json.loads(run("sim", "slam", "--max-ticks", 0, "--json").stdout).keys()
    assert json.loads(line)["points"] + json.loads(line)["conceded"] == 1
    assert run("replay", "verify", *(home / "slam" / "network").iterdir()).returncode == 0


def test_a_join_that_nobody_answers_says_what_to_check(run, monkeypatch):
    monkeypatch.setattr(handshake, "JOIN_PATIENCE", 0.3)
    with socket.socket(type=socket.SOCK_DGRAM) as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = run("slam", "join", f"127.0.0.1:{deaf.getsockname()[1]}", "--code", "1234", *QUIETLY)
    assert done.returncode == 1
    assert "firewall" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("host --listen 127.0.0.1:99999", "not an address"),
        ("host --listen 127.0.0.1:0 --code 12", "4 to 12 digits"),
        ("host --listen 127.0.0.1:0 --set input_delay=99", "from 0 to 12"),
        ("host --listen 127.0.0.1:0 --set table=nowhere", "nowhere"),
        ("host --listen 127.0.0.1:0 --bot nobody", "unknown bot"),
        ("join 127.0.0.1:0 --code 1234", "not a host's address"),
        ("join 127.0.0.1:1", "--code"),
        ("join --code 1234", "give the host's address"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(run, arguments, cause):
    done = run("slam", *arguments.split(), *QUIETLY)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
