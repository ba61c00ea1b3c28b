"""The lines round a card. A quad is a (4, 2) array of its corners in canvas pixels."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.overlay.palette import NIGHT, Colour

SUBPIXEL_BITS = 4
CORNER_SHARE = 0.09  # of a card's short side, over which its corner is rounded
DASHES = 18  # round one card
NEXT, PREVIOUS = np.array([1, 2, 3, 0]), np.array([3, 0, 1, 2])  # corners
_BEND = np.linspace(0, 1, 4)[:, None, None]


def side_lengths(quad: np.ndarray) -> tuple[float, float]:
    """The mean of the first and third side, and of the second and fourth."""
    a, b, c, d = quad.tolist()
    return (math.dist(a, b) + math.dist(c, d)) / 2, (math.dist(b, c) + math.dist(d, a)) / 2


def short_side(quad: np.ndarray) -> float:
    return max(1.0, min(side_lengths(quad)))


def rounded(quad: np.ndarray) -> np.ndarray:
    """The quad as a closed path with round corners, starting at its first corner."""
    reach = CORNER_SHARE * short_side(quad)
    entry, exit = (quad + reach * unit(quad[other] - quad) for other in (PREVIOUS, NEXT))
    bends = (1 - _BEND) ** 2 * entry + 2 * _BEND * (1 - _BEND) * quad + _BEND**2 * exit
    path = bends.transpose(1, 0, 2).reshape(-1, 2)
    return np.vstack([path, path[:1]])


def draw_ring(
    canvas: np.ndarray, quad: np.ndarray, arcs: Sequence[tuple[Colour, bool]], width: float
) -> None:
    """Outline a card with an equal arc for each (colour, dashed), on a dark casing that suits any table."""
    path = rounded(quad)
    _stroke(canvas, [path], NIGHT, width + max(2, width * 0.45))
    if len(arcs) == 1 and not arcs[0][1]:
        _stroke(canvas, [path], arcs[0][0], width)
        return
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))])
    along /= max(along[-1], 1e-6)
    for k, (colour, dashed) in enumerate(arcs):
        count = max(2, DASHES // len(arcs)) if dashed else 1
        length = 1 / len(arcs) / count
        starts = k / len(arcs) + length * np.arange(count)
        pieces = [_piece(path, along, start, start + length * (0.45 if dashed else 1)) for start in starts]
        _stroke(canvas, pieces, colour, width)


def fixed_point(points: np.ndarray) -> np.ndarray:
    return np.rint(points * 2**SUBPIXEL_BITS).astype(np.int32)


def _piece(path: np.ndarray, along: np.ndarray, start: float, end: float) -> np.ndarray:
    stops = np.concatenate([[start], along[(along > start) & (along < end)], [end]])
    return np.column_stack([np.interp(stops, along, path[:, 0]), np.interp(stops, along, path[:, 1])])


def _stroke(canvas: np.ndarray, paths: Sequence[np.ndarray], colour: Colour, width: float) -> None:
    points = [fixed_point(path) for path in paths]
    cv2.polylines(canvas, points, False, colour, max(1, round(width) - 1), cv2.LINE_AA, SUBPIXEL_BITS)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
