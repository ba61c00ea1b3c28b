"""Small copies of pictures for the page, since browsers cannot show every format that is read."""

from __future__ import annotations

import base64

import cv2
import numpy as np

PREVIEW_SIDE_PX = 1600  # sharp on a laptop, and enough for a close-up of one card
QUALITY = 85


def small_jpeg(pixels: np.ndarray, long_side: int) -> bytes:
    scale = min(1, long_side / max(pixels.shape))
    height, width = (max(1, round(side * scale)) for side in pixels.shape[:2])
    small = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def preview(pixels: np.ndarray) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(small_jpeg(pixels, PREVIEW_SIDE_PX)).decode()
