"""JSON in and out. Whatever is wrong with a request's JSON becomes a refusal."""

from __future__ import annotations

import functools
import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from vision.core.area import parse_area
from vision.core.table import Area
from vision.web.refusal import Refusal
from vision.web.uploads import read_body

Json = dict[str, Any]
T = TypeVar("T")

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


def field(message: object, name: str, kind: type[T], default: T | None = None) -> T:
    """A member of a JSON object, which must be of this kind. Without a default it must be there."""
    value = message.get(name, default) if isinstance(message, dict) else None
    if type(value) is not kind:
        raise Refusal(f"The request needs {name!r} as {kind.__name__}.")
    return value


def items(message: object, name: str, kind: type[T]) -> list[T]:
    """A list of one kind of value, empty if it is missing."""
    return [field({name: value}, name, kind) for value in field(message, name, list, [])]


def area_of(request: Request) -> Area | None:
    try:
        return parse_area(request.query_params["area"]) if "area" in request.query_params else None
    except ValueError as error:
        raise Refusal(str(error)) from None
