"""Functions of each pixel's neighbourhood."""

import functools
import sys

import numpy as np

from cv2 import kernels
from cv2.bridge import OUT, call, is_bytes, made, packed, point, scalar, size
from cv2.constants import (
    BORDER_CONSTANT,
    BORDER_DEFAULT,
    MORPH_CLOSE,
    MORPH_DILATE,
    MORPH_ERODE,
    MORPH_OPEN,
    TM_CCOEFF_NORMED,
)

CENTRE = point((-1, -1))
NEUTRAL = (sys.float_info.max,) * 4  # as a border, it changes neither a minimum nor a maximum
# Whether each step of an operation takes the largest value, or the smallest.
EXTREMES = {MORPH_ERODE: [False], MORPH_DILATE: [True], MORPH_OPEN: [False, True], MORPH_CLOSE: [True, False]}
FIXED_TAPS = {3: (64, 128, 64), 5: (16, 64, 96, 64, 16), 7: (8, 28, 56, 72, 56, 28, 8)}  # without a sigma
MAX_DIRECT_TEMPLATE_PX = 2048  # for a larger one, OpenCV's Fourier transform is quicker


def blur(src, ksize, *, borderType=BORDER_DEFAULT):
    return made("blur", src, OUT, size(ksize), CENTRE, borderType)


def GaussianBlur(src, ksize, sigmaX):
    width, height = ksize
    if not (
        is_bytes(src) and width == height and (width % 2 or not width) and (sigmaX > 0 or width in FIXED_TAPS)
    ):
        return made("GaussianBlur", src, OUT, size(ksize), sigmaX)
    taps = _gaussian_taps(width or round(6 * sigmaX + 1) | 1, float(sigmaX))
    kernels.smooth(packed(src), out := np.empty(src.shape, np.uint8), taps)
    return out


@functools.lru_cache(16)
def _gaussian_taps(count, sigma):
    """In 256ths, rounded from the ends inwards with the error carried along, as OpenCV does."""
    if sigma <= 0:
        return np.array(FIXED_TAPS[count], np.uint16)
    bell = np.exp(-0.5 * ((np.arange(count) - count // 2) / sigma) ** 2)
    side = np.diff(np.round(np.cumsum(bell[: count // 2]) * 256 / bell.sum()), prepend=0)
    return np.array([*side, 256 - 2 * side.sum(), *side[::-1]], np.uint16)


def medianBlur(src, ksize):
    return made("medianBlur", src, OUT, ksize)


def Sobel(src, ddepth, dx, dy, *, ksize=3, scale=1):
    return made("Sobel", src, OUT, ddepth, dx, dy, ksize, scale)


def morphologyEx(src, op, kernel, *, iterations=1, borderValue=NEUTRAL):
    plain_border = borderValue is NEUTRAL or borderValue == 0
    if not (is_bytes(src) and op in EXTREMES and plain_border and iterations > 0 and kernel.all()):
        return made(
            "morphologyEx", src, OUT, op, kernel, CENTRE, iterations, BORDER_CONSTANT, scalar(borderValue)
        )
    rows, columns = kernel.shape
    sides = (columns - 1) * iterations + 1, (rows - 1) * iterations + 1
    anchor = columns // 2 * iterations, rows // 2 * iterations
    out = np.empty(src.shape, np.uint8)
    for largest in EXTREMES[op]:
        kernels.extreme(packed(src), out, *sides, *anchor, largest, 0 if largest or borderValue == 0 else 255)
        src = out
    return out


def erode(src, kernel, *, iterations=1, borderValue=NEUTRAL):
    return morphologyEx(src, MORPH_ERODE, kernel, iterations=iterations, borderValue=borderValue)


def dilate(src, kernel, *, iterations=1, borderValue=NEUTRAL):
    return morphologyEx(src, MORPH_DILATE, kernel, iterations=iterations, borderValue=borderValue)


def matchTemplate(image, templ, method):
    floats = image.dtype == templ.dtype == np.float32 and image.ndim == templ.ndim == 2
    shape = [outer - inner + 1 for outer, inner in zip(image.shape, templ.shape, strict=True)]
    if not (
        floats and method == TM_CCOEFF_NORMED and 0 < templ.size <= MAX_DIRECT_TEMPLATE_PX and min(shape) > 0
    ):
        return made("matchTemplate", image, templ, OUT, method)
    kernels.correlate(packed(image), packed(templ), out := np.empty(shape, np.float32))
    return out


def connectedComponents(image, *, connectivity=8):
    return tuple(call("connectedComponents", image, OUT, connectivity))


def connectedComponentsWithStats(image, *, connectivity=8):
    return tuple(call("connectedComponentsWithStats", image, OUT, OUT, OUT, connectivity))
