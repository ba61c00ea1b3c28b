"""Contours and polygons."""

import numpy as np

from cv2 import kernels
from cv2.bridge import OUT, OUT_LIST, call, changed, into, is_bytes, made, packed, point, scalar
from cv2.constants import CHAIN_APPROX_NONE, LINE_8, RETR_LIST


def findContours(image, mode, method):
    if is_bytes(image) and image.ndim == 2 and (mode, method) == (RETR_LIST, CHAIN_APPROX_NONE):
        return _all_borders(packed(image), image.size // 8 + 16)
    _, points, ends, hierarchy = call("findContours", image, OUT_LIST, OUT, mode, method)
    return ((), None) if points is None else (_parted(points, ends), hierarchy)


def _all_borders(mask, room):
    points, ends = np.empty((room, 1, 2), np.int32), np.empty(room, np.int32)
    count = kernels.borders(mask, points, ends)
    if count <= 0:
        return _all_borders(mask, -count) if count else ((), None)
    hierarchy = np.full((1, count, 4), -1, np.int32)
    hierarchy[0, :-1, 0], hierarchy[0, 1:, 1] = np.arange(1, count), np.arange(count - 1)
    return _parted(points[: ends[count - 1]].copy(), ends[:count])[::-1], hierarchy


def _parted(points, ends):
    """A noisy photo has thousands of contours, so no line of Python runs for each."""
    ends = ends.tolist()
    return tuple(map(points.__getitem__, map(slice, [0, *ends], ends)))


def contourArea(contour, oriented=False):
    area = kernels.area(packed(contour, np.float32).reshape(-1, 2))
    return area if oriented else abs(area)


def arcLength(curve, closed):
    return float(call("arcLength", curve, bool(closed))[0])


def boundingRect(array):
    box = call("boundingRect", array)[0]
    return box["x"], box["y"], box["width"], box["height"]


def convexHull(points, *, clockwise=False):
    return made("convexHull", points, OUT, clockwise, True)


def approxPolyN(curve, nsides):
    return made("approxPolyN", curve, OUT, nsides)


def minAreaRect(points):
    box = call("minAreaRect", points)[0]
    centre, sides = box["center"], box["size"]
    pairs = (centre["x"], centre["y"]), (sides["width"], sides["height"])
    return *(tuple(map(float, pair)) for pair in pairs), float(box["angle"])


def pointPolygonTest(contour, pt, measureDist):
    return float(call("pointPolygonTest", contour, point(pt), bool(measureDist))[0])


def intersectConvexConvex(p1, p2):
    area, polygon = call("intersectConvexConvex", p1, p2, OUT)
    return float(area), polygon


def fillConvexPoly(img, points, color):
    """Only the part under the polygon goes to OpenCV.js and back."""
    points = np.reshape(points, (-1, 2))
    start = np.maximum(points.min(0), 0)
    (left, top), (right, bottom) = start.tolist(), np.maximum(points.max(0) + 1, 0).tolist()
    if (part := img[top:bottom, left:right]).size:
        part[...] = made("fillConvexPoly", changed(part), points - start, scalar(color))
    return img


def polylines(img, pts, isClosed, color, thickness=1, lineType=LINE_8, shift=0):
    lines = {"arrays": [np.asarray(line) for line in pts]}
    pen = scalar(color), thickness, lineType, shift
    return into(img, made("polylines", changed(img), lines, bool(isClosed), *pen))
