"""Checks whether anything hides part of a card that was read."""

from __future__ import annotations

import numpy as np

from vision.recognise.grouping import HALF_LENGTH_PITCHES
from vision.recognise.patches import MAX_TINT, MIN_GLARE_STEP
from vision.recognise.sightings import Sighting, overlap
from vision.recognise.views import BURNT, LOG, Views, chroma, lattice, lightness, placed

MIN_IN_FRAME = 0.85  # share of a card's area
MAX_COVERED_CHANCE = 0.5
MAX_HIDDEN_SHARE = 0.6  # of an empty place
SHADOW_TINT = 0.35  # log colour distance for each log step of dimming
DEEPEST_SHADOW = 1.15  # log step
CLEAR_EDGE = 0.4
# One symbol's place in its card's frame, then a point on the margin at either end of it.
_PLACE = np.concatenate([lattice(0.11, 0.4, 3, 5).reshape(-1, 2), [(0, -0.85), (0, 0.85)]])


def hidden_parts(views: Views, cards: list[Sighting]) -> list[str]:
    """For each card, the doubt that a hidden part raises, or nothing."""
    if not cards:
        return []
    picture = views.box[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2)
    doubts = []
    for card, burnt, foreign in zip(cards, *_empty_places(views, cards), strict=True):
        group = card.group
        if overlap(card.corners, picture) < MIN_IN_FRAME:
            doubts.append("{card} is cut by the edge of the picture: step back")
        elif burnt and len(group.members) < 3:
            doubts.append("glare on {card}: tilt the camera")
        elif group.covered > MAX_COVERED_CHANCE or (foreign and group.count < 3 and not group.missing):
            doubts.append("{card} is partly covered: move it clear")
        elif group.missing:
            doubts.append("a symbol on {card} may be hidden by glare or shadow: tilt the camera")
        else:
            doubts.append("")
    return doubts


def _empty_places(views: Views, cards: list[Sighting]) -> tuple[np.ndarray, np.ndarray]:
    """Where one more symbol would stand there must be paper. Is it burnt out, or of another colour?"""
    centres, frames = np.array([c.group.centre for c in cards]), np.array([c.group.frame for c in cards])
    steps = np.array([1.4 if card.group.count == 2 else 1 for card in cards]) / HALF_LENGTH_PITCHES
    shifts = frames[:, :1] * steps[:, None, None]
    points = placed(_PLACE, centres, frames)
    spacing = np.array([card.group.size / 30 for card in cards])
    colours = views.sample(np.stack([points + shifts, points - shifts], 1), spacing)
    places, margins = colours[:, :, :-2], colours[:, :, -2:]
    off_paper = places - np.array([card.paper for card in cards])[:, None, None]
    burnt = (places.min(-1) >= LOG[BURNT]) & (lightness(off_paper) > MIN_GLARE_STEP)
    # A second lamp colours the margins beside the place as well, and leaves the card's end in view.
    like_margin = ~_foreign(places[:, :, :, None] - margins[:, :, None]).all(-1)
    end_in_view = np.array([card.edges[[0, 2], None] > CLEAR_EDGE for card in cards])
    foreign = _foreign(off_paper) & ~(like_margin & end_in_view)
    return burnt.mean(2).max(1) > MAX_HIDDEN_SHARE, foreign.mean(2).max(1) > MAX_HIDDEN_SHARE


def _foreign(differences: np.ndarray) -> np.ndarray:
    """Whether log colours differ by more than a shadow would. Shadows are tinted, the more so the deeper."""
    light = np.abs(lightness(differences))
    return (np.hypot(*chroma(differences)) > MAX_TINT + SHADOW_TINT * light) | (light > DEEPEST_SHADOW)
