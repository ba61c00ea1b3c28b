"""Takes a shadow out of a symbol, by carrying its edge across from the paper on either side."""

from __future__ import annotations

import numpy as np

from vision.recognise.views import compass, lightness

MIN_UNEVENNESS = 0.02  # spread of the paper's log brightness below which there is nothing to take out
STATIONS = np.linspace(-1.7, 1.7, 28, dtype=np.float32)  # radii across the shadow's edge
STATION_WIDTH = 0.07
_ACROSS = compass(64)[:32]


def unshaded(rings: np.ndarray, outlines: np.ndarray, scales: np.ndarray, paper_ring: int) -> np.ndarray:
    """Log colours (n, ring, spoke, 3) as they would be in even light. `paper_ring` lies on bare paper."""
    uneven = np.flatnonzero(lightness(rings[:, paper_ring]).std(1) > MIN_UNEVENNESS)
    if not len(uneven):
        return rings
    paper = rings[uneven, paper_ring]
    positions = _ACROSS @ outlines[uneven].transpose(0, 2, 1)
    # Across the right direction, paper on both sides of the symbol makes one smooth profile.
    in_order = np.take_along_axis(lightness(paper)[:, None], np.argsort(positions, 2), 2)
    across = positions[np.arange(len(uneven)), np.abs(np.diff(in_order)).sum(2).argmin(1)]
    weights = 1 / (1 + ((STATIONS[:, None] - across[:, None] * scales[paper_ring]) / STATION_WIDTH) ** 2) ** 3
    profile = (weights @ paper) / weights.sum(2, keepdims=True)
    stations = (across[:, None] * scales[:, None] - STATIONS[0]) / (STATIONS[1] - STATIONS[0])
    nearest = np.clip(stations + 0.5, 0, len(STATIONS) - 1).astype(int)
    even = rings.copy()
    even[uneven] -= profile[np.arange(len(uneven))[:, None, None], nearest] - paper.mean(1)[:, None, None]
    return even
