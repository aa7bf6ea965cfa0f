"""Running many independent jobs: on this machine's cores, or on a Dask cluster."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from multiprocessing import active_children, get_context, parent_process
from queue import Empty, SimpleQueue
from typing import TypeVar

from coverdisk.core.errors import CheckError, InputError

Job = TypeVar("Job")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_WAIT_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait that has no limit
_MOST_WORKERS_ON_WINDOWS = 61


def executor(cluster: str | None = None, workers: int | None = None) -> AbstractContextManager[Executor]:
    """Local processes, one a core unless `workers` is given, or the Dask scheduler at `cluster`."""
    return _local(workers) if cluster is None else _remote(cluster)


def each_result(
    pool: Executor, work: Callable[[Job], Result], jobs: Iterable[Job]
) -> Iterator[tuple[Job, Result]]:
    """Each job with its result, in the order in which they finish."""
    finished: SimpleQueue[Future[Result]] = SimpleQueue()
    try:
        pending = {pool.submit(work, job): job for job in jobs}
        for future in pending:
            future.add_done_callback(finished.put)
        while pending:
            try:
                future = finished.get(timeout=_WAIT_SECONDS)
            except Empty:
                continue
            yield pending.pop(future), future.result()
    except BrokenExecutor as error:
        raise CheckError("a worker process died: it crashed, ran out of memory or was killed") from error


@contextmanager
def _local(workers: int | None) -> Iterator[Executor]:
    if workers and sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    others = set(active_children())
    with ProcessPoolExecutor(workers, get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(active_children()) - others:
                worker.terminate()  # or the pool would wait for every job
            raise


def _start_worker() -> None:
    """A worker leaves Ctrl-C for the command to report, and ends with the command however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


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
