"""Running many independent jobs: on this machine's cores, or on a Dask cluster."""

import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from multiprocessing import active_children, get_context
from typing import TypeVar

from coverdisk.core.errors import CheckError, InputError

Job = TypeVar("Job")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10


@contextmanager
def executor(cluster: str | None = None, workers: int | None = None) -> Iterator[Executor]:
    """Local processes, one a core unless `workers` is given, or the Dask scheduler at `cluster`."""
    if cluster is None:
        # Workers ignore Ctrl-C, so that the command alone reports it.
        start = get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
        others = set(active_children())
        with ProcessPoolExecutor(workers, *start) as pool:
            try:
                yield pool
            except BaseException:
                for worker in set(active_children()) - others:
                    worker.terminate()  # or the pool would wait for every job
                raise
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--cluster needs Dask: install Coverdisk with its `cluster` extra") from None
    try:
        client = Client(cluster, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {cluster}: {error}") from error
    with client:
        yield client.get_executor(pure=False)


def each_result(
    pool: Executor, work: Callable[[Job], Result], jobs: Iterable[Job]
) -> Iterator[tuple[Job, Result]]:
    """Each job with its result, in the order in which they finish."""
    try:
        pending = {pool.submit(work, job): job for job in jobs}
        for future in as_completed(pending):
            yield pending.pop(future), future.result()
    except BrokenExecutor as error:
        raise CheckError("a worker process died: it crashed, ran out of memory or was killed") from error
