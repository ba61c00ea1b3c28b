"""Groups of symbols with their card's outline, and the choice of which of them are cards."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.core.cards import FILLS
from vision.recognise.cards.edges import MIN_EDGE_STRENGTH, trace_edges
from vision.recognise.cards.grouping import Group
from vision.recognise.symbols.heading import slant
from vision.recognise.views import Views, chroma, lightness, median

MIN_CARD_CHANCE = 0.5
MIN_SUSPECT_CHANCE = 0.02
# Log odds. Real rooms hold odder junk than rendered ones, so the networks' word is discounted.
ANCHOR_ODDS = 7.0  # cards this certain are what the others are compared with
ALONE_ODDS = -4.0
COMPANY_ODDS = 1.0  # for one that is just like its neighbours
CUT_ODDS = 3.0  # where its edges are clear, the frame explains why its symbols are weak
CLEAR_EDGE = 0.55
LASTING_DOUBT_ODDS = -1.0  # symbols this good are never dismissed, however odd their card
# For each way to differ from the anchors: how much is free, and the log odds for each unit beyond.
MISFIT_EVIDENCE = {
    "size": (0.1, -22.0),  # log ratio
    "slant": (0.22, -10.0),
    "tint": (0.07, -20.0),  # log colour distance of the paper
    "dimness": (0.15, -6.0),  # log ratio
    "faint edges": (0.12, -14.0),
}
NEIGHBOURS = 3
CARD_ASPECT = 0.63
MAX_PIP_ASPECT = 0.5  # of the card that a row of pips would make
MAX_PIP_LEAD = 1.5  # times the evidence for real cards
MAX_OVERLAP = 0.5  # of a weak candidate with better ones
# Points on a card's bare margin, as weights of its four corners.
_MARGIN = np.array(
    [
        [(1 + x * u) * (1 + y * v) / 4 for u, v in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
        for dx, dy in ((0.28, 0.85), (0.85, 0.3), (0.75, 0.7), (0.28, 0.68))
        for x, y in itertools.product((-dx, dx), (-dy, dy))
    ]
)


@dataclass(frozen=True)
class CardCandidate:
    group: Group
    corners: np.ndarray  # (4, 2), clockwise
    edges: np.ndarray  # (4,): how clearly each edge shows, from 0 to 1
    paper: np.ndarray  # log colour of the card's margin
    chance: float  # that it is a card, given the rest of the table
    objection: str = ""  # what counts most against it, for --debug
    suspicion: str = ""  # the code of why it is not in play, or may not be


class Sorted(NamedTuple):
    cards: list[CardCandidate]
    suspects: list[CardCandidate]  # probably no cards, but they cannot be dismissed
    dropped: list[CardCandidate]


def sort_candidates(views: Views, groups: list[Group]) -> Sorted:
    if not groups:
        return Sorted([], [], [])
    centres, axes = np.array([g.centre for g in groups]), np.array([g.axes for g in groups])
    sizes = np.array([g.size for g in groups])
    corners, edges = trace_edges(views, centres, axes)
    # The upper median, since points that stray on to ink or the table are darker.
    papers = -median(-views.sample(_MARGIN @ corners, sizes / 40), 1)
    framed = views.contains(centres[:, None] + np.concatenate([axes, -axes], 1))
    chances, objections = _chances(groups, papers, _judged_edges(edges, framed), framed.sum(1) < 4)
    cards, suspects, dropped = piles = Sorted([], [], [])
    for k in np.argsort(-chances, kind="stable"):
        found = CardCandidate(groups[k], corners[k], edges[k], papers[k], float(chances[k]), objections[k])
        if found.chance <= MIN_SUSPECT_CHANCE:
            dropped.append(found)
        elif (
            found.group.odds <= ANCHOR_ODDS
            and sum(overlap(found.corners, better.corners) for better in cards + suspects) >= MAX_OVERLAP
        ):
            dropped.append(replace(found, objection="lies on a better one"))
        else:
            (cards if found.chance >= MIN_CARD_CHANCE else suspects).append(found)
    return piles


def _judged_edges(edges: np.ndarray, framed: np.ndarray) -> np.ndarray:
    """An edge that lies outside the picture counts neither way: it is taken to be like the others."""
    usual = (edges * framed).sum(1, keepdims=True) / np.maximum(framed.sum(1, keepdims=True), 1)
    return np.where(framed, edges, usual)


def overlap(corners: np.ndarray, other: np.ndarray) -> float:
    """The share of one convex outline that lies within another."""
    first, second = corners.astype(np.float32), other.astype(np.float32)
    return float(cv2.intersectConvexConvex(first, second)[0] / (cv2.contourArea(first) + 1e-6))


def expected_log_size(points: np.ndarray, centres: np.ndarray, log_sizes: np.ndarray) -> np.ndarray:
    """The size that a card at each point should have, from the three cards nearest to it."""
    nearest = np.argsort(np.linalg.norm(points[:, None] - centres, axis=2), 1)[:, :NEIGHBOURS]
    return median(log_sizes[nearest], 1)


def _chances(
    groups: list[Group], papers: np.ndarray, edges: np.ndarray, cut: np.ndarray
) -> tuple[np.ndarray, list[str]]:
    """The chance that each is a card, and what counts most against it."""
    own = np.array([group.odds for group in groups])
    stubby = _solid_and_stubby(groups)
    pips = stubby & (edges[:, 1::2].min(1) < MIN_EDGE_STRENGTH)
    anchors = np.flatnonzero((own > ANCHOR_ODDS) & ~pips)
    against = {"weak symbols": np.minimum(own - ANCHOR_ODDS, 0)}
    odds = own + ALONE_ODDS
    if len(anchors):
        misfits = _misfits(groups, papers, edges.mean(1), anchors)
        odds = own + COMPANY_ODDS + CUT_ODDS * (cut & (edges.min(1) > CLEAR_EDGE))
        for name, (free, evidence) in MISFIT_EVIDENCE.items():
            against[name] = evidence * np.maximum(misfits[name] - free, 0)
            odds += against[name]
        odds[anchors] = np.maximum(odds[anchors], LASTING_DOUBT_ODDS)
    # What is no anchor counts for little, since the figures in the corners of playing cards are among it.
    rivals = own[anchors].sum() + own[~pips & (own <= ANCHOR_ODDS)].clip(0).sum() / 3
    if own[pips].clip(0).sum() > rivals * MAX_PIP_LEAD:
        against["like playing cards"] = np.where(stubby | (own <= ANCHOR_ODDS), -np.inf, 0)
        odds = np.where(against["like playing cards"], np.minimum(odds, LASTING_DOUBT_ODDS), odds)
    objections = [list(against)[k] for k in np.argmin(list(against.values()), 0)]
    return 1 / (1 + np.exp(-np.clip(odds, -30, 30))), objections


def _solid_and_stubby(groups: list[Group]) -> np.ndarray:
    """As are the pips of playing cards. A low angle makes symbols stubby too, but their cards have edges."""
    length, breadth = np.linalg.norm([group.axes for group in groups], axis=2).T
    solid = np.array([FILLS[group.looks[1].argmax()] == "solid" for group in groups])
    return solid & (breadth < MAX_PIP_ASPECT * length)


def _misfits(
    groups: list[Group], papers: np.ndarray, edges: np.ndarray, anchors: np.ndarray
) -> dict[str, np.ndarray]:
    """How each group differs from the most alike of the anchors near it, itself left out."""
    centres = np.array([group.centre for group in groups])
    distances = np.linalg.norm(centres[:, None] - centres[anchors], axis=2)
    distances[anchors, np.arange(len(anchors))] = np.inf
    near = anchors[np.argsort(distances, 1)[:, : max(1, min(2 * NEIGHBOURS, len(anchors) - 1))]]

    def differences(values: np.ndarray) -> np.ndarray:
        return values[near] - values[:, None]

    red, blue = chroma(papers)
    return {
        "size": np.abs(differences(np.log([group.size for group in groups]))).min(1),
        "slant": np.abs(differences(slant(np.array([group.axes for group in groups]), CARD_ASPECT))).min(1),
        "tint": np.abs(differences(red + 1j * blue)).min(1),
        "dimness": differences(lightness(papers)).min(1),
        "faint edges": differences(edges).min(1),
    }


def poses_of(cards: list[CardCandidate]) -> tuple[np.ndarray, np.ndarray]:
    """The cards' centres (n, 2) and axes (n, 2, 2), as their symbols tell them."""
    return np.array([card.group.centre for card in cards]), np.array([card.group.axes for card in cards])
