"""Checks whether anything hides part of a card that was read."""

from __future__ import annotations

import numpy as np

from vision.recognise.cards.candidates import CardCandidate, poses_of
from vision.recognise.cards.causes import Cause
from vision.recognise.cards.ends import Ends
from vision.recognise.cards.grouping import HALF_LENGTH_PITCHES
from vision.recognise.table.patches import MAX_TINT, MIN_GLARE_STEP
from vision.recognise.table.plane import fit_plane
from vision.recognise.views import BURNT, LOG, Views, chroma, lattice, lightness, placed

MIN_CUT_SIZE = 0.8  # of a whole card's; about two thirds of each symbol then show
MIN_IN_PICTURE = 0.75  # share of an empty place
MAX_COVERED_CHANCE = (0.9, 0.3)  # by the seat network: for a card that looks whole, and for any other
MAX_HIDDEN_SHARE = 0.6  # of an empty place
SHADOW_TINT = 0.35  # log colour distance for each log step of dimming
DEEPEST_SHADOW = 1.15  # log step
CLEAR_EDGE = 0.4
MAX_REACH = 1.0  # along another card's axes
# One symbol's place along its card's axes, then a point on the margin at either end of it.
_PLACE = np.concatenate([lattice(0.11, 0.4, 3, 5).reshape(-1, 2), [(0, -0.85), (0, 0.85)]])
_PAST_THE_ENDS = np.array([(-1.1, 0), (1.1, 0)])
_MIDWAY = lattice(0.15, 0.95, 3, 16)  # some of these lie on paper, whatever the symbols

CUT, GLARE, COVERED, LOST_SYMBOL = (
    Cause(code, ("count",)) for code in ("cut", "glare", "covered", "lost_symbol")
)
SYMBOLS_CUT = Cause("cut", ("fill", "shape"))


def hiding(views: Views, cards: list[CardCandidate], ends: Ends) -> dict[Cause, np.ndarray]:
    """For each cause, whether it holds for each card."""
    found, counts = np.array([(len(card.group.members), card.group.count) for card in cards]).T
    chances = np.array([card.group.covered for card in cards])
    places = _empty_places(cards)
    outside = views.contains(places).mean(2) < MIN_IN_PICTURE
    burnt, foreign = _not_paper(views, cards, places)
    foreign |= _under_another(cards, places)
    # Bare paper up to an end in its usual place shows that the symbols are centred, so that none is hidden.
    blocked = outside | burnt | foreign
    centred = (ends.bold & ~blocked).any(1)
    room = (found < 3) & ~centred
    # The network calls a card covered even where the cover was just found to hide nothing.
    explained = ((blocked.any(1) | _ends_at_the_edge(views, cards)) & centred) | (
        outside.any(1) & (found == 3)
    )
    seems_covered = ~explained & (chances > np.where(ends.whole | (found == 3), *MAX_COVERED_CHANCE))
    return {
        CUT: room & outside.any(1),
        SYMBOLS_CUT: _badly_cut(views, cards),
        GLARE: room & burnt.any(1),
        COVERED: seems_covered | ((found == counts) & (ends.short | (room & foreign.any(1)))),
        LOST_SYMBOL: found < counts,
    }


def _ends_at_the_edge(views: Views, cards: list[CardCandidate]) -> np.ndarray:
    centres, axes = poses_of(cards)
    return views.contains(placed(_PAST_THE_ENDS, centres, axes)).mean(1) < 1


def _badly_cut(views: Views, cards: list[CardCandidate]) -> np.ndarray:
    """Whether the picture's edge takes much of a card's symbols, which then tell of too small a card."""
    cut = np.array([card.group.cut >= 0.5 for card in cards])
    if cut.all() or not cut.any():
        return cut
    centres, axes = poses_of(cards)
    plane = fit_plane(centres[~cut], axes[~cut], max(views.width, views.height))
    return cut & (np.array([card.group.size for card in cards]) < MIN_CUT_SIZE * plane.card_size(centres))


def _empty_places(cards: list[CardCandidate]) -> np.ndarray:
    """(n, side, points, 2): _PLACE where one more symbol would stand."""
    centres, axes = poses_of(cards)
    steps = np.array([1.4 if card.group.count == 2 else 1 for card in cards]) / HALF_LENGTH_PITCHES
    shifts = axes[:, :1] * steps[:, None, None]
    points = placed(_PLACE, centres, axes)
    return np.stack([points + shifts, points - shifts], 1)


def _under_another(cards: list[CardCandidate], places: np.ndarray) -> np.ndarray:
    """Whether another card reaches the middle of such a place. Of two that overlap, either may be on top."""
    centres, axes = poses_of(cards)
    within = (places.mean(2).reshape(-1, 2) - centres[:, None]) @ np.linalg.inv(axes)
    reached = (np.abs(within).max(2) < MAX_REACH).reshape(len(cards), len(cards), 2)
    reached[np.diag_indices(len(cards))] = False
    return reached.any(0)


def _not_paper(views: Views, cards: list[CardCandidate], points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """In an empty place there must be paper. Is it burnt out, or of another colour?"""
    spacing = np.array([card.group.size / 30 for card in cards])
    colours = views.sample(points, spacing)
    places, margins = colours[:, :, :-2], colours[:, :, -2:]
    off_paper = places - np.array([card.paper for card in cards])[:, None, None]
    # Glare on both ends makes the card's paper seem white too, except midway between the places.
    centres, axes = poses_of(cards)
    midway = lightness(views.sample(placed(_MIDWAY, centres, axes), spacing)).max((1, 2), keepdims=True)
    step = np.maximum(lightness(off_paper), lightness(places) - midway)
    burnt = (places.min(-1) >= LOG[BURNT]) & (step > MIN_GLARE_STEP)
    # A second lamp colours the margins beside the place as well, and leaves the card's end in view.
    like_margin = ~_foreign(places[:, :, :, None] - margins[:, :, None]).all(-1)
    end_in_view = np.array([card.edges[[0, 2], None] > CLEAR_EDGE for card in cards])
    foreign = _foreign(off_paper) & ~(like_margin & end_in_view)
    return burnt.mean(2) > MAX_HIDDEN_SHARE, foreign.mean(2) > MAX_HIDDEN_SHARE


def _foreign(differences: np.ndarray) -> np.ndarray:
    """Whether log colours differ by more than a shadow would. Shadows are tinted, the more so the deeper."""
    light = np.abs(lightness(differences))
    return (np.hypot(*chroma(differences)) > MAX_TINT + SHADOW_TINT * light) | (light > DEEPEST_SHADOW)
