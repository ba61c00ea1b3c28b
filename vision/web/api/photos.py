"""Reading an uploaded photo, and reading a corrected table again."""

from __future__ import annotations

import base64

import cv2
import numpy as np
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import vision
from vision.load import load_photo
from vision.recognise import read_table
from vision.web.api.messages import Json, answer, area_of, json_endpoint
from vision.web.api.tables import table_from, table_view

PREVIEW_SIDE_PX = 1600  # sharp on a laptop, and enough for a close-up of one card
PREVIEW_QUALITY = 85


async def analyse(request: Request) -> Response:
    """For scripts: the JSON of `setfinder analyse`."""
    area = area_of(request)
    workers = request.app.state.workers
    return answer(await workers.process(request, lambda body: vision.analyse(body, area=area).to_dict()))


async def photo(request: Request) -> Response:
    """For the page: the table, and the picture as it was read, since browsers cannot show every format."""
    return answer(await request.app.state.workers.process(request, _read_with_preview))


@json_endpoint
def corrected(message: Json) -> Json:
    return table_view(table_from(message))


def small_jpeg(pixels: np.ndarray, long_side: int) -> bytes:
    scale = min(1, long_side / max(pixels.shape))
    height, width = (max(1, round(side * scale)) for side in pixels.shape[:2])
    small = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, PREVIEW_QUALITY])[1].tobytes()


def _read_with_preview(body: bytes) -> Json:
    loaded = load_photo(body)
    preview = base64.b64encode(small_jpeg(loaded.pixels, PREVIEW_SIDE_PX)).decode()
    return {"table": table_view(read_table(loaded)), "preview": f"data:image/jpeg;base64,{preview}"}


ROUTES = [
    Route("/analyse", analyse, methods=["POST"]),
    Route("/photo", photo, methods=["POST"]),
    Route("/table", corrected, methods=["POST"]),
]
