"""Functions that treat each pixel by itself."""

import math

import numpy as np

from cv2 import kernels
from cv2.bridge import OUT, call, into, is_bytes, made, packed, scalar
from cv2.constants import COLOR_BGR2GRAY, COLOR_RGBA2BGR, NORM_L2, THRESH_BINARY, THRESH_BINARY_INV

MAX_FACTOR = 4096  # with more, a kernel's sums could leave the range in which it rounds


def _of_bytes(kernel, first, second, *factors):
    """What a kernel makes of two like arrays of bytes, or None for any others."""
    if not (is_bytes(first) and is_bytes(second) and first.shape == second.shape):
        return None
    if not all(abs(factor) <= MAX_FACTOR for factor in factors):
        return None
    out = np.empty(first.shape, np.uint8)
    kernel(packed(first), packed(second), out, *factors)
    return out


def _or_made(out, name, *arguments):
    return made(name, *arguments) if out is None else out


def absdiff(src1, src2):
    return _or_made(_of_bytes(kernels.absdiff, src1, src2), "absdiff", src1, src2, OUT)


def add(src1, src2):
    return _or_made(_of_bytes(kernels.add, src1, src2), "add", src1, src2, OUT)


def subtract(src1, src2):
    return _or_made(_of_bytes(kernels.subtract, src1, src2), "subtract", src1, src2, OUT)


def min(src1, src2):
    return _or_made(_of_bytes(kernels.minimum, src1, src2), "min", src1, src2, OUT)


def max(src1, src2):
    return _or_made(_of_bytes(kernels.maximum, src1, src2), "max", src1, src2, OUT)


def divide(src1, src2, *, scale=1):
    return _or_made(_of_bytes(kernels.quotient, src1, src2, scale), "divide", src1, src2, OUT, scale)


def multiply(src1, src2, *, scale=1):
    return _or_made(_of_bytes(kernels.product, src1, src2, scale), "multiply", src1, src2, OUT, scale)


def addWeighted(src1, alpha, src2, beta, gamma):
    out = _of_bytes(kernels.weighted, src1, src2, alpha, beta, gamma)
    return _or_made(out, "addWeighted", src1, alpha, src2, beta, gamma, OUT)


def convertScaleAbs(src, *, alpha=1, beta=0):
    out = _of_bytes(kernels.scaled_absolute, src, src, alpha, beta)
    return _or_made(out, "convertScaleAbs", src, OUT, alpha, beta)


def countNonZero(src):
    return int(np.count_nonzero(src))


def cvtColor(src, code):
    if is_bytes(src) and (code, src.shape[2:]) == (COLOR_RGBA2BGR, (4,)) and src.strides[2] == 1:
        kernels.rgba_to_bgr(src, out := np.empty((*src.shape[:2], 3), np.uint8), *src.strides[:2])
    elif is_bytes(src) and (code, src.shape[2:]) == (COLOR_BGR2GRAY, (3,)):
        kernels.grey(*split(src), out := np.empty(src.shape[:2], np.uint8))
    else:
        out = made("cvtColor", src, OUT, code)
    return out


def inRange(src, lowerb, upperb):
    bounds = zip(split(src), scalar(lowerb), scalar(upperb), strict=False)
    inside = np.logical_and.reduce([(plane >= low) & (plane <= high) for plane, low, high in bounds])
    return inside.view(np.uint8) * np.uint8(255)


def log(src):
    return made("log", src, OUT)


def LUT(src, lut):
    kernel = {1: kernels.look_up_bytes, 4: kernels.look_up_words}.get(lut.itemsize)
    if not (kernel and is_bytes(src) and lut.size == 256):
        return made("LUT", src, lut, OUT)
    kernel(packed(src), packed(lut), out := np.empty(src.shape, lut.dtype))
    return out


def magnitude(x, y):
    return np.sqrt(x * x + y * y)


def norm(src1, src2, normType=NORM_L2):
    return float(call("norm1", src1, src2, normType)[0])


def split(m):
    if not (is_bytes(m) and m.shape[2:] == (3,)):
        return (m.copy(),) if m.ndim == 2 else tuple(m[..., k].copy() for k in range(m.shape[2]))
    planes = tuple(np.empty(m.shape[:2], np.uint8) for _ in range(3))
    kernels.planes(packed(m), *planes)
    return planes


def threshold(src, thresh, maxval, type):
    if (
        is_bytes(src)
        and type in (THRESH_BINARY, THRESH_BINARY_INV)
        and 0 <= thresh <= 255
        and 0 <= maxval <= 255
    ):
        level, values = (
            math.floor(thresh),
            (round(maxval), 0) if type == THRESH_BINARY else (0, round(maxval)),
        )
        kernels.choose(packed(src), mask := np.empty(src.shape, np.uint8), level, *values)
    else:
        level, mask = call("threshold", src, OUT, thresh, maxval, type)
    return float(level), mask


def transform(src, m):
    return made("transform", src, OUT, m)


def flip(src, flipCode, dst=None):
    return into(dst, made("flip", src, OUT, flipCode))


def transpose(src):
    return made("transpose", src, OUT)
