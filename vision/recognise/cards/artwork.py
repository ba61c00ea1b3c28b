"""Checks whether the cards are drawn as the decks that the networks were trained on."""

from __future__ import annotations

import numpy as np

from vision.recognise.cards.candidates import CardCandidate
from vision.recognise.cards.causes import Cause
from vision.recognise.symbols.networks import LOOKS
from vision.recognise.views import chroma

MAX_UNFAMILIAR_CHANCE = 0.3
MAX_KINDRED_CHANCE = 0.02  # where a card that reads the same in that feature is unfamiliar
MAX_DRAWN_PAPER_SPREAD = 0.012  # in log colour; no lamp is so even
MIN_DRAWN_CHANCE = 0.99  # a drawing hides nothing, so any hesitation is about its artwork
MAX_DRAWN_HUE_RADIANS = 0.45  # between two cards of one colour


def unfamiliar_artwork(cards: list[CardCandidate]) -> dict[Cause, np.ndarray]:
    """For each feature, whether each card shows it in an unfamiliar way."""
    chances, looks = np.array([c.group.unfamiliar for c in cards]), np.array([c.group.looks for c in cards])
    values = looks.argmax(2)
    kindred = values[:, None] == values
    unfamiliar = chances > MAX_UNFAMILIAR_CHANCE
    unfamiliar |= (chances > MAX_KINDRED_CHANCE) & (kindred & unfamiliar).any(1)
    if len(cards) > 2 and np.ptp([card.paper for card in cards], axis=0).max() < MAX_DRAWN_PAPER_SPREAD:
        unfamiliar |= looks.max(2) < np.log(MIN_DRAWN_CHANCE)
        colour = LOOKS.index("colour")
        unfamiliar[:, colour] |= (kindred[..., colour] & _unlike_inks(cards)).any(1)
    return {Cause("unfamiliar", (name,)): holds for name, holds in zip(LOOKS, unfamiliar.T, strict=True)}


def _unlike_inks(cards: list[CardCandidate]) -> np.ndarray:
    """(n, n). Two unlike inks that got one name, such as blue and purple, may be two colours."""
    red, blue = chroma(np.array([card.group.ink for card in cards]))
    hues = red + 1j * blue
    return np.abs(np.angle(hues[:, None] * hues.conj())) > MAX_DRAWN_HUE_RADIANS
