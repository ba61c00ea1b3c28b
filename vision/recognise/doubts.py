"""Turns sightings into readings, each sure or with its doubt, and what was not read into gaps."""

from __future__ import annotations

import numpy as np

from vision.core import DECK
from vision.core.cards import FEATURES
from vision.core.table import Corners, Reading
from vision.recognise.grouping import HALF_LENGTH_PITCHES
from vision.recognise.patches import MAX_TINT, MIN_GLARE_STEP
from vision.recognise.search import Findings
from vision.recognise.sightings import Sighting, overlap
from vision.recognise.views import BURNT, LOG, Views, chroma, lattice, lightness, placed

SURE_CONFIDENCE = 0.95
MIN_ALTERNATIVE_CHANCE = 0.004
MIN_GAP_CHANCE = 0.1
MIN_TRACE_GAP_CHANCE = 0.8
MIN_IN_FRAME = 0.85  # share of a card's area
MAX_COVERED_CHANCE = 0.5
MAX_HIDDEN_SHARE = 0.6
SHADOW_TINT = 0.35  # log colour distance for each log step of dimming
DEEPEST_SHADOW = 1.15  # log step
CLEAR_EDGE = 0.4
SMALL_CARD_PX = 55
DIM_PAPER = np.log(85)
PATCH_DOUBTS = {
    "paper": "something card-shaped {place} could not be read: move it, or tilt the camera",
    "cut": "a card {place} may be cut by the edge of the picture: step back",
    "glare": "glare {place} could hide a card: tilt the camera",
}
SLOT = lattice(0.11, 0.4, 3, 5)  # where one symbol stands, in its card's frame
SLOT_MARGINS = np.array([(0, -0.85), (0, 0.85)])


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
    burnt, foreign = _empty_places(views, card)
    if burnt > MAX_HIDDEN_SHARE:
        return "glare on {card}: tilt the camera"
    if card.group.covered > MAX_COVERED_CHANCE or foreign > MAX_HIDDEN_SHARE:
        return "{card} is partly covered: move it clear"
    if card.group.missing:
        return "a symbol on {card} may be hidden by glare or shadow: tilt the camera"
    return ""


def _empty_places(views: Views, card: Sighting) -> tuple[float, float]:
    """Where one more symbol would stand there must be paper. The largest shares of burnt-out and of other colours."""
    group = card.group
    if group.count == 3 and not group.missing:
        return 0, 0
    step = (1.4 if group.count == 2 else 1) / HALF_LENGTH_PITCHES
    points = np.concatenate([SLOT.reshape(-1, 2), SLOT_MARGINS]) + np.array([(step, 0), (-step, 0)])[:, None]
    colours = views.sample(
        placed(points, group.centre[None], group.frame[None]), np.array([group.size / 30])
    )[0]
    slots, margins = colours[:, :-2], colours[:, -2:]
    burnt = (slots.min(-1) >= LOG[BURNT]) & (lightness(slots - card.paper) > MIN_GLARE_STEP)
    # A second lamp colours the margins beside the place as well, and leaves the card's end in view.
    lit_otherwise = ~_foreign(slots[:, :, None] - margins[:, None]).all(2) & (
        card.edges[[0, 2], None] > CLEAR_EDGE
    )
    foreign = _foreign(slots - card.paper) & ~lit_otherwise
    return burnt.mean(1).max(), 0 if group.missing else foreign.mean(1).max()


def _foreign(differences: np.ndarray) -> np.ndarray:
    """Whether log colours differ by more than a shadow would. Shadows are tinted, the more so the deeper."""
    light = np.abs(lightness(differences))
    return (np.hypot(*chroma(differences)) > MAX_TINT + SHADOW_TINT * light) | (light > DEEPEST_SHADOW)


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
