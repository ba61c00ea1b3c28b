"""Carries a table's outlines into later frames, for a display that runs ahead of the referee."""

from __future__ import annotations

import numpy as np

from vision.core.table import Table
from vision.live.tracking.camera import Landmarks
from vision.live.tracking.geometry import STILL, warped_table
from vision.live.tracking.thumbnail import Thumbnail


class OutlineFollower:
    def __init__(self, frame: np.ndarray, table: Table) -> None:
        """`table` lies in `frame`."""
        self._table, self._warp = table, STILL
        self._landmarks = Landmarks(Thumbnail(frame), [np.array(card.corners) for card in table.cards])

    def table_in(self, frame: np.ndarray) -> Table:
        """The table where it lies in a later frame of the same size, or where it was last found."""
        found = self._landmarks.find(Thumbnail(frame), self._warp)
        self._warp = self._warp if found is None else found
        return warped_table(self._table, self._warp)
