"""Outlines as (points, 2) float arrays in frame pixels, and the warps (3x3 matrices) that move them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from vision.core.table import Corners, Table, centre_of

STILL = np.eye(3)  # the warp that moves nothing


def warped(points: np.ndarray, warp: np.ndarray) -> np.ndarray:
    mapped = points @ warp[:, :2].T + warp[:, 2]
    return mapped[:, :2] / mapped[:, 2:]


def as_corners(outline: np.ndarray) -> Corners:
    return tuple((x, y) for x, y in outline.tolist())


def warped_table(table: Table, warp: np.ndarray) -> Table:
    cards = tuple(replace(r, corners=as_corners(warped(np.array(r.corners), warp))) for r in table.cards)
    gaps = tuple(replace(g, corners=as_corners(warped(np.array(g.corners), warp))) for g in table.gaps)
    result = replace(table, cards=cards, gaps=gaps)
    vars(result)["sets"] = table.sets  # fills the cache: finding them again would cost every frame 2 ms
    return result


def size_of(outline: np.ndarray) -> float:
    """The side of a square of the same area: the unit for distances on a table."""
    return max(1.0, cv2.contourArea(outline.astype(np.float32))) ** 0.5


def apart(a: np.ndarray, b: np.ndarray) -> float:
    """The distance between the centres of two outlines, in sizes of the first."""
    return math.dist(centre_of(a.tolist()), centre_of(b.tolist())) / size_of(a)


def grown(outline: np.ndarray, factor: float) -> np.ndarray:
    centre = outline.sum(0) / len(outline)
    return centre + (outline - centre) * factor


def mask_of(outlines: Iterable[np.ndarray], shape: tuple[int, ...]) -> np.ndarray:
    mask = np.zeros(shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(mask, outline.round().astype(np.int32), 1)
    return mask.view(bool)


def fit_warp(old: np.ndarray, new: np.ndarray, tolerance: float, least: int) -> np.ndarray | None:
    """The affine warp that takes at least `least` of the old points to the new, if there is one."""
    if len(old) < least:
        return None
    # Few points may all lie in a row, which fixes a turn and a zoom but no shear.
    fit = cv2.estimateAffine2D if len(old) >= 12 else cv2.estimateAffinePartial2D
    warp, agree = fit(old.astype(np.float32), new.astype(np.float32), ransacReprojThreshold=tolerance)
    if warp is None or agree.sum() < least or not 0.25 < np.linalg.det(warp[:, :2]) < 4:
        return None
    return np.vstack([warp, (0, 0, 1)])


moved_table = warped_table
