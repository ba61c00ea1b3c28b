"""Contours and polygons."""

import itertools

import numpy as np

from cv2.bridge import OUT, OUT_LIST, call, changed, into, made, point, scalar


def findContours(image, mode, method):
    _, points, ends, hierarchy = call("findContours", image, OUT_LIST, OUT, mode, method)
    if points is None:
        return (), None
    return tuple(points[a:b] for a, b in itertools.pairwise([0, *ends.tolist()])), hierarchy


def contourArea(contour, oriented=False):
    return float(call("contourArea", contour, bool(oriented))[0])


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
    return into(img, made("fillConvexPoly", changed(img), np.asarray(points), scalar(color)))
