"""Running many independent jobs: on this machine's cores, or on a Dask cluster."""

import logging
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from multiprocessing import Pipe, get_context
from multiprocessing.connection import Connection
from queue import Empty, SimpleQueue
from typing import TypeVar

from coverdisk.core.errors import CheckError, InputError

Job = TypeVar("Job")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_WAIT_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait that has no limit
_MOST_WORKERS_ON_WINDOWS = 61
_SHARE_SECONDS = 0.1  # of work, sent to a worker at once
_WORTH_WORKERS = 1.5  # seconds of work; a worker takes about half of one to start


def executor(cluster: str | None = None, workers: int | None = None) -> AbstractContextManager[Executor]:
    """Local processes, one a core unless `workers` is given, or the Dask scheduler at `cluster`."""
    return _local(workers) if cluster is None else _remote(cluster)


def each_result(
    pool: Executor, work: Callable[[Job], Result], jobs: Iterable[Job]
) -> Iterator[tuple[Job, Result]]:
    """Each job with its result, in the order in which they finish."""
    finished: SimpleQueue[Future[Result]] = SimpleQueue()
    pending = {pool.submit(work, job): job for job in jobs}
    for future in pending:
        future.add_done_callback(finished.put)
    while pending:
        try:
            future = finished.get(timeout=_WAIT_SECONDS)
        except Empty:
            continue
        yield pending.pop(future), future.result()


def in_order(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """Each job's result in turn. The first are done here, and show whether the rest are worth workers."""
    began, cores = time.perf_counter(), os.cpu_count() or 1
    for done, job in enumerate(jobs, 1):
        yield work(job)
        spent, left = time.perf_counter() - began, len(jobs) - done
        if spent > _SHARE_SECONDS and min(cores, left) > 1 and spent / done * left > _WORTH_WORKERS:
            size = max(1, round(_SHARE_SECONDS * done / spent))
            shares = (jobs[start : start + size] for start in range(done, len(jobs), size))
            with _local(min(cores, left)) as pool:
                yield from _shares_in_order(pool, work, shares, 2 * cores)
            return


def _shares_in_order(
    pool: Executor, work: Callable[[Job], Result], shares: Iterator[Sequence[Job]], ahead: int
) -> Iterator[Result]:
    waiting = deque(pool.submit(_do_share, work, share) for share in islice(shares, ahead))
    while waiting:
        while not wait([waiting[0]], _WAIT_SECONDS).done:
            pass
        waiting.extend(pool.submit(_do_share, work, share) for share in islice(shares, 1))
        yield from waiting.popleft().result()


def _do_share(work: Callable[[Job], Result], share: Sequence[Job]) -> list[Result]:
    return [work(job) for job in share]


@contextmanager
def _local(workers: int | None) -> Iterator[Executor]:
    if workers and sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    # Workers end when this pipe closes: on purpose, or because this process has ended in any way.
    lifeline, held = Pipe(duplex=False)
    with (
        lifeline,
        held,
        ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (lifeline,)) as pool,
    ):
        try:
            yield pool
        except BrokenExecutor as error:
            raise CheckError("a worker process died: it crashed, ran out of memory or was killed") from error
        except BaseException:
            held.close()  # or the pool would wait for every job
            raise


def _start_worker(lifeline: Connection) -> None:
    def end_with_lifeline() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command alone reports Ctrl-C
    threading.Thread(target=end_with_lifeline, daemon=True).start()


@contextmanager
def _remote(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--cluster needs Dask: install Coverdisk with its `cluster` extra") from None
    log = logging.getLogger("distributed.client")  # it would tell of a lost scheduler in tracebacks
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    try:
        yield client.get_executor(pure=False)
    except KilledWorker as error:
        raise CheckError("a job killed each worker that tried it, perhaps for want of memory") from error
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError):
            raise
        raise CheckError(f"the Dask scheduler at {address} was lost") from error
    finally:
        with suppress(OSError):
            client.close()
        log.setLevel(level)
