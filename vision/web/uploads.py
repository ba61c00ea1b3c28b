"""Request bodies, held in memory only and never past a limit."""

from __future__ import annotations

import asyncio
import contextlib

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vision.web.refusal import Refusal

__all__ = ["MAX_UPLOAD_MB", "Linger", "check_size", "read_body"]

MAX_UPLOAD_MB = 50
MEGABYTE = 1_000_000
STALL_SECONDS = 20  # an upload that sends nothing for this long gives up its place
UPLOAD_SECONDS = 300  # the largest photo over a poor wireless link
LINGER_SECONDS = 10


def check_size(request: Request, limit_mb: int = MAX_UPLOAD_MB) -> None:
    """Refuse by the declared length, before a byte of the body is read."""
    if int(request.headers.get("content-length", 0)) > limit_mb * MEGABYTE:
        raise _too_large(limit_mb)


async def read_body(request: Request, limit_mb: int = MAX_UPLOAD_MB) -> bytes:
    check_size(request, limit_mb)
    body = bytearray()
    clock = asyncio.get_running_loop().time
    deadline = clock() + UPLOAD_SECONDS
    try:
        async with asyncio.timeout(STALL_SECONDS) as timeout:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit_mb * MEGABYTE:  # a chunked upload declares no length
                    raise _too_large(limit_mb)
                timeout.reschedule(min(deadline, clock() + STALL_SECONDS))
    except (TimeoutError, ClientDisconnect):
        raise Refusal("The upload stopped part way: send it again.", 408) from None
    return bytes(body)


def _too_large(limit_mb: int) -> Refusal:
    return Refusal(f"The upload is over the limit of {limit_mb} MB: send a smaller one.", 413)


class Linger:
    """Middleware that sends an early refusal at once, then discards what the client is still sending.

    Closing on unread data resets the connection, and many clients would never see the refusal.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unread = scope["method"] == "POST"

        async def tracked_receive() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def lingering_send(message: Message) -> None:
            if unread and message["type"] == "http.response.body" and not message.get("more_body"):
                await send({**message, "more_body": True})
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(LINGER_SECONDS):
                        while unread:
                            await tracked_receive()
                message = {"type": "http.response.body"}
            await send(message)

        await self.app(scope, tracked_receive, lingering_send)
