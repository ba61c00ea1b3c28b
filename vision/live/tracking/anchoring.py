"""Places the known table in a frame by the cards read there, which undoes both drift and a knock."""

from __future__ import annotations

import itertools
from typing import NamedTuple

import numpy as np

from vision.live.tracking.geometry import STILL, aligned, fit_warp, size_of, stacked, warped

MAX_DRIFT = 0.3  # card sizes: a card further from where it is expected has been moved, or the camera has
MAX_JUMP_ERROR = 0.5  # card sizes, before a tilt is allowed for
MIN_ANCHORS = 3  # cards that must agree on a jump which the landmarks did not notice
MIN_DRIFT_ANCHORS = 2  # one alone may have been nudged
MAX_ZOOM_MISMATCH = 1.35  # between the cards' sizes and their distances
MAX_NOISE = 0.04  # card sizes, by which a reading misplaces a card
STIFFNESS = 0.5  # corners are read less exactly than landmarks


class Anchoring(NamedTuple):
    warp: np.ndarray  # from where the cards were expected to where they are
    anchors: int = 0  # cards that agree on it
    jumped: bool = False


def anchor(expected: np.ndarray, read: np.ndarray, *, least: int) -> Anchoring:
    """Each pair of outlines is of one card. At `least` so many must agree on a jump."""
    if not len(expected):
        return Anchoring(STILL)
    old, new = (np.array([complex(*card.mean(0)) for card in cards]) for cards in (expected, read))
    sizes = np.array([size_of(card) for card in read])
    agree, rough, jumped = np.abs(new - old) < MAX_DRIFT * sizes, STILL, False
    if agree.sum() <= len(old) / 2:
        zoom = float(np.median(sizes / [size_of(card) for card in expected]))
        jump, followers = _likeliest_jump(old, new, sizes, zoom)
        if followers.sum() >= max(least, len(old) / 2, agree.sum() + 1):
            agree, rough, jumped = followers, jump, True
    if agree.sum() < min(least, MIN_DRIFT_ANCHORS):
        return Anchoring(STILL, int(agree.sum()))
    if not jumped and np.median(np.abs(new - old) / sizes) < MAX_NOISE:
        return Anchoring(STILL, int(agree.sum()))
    after = stacked([aligned(card, place) for card, place in zip(read, warped(expected, rough), strict=True)])
    for _ in range(3):  # a tilt, once fitted, wins over the cards further out
        warp, anchors = (
            fit_warp(expected[agree].reshape(-1, 2), after[agree].reshape(-1, 2), STIFFNESS),
            agree.sum(),
        )
        agree |= np.hypot(*(warped(expected, warp) - after).mean(1).T) < MAX_DRIFT * sizes
        if agree.sum() == anchors:
            break
    return Anchoring(warp, int(anchors), jumped)


def _likeliest_jump(
    old: np.ndarray, new: np.ndarray, sizes: np.ndarray, zoom: float
) -> tuple[np.ndarray, np.ndarray]:
    """The turn, zoom and shift that most centres (complex numbers) follow, and which they are."""
    trials = [(complex(zoom), new[k] - zoom * old[k]) for k in range(len(old))]
    for j, k in itertools.combinations(range(len(old)), 2):
        turn = (new[j] - new[k]) / (old[j] - old[k] or 1)
        if 1 / MAX_ZOOM_MISMATCH < abs(turn) / zoom < MAX_ZOOM_MISMATCH:
            trials.append((turn, new[k] - turn * old[k]))
    turns, shifts = np.array(trials).T
    errors = np.abs(turns[:, None] * old + shifts[:, None] - new) / sizes
    best = np.minimum(errors, MAX_JUMP_ERROR).sum(1).argmin()
    turn, shift = turns[best], shifts[best]
    warp = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])
    return warp, errors[best] < MAX_JUMP_ERROR
