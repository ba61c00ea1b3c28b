"""Turns sightings into readings, each sure or with its doubt, and what was not read into gaps."""

from __future__ import annotations

import numpy as np

from vision.core import DECK
from vision.core.table import Corners, Reading
from vision.recognise.search import Findings
from vision.recognise.sightings import Sighting, overlap
from vision.recognise.views import Views

SURE_CONFIDENCE = 0.95
MIN_ALTERNATIVE_CHANCE = 0.004
MIN_GAP_CHANCE = 0.1
MIN_IN_FRAME = 0.85  # share of a card's area
MAX_COVERED_CHANCE = 0.6
SMALL_CARD_PX = 55
DIM_PAPER = np.log(85)
FEATURE_NAMES = ("count", "colour", "fill", "shape")


def reading_of(views: Views, card: Sighting, chances: np.ndarray, id: int, corners: Corners) -> Reading:
    order = np.argsort(-chances)
    confidence = float(np.exp(chances[order[0]])) * card.chance
    hidden = _hidden_part(views, card)
    doubt = hidden or (_weak_reading(card, order) if confidence < SURE_CONFIDENCE else "")
    if not doubt:
        return Reading(id, DECK[order[0]], corners, confidence)
    others = [k for k in order[1:] if np.exp(chances[k]) > MIN_ALTERNATIVE_CHANCE] or [order[1]]
    if hidden:  # what cannot be seen may hold any number of symbols
        others += [k for k in order[1:] if k % 27 == order[0] % 27 and k not in others]
    return Reading(
        id, DECK[order[0]], corners, min(confidence, SURE_CONFIDENCE), doubt, tuple(DECK[k] for k in others)
    )


def _hidden_part(views: Views, card: Sighting) -> str:
    frame = views.box[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2)
    if overlap(card.corners, frame) < MIN_IN_FRAME:
        return "{card} is cut by the edge of the picture: step back"
    if card.group.covered > MAX_COVERED_CHANCE:
        return "{card} is partly covered: move it clear"
    if card.group.missing:
        return "a symbol on {card} may be hidden by glare or shadow: tilt the camera"
    return ""


def _weak_reading(card: Sighting, order: np.ndarray) -> str:
    if card.chance < SURE_CONFIDENCE:
        return "{card} may not be a card: clear other things from the table"
    first, second = DECK[order[0]], DECK[order[1]]
    feature = next(name for name in FEATURE_NAMES if getattr(first, name) != getattr(second, name))
    if card.group.size < SMALL_CARD_PX:
        remedy = "move closer"
    elif card.paper[1] < DIM_PAPER:
        remedy = "add light"
    else:
        remedy = "use whiter light" if feature == "colour" else "hold the camera still, above the cards"
    return f"the {feature} of {{card}} is unclear: {remedy}"


def unread_places(found: Findings) -> list[tuple[np.ndarray, str]]:
    places = [
        (p.corners, "a card {place} may be cut by the edge of the picture: step back")
        if p.cut
        else (p.corners, "something card-shaped {place} could not be read: move it, or tilt the camera")
        for p in found.patches
    ]
    for suspect in found.suspects:
        if suspect.chance > MIN_GAP_CHANCE and all(
            overlap(suspect.corners, corners) < 0.3 for corners, _ in places
        ):
            places.append(
                (suspect.corners, "there may be an unread card {place}: move it clear, or come closer")
            )
    return places
