"""The page and its API as one ASGI app, behind the guards."""

from __future__ import annotations

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from vision.core.cards import CardError
from vision.core.game import GameError
from vision.core.verdict import sentence
from vision.load import PhotoError
from vision.recognise import ModelError
from vision.store import ScoreStore, StoreError
from vision.web.api import about, disputes, live, photos, practice, score
from vision.web.guards import Access, Guard
from vision.web.refusal import Refusal, refusal_response
from vision.web.uploads import Linger
from vision.web.workers import Workers

__all__ = ["create_app"]

STATIC = Path(__file__).with_name("static")
STATUSES = {CardError: 400, GameError: 400, PhotoError: 400, StoreError: 409, ModelError: 500}

# Some Windows registries call scripts plain text, which a browser will not run as a module.
mimetypes.add_type("text/javascript", ".js")


def create_app(access: Access, store: ScoreStore) -> ASGIApp:
    api = [
        *photos.ROUTES,
        *disputes.ROUTES,
        *practice.ROUTES,
        *about.ROUTES,
        *live.routes(),
        *score.routes(store),
    ]
    app = Starlette(
        routes=[Mount("/api", routes=api), Mount("/", StaticFiles(directory=STATIC, html=True))],
        exception_handlers=dict.fromkeys([HTTPException, *STATUSES], _explain),
    )
    app.state.access, app.state.workers = access, Workers()
    return Linger(Guard(app, access))


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal_response(request, error)
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return refusal_response(request, Refusal(sentence(str(error)), status))
