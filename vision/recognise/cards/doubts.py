"""Turns each card that was found into a reading, sure or with its doubt."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.core import DECK
from vision.core.cards import FEATURES
from vision.core.message import Message
from vision.core.table import Corners, Reading
from vision.recognise.cards.candidates import CardCandidate
from vision.recognise.cards.hiding import Hidden

SURE_CONFIDENCE = 0.95
MIN_ALTERNATIVE_CHANCE = 0.004
SMALL_CARD_PX = 55
DIM_PAPER = np.log(85)  # a third of full brightness


def reading_of(
    card: CardCandidate, chances: np.ndarray, hidden: Hidden | None, id: int, corners: Corners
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


def _weak_reading(card: CardCandidate, order: np.ndarray) -> Message:
    if card.chance < SURE_CONFIDENCE:
        return Message("maybe_no_card")
    first, second = DECK[order[0]], DECK[order[1]]
    feature = next(name for name in FEATURES if getattr(first, name) != getattr(second, name))
    if card.group.size < SMALL_CARD_PX:
        code = "too_small"
    elif card.paper[1] < DIM_PAPER:
        code = "too_dim"
    else:
        code = "tinted_light" if feature == "colour" else "unclear"
    return Message(code, feature=feature)
