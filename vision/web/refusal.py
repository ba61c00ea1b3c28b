"""How the server says no: a 4xx status with `{"error": "..."}`."""

from __future__ import annotations

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

__all__ = ["Refusal", "refusal_response"]


class Refusal(HTTPException):
    """A request that is not served. The message gives the cause and what to do."""

    def __init__(self, message: str, status: int = 400, headers: dict[str, str] | None = None) -> None:
        super().__init__(status, message, headers)


def refusal_response(refusal: HTTPException) -> JSONResponse:
    return JSONResponse({"error": refusal.detail}, refusal.status_code, refusal.headers)
