"""The places where a card may lie unread."""

from __future__ import annotations

import numpy as np

from vision.core.message import Message
from vision.recognise.cards.candidates import overlap
from vision.recognise.search import Findings

MIN_GAP_CHANCE = 0.1
MIN_TRACE_GAP_CHANCE = 0.8
PATCH_DOUBTS = {"paper": "unread_patch", "cut": "unread_cut", "glare": "unread_glare"}


def unread_places(found: Findings) -> list[tuple[np.ndarray, Message]]:
    """The outline of each place where a card may lie unread, with its doubt."""
    places = [(patch.corners, Message(PATCH_DOUBTS[patch.kind])) for patch in found.patches]
    outlines = [suspect.corners for suspect in found.suspects if suspect.chance > MIN_GAP_CHANCE]
    for outline in [*outlines, *found.trace_outlines[found.trace_chances > MIN_TRACE_GAP_CHANCE]]:
        if all(overlap(outline, corners) < 0.2 for corners, _ in places):
            places.append((outline, Message("unread")))
    return places
