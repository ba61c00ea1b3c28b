"""The places where a card may lie unread."""

from __future__ import annotations

import numpy as np

from vision.recognise.cards.candidates import overlap
from vision.recognise.search import Findings

MIN_GAP_CHANCE = 0.1
MIN_TRACE_GAP_CHANCE = 0.8
PATCH_DOUBTS = {
    "paper": "something card-shaped {place} could not be read: move it, or tilt the camera",
    "cut": "a card {place} may be cut by the edge of the picture: step back",
    "glare": "glare {place} could hide a card: tilt the camera",
}


def unread_places(found: Findings) -> list[tuple[np.ndarray, str]]:
    """The outline of each place where a card may lie unread, with its doubt."""
    places = [(patch.corners, PATCH_DOUBTS[patch.kind]) for patch in found.patches]
    outlines = [suspect.corners for suspect in found.suspects if suspect.chance > MIN_GAP_CHANCE]
    for outline in [*outlines, *found.trace_outlines[found.trace_chances > MIN_TRACE_GAP_CHANCE]]:
        if all(overlap(outline, corners) < 0.2 for corners, _ in places):
            places.append((outline, "there may be an unread card {place}: move it clear, or come closer"))
    return places
