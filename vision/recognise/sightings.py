"""Groups of symbols with their card's outline, and the choice of which of them are cards."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.recognise.edges import trace_edges
from vision.recognise.grouping import Group
from vision.recognise.views import Views, chroma, placed

ANCHOR_CHANCE = 0.98  # cards this certain set the size and paper that the others must match
MIN_CARD_CHANCE = 0.5
MIN_SUSPECT_CHANCE = 0.1
SIZE_TOLERANCE = 0.3  # log ratio to the nearby cards that costs nothing
SIZE_EVIDENCE = -28.0  # log odds for each unit of log ratio beyond that
PAPER_TOLERANCE = 0.14  # log colour distance from the nearest like paper that costs nothing
PAPER_EVIDENCE = -25.0
MAX_OVERLAP = 0.55  # two sightings that share more of their area are one card
_MARGIN = np.array([(x, y) for x in (-0.75, -0.25, 0.25, 0.75) for y in (-0.83, 0.83)])


@dataclass(frozen=True)
class Sighting:
    group: Group
    corners: np.ndarray  # (4, 2), clockwise
    edges: np.ndarray  # (4,): how clearly each edge shows, from 0 to 1
    paper: np.ndarray  # log colour of the card's margin
    chance: float  # that it is a card, given the rest of the table


def sight_cards(views: Views, groups: list[Group]) -> tuple[list[Sighting], list[Sighting]]:
    """The cards, and the suspects: what is probably no card but cannot be dismissed."""
    if not groups:
        return [], []
    centres, frames = np.array([g.centre for g in groups]), np.array([g.frame for g in groups])
    sizes = np.array([g.size for g in groups])
    corners, edges = trace_edges(views, centres, frames)
    papers = np.median(views.sample(placed(_MARGIN, centres, frames), sizes / 40), axis=1)
    chances = _chances(groups, centres, np.log(sizes), papers)
    kept: list[Sighting] = []
    for k in np.argsort(-chances)[: int((chances > MIN_SUSPECT_CHANCE).sum())]:
        near = [s for s in kept if np.hypot(*(s.group.centre - centres[k])) < max(sizes[k], s.group.size)]
        if chances[k] > ANCHOR_CHANCE or all(overlap(corners[k], s.corners) < MAX_OVERLAP for s in near):
            kept.append(Sighting(groups[k], corners[k], edges[k], papers[k], float(chances[k])))
    return [s for s in kept if s.chance >= MIN_CARD_CHANCE], [s for s in kept if s.chance < MIN_CARD_CHANCE]


def overlap(corners: np.ndarray, other: np.ndarray) -> float:
    """The share of one convex outline that lies within another."""
    first, second = corners.astype(np.float32), other.astype(np.float32)
    return float(cv2.intersectConvexConvex(first, second)[0] / (cv2.contourArea(first) + 1e-6))


def expected_log_size(points: np.ndarray, centres: np.ndarray, log_sizes: np.ndarray) -> np.ndarray:
    """The size that a card at each point should have, from the three cards nearest to it."""
    nearest = np.argsort(np.linalg.norm(points[:, None] - centres, axis=2), 1)[:, :3]
    return np.median(log_sizes[nearest], axis=1)


def _chances(
    groups: list[Group], centres: np.ndarray, log_sizes: np.ndarray, papers: np.ndarray
) -> np.ndarray:
    real = np.clip([g.real for g in groups], 1e-7, 1 - 1e-7)
    odds, anchors = np.log(real / (1 - real)), real > ANCHOR_CHANCE
    if anchors.any():
        misfit = np.abs(log_sizes - expected_log_size(centres, centres[anchors], log_sizes[anchors]))
        tints = np.stack(chroma(papers), 1)
        off_tint = np.linalg.norm(tints[:, None] - tints[anchors], axis=2).min(1)
        odds += SIZE_EVIDENCE * np.maximum(misfit - SIZE_TOLERANCE, 0)
        odds += PAPER_EVIDENCE * np.maximum(off_tint - PAPER_TOLERANCE, 0)
    return 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
