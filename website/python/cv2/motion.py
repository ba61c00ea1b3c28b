"""Points followed from one picture to another, and the warps that fit them."""

import itertools

import numpy as np

from cv2.bridge import OUT, call, changed, made, size
from cv2.constants import RANSAC, TERM_CRITERIA_COUNT, TERM_CRITERIA_EPS

NO_MASK = np.empty((0, 0), np.uint8)
MAX_PAIRS = 300  # tried for a similarity: all the pairs of 25 points


def goodFeaturesToTrack(image, maxCorners, qualityLevel, minDistance, *, mask=None, blockSize=3):
    mask = NO_MASK if mask is None else mask
    return made("goodFeaturesToTrack", image, maxCorners, qualityLevel, minDistance, mask, blockSize)


def calcOpticalFlowPyrLK(
    prevImg,
    nextImg,
    prevPts,
    nextPts,
    *,
    winSize=(21, 21),
    maxLevel=3,
    criteria=(TERM_CRITERIA_COUNT | TERM_CRITERIA_EPS, 30, 0.01),
    flags=0,
):
    found = OUT if nextPts is None else changed(nextPts)
    ending = dict(zip(("type", "maxCount", "epsilon"), criteria, strict=True))
    settings = size(winSize), maxLevel, ending, flags
    return tuple(call("calcOpticalFlowPyrLK", prevImg, nextImg, prevPts, found, OUT, OUT, *settings)[1:])


def estimateAffine2D(from_, to, *, ransacReprojThreshold=3, maxIters=2000, confidence=0.99, refineIters=10):
    settings = RANSAC, ransacReprojThreshold, maxIters, confidence, refineIters
    _, inliers, warp = call("estimateAffine2D", from_, to, OUT, *settings)
    return warp, inliers


def estimateAffinePartial2D(from_, to, *, ransacReprojThreshold=3):
    """OpenCV.js lacks this one. As complex numbers, a turn with a zoom is a product, and a shift a sum."""
    old, new = (np.reshape(points, (-1, 2)) @ np.array([1, 1j]) for points in (from_, to))
    pairs = [(a, b) for a, b in itertools.combinations(range(len(old)), 2) if old[a] != old[b]]
    if not pairs:
        return None, np.zeros((len(old), 1), np.uint8)
    a, b = np.array(pairs[:: -(-len(pairs) // MAX_PAIRS)]).T[..., None]
    errors = abs((new[b] - new[a]) / (old[b] - old[a]) * (old - old[a]) + new[a] - new)
    inliers = max(errors <= ransacReprojThreshold, key=np.count_nonzero)
    old, new = old[inliers], new[inliers]
    turn = np.vdot(old - old.mean(), new - new.mean()) / np.sum(abs(old - old.mean()) ** 2)
    shift = new.mean() - turn * old.mean()
    warp = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    return warp, inliers.astype(np.uint8)[:, None]
