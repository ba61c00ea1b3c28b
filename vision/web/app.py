"""The page and its API as one ASGI app, behind the guards."""

from __future__ import annotations

import mimetypes
from importlib.util import find_spec
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from vision.app.messages import Refusal
from vision.app.requests import STATUSES, App, refusal_for
from vision.store import ScoreStore
from vision.web.api.files import samples
from vision.web.api.routes import routes
from vision.web.guards import Access, Guard
from vision.web.refusal import refusal_response
from vision.web.uploads import MAX_UPLOAD_MB, Linger
from vision.web.workers import Workers

__all__ = ["create_app"]

STATIC = Path(__file__).with_name("static")

# On Windows any program may have changed these in the registry, and a browser refuses a wrong one.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def create_app(access: Access, store: ScoreStore) -> ASGIApp:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    host = {
        "samples": list(samples()),
        "max_upload_mb": MAX_UPLOAD_MB,
        "heic": find_spec("pillow_heif") is not None,
        "https": access.https_port and {"port": access.https_port, "token": access.token},
    }
    api = routes(App(store, host), Workers())
    app = Starlette(
        routes=[Mount("/api", routes=api), Mount("/", StaticFiles(directory=STATIC, html=True))],
        exception_handlers=dict.fromkeys([HTTPException, Refusal, *STATUSES], _explain),
    )
    return Linger(Guard(app, access))


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refusal(error.detail, error.status_code)
    return refusal_response(request, error if isinstance(error, Refusal) else refusal_for(error))
