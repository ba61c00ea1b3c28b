"""A few threads that read pictures, behind a bounded queue."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from starlette.requests import Request

from vision.web.refusal import Refusal
from vision.web.uploads import check_size, read_body

__all__ = ["PLACES", "Workers"]

PLACES = 16  # uploads held at once, arriving, waiting or being read: twice a full table of players
MAX_THREADS = 4  # each may hold a decoded photo

T = TypeVar("T")


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1), "reader")
        self._taken = 0  # touched only on the event loop

    async def process(self, request: Request, work: Callable[[bytes], T]) -> T:
        """Run `work` on the request's body. A place is taken first, so a refused upload costs no memory."""
        check_size(request)
        if self._taken >= PLACES:
            raise Refusal("The server is busy: try again in a moment.", 429, {"retry-after": "1"})
        self._taken += 1
        try:
            body = await read_body(request)
            return await asyncio.wrap_future(self._threads.submit(work, body))
        finally:
            self._taken -= 1
