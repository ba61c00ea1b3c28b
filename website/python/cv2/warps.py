"""Functions that move pixels."""

import numpy as np

from cv2.bridge import OUT, made, scalar, size
from cv2.constants import BORDER_CONSTANT, INTER_LINEAR

NO_MAP = np.empty((0, 0), np.float32)


def resize(src, dsize, *, fx=0, fy=0, interpolation=INTER_LINEAR):
    return made("resize", src, OUT, size((0, 0) if dsize is None else dsize), fx, fy, interpolation)


def remap(src, map1, map2, interpolation, *, borderMode=BORDER_CONSTANT, borderValue=0):
    map2 = NO_MAP if map2 is None else map2
    return made("remap", src, OUT, map1, map2, interpolation, borderMode, scalar(borderValue))


def warpAffine(src, M, dsize, *, flags=INTER_LINEAR, borderMode=BORDER_CONSTANT, borderValue=0):
    return made("warpAffine", src, OUT, M, size(dsize), flags, borderMode, scalar(borderValue))


def warpPerspective(src, M, dsize, *, flags=INTER_LINEAR, borderMode=BORDER_CONSTANT, borderValue=0):
    return made("warpPerspective", src, OUT, M, size(dsize), flags, borderMode, scalar(borderValue))


def getPerspectiveTransform(src, dst):
    return made("getPerspectiveTransform", src, dst)
