"""The table's plane, from the outlines of the cards. On it, lengths are in card sizes."""

from __future__ import annotations

import math

import numpy as np

from vision.recognise.table.plane import CARD_HALF, Plane, fit_plane

USUAL_LENS = 0.77  # the focal length of a phone or webcam, over the picture's long side


def plane_of(cards: np.ndarray, long_side: int) -> Plane:
    return fit_plane(cards.mean(1), card_axes(cards, long_side), long_side)


def points_on(plane: Plane, pixels: np.ndarray) -> np.ndarray:
    """Points of the frame as complex numbers on the plane."""
    return np.asarray(plane.from_picture(pixels) @ (1, 1j))


def card_axes(cards: np.ndarray, long_side: int) -> np.ndarray:
    """(n, 2, 2): from each card's centre to the middle of a short edge, and of a long one.

    An upright card seen at a slant has the outline of a lying one seen from above. How fast the cards shrink
    into the distance, and which way, tells which it is.
    """
    a, b, c, d = cards.transpose(1, 0, 2)
    axes = np.stack([b - a + c - d, d - a + c - b], axis=1) / 4
    shortening = _shortening_by_distance(cards.mean(1), 4 * abs(np.linalg.det(axes)), long_side)
    undone = (way / CARD_HALF[:, None] @ np.linalg.inv(shortening) for way in (axes, axes[:, ::-1]))
    first, second = (np.divide(*stretches(maps)) for maps in undone)
    return np.where((first <= second)[:, None, None], axes, axes[:, ::-1])


def elevations(axes: np.ndarray) -> np.ndarray:
    """The camera's degrees above each card, from how much a slant shortens it along the line of sight."""
    across, along = stretches(axes / CARD_HALF[:, None])
    return np.asarray(np.degrees(np.arcsin(along / across)))


def stretches(maps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The most and the least by which each of some (n, 2, 2) maps lengthens a line."""
    (a, b), (c, d) = maps.transpose(1, 2, 0)
    mean, spread = np.hypot(a + d, b - c) / 2, np.hypot(a - d, b + c) / 2
    return mean + spread, abs(mean - spread)


def _shortening_by_distance(centres: np.ndarray, areas: np.ndarray, long_side: int) -> np.ndarray:
    """A 2x2 map, for a usual lens. The cube root of a card's area falls evenly to nothing at the horizon."""
    offsets, sizes = centres - centres.mean(0), np.cbrt(areas)
    slope = np.linalg.solve(offsets.T @ offsets + np.eye(2) * areas.mean() / 10, offsets.T @ sizes)
    nearer = slope * USUAL_LENS * long_side / sizes.mean()  # its length is the cotangent of the elevation
    secant = math.hypot(1, *nearer)
    return np.eye(2) - np.outer(nearer, nearer) / (secant * (1 + secant))
