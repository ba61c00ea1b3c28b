"""Picks the few frames that are worth reading."""

from __future__ import annotations

import math

import numpy as np

from vision.live.tracking.geometry import narrowed, warped, widened
from vision.live.tracking.light import difference
from vision.live.tracking.scene import Scene

# All in seconds of the source's own clock, a little short so that rounding never skips a frame.
GLANCE_GAP = 0.075  # between comparisons with the background
NEWS_GAP = 0.19  # between readings, when something new lies still, or a change awaits proof
OPEN_GAP = 0.49  # while the view moves on, or the last reading left a question open
DOUBT_GAP = 0.99  # while the same doubts stay
IDLE_GAP = 1.99  # on a table where nothing new lies
MIN_STIR_LEVELS = 10  # of 255: above noise and compression
MAX_CALM_AREA = 0.04  # cards: about one symbol
MIN_NEWS_AREA = 0.04
MIN_DEALT_AREA = 0.4
MIN_NEW_VIEW = 0.5  # card sizes by which the camera has moved
MAX_UNCHECKED_TRAVEL = 1.5  # after which the landmarks may have drifted
LAYOUT_GROWTH = 1.5  # of the cards, to take in the table between and just round them


class Pacer:
    def __init__(self) -> None:
        self.calm = False  # whether the layout looked the same at the last two glances
        self.stirring = np.zeros((1, 1), bool)  # a mask of where it did not
        self._glance: tuple[np.ndarray, np.ndarray] | None = None  # its picture, and the warp to it
        self._read_at = self._glance_at = -math.inf
        self._stirred = self.stirring  # anywhere since the last reading
        self._owed = True  # a reading, as soon as the table lies still
        self._news, self._travel = False, 0.0  # card sizes, by which the view has moved since

    def wants_glance(self, time: float) -> bool:
        return time - self._glance_at >= GLANCE_GAP

    def glance(self, scene: Scene, time: float) -> None:
        now, card = scene.thumbnail, scene.card_size**2
        self.stirring = np.zeros(now.shape, bool)
        if self._glance:
            picture, warp = self._glance
            since = scene.comparison.warp @ np.linalg.inv(warp)
            self.stirring = (
                difference(now.carried(picture, since), now.soft) > MIN_STIR_LEVELS
            ) & now.shared_view(since)
        stirred = (self.stirring & now.layout(scene.cards, LAYOUT_GROWTH)).sum()
        self.calm = bool(stirred < MAX_CALM_AREA * card)
        self._owed |= not self.calm
        self._stirred = self._stirred | self.stirring
        settled = scene.changed & scene.zone & self._stirred & ~widened(self.stirring, 2)
        self._news = _area(settled & ~scene.intruded) > MIN_NEWS_AREA * card or _shows_a_card(scene, settled)
        corners = warped(np.array([(0, 0), now.size], float), now.enlarge)
        travel = now.small(warped(corners, scene.comparison.warp)) - now.small(corners)
        self._travel = np.abs(travel).max() / scene.card_size
        self._glance, self._glance_at = (now.soft, scene.comparison.warp), time

    def wants_reading(self, time: float, *, urgent: bool, unsettled: bool, doubtful: bool) -> bool:
        """It is `urgent` while a change awaits proof, and `unsettled` while a card is hidden."""
        if self._news or urgent or self._travel > MAX_UNCHECKED_TRAVEL or (self.calm and self._owed):
            gap = NEWS_GAP
        elif self._travel > MIN_NEW_VIEW or unsettled:
            gap = OPEN_GAP
        else:
            gap = DOUBT_GAP if doubtful and self.calm else IDLE_GAP
        return time - self._read_at >= gap

    def hurry(self) -> None:
        """Read again as soon as the table lies still."""
        self._owed = True

    def note_reading(self, scene: Scene, time: float) -> None:
        self._glance, self._read_at = (scene.thumbnail.soft, np.eye(3)), time
        self._stirred = self.stirring
        self._owed, self._news = not self.calm, False


def _shows_a_card(scene: Scene, settled: np.ndarray) -> bool:
    """One that is dealt in a new place passes for part of the arm, and may be taken within a second."""
    new, least = settled & ~scene.places, MIN_DEALT_AREA * scene.card_size**2
    return bool(np.count_nonzero(new) > least and _area(new & scene.papery) > least)


def _area(mask: np.ndarray) -> int:
    """Without specks and lines."""
    return int(np.count_nonzero(widened(narrowed(mask, 1), 1)))
