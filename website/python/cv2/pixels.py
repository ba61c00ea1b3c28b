"""Functions that treat each pixel by itself."""

import numpy as np

from cv2.bridge import OUT, call, into, made, scalar
from cv2.constants import NORM_L2


def absdiff(src1, src2):
    return made("absdiff", src1, src2, OUT)


def add(src1, src2):
    return made("add", src1, src2, OUT)


def subtract(src1, src2):
    return made("subtract", src1, src2, OUT)


def divide(src1, src2, *, scale=1):
    return made("divide", src1, src2, OUT, scale)


def min(src1, src2):
    return np.minimum(src1, src2)


def max(src1, src2):
    return np.maximum(src1, src2)


def addWeighted(src1, alpha, src2, beta, gamma):
    return made("addWeighted", src1, alpha, src2, beta, gamma, OUT)


def convertScaleAbs(src, *, alpha=1, beta=0):
    return made("convertScaleAbs", src, OUT, alpha, beta)


def cvtColor(src, code):
    return made("cvtColor", src, OUT, code)


def inRange(src, lowerb, upperb):
    planes = split(src)
    bounds = zip(planes, scalar(lowerb), scalar(upperb), strict=False)
    inside = np.logical_and.reduce([(plane >= low) & (plane <= high) for plane, low, high in bounds])
    return inside.view(np.uint8) * np.uint8(255)


def log(src):
    return made("log", src, OUT)


def LUT(src, lut):
    return made("LUT", src, lut, OUT)


def magnitude(x, y):
    return np.sqrt(x * x + y * y)


def norm(src1, src2, normType=NORM_L2):
    return float(call("norm1", src1, src2, normType)[0])


def split(m):
    return (m.copy(),) if m.ndim == 2 else tuple(m[..., k].copy() for k in range(m.shape[2]))


def threshold(src, thresh, maxval, type):
    level, mask = call("threshold", src, OUT, thresh, maxval, type)
    return float(level), mask


def transform(src, m):
    return made("transform", src, OUT, m)


def flip(src, flipCode, dst=None):
    return into(dst, made("flip", src, OUT, flipCode))


def transpose(src):
    return made("transpose", src, OUT)
