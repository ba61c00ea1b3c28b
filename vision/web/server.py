"""Opens the ports and runs the app on them."""

from __future__ import annotations

import asyncio
import ctypes
import errno
import platform
import socket
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from vision.web.connections import Connection

__all__ = ["LOOPBACK", "MAX_PORT", "Listener", "PortError", "listen", "listen_beside", "run"]

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
MAX_PORT = 65535
BACKLOG = 128  # accepted at one go, before the limit on connections can act
LARGE_BLOCK_BYTES = 12_000_000  # above a reduced photo, and below the blocks of Pillow
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # as in malloc.h
SHUTDOWN_SECONDS = 2  # how long Ctrl-C waits for open requests


class PortError(OSError):
    """A port that cannot be opened. The message gives the cause and what to do."""


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    certificate: Path | None = None  # with one, this port speaks HTTPS

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])

    def url(self, host: str, token: str = "") -> str:
        scheme = "https" if self.certificate else "http"
        return f"{scheme}://{host}:{self.port}/" + (f"?token={token}" if token else "")


def listen(port: int, lan: bool = False, certificate: Path | None = None) -> Listener:
    """Open a port now, so that a client may connect as soon as its address is printed."""
    try:
        opened = socket.create_server((EVERY_INTERFACE if lan else LOOPBACK, port))
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise PortError(
            f"port {port} {cause}: give another with --port, or --port 0 for any free one"
        ) from None
    # Connections inherit this. Without it every answer waits 40 ms between its headers and its body.
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return Listener(opened, certificate)


def listen_beside(port: int, certificate: Path | None) -> Listener:
    """A second port on the network: the next one up, so that it is the same each time, or else any."""
    try:
        return listen(port + 1 if 0 < port < MAX_PORT else 0, True, certificate)
    except PortError:
        return listen(0, True, certificate)


def run(app: ASGIApp, listeners: list[Listener]) -> None:
    """Serve until a signal ends the process."""

    async def serve_all() -> None:
        await asyncio.gather(*(_server(app, each).serve([each.socket]) for each in listeners))

    _return_large_blocks()
    # The default loop of Windows closes the port for good when a client drops while being accepted.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serve_all())


def _return_large_blocks() -> None:
    """Left to itself, glibc keeps hundreds of megabytes of freed pictures for each thread."""
    if platform.libc_ver()[0] == "glibc":
        for option, size in (
            (M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES),
            (M_TRIM_THRESHOLD, 2 * LARGE_BLOCK_BYTES),
        ):
            ctypes.CDLL(None).mallopt(option, size)


def _server(app: ASGIApp, listener: Listener) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        ssl_certfile=listener.certificate,
        http=Connection,
        backlog=BACKLOG,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        access_log=False,  # it would print the token
        log_level="error",
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)
