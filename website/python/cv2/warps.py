"""Functions that move pixels."""

import numpy as np

from cv2 import kernels
from cv2.bridge import OUT, is_bytes, made, packed, scalar, size
from cv2.constants import BORDER_CONSTANT, BORDER_REPLICATE, INTER_AREA, INTER_LINEAR

NO_MAP = np.empty((0, 0), np.float32)


def _is_plain(picture):
    return is_bytes(picture) and picture.shape[2:] in ((), (3,))


def _filled(kernel, src, rows, columns, *more):
    kernel(packed(src), out := np.empty((rows, columns, *src.shape[2:]), np.uint8), *more)
    return out


def resize(src, dsize, *, fx=0, fy=0, interpolation=INTER_LINEAR):
    columns, rows = (0, 0) if dsize is None else dsize
    if _is_plain(src) and columns > 0 and rows > 0:
        if src.shape[:2] == (2 * rows, 2 * columns) and interpolation in (INTER_LINEAR, INTER_AREA):
            return _filled(kernels.halve, src, rows, columns)
        if interpolation == INTER_LINEAR:
            return _filled(kernels.stretch, src, rows, columns)
    return made("resize", src, OUT, size((columns, rows)), fx, fy, interpolation)


def remap(src, map1, map2, interpolation, *, borderMode=BORDER_CONSTANT, borderValue=0):
    pairs = map2 is None and map1.dtype == np.float32 and map1.shape[2:] == (2,)
    if _is_plain(src) and pairs and (interpolation, borderMode) == (INTER_LINEAR, BORDER_REPLICATE):
        return _filled(kernels.sample, src, *map1.shape[:2], packed(map1))
    map2 = NO_MAP if map2 is None else map2
    return made("remap", src, OUT, map1, map2, interpolation, borderMode, scalar(borderValue))


def warpAffine(src, M, dsize, *, flags=INTER_LINEAR, borderMode=BORDER_CONSTANT, borderValue=0):
    return _warped("warpAffine", src, M, dsize, flags, borderMode, borderValue)


def warpPerspective(src, M, dsize, *, flags=INTER_LINEAR, borderMode=BORDER_CONSTANT, borderValue=0):
    return _warped("warpPerspective", src, M, dsize, flags, borderMode, borderValue)


def _warped(name, src, matrix, dsize, flags, border, border_value):
    if _is_plain(src) and min(dsize) > 0 and (flags, border) == (INTER_LINEAR, BORDER_REPLICATE):
        whole = np.eye(3)
        whole[: len(matrix)] = matrix
        if np.linalg.det(whole):
            return _filled(kernels.warp, src, dsize[1], dsize[0], packed(np.linalg.inv(whole), np.float32))
    return made(name, src, OUT, matrix, size(dsize), flags, border, scalar(border_value))


def getPerspectiveTransform(src, dst):
    return made("getPerspectiveTransform", src, dst)


def perspectiveTransform(src, m):
    return made("perspectiveTransform", src, OUT, m)
