"""How one reading uses the processor's cores."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import cv2

T = TypeVar("T")

_lock = threading.Lock()
_limits: list[Any] = []  # one for each reader at work; the first knows the caller's own setting


@cache
def _helper(process: int) -> ThreadPoolExecutor:
    """One for each process, since a forked child inherits no threads."""
    return ThreadPoolExecutor(1, "setfinder")


def side_by_side(*tasks: Callable[[], T]) -> list[T]:
    """The tasks' results. A helper works from the last one back, and whatever it has not begun is done here."""
    if cv2.getNumThreads() < 2:
        return [task() for task in tasks]
    try:
        offers = [_helper(os.getpid()).submit(task) for task in tasks[:0:-1]][::-1]
    except RuntimeError:  # the interpreter is shutting down, and starts no more threads
        return [task() for task in tasks]
    first = tasks[0]()
    return [
        first,
        *(
            task() if offer.cancel() else offer.result()
            for task, offer in zip(tasks[1:], offers, strict=True)
        ),
    ]


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Our matrices are small. Shared out they gain nothing, and on a busy machine take many times longer."""
    if os.environ.get("OPENBLAS_NUM_THREADS") == "1":
        yield
        return
    with _lock:
        _limits.append(_controller().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _lock:
            _limits.pop().restore_original_limits()
