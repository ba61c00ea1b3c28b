"""Writes a run of letters in one font: with OpenCV 5, or with Pillow, since OpenCV 4 has no real fonts."""

from __future__ import annotations

import threading
from functools import lru_cache
from typing import TYPE_CHECKING

import cv2
import numpy as np

from vision.overlay.palette import Colour

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont, ImageFont

BUILT_IN = "sans"  # any other font is the path of its file
STROKE_PER_WEIGHT = 1e-4  # of the size, for each step of weight over 400: Pillow's font has no bold

_faces = threading.local()  # a FontFace holds its current weight, so threads cannot share one


def write(
    canvas: np.ndarray, run: str, origin: tuple[int, int], colour: Colour, font: str, size: int, weight: int
) -> None:
    """`origin` is the start of the baseline."""
    if hasattr(cv2, "FontFace"):
        cv2.putText(canvas, run, origin, colour, _face(font), size, weight)
        return
    from PIL import Image, ImageDraw

    left, top = max(0, origin[0] - size), max(0, origin[1] - 2 * size)
    part = canvas[
        top : max(0, origin[1] + size), left : max(0, origin[0] + width(run, font, size, weight) + size)
    ]
    if part.size:
        image, at = Image.fromarray(part), (origin[0] - left, origin[1] - top)
        ink, stroke = colour if part.ndim == 3 else colour[0], (weight - 400) * STROKE_PER_WEIGHT * size
        ImageDraw.Draw(image).text(at, run, ink, _pillow_font(font, size), "ls", stroke_width=stroke)
        part[:] = image


def width(run: str, font: str, size: int, weight: int) -> int:
    if hasattr(cv2, "FontFace"):
        return cv2.getTextSize((0, 0), run, (0, 0), _face(font), size, weight)[2]
    return round(_pillow_font(font, size).getlength(run))


def _face(font: str) -> cv2.FontFace:
    if font not in vars(_faces):
        vars(_faces)[font] = cv2.FontFace(font)
    return vars(_faces)[font]


@lru_cache(maxsize=64)
def _pillow_font(font: str, size: int) -> FreeTypeFont | ImageFont:
    from PIL import ImageFont

    return ImageFont.load_default(size) if font == BUILT_IN else ImageFont.truetype(font, size)
