"""Functions of each pixel's neighbourhood."""

import sys

from cv2.bridge import OUT, call, made, point, scalar, size
from cv2.constants import BORDER_CONSTANT, BORDER_DEFAULT, MORPH_DILATE, MORPH_ERODE

CENTRE = point((-1, -1))
NEUTRAL = (sys.float_info.max,) * 4  # as a border, it changes neither a minimum nor a maximum


def blur(src, ksize, *, borderType=BORDER_DEFAULT):
    return made("blur", src, OUT, size(ksize), CENTRE, borderType)


def GaussianBlur(src, ksize, sigmaX, *, sigmaY=0, borderType=BORDER_DEFAULT):
    return made("GaussianBlur", src, OUT, size(ksize), sigmaX, sigmaY, borderType)


def medianBlur(src, ksize):
    return made("medianBlur", src, OUT, ksize)


def Sobel(src, ddepth, dx, dy, *, ksize=3, scale=1):
    return made("Sobel", src, OUT, ddepth, dx, dy, ksize, scale)


def morphologyEx(src, op, kernel, *, iterations=1, borderType=BORDER_CONSTANT, borderValue=NEUTRAL):
    return made("morphologyEx", src, OUT, op, kernel, CENTRE, iterations, borderType, scalar(borderValue))


def erode(src, kernel, *, iterations=1, borderValue=NEUTRAL):
    return morphologyEx(src, MORPH_ERODE, kernel, iterations=iterations, borderValue=borderValue)


def dilate(src, kernel, *, iterations=1, borderValue=NEUTRAL):
    return morphologyEx(src, MORPH_DILATE, kernel, iterations=iterations, borderValue=borderValue)


def matchTemplate(image, templ, method):
    return made("matchTemplate", image, templ, OUT, method)


def connectedComponents(image, *, connectivity=8):
    return tuple(call("connectedComponents", image, OUT, connectivity))
