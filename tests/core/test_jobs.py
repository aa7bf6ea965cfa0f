import os
import subprocess
import sys
import time
from multiprocessing import active_children

import pytest

from coverdisk import CheckError
from coverdisk.core.jobs import each_result, executor, in_order


def test_an_interruption_stops_the_workers_in_the_middle_of_their_jobs():
    def interrupted():
        with executor(workers=1) as pool:
            next(each_result(pool, time.sleep, [0, 3600, 3600, 3600]))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert not active_children()


def test_a_worker_that_dies_is_reported():
    with pytest.raises(CheckError, match="a worker process died"), executor(workers=1) as pool:
        list(each_result(pool, os._exit, [1]))


def test_workers_end_when_their_command_is_killed():
    script = """
import os, time
from coverdisk.core.jobs import executor
with executor(workers=1) as pool:
    print(pool.submit(os.getpid).result(), flush=True)
    pool.submit(time.sleep, 3600).result()
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as command:
        assert int(command.stdout.readline()) != command.pid
        command.kill()
        assert command.communicate(timeout=60) == (
            b"",
            None,
        )  # the worker holds the pipe for as long as it lives


def test_a_lost_scheduler_is_reported_in_a_line(monkeypatch):
    monkeypatch.setattr("coverdisk.core.jobs._CONNECT_SECONDS", 1)
    script = """
import time, distributed
cluster = distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None)
print(cluster.scheduler_address, flush=True)
time.sleep(120)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as scheduler:

        def jobs():
            yield from (1, 2)
            scheduler.kill()

        address = scheduler.stdout.readline().strip()
        with pytest.raises(CheckError, match=r"scheduler at .* was lost"), executor(address) as pool:
            list(each_result(pool, abs, jobs()))


@pytest.mark.parametrize("worth_workers", [0, 3600])
def test_results_come_in_order_whether_or_not_workers_take_over(monkeypatch, worth_workers):
    monkeypatch.setattr("coverdisk.core.jobs._SHARE_SECONDS", 0)
    monkeypatch.setattr("coverdisk.core.jobs._WORTH_WORKERS", worth_workers)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    results = in_order(abs, range(0, -40, -1))
    assert [next(results) for _ in range(5)] == list(range(5))
    assert bool(active_children()) == (worth_workers == 0)
    assert list(results) == list(range(5, 40))
