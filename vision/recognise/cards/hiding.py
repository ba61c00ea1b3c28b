"""Checks whether anything hides part of a card that was read."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from vision.core.cards import FILLS
from vision.core.message import Message
from vision.recognise.cards.candidates import CardCandidate, overlap
from vision.recognise.cards.grouping import HALF_LENGTH_PITCHES
from vision.recognise.cards.patches import MAX_TINT, MIN_GLARE_STEP
from vision.recognise.views import BURNT, LOG, Views, chroma, lattice, lightness, placed

MIN_IN_PICTURE = 0.85  # share of a card's area
MAX_COVERED_CHANCE = 0.5
MAX_HIDDEN_SHARE = 0.6  # of an empty place
SHADOW_TINT = 0.35  # log colour distance for each log step of dimming
DEEPEST_SHADOW = 1.15  # log step
CLEAR_EDGE = 0.4
CLIPPED = 253  # paper this bright in green or red may be brighter than the sensor can tell
MIN_DRAWN_INK = 0.55  # share of the light that an outline takes, in the channel where it takes most
# One symbol's place along its card's axes, then a point on the margin at either end of it.
_PLACE = np.concatenate([lattice(0.11, 0.4, 3, 5).reshape(-1, 2), [(0, -0.85), (0, 0.85)]])


class Hidden(NamedTuple):
    doubt: Message
    feature: str  # which may be anything, whatever was read


CUT, GLARE, COVERED, LOST_SYMBOL = (
    Hidden(Message(code), "count") for code in ("cut", "glare", "covered", "lost_symbol")
)
WASHED_OUT = Hidden(Message("too_bright"), "fill")


def hidden_parts(views: Views, cards: list[CardCandidate]) -> list[Hidden | None]:
    if not cards:
        return []
    picture = views.box[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2)
    hidden = []
    for card, burnt, foreign, washed in zip(
        cards, *_empty_places(views, cards), _washed_out(cards), strict=True
    ):
        group = card.group
        causes = {
            CUT: overlap(card.corners, picture) < MIN_IN_PICTURE,
            GLARE: burnt and len(group.members) < 3,
            COVERED: group.covered > MAX_COVERED_CHANCE
            or (foreign and group.count < 3 and not group.missing),
            LOST_SYMBOL: group.missing,
            WASHED_OUT: washed,
        }
        hidden.append(next((cause for cause, holds in causes.items() if holds), None))
    return hidden


def _washed_out(cards: list[CardCandidate]) -> np.ndarray:
    """Overexposure wipes out stripes. A drawing has pure white paper too, but none of its ink is faint."""
    clipped = np.array([card.paper[1:].max() >= LOG[CLIPPED] for card in cards])
    faint = clipped & np.array([card.group.ink.max() < MIN_DRAWN_INK for card in cards])
    unfilled = np.array([FILLS[card.group.looks[1].argmax()] == "open" for card in cards])
    return faint | (clipped & unfilled & faint.any())


def _empty_places(views: Views, cards: list[CardCandidate]) -> tuple[np.ndarray, np.ndarray]:
    """Where one more symbol would stand there must be paper. Is it burnt out, or of another colour?"""
    centres, axes = np.array([c.group.centre for c in cards]), np.array([c.group.axes for c in cards])
    steps = np.array([1.4 if card.group.count == 2 else 1 for card in cards]) / HALF_LENGTH_PITCHES
    shifts = axes[:, :1] * steps[:, None, None]
    points = placed(_PLACE, centres, axes)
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
