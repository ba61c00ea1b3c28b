"""Steadies what one reading says of the whole table: its unread places, its flaws and its blue."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision.core.table import Area, Gap, Table, in_area
from vision.live.tracking.geometry import apart, as_corners, warped

MIN_LASTING_SECONDS = 2.0  # before a doubt comes or goes on a table that has not changed
SAME_GAP = 0.6  # card sizes
BLUE_INERTIA = 0.9  # weight of the earlier readings in the name of the third colour
BLUE_SWITCH = 0.3  # how far the average, from -1 to 1, must pass zero to change that name

_Place = tuple[np.ndarray, str]


class Doubts:
    def __init__(self) -> None:
        self.flaws: tuple[str, ...] = ()
        self.blue = False
        self._gaps: list[_Place] = []
        self._latest: list[_Place] = []
        self._repeated: list[_Place] = []
        self._latest_flaws: tuple[str, ...] = ()
        self._agreed = 0.0  # when the reading last agreed with what is shown
        self._blueness: float | None = None

    @property
    def gaps(self) -> tuple[Gap, ...]:
        return tuple(Gap(as_corners(outline), doubt) for outline, doubt in self._gaps)

    def shift(self, warp: np.ndarray) -> None:
        for places in (self._gaps, self._latest):
            places[:] = [(warped(outline, warp), doubt) for outline, doubt in places]

    def observe(self, table: Table, area: Area | None) -> None:
        inside = [gap for gap in table.gaps if in_area(gap.centre, area, table.width, table.height)]
        earlier, self._latest = self._latest, [(np.array(gap.corners, float), gap.doubt) for gap in inside]
        self._repeated = [gap for gap in self._latest if _is_among(gap[0], [place for place, _ in earlier])]
        self._latest_flaws = table.flaws
        if any(reading.colour == "purple" for reading in table.cards):
            vote = 1.0 if table.blue else -1.0
            before = vote if self._blueness is None else self._blueness
            self._blueness = BLUE_INERTIA * before + (1 - BLUE_INERTIA) * vote
            self.blue = self._blueness > (-BLUE_SWITCH if self.blue else BLUE_SWITCH)

    def update(self, cards: Sequence[np.ndarray], time: float, *, changed: bool, clear_view: bool) -> None:
        """Show the latest doubts: at once if the cards have changed, otherwise when they have lasted."""
        gaps = [gap for gap in self._repeated if not _is_among(gap[0], cards)]
        agrees = (len(gaps), self._latest_flaws) == (len(self._gaps), self.flaws)
        if changed or (clear_view and not agrees and time - self._agreed >= MIN_LASTING_SECONDS):
            self._gaps, self.flaws, self._agreed = gaps, self._latest_flaws, time
        elif agrees or not clear_view:
            self._agreed = time


def _is_among(place: np.ndarray, others: Sequence[np.ndarray]) -> bool:
    return any(apart(other, place) < SAME_GAP for other in others)
