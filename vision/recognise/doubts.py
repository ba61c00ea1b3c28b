"""Turns sightings into readings, each sure or with its doubt, and what was not read into gaps."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.core import DECK
from vision.core.cards import FEATURES
from vision.core.table import Corners, Reading
from vision.recognise.hiding import Hidden
from vision.recognise.search import Findings
from vision.recognise.sightings import Sighting, overlap

SURE_CONFIDENCE = 0.95
MIN_ALTERNATIVE_CHANCE = 0.004
MIN_GAP_CHANCE = 0.1
MIN_TRACE_GAP_CHANCE = 0.8
SMALL_CARD_PX = 55
DIM_PAPER = np.log(85)  # a third of full brightness
PATCH_DOUBTS = {
    "paper": "something card-shaped {place} could not be read: move it, or tilt the camera",
    "cut": "a card {place} may be cut by the edge of the picture: step back",
    "glare": "glare {place} could hide a card: tilt the camera",
}


def reading_of(
    card: Sighting, chances: np.ndarray, hidden: Hidden | None, id: int, corners: Corners
) -> Reading:
    """`chances` are the log chances of each card of DECK."""
    order = np.argsort(-chances)
    best, confidence = DECK[order[0]], float(np.exp(chances[order[0]])) * card.chance
    if not hidden and confidence >= SURE_CONFIDENCE:
        return Reading(id, best, corners, confidence)
    others = [DECK[k] for k in order[1:] if np.exp(chances[k]) > MIN_ALTERNATIVE_CHANCE]
    if hidden:
        unseen = {replace(best, **{hidden.feature: value}) for value in FEATURES[hidden.feature]}
        others += [DECK[k] for k in order[1:] if DECK[k] in unseen and DECK[k] not in others]
    doubt = hidden.doubt if hidden else _weak_reading(card, order)
    return Reading(
        id, best, corners, min(confidence, SURE_CONFIDENCE), doubt, tuple(others or [DECK[order[1]]])
    )


def _weak_reading(card: Sighting, order: np.ndarray) -> str:
    if card.chance < SURE_CONFIDENCE:
        return "{card} may not be a card: clear other things from the table"
    first, second = DECK[order[0]], DECK[order[1]]
    feature = next(name for name in FEATURES if getattr(first, name) != getattr(second, name))
    if card.group.size < SMALL_CARD_PX:
        remedy = "move closer"
    elif card.paper[1] < DIM_PAPER:
        remedy = "add light"
    else:
        remedy = "use whiter light" if feature == "colour" else "hold the camera still, above the cards"
    return f"the {feature} of {{card}} is unclear: {remedy}"


def unread_places(found: Findings) -> list[tuple[np.ndarray, str]]:
    """The outline of each place where a card may lie unread, with its doubt."""
    places = [(patch.corners, PATCH_DOUBTS[patch.kind]) for patch in found.patches]
    outlines = [suspect.corners for suspect in found.suspects if suspect.chance > MIN_GAP_CHANCE]
    for outline in [*outlines, *found.trace_outlines[found.trace_chances > MIN_TRACE_GAP_CHANCE]]:
        if all(overlap(outline, corners) < 0.2 for corners, _ in places):
            places.append((outline, "there may be an unread card {place}: move it clear, or come closer"))
    return places
