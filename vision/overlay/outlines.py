"""The lines round a card. A quad is a (4, 2) array of its corners in canvas pixels."""

from __future__ import annotations

import math
from bisect import bisect, bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

import cv2
import numpy as np

from vision.overlay.palette import NIGHT, Colour

SUBPIXEL_BITS = 4
CORNER_SHARE = 0.09  # of a card's short side, over which its corner is rounded
DASHES = 18  # round one card
NEXT, PREVIOUS = np.array([1, 2, 3, 0]), np.array([3, 0, 1, 2])  # corners
_BEND = (0, 1 / 3, 2 / 3, 1)  # the points along the curve at a corner

Path = list[complex]  # x + yj: on so few points, in every frame, plain numbers are faster than NumPy


def side_lengths(quad: np.ndarray) -> tuple[float, float]:
    """The mean of the first and third side, and of the second and fourth."""
    a, b, c, d = quad.tolist()
    return (math.dist(a, b) + math.dist(c, d)) / 2, (math.dist(b, c) + math.dist(d, a)) / 2


def short_side(quad: np.ndarray) -> float:
    return max(1.0, min(side_lengths(quad)))


def rounded(quad: np.ndarray) -> np.ndarray:
    """The quad as a closed path with round corners, starting at its first corner."""
    return _as_array(_rounded(quad))


def draw_ring(
    canvas: np.ndarray, quad: np.ndarray, arcs: Sequence[tuple[Colour, bool]], width: float
) -> None:
    """Outline a card with an equal arc for each (colour, dashed), on a dark casing that suits any table."""
    path = _rounded(quad)
    whole = [fixed_point(_as_array(path))]
    _stroke(canvas, whole, NIGHT, width + max(2, width * 0.45))
    if len(arcs) == 1 and not arcs[0][1]:
        _stroke(canvas, whole, arcs[0][0], width)
        return
    along = list(accumulate((abs(b - a) for a, b in pairwise(path)), initial=0.0))
    for k, (colour, dashed) in enumerate(arcs):
        count = max(2, DASHES // len(arcs)) if dashed else 1
        length = along[-1] / len(arcs) / count
        starts = [length * (k * count + n) for n in range(count)]
        pieces = [_piece(path, along, start, start + length * (0.45 if dashed else 1)) for start in starts]
        _stroke(canvas, [fixed_point(_as_array(piece)) for piece in pieces], colour, width)


def fixed_point(points: np.ndarray) -> np.ndarray:
    return np.rint(points * 2**SUBPIXEL_BITS).astype(np.int32)


def _rounded(quad: np.ndarray) -> Path:
    reach, corners = CORNER_SHARE * short_side(quad), [complex(x, y) for x, y in quad.tolist()]
    path = []
    for k, corner in enumerate(corners):
        back, on = (corners[k + step] - corner for step in (-1, -3))
        back, on = (reach * way / max(abs(way), 1e-6) for way in (back, on))
        path += [corner + (1 - t) ** 2 * back + t**2 * on for t in _BEND]
    return [*path, path[0]]


def _piece(path: Path, along: list[float], start: float, end: float) -> Path:
    """The part of a path between two distances from its start. `along` has the distance of each point."""

    def point(distance: float) -> complex:
        k = min(bisect(along, distance), len(path) - 1)
        share = (distance - along[k - 1]) / max(along[k] - along[k - 1], 1e-6)
        return path[k - 1] + share * (path[k] - path[k - 1])

    return [point(start), *path[bisect(along, start) : bisect_left(along, end)], point(end)]


def _as_array(path: Path) -> np.ndarray:
    return np.array(path, np.complex128).view(np.float64).reshape(-1, 2)


def _stroke(canvas: np.ndarray, paths: Sequence[np.ndarray], colour: Colour, width: float) -> None:
    cv2.polylines(canvas, paths, False, colour, max(1, round(width) - 1), cv2.LINE_AA, SUBPIXEL_BITS)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
