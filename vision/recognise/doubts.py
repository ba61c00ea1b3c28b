"""Turns sightings into readings, each sure or with its doubt, and what was not read into gaps."""

from __future__ import annotations

import numpy as np

from vision.core import DECK
from vision.core.cards import FEATURES
from vision.core.table import Corners, Reading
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


def reading_of(card: Sighting, chances: np.ndarray, hidden: str, id: int, corners: Corners) -> Reading:
    """`chances` are the logs of those of DECK; `hidden` is the doubt that a hidden part raises, if any."""
    order = np.argsort(-chances)
    confidence = float(np.exp(chances[order[0]])) * card.chance
    doubt = hidden or (_weak_reading(card, order) if confidence < SURE_CONFIDENCE else "")
    if not doubt:
        return Reading(id, DECK[order[0]], corners, confidence)
    others = [k for k in order[1:] if np.exp(chances[k]) > MIN_ALTERNATIVE_CHANCE] or [order[1]]
    if hidden:  # what cannot be seen may hold any number of symbols
        others += [k for k in order[1:] if k % 27 == order[0] % 27 and k not in others]
    return Reading(
        id, DECK[order[0]], corners, min(confidence, SURE_CONFIDENCE), doubt, tuple(DECK[k] for k in others)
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
