"""JSON in and out. Whatever is wrong with a request's JSON becomes a refusal."""

from __future__ import annotations

import functools
import json
from collections.abc import Awaitable, Callable

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from vision.app.messages import Json as Json
from vision.app.messages import field as field
from vision.app.messages import items as items
from vision.core.area import parse_area
from vision.core.table import Area
from vision.web.refusal import Refusal
from vision.web.uploads import read_body

MAX_JSON_MB = 1  # two photos' worth of cards are a tenth of this


def answer(content: Json) -> Response:
    return Response(json.dumps(content), media_type="application/json")


def json_endpoint(handle: Callable[[Json], Json]) -> Callable[[Request], Awaitable[Response]]:
    """An endpoint from a plain function, which runs off the event loop."""

    @functools.wraps(handle)
    async def endpoint(request: Request) -> Response:
        try:
            message = json.loads(await read_body(request, MAX_JSON_MB))
        except (ValueError, RecursionError):
            raise Refusal("The request is not JSON.") from None
        return answer(await run_in_threadpool(handle, message))

    return endpoint


def area_of(request: Request) -> Area | None:
    try:
        return parse_area(request.query_params["area"]) if "area" in request.query_params else None
    except ValueError as error:
        raise Refusal(str(error)) from None
