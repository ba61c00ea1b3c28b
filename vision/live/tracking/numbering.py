"""Numbers the cards, so that a number stays with its place on the table."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

import numpy as np

from vision.core.table import reading_order
from vision.live.tracking.geometry import apart, as_corners, warped
from vision.live.tracking.matching import SAME_PLACE
from vision.live.tracking.track import Track


class Numbering:
    def __init__(self) -> None:
        self._vacancies: dict[int, np.ndarray] = {}  # where each free number last lay

    def shift(self, warp: np.ndarray) -> None:
        self._vacancies = {id: warped(outline, warp) for id, outline in self._vacancies.items()}

    def release(self, track: Track) -> None:
        self._vacancies[track.id] = track.outline

    def number(self, arrived: Sequence[Track], lying: Sequence[Track]) -> None:
        """A new card takes the number that last lay in its place, or else the lowest that is free."""
        for track in arrived:
            near = (id for id, place in self._vacancies.items() if apart(place, track.outline) < SAME_PLACE)
            track.id = next(near, 0)
            self._vacancies.pop(track.id, None)
        used = {track.id for track in (*lying, *arrived)}
        free = (id for id in itertools.count(1) if id not in used)
        nameless = [track for track in arrived if not track.id]
        for k in reading_order([as_corners(track.outline) for track in nameless]):
            nameless[k].id = next(free)
            self._vacancies.pop(nameless[k].id, None)
