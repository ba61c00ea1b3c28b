"""A few numbers that change whenever a feature changes its meaning.

They are the features of a fixed picture, boiled down. A model keeps those that it was trained with.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from vision.recognise.find.blobs import OUTLINE_POINTS, Blobs, blobs_of
from vision.recognise.symbols.context import heading_features
from vision.recognise.symbols.features import gate_features
from vision.recognise.symbols.reading import measure
from vision.recognise.views import Views

TOLERANCE = 0.06  # several times what another processor's or library's rounding moves a number
PROBE_SIZE = (150, 72)
# Centre, radii and ink of two symbols, of which the second runs out of the picture.
PROBE_SYMBOLS = [((58, 34), (11, 22), (0.3, 0.75, 0.15)), ((92, 52), (9, 20), (0.6, 0.2, 0.8))]
INK_PROFILE = (0, 0.45, 0.9, 1.2, 1.6), (0.7, 0.15, 1, 0.3, 0)  # radii, and the amount of ink there
GOLDEN_ANGLE = 2.39996


@cache
def fingerprint() -> np.ndarray:
    picture, blobs = probe()
    return fingerprint_of(Views(picture), blobs)


def fingerprint_of(views: Views, blobs: Blobs) -> np.ndarray:
    """Two numbers a block. They move by about as much as the block's features do, on average."""
    gate = gate_features(views, blobs)
    readers = measure(views, blobs, gate)
    blocks = [heading_features(views, blobs)]
    blocks += [block for features in (gate, *readers.values()) for block in features.blocks.values()]
    distinct = {id(block): block.ravel() for block in blocks}.values()
    sums = [v @ np.exp(1j * GOLDEN_ANGLE * np.arange(len(v)) ** 2) / np.sqrt(len(v)) for v in distinct]
    return np.array(sums).view(float)


def alike(first: np.ndarray, second: np.ndarray) -> bool:
    return first.shape == second.shape and bool(np.abs(first - second).max() < TOLERANCE)


def probe() -> tuple[np.ndarray, Blobs]:
    """Two symbols on rippled, tinted paper. Nothing is flat, since rounding would rule a flat part."""
    y, x = np.indices(PROBE_SIZE[::-1], np.float32)
    ripples = np.sin(x / 9 + y / 13) * 0.12 + np.sin(x * y / 150) * 0.06 + np.sin(x * 0.9 - y * 0.7) * 0.04
    picture = (0.85 + ripples + (x - 75) / 500)[..., None] * np.array([215, 235, 250], np.float32)
    turn = np.arange(OUTLINE_POINTS) * 2 * np.pi / OUTLINE_POINTS
    ring = np.exp(1j * turn) * (1 + 0.08 * np.cos(4 * turn + 1) + 0.04 * np.sin(3 * turn))
    polygons = []
    for k, ((cx, cy), (rx, ry), ink) in enumerate(PROBE_SYMBOLS):
        inside = np.interp(np.hypot((x - cx) / rx, (y - cy) / ry), *INK_PROFILE)
        stripes = 0.7 + 0.2 * np.sin(y * y / 45 + k) + 0.1 * np.sin(x * x * y / 900)
        picture *= 1 - (inside * stripes)[..., None] * np.array(ink, np.float32)
        polygons.append(np.stack([cx + rx * ring.real, cy + ry * ring.imag], 1))
    return np.minimum(picture, 255).astype(np.uint8), blobs_of(np.array(polygons, np.float32), 1)
