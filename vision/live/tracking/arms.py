"""Finds the arms in one frame: where each has its hand, and the side that it comes from."""

from __future__ import annotations

import cmath
import math

import cv2
import numpy as np

from vision.live.sides import Side
from vision.live.sight import Arm
from vision.live.tracking.geometry import warped, widened
from vision.live.tracking.plane import points_on
from vision.live.tracking.scene import Scene
from vision.recognise.table.plane import Plane

# Lengths are in card sizes.
MIN_ENTRY_WIDTH = 0.3  # narrower parts of the border are no arm, and nearer ones are one arm and its shadow
FOREARM = 2.5  # of an arm in view, from which its direction is certain
HAND = 1.0  # and under which it says nothing
SHOULDER_DISTANCE = 9  # from the hand
RISE = 0.25  # of an arm from the hand to the shoulder, which a slanted camera sees as a turn


def arms_in(scene: Scene, things: list[np.ndarray], plane: Plane) -> list[Arm]:
    """The things that reach in over the border. Of arms that touch, each gets what lies nearest its line."""
    arms = []
    for thing in things:
        if not (entries := _entries(thing, scene)):
            continue
        rows, columns = np.nonzero(thing[::2, ::2])
        pixels = np.concatenate([entries, 2 * np.column_stack([columns, rows])])
        flat = points_on(plane, warped(pixels, scene.thumbnail.enlarge))
        starts, points = flat[: len(entries)], flat[len(entries) :]
        owners = np.argmin([_misfit(points, start) for start in starts], axis=0)
        parts = [(start, points[owners == k]) for k, start in enumerate(starts)]
        arms += [_arm(start, own, plane, len(entries) > 1) for start, own in parts if len(own)]
    return arms


def slant_of(plane: Plane) -> float:
    """The cotangent of the camera's elevation."""
    return math.sqrt(max(0, (plane.flatten[1, 1] / plane.flatten[0, 0]) ** 2 - 1))


def _entries(thing: np.ndarray, scene: Scene) -> list[np.ndarray]:
    crossing, width = thing & scene.border, MIN_ENTRY_WIDTH * scene.card_size
    if not crossing.any():
        return []
    count, labels = cv2.connectedComponents(widened(crossing, width).view(np.uint8))
    rows, columns = np.nonzero(crossing)
    points, which = np.column_stack([columns, rows]), labels[rows, columns]
    parts = [points[which == label] for label in range(1, count)]
    return [part.mean(0) for part in parts if np.ptp(part, axis=0).max() > width]


def _misfit(points: np.ndarray, entry: complex) -> np.ndarray:
    """How far each point lies from the line of the arm that comes in here."""
    distances = np.abs(points - entry)
    way = _way(entry, points[distances <= distances.min() + FOREARM])
    return np.asarray(np.abs(((points - entry) / way).imag) + distances / 10)


def _way(entry: complex, points: np.ndarray) -> complex:
    return cmath.rect(1, cmath.phase(points.mean() - entry))


def _arm(entry: complex, points: np.ndarray, plane: Plane, crossed: bool) -> Arm:
    way = _way(entry, points)
    along = ((points - entry) / way).real
    hand = complex(points[along >= along.max() - HAND].mean())
    shoulder = hand + cmath.rect(SHOULDER_DISTANCE, cmath.phase(-way + RISE * slant_of(plane) * 1j))
    certainty = min(1, max(0, (along.max() - HAND) / (FOREARM - HAND))) * (0.7 if crossed else 1)
    return Arm(hand, Side(math.degrees(math.atan2(shoulder.real, -shoulder.imag)) % 360, float(certainty)))
