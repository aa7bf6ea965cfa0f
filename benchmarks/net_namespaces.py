"""A real match between two network namespaces: 150 ms round trip, 5% loss, discovery, and a 5 s suspension.

It needs Linux, root, and the packages iproute2, nftables, vde-switch and vde-wirefilter. The namespaces are
joined only to each other, so nothing reaches a real network.
Run: python -m benchmarks.net_namespaces
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

HOST, GUEST, WIRE = (f"coverdisk-{name}-{os.getpid()}" for name in ("host", "guest", "wire"))
ONE_WAY, JITTER, LOSS = 75, 5, 5  # ms, ms, %
SUSPENSION = 5  # seconds
PATIENCE = 300  # seconds


def run(namespace, command):
    done = subprocess.run(
        ["ip", "netns", "exec", namespace, *command.split()], check=True, capture_output=True
    )
    return done.stdout.decode()


def start(stack, namespace, *command, **how):
    process = stack.enter_context(subprocess.Popen(["ip", "netns", "exec", namespace, *command], **how))
    stack.callback(process.kill)
    return process


def wire_up(stack, scratch):
    """Each machine is bridged to a tap in a third namespace, where wirefilter delays what passes between."""
    for namespace in (HOST, GUEST, WIRE):
        subprocess.run(["ip", "netns", "add", namespace], check=True)
        stack.callback(subprocess.run, ["ip", "netns", "delete", namespace])
    for end, namespace in enumerate((HOST, GUEST), 1):
        run(WIRE, f"ip link add cable{end} type veth peer name eth0 netns {namespace}")
        run(WIRE, f"ip tuntap add tap{end} mode tap")
        run(WIRE, f"ip link add bridge{end} up type bridge mcast_snooping 0")
        for port in ("cable", "tap"):
            run(WIRE, f"ip link set {port}{end} master bridge{end} up")
        for command in (
            f"ip address add 192.0.2.{end}/24 dev eth0",
            "ip link set eth0 up",
            "ip link set lo up",
            "nft add table inet lossy",
            "nft add chain inet lossy in { type filter hook input priority 0 ; }",
            "nft add rule inet lossy in iifname eth0 meta l4proto udp counter",
            f"nft add rule inet lossy in iifname eth0 numgen random mod 100 < {LOSS} counter drop",
        ):
            run(namespace, command)
    quiet = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start(stack, WIRE, "vde_switch", "--hub", "--tap", "tap1", "--sock", f"{scratch}/hub", **quiet)
    time.sleep(1)
    start(stack, WIRE, "wirefilter", "-v", f"{scratch}/hub:tap://tap2", "-d", f"{ONE_WAY}+{JITTER}", **quiet)


def play(stack, namespace, scratch, *arguments):
    command = [
        sys.executable,
        "-m",
        "coverdisk",
        "slam",
        *arguments,
        "--code",
        "271828",
        "--headless",
        "--json",
    ]
    environment = os.environ | {"COVERDISK_HOME": str(Path(scratch, namespace))}
    pipe = subprocess.PIPE
    return start(stack, namespace, *command, env=environment, stdout=pipe, stderr=pipe, text=True)


def relay_until(process, name, word):
    for line in process.stderr:
        print(f"{name}: {line}", end="", flush=True)
        if line.startswith(word):
            return
    sys.exit(f"the {name} stopped early")


with TemporaryDirectory() as scratch, ExitStack() as stack:
    wire_up(stack, scratch)
    host = play(stack, HOST, scratch, "host", "--bot", "expert", "--set", "points_to_win=3")
    relay_until(host, "host", "Hosting")
    guest = play(stack, GUEST, scratch, "join", "--bot", "opponent")
    relay_until(guest, "guest", "Playing")
    time.sleep(3)
    guest.send_signal(signal.SIGSTOP)
    time.sleep(SUSPENSION)
    guest.send_signal(signal.SIGCONT)
    print(f"The guest was suspended for {SUSPENSION} s.")
    results = [process.communicate(timeout=PATIENCE) for process in (host, guest)]
    for namespace, (line, words) in zip((HOST, GUEST), results, strict=True):
        rules = json.loads(run(namespace, "nft --json list ruleset"))["nftables"]
        steps = [step for entry in rules for step in entry.get("rule", {}).get("expr", [])]
        came, lost = (step["counter"]["packets"] for step in steps if "counter" in step)
        print(f"{words}{line}{lost} of the {came} datagrams that it was sent were dropped")
    sys.exit(host.returncode or guest.returncode or results[0][0] != results[1][0])
