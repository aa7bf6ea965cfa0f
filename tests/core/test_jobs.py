import os
import time
from multiprocessing import active_children

import pytest

from coverdisk import CheckError
from coverdisk.core.jobs import each_result, executor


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
