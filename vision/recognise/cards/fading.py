"""Checks whether glare, overexposure, a filter, blur or distance has taken the detail from the ink."""

from __future__ import annotations

import numpy as np

from vision.core.cards import COLOURS, FEATURES, FILLS
from vision.recognise.cards.candidates import CardCandidate
from vision.recognise.cards.causes import Cause
from vision.recognise.views import LOG, lightness, median

# Ink is measured as the share of the paper's light that an outline takes, in the channel where it takes most.
MAX_VEILED_INK, MAX_WASHED_INK = 0.3, 0.16
MAX_VEILED_SHARE = 0.46  # of the other cards' ink, times the share of the card that shows through the glare
MIN_SOLID_CHANCE = 0.002  # of what looks striped
MIN_VEIL_STEP = 0.04  # in log brightness over the other cards' paper
CLIPPED = 253  # paper this bright may be brighter than the sensor can tell
MAX_BLEACHED_INK = 0.22
MIN_DRAWN_INK = 0.54
# Vividness is the part of that share which the ink spares in another channel: 0 for grey, 1 for a pure hue.
MIN_VIVIDNESS = 0.35  # of the most vivid cards, where red ink is likely among them
MIN_VIVIDNESS_WITHOUT_RED = 0.22
MIN_UNSPOILT_INK = 0.7  # on clipped paper a fainter ink takes on a false hue
FEW_CARDS = 4  # so few may well hold no red one
# By ink, the widest edge in radii that can be trusted. A sharp one has 0.1, and faint stripes go first.
MAX_BLUR = (0.12, 0.25, 0.6), (0.2, 0.27, 0.36)
MIN_CARD_PX = 32
# Red ink lets red light through. A coloured lamp can turn thin purple grey, which the network takes for red.
MAX_RED_TAKEN, MIN_GREY_RED_CHANCE = 0.7, 0.997  # of what it takes from green; and the chance that excuses it

VEILED = Cause("glare", ("colour", "fill"))
BLEACHED = Cause("too_bright", ("colour", "fill"))
COLOURLESS = Cause("colourless", ("colour",))
TINTED = Cause("tinted_light", ("colour",))
TINY = Cause("tiny", tuple(FEATURES))
BLURRED = Cause("blurred", ("count", "fill", "shape"))


def fading(cards: list[CardCandidate]) -> dict[Cause, np.ndarray]:
    """For each cause, whether it holds for each card."""
    inks, papers = np.array([c.group.ink for c in cards]), np.array([c.paper for c in cards])
    looks = np.array([card.group.looks for card in cards])
    colours, fills, _ = looks.argmax(2).T
    strengths, red = inks.max(1), colours == COLOURS.index("red")
    clipped = papers[:, 1:].max(1) >= LOG[CLIPPED]
    hiding_stripes = _could_hide_stripes(strengths, papers, fills == FILLS.index("open"))
    blurs, sizes = np.array([(card.group.blur, card.group.size) for card in cards]).T
    return {
        TINY: sizes < MIN_CARD_PX,
        BLURRED: blurs > np.interp(strengths, *MAX_BLUR),
        VEILED: _veiled(strengths, papers, np.exp(looks[:, 1])),
        BLEACHED: clipped & (hiding_stripes | (strengths < MAX_BLEACHED_INK)),
        COLOURLESS: np.full(len(cards), _colourless(inks, clipped, bool(red.any()))),
        TINTED: red
        & (inks[:, 2] > MAX_RED_TAKEN * inks[:, 1])
        & (looks[:, 0].max(1) < np.log(MIN_GREY_RED_CHANCE)),
    }


def _veiled(strengths: np.ndarray, papers: np.ndarray, fills: np.ndarray) -> np.ndarray:
    """Glare whitens a card and thins its ink, so that solid looks striped. Sunshine keeps the ink."""
    striped, solid = (fills.argmax(1) == FILLS.index(fill) for fill in ("striped", "solid"))
    usual = median(strengths[~solid] if (~solid).sum() > 2 else strengths)
    headroom = np.exp(LOG[-1]) + 1 - np.exp(papers.min(1))
    thinned = strengths * headroom / -median(-headroom) < MAX_VEILED_SHARE * usual
    brighter = lightness(papers) - median(lightness(papers)) > MIN_VEIL_STEP
    # On paper that is white already, or with glare over all the cards, only very faint ink tells.
    faint = strengths < np.where(brighter, MAX_VEILED_INK, MAX_WASHED_INK)
    may_be_solid = fills[:, FILLS.index("solid")] > MIN_SOLID_CHANCE
    return faint & ((striped & (thinned | may_be_solid)) | (brighter & ~solid & thinned))


def _could_hide_stripes(strengths: np.ndarray, papers: np.ndarray, unfilled: np.ndarray) -> np.ndarray:
    """Stripes survive one clipped channel. A drawing is pure white too, but none of its ink is faint."""
    drawing = (strengths[unfilled] > MIN_DRAWN_INK).all()
    return unfilled & (median(papers, 1) >= LOG[CLIPPED]) & (not drawing)


def _colourless(inks: np.ndarray, clipped: np.ndarray, any_red: bool) -> bool:
    """A thin purple line can be nearly grey in any light, so only the whole table can tell."""
    vividness = np.sort(
        np.ptp(inks, axis=1) / np.maximum(inks.max(1), np.where(clipped, MIN_UNSPOILT_INK, 0.05))
    )
    if len(inks) <= FEW_CARDS:
        return bool(vividness[-1] < (MIN_VIVIDNESS if any_red else MIN_VIVIDNESS_WITHOUT_RED))
    return bool(vividness[-2:].mean() < MIN_VIVIDNESS or vividness[-2] < MIN_VIVIDNESS_WITHOUT_RED)
