"""How the server says no: a 4xx status with `{"error": "..."}`."""

from __future__ import annotations

import html

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

__all__ = ["Refusal", "refusal_response"]

PAGE = (
    '<!doctype html><html lang="en-GB"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="light dark"><title>setfinder</title><h1>setfinder</h1><p>{}'
)


class Refusal(HTTPException):
    """A request that is not served. The message gives the cause and what to do."""

    def __init__(self, message: str, status: int = 400, headers: dict[str, str] | None = None) -> None:
        super().__init__(status, message, headers)


def refusal_response(request: Request, refusal: HTTPException) -> Response:
    """JSON, or words that can be read on a phone if a browser asked for a page."""
    if request.method == "GET" and request.headers.get("accept", "").startswith("text/html"):
        return HTMLResponse(PAGE.format(html.escape(refusal.detail)), refusal.status_code)
    return JSONResponse({"error": refusal.detail}, refusal.status_code, refusal.headers)
