"""Runs a job per photo on every core, in order and in flat memory."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

JOBS_PER_WORKER = 4  # a worker takes about this many photos' time to start
QUEUED_PER_WORKER = 4  # enough that one slow photo leaves no core idle
MAX_WORKERS = 60  # all that Windows can wait for


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    workers = min(cores(), len(jobs) // JOBS_PER_WORKER, MAX_WORKERS)
    if workers < 2:
        yield from map(work, jobs)
        return
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor

    # Spawned, because a fork would copy OpenCV's threads in mid-step.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    waiting: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            waiting.append(pool.submit(work, job))
            if len(waiting) >= QUEUED_PER_WORKER * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def progress(total: int) -> Iterator[Callable[[], AbstractContextManager[object]]]:
    """A bar on a terminal. Print each result within the context that this yields, which counts it."""
    if total < 2 or not sys.stderr.isatty():
        yield nullcontext
        return
    from tqdm import tqdm

    with tqdm(total=total, unit="photo", leave=False, dynamic_ncols=True) as bar:

        def step() -> AbstractContextManager[object]:
            bar.update()
            return bar.external_write_mode()

        yield step


def _start_worker() -> None:
    import signal
    import threading

    from vision.cli.shared import quieten_pillow

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # the other cores have workers of their own
    quieten_pillow()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
