"""Outlines as (points, 2) float arrays in frame pixels, and the 3x3 matrices that move them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from vision.core.table import Corners, Table, centre_of

STILL = np.eye(3)  # the move that moves nothing


def moved(points: np.ndarray, move: np.ndarray) -> np.ndarray:
    mapped = points @ move[:, :2].T + move[:, 2]
    return mapped[:, :2] / mapped[:, 2:]


def as_corners(outline: np.ndarray) -> Corners:
    return tuple((x, y) for x, y in outline.tolist())


def moved_table(table: Table, move: np.ndarray) -> Table:
    cards = tuple(replace(r, corners=as_corners(moved(np.array(r.corners), move))) for r in table.cards)
    gaps = tuple(replace(g, corners=as_corners(moved(np.array(g.corners), move))) for g in table.gaps)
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


def fit_move(old: np.ndarray, new: np.ndarray, tolerance: float, least: int) -> np.ndarray | None:
    """The affine move that takes at least `least` of the old points to the new, if there is one."""
    if len(old) < least:
        return None
    # Few points may all lie in a row, which fixes a turn and a zoom but no shear.
    fit = cv2.estimateAffine2D if len(old) >= 12 else cv2.estimateAffinePartial2D
    move, agree = fit(old.astype(np.float32), new.astype(np.float32), ransacReprojThreshold=tolerance)
    if move is None or agree.sum() < least or not 0.25 < np.linalg.det(move[:, :2]) < 4:
        return None
    return np.vstack([move, (0, 0, 1)])
