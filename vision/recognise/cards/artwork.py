"""Checks whether the cards are drawn as the decks that the networks were trained on."""

from __future__ import annotations

import numpy as np

from vision.recognise.cards.candidates import CardCandidate
from vision.recognise.cards.causes import Cause
from vision.recognise.symbols.networks import LOOKS
from vision.recognise.views import chroma

MAX_UNFAMILIAR_CHANCE = 0.3
MAX_KINDRED_CHANCE = 0.02  # where a card that reads the same in that feature is unfamiliar
MAX_DRAWN_PAPER_SPREAD = 0.02  # in log colour; no lamp is so even
MIN_DRAWN_CARDS = 4  # over fewer, a lamp can be
MIN_DRAWN_CHANCE = 0.99  # a drawing hides nothing, so any hesitation is about its artwork
# Between two drawn cards of one colour or shape.
MAX_HUE_RADIANS = 0.45
MAX_SQUARENESS_STEP = 0.2
MAX_GREY = 0.08  # chroma over strength


def unfamiliar_artwork(cards: list[CardCandidate]) -> dict[Cause, np.ndarray]:
    """For each feature, whether each card shows it in an unfamiliar way."""
    chances, looks = np.array([c.group.unfamiliar for c in cards]), np.array([c.group.looks for c in cards])
    values = looks.argmax(2)
    kindred = values[:, None] == values
    unfamiliar = chances > MAX_UNFAMILIAR_CHANCE
    unfamiliar |= (chances > MAX_KINDRED_CHANCE) & (kindred & unfamiliar).any(1)
    if (
        len(cards) >= MIN_DRAWN_CARDS
        and np.ptp([card.paper for card in cards], axis=0).max() < MAX_DRAWN_PAPER_SPREAD
    ):
        unfamiliar |= looks.max(2) < np.log(MIN_DRAWN_CHANCE)
        # Two things that plainly differ but got one name, as blue and purple do, may be two values.
        for name, unlike in (("colour", _unlike_inks(cards)), ("shape", _unlike_figures(cards))):
            unfamiliar[:, LOOKS.index(name)] |= (kindred[..., LOOKS.index(name)] & unlike).any(1)
    return {Cause("unfamiliar", (name,)): holds for name, holds in zip(LOOKS, unfamiliar.T, strict=True)}


def _unlike_inks(cards: list[CardCandidate]) -> np.ndarray:
    inks = np.array([card.group.ink for card in cards])
    red, blue = chroma(inks)
    hues = red + 1j * blue
    grey = np.abs(hues) < MAX_GREY * inks.max(1)
    turned = np.abs(np.angle(hues[:, None] * hues.conj())) > MAX_HUE_RADIANS
    return np.where(grey | grey[:, None], grey != grey[:, None], turned)


def _unlike_figures(cards: list[CardCandidate]) -> np.ndarray:
    squareness = np.array([card.group.squareness for card in cards])
    return np.abs(squareness[:, None] - squareness) > MAX_SQUARENESS_STEP
