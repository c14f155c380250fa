"""Worker processes, each with its own copy of a job's model."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache
from typing import Any

from askwell.bulk.jobs import Job
from askwell.errors import AskwellError

Render = Callable[[Any], Any]


@contextmanager
def worker_pool(
    job: Job[Any, Any], render: Render, count: int
) -> Iterator[Callable[[list[Any]], Future[list[Any]]]]:
    """A function that hands queries to the next free worker."""
    # A forked copy of a process that has threads can hang.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield lambda queries: pool.submit(_answer, job, render, queries)
    except BrokenProcessPool as error:
        raise AskwellError(
            f"One of {count} worker processes was stopped, perhaps for lack of memory. Run it "
            "again with fewer --workers. In a Python script, make the call under "
            '`if __name__ == "__main__":`.'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even when it is killed."""

    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


@cache
def _loaded(job: Job[Any, Any]) -> Callable[[list[Any]], list[Any]]:
    return job.load(threads=1)


def _answer(job: Job[Any, Any], render: Render, queries: list[Any]) -> list[Any]:
    return list(map(render, _loaded(job)(queries)))
