"""How the server says no: a 4xx status with `{"error": "..."}`."""

from __future__ import annotations

import html

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from vision.app.messages import Refusal

__all__ = ["busy", "refusal_response"]

BUSY = 429
PAGE = (
    '<!doctype html><html lang="en-GB"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="light dark"><title>setfinder</title><h1>setfinder</h1><p>{}'
)


def busy() -> Refusal:
    return Refusal("The server is busy: try again in a moment.", BUSY)


def refusal_response(request: Request, refusal: Refusal) -> Response:
    """JSON, or words that can be read on a phone if a browser asked for a page."""
    if request.method == "GET" and request.headers.get("accept", "").startswith("text/html"):
        return HTMLResponse(PAGE.format(html.escape(str(refusal))), refusal.status)
    headers = {"retry-after": "1"} if refusal.status == BUSY else None
    return JSONResponse({"error": str(refusal)}, refusal.status, headers)
