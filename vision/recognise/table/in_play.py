"""Tells the cards in play from prints on the box and the tops of piles.

Cards in play share one size and lie flat, near each other, on the same ground. A stranger to that layout is
left out only when something else speaks against it as well, since a player may lay a card anywhere.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.recognise.cards.candidates import ANCHOR_ODDS, CardCandidate
from vision.recognise.table.faces import is_lettered
from vision.recognise.table.ground import Ground
from vision.recognise.table.tabletop import Tabletop, axes_of

SUSPICIONS = ("left_out_print", "left_out_back", "left_out_pile", "left_out_size")
PRINT, PILE = SUSPICIONS.index("left_out_print"), SUSPICIONS.index("left_out_pile")
UNSURE_FROM, LEFT_OUT_FROM = 0.3, 0.8  # of the strongest suspicion

# Clearances are card sizes of bare table, beyond what is usual between neighbours.
LINKED = 0.25  # cards this near each other are neighbours
SPARE_APART = 0.03  # one card too many is looked at from this far out
SAME_LID = 0.75
MIN_LAYOUT = 4  # so many neighbours are a layout wherever they lie; fewer cannot say what is out of place
FULL_LAYOUT = 9  # so many are a game in progress
MIN_LAYOUT_SHARE = 0.65  # of all cards

# Each sign counts for nothing up to its first value, and in full from its second.
APART = (0.15, 0.38)  # clearance from the layout
REMOTE = (0.9, 1.5)  # so far that it is unclear why it lies there
ODD_SIZE = (0.12, 0.25)  # log ratio to a card of the table's plane
WILD_SIZE = (0.35, 0.55)  # no card of the deck could look so, whatever it lies on
FOREIGN_GROUND = (0.08, 0.2)  # distance in tone from the ground round the layout
THICK = (1.3, 2.3)  # how much more shows along its sides than along those of the layout

MIN_PILE_EDGE = 0.3  # unless two edges show, what lies round it may be more of the same card
MAX_BACK_SYMMETRY = 0.77
JUNK_SIZE = 0.95  # log ratio
SETTLED = 0.95  # chance of being a card


class Roles(NamedTuple):
    in_play: list[CardCandidate]  # one that may not be has a `suspicion`
    left_out: list[CardCandidate]  # each with its `suspicion`
    junk: list[CardCandidate]


def assign_roles(table: Tabletop) -> Roles:
    sizes = _size_misfits(table)
    layout = _layout(table, sizes < ODD_SIZE[0])
    roles = Roles([], [], [])
    if layout.all():
        return roles._replace(in_play=table.cards)
    ground, strangers = Ground(table), np.flatnonzero(~layout).tolist()
    signs = np.array([_signs(table, ground, layout, k, sizes[k]) for k in strangers])
    # The prints on one lid stand or fall together.
    together = table.clearances[np.ix_(strangers, strangers)] < SAME_LID
    printed = signs[:, PRINT]
    signs[:, PRINT] = np.maximum(printed, (together * printed).max(1) * (printed >= UNSURE_FROM))
    # A pile is believed only beside a clear layout, and not where it would make up a round number of cards.
    total, trusted = len(layout), len(layout) - (signs.max(1) >= UNSURE_FROM).sum()
    if trusted < MIN_LAYOUT_SHARE * total or (total % 3 == 0 and trusted % 3):
        signs[:, PILE] = np.minimum(signs[:, PILE], UNSURE_FROM)
    roles.in_play.extend(card for card, laid_out in zip(table.cards, layout, strict=True) if laid_out)
    for k, own in zip(strangers, signs, strict=True):
        card, code = table.cards[k], SUSPICIONS[np.minimum(own, LEFT_OUT_FROM).argmax()]
        if trusted >= MIN_LAYOUT and _is_junk(table, layout, k, sizes[k]):
            roles.junk.append(replace(card, objection="size"))
        elif trusted >= MIN_LAYOUT and own.max() >= LEFT_OUT_FROM:
            roles.left_out.append(replace(card, suspicion=code))
        else:
            roles.in_play.append(replace(card, suspicion=code) if own.max() >= UNSURE_FROM else card)
    return roles


def _signs(table: Tabletop, ground: Ground, layout: np.ndarray, k: int, misfit: float) -> np.ndarray:
    """How strongly each of SUSPICIONS holds for a card outside the layout, from 0 to 1."""
    card, clearance = table.cards[k], table.clearances[k, layout].min() - table.spacing
    apart, lettered = _sign(clearance, APART), is_lettered(table.views, card.corners, MAX_BACK_SYMMETRY)
    odd, wild = _sign(misfit, ODD_SIZE), _sign(misfit, WILD_SIZE)
    printed = _sign(ground.foreignness(k, layout), FOREIGN_GROUND) * max(odd, apart / 2)
    # Cards are dealt in threes, which says whether the table has one too many.
    spare = bool((~layout).sum() == 1 and layout.sum() % 3 == 0)
    hints = lettered + spare * (1 if layout.sum() >= FULL_LAYOUT else 0.6)
    hints += _sign(clearance, REMOTE) * (layout.sum() >= MIN_LAYOUT)
    thick = _sign(ground.thickness(k, layout), THICK)
    pile = max(apart, 0.6 * (spare and lettered and thick > 0)) * min(1, thick + hints * UNSURE_FROM)
    if _is_odd_one_out(table, k):
        pile = max(pile, UNSURE_FROM)
    pile *= np.sort(card.edges)[-2] > MIN_PILE_EDGE
    back = float(lettered and ((apart > 0 and card.group.odds < ANCHOR_ODDS) or pile > 0.5))
    signs = np.array([printed, back, pile, wild])
    # An outline that the frame cuts, or that has paper all round it, may be a real card's, poorly measured.
    cut = not apart and not table.views.contains(card.corners).all()
    return np.minimum(signs, UNSURE_FROM) if cut or (odd and ground.is_paper(k)) else signs


def _is_odd_one_out(table: Tabletop, k: int) -> bool:
    """Whether a game has one card too many, and this is the loneliest."""
    room, total = table.clearances.min(1), len(table.cards)
    return bool(total % 3 == 1 and total > FULL_LAYOUT and room[k] == room.max() > table.spacing + LINKED)


def _is_junk(table: Tabletop, layout: np.ndarray, k: int, misfit: float) -> bool:
    """Such as coins, letters or part of a real card. Junk takes up no place, so a card there still warns."""
    card, among = table.cards[k], table.clearances[k, layout].min() < table.spacing + APART[0]
    faint = card.edges.mean() < table.edge_strength / 2
    return bool(
        misfit > JUNK_SIZE
        or (misfit > WILD_SIZE[0] and (card.group.odds < ANCHOR_ODDS or among))
        or (misfit > np.mean(ODD_SIZE) and card.chance < SETTLED and faint)
    )


def _sign(value: float, bounds: tuple[float, float]) -> float:
    return min(1.0, max(0.0, float(value - bounds[0]) / (bounds[1] - bounds[0])))


def _size_misfits(table: Tabletop) -> np.ndarray:
    """How far each card's size is from the plane's, by its symbols or by its edges, whichever is nearer."""
    by_edges = 2 * np.sqrt(np.abs(np.linalg.det(axes_of(table.corners))))
    sizes = np.array([[card.group.size for card in table.cards], by_edges])
    return np.abs(np.log(sizes / table.plane.card_size(table.centres))).min(0)


def _layout(table: Tabletop, fitting: np.ndarray) -> np.ndarray:
    """Which cards make up the layout: long chains of neighbours of a fitting size."""
    linked = (table.clearances < table.spacing + LINKED) & fitting & fitting[:, None]
    chains = (linked | np.diag(fitting | ~fitting.any())).astype(np.float32)
    for _ in range(len(chains).bit_length()):
        chains = np.minimum(chains @ chains, 1)
    lengths = chains.sum(1)
    layout = lengths >= min(MIN_LAYOUT, lengths.max())
    # With one card too many, the one that lies furthest out is worth a look, however near it is.
    clearances = np.where(layout, table.clearances[:, layout].min(1), -np.inf)
    if layout.sum() % 3 == 1 and layout.sum() > MIN_LAYOUT and clearances.max() > table.spacing + SPARE_APART:
        layout[clearances.argmax()] = False
    return layout
