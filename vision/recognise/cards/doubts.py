"""Turns each card that was found into a reading, sure or with its doubt."""

from __future__ import annotations

import numpy as np

from vision.core import DECK
from vision.core.cards import FEATURES
from vision.core.message import Message
from vision.core.table import Reading
from vision.recognise.cards.artwork import unfamiliar_artwork
from vision.recognise.cards.candidates import CardCandidate
from vision.recognise.cards.causes import Cause
from vision.recognise.cards.ends import Ends, card_ends
from vision.recognise.cards.fading import TINTED, fading
from vision.recognise.cards.hiding import hiding
from vision.recognise.cards.reconcile import deck_chances, reconcile
from vision.recognise.views import Views

SURE_CONFIDENCE = 0.95
MIN_ALTERNATIVE_CHANCE = 0.002  # of one value of one feature
SMALL_CARD_PX = 55
DIM_PAPER = np.log(85)  # a third of full brightness

_VALUES = np.indices((3,) * len(FEATURES)).reshape(len(FEATURES), -1)  # (4, 81): each feature of each card
_HAS = (_VALUES[:, None] == np.arange(3)[:, None]).astype(float)  # (4, 3, 81)


def read_cards(views: Views, cards: list[CardCandidate]) -> list[Reading]:
    """A reading of each card, still without its id and its corners in the photo."""
    if not cards:
        return []
    ends = card_ends(views, cards)
    chances = reconcile([card.group for card in cards], ends.whole)
    return list(map(_reading, cards, chances, _causes(views, cards, ends)))


def _causes(views: Views, cards: list[CardCandidate], ends: Ends) -> list[list[Cause]]:
    """All that is wrong with each card. The first cause is the one to tell the player."""
    found = hiding(views, cards, ends) | fading(cards) | unfamiliar_artwork(cards)
    return [[cause for cause, holds in found.items() if holds[k]] for k in range(len(cards))]


def _reading(card: CardCandidate, chances: np.ndarray, causes: list[Cause]) -> Reading:
    """`chances` are the log chances of each card of DECK."""
    order = np.argsort(-chances)
    best, confidence = DECK[order[0]], float(np.exp(chances[order[0]])) * card.chance
    if not causes and confidence >= SURE_CONFIDENCE:
        return Reading(0, best, (), confidence)
    possible = _possible(card, chances, causes)
    others = [DECK[k] for k in order[1:] if possible[k]] or [DECK[order[1]]]
    doubt = Message(causes[0].code) if causes else _weak_reading(card, order)
    return Reading(0, best, (), min(confidence, SURE_CONFIDENCE), doubt, tuple(others))


def _possible(card: CardCandidate, chances: np.ndarray, causes: list[Cause]) -> np.ndarray:
    """(81,): every card whose four features are each possible, by its own symbols or by the table."""
    values = (
        np.maximum(_HAS @ np.exp(chances), _HAS @ np.exp(deck_chances(card.group))) > MIN_ALTERNATIVE_CHANCE
    )
    values[[any(name in cause.features for cause in causes) for name in FEATURES]] = True
    return np.logical_and.reduce(np.take_along_axis(values, _VALUES, 1))


def _weak_reading(card: CardCandidate, order: np.ndarray) -> Message:
    if card.chance < SURE_CONFIDENCE:
        return Message("maybe_no_card")
    first, second = DECK[order[0]], DECK[order[1]]
    feature = next(name for name in FEATURES if getattr(first, name) != getattr(second, name))
    if card.group.size < SMALL_CARD_PX:
        code = "too_small"
    elif card.paper[1] < DIM_PAPER:
        code = "too_dim"
    elif feature == "colour":
        return Message(TINTED.code)
    else:
        code = "unclear"
    return Message(code, feature=feature)
