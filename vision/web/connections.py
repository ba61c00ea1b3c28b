"""Drops connections that never finish their request, which uvicorn would keep for good."""

from __future__ import annotations

import asyncio
from typing import ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol

__all__ = ["Connection"]

HEADER_SECONDS = 10  # from connecting, or from the last answer, to the end of the next header
MAX_CONNECTIONS = 200  # macOS allows a process 256 open files, and Windows watches 512 sockets


class Connection(H11Protocol):
    _open: ClassVar[dict[Connection, asyncio.TimerHandle]] = {}  # on all ports, the longest unanswered first

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_header()
        if len(self._open) > MAX_CONNECTIONS:
            next(each for each in self._open if each._owes_a_header() or each.cycle.more_body)._drop()

    def on_response_complete(self) -> None:
        if self in self._open:
            self._expect_header()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._forget()
        super().connection_lost(exc)

    def _owes_a_header(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def _expect_header(self) -> None:
        self._forget()
        self._open[self] = self.loop.call_later(HEADER_SECONDS, self._time_is_up)

    def _time_is_up(self) -> None:
        if self._owes_a_header():
            self.transport.close()  # once a slow client has had all of its last answer

    def _drop(self) -> None:
        self._forget()
        self.transport.abort()

    def _forget(self) -> None:
        if timer := self._open.pop(self, None):
            timer.cancel()
