"""Carries a table's outlines into later frames, for a display that runs ahead of the referee."""

from __future__ import annotations

import numpy as np

from vision.core.table import Table
from vision.live.tracking.geometry import warped_table
from vision.live.tracking.motion import Thumbnail, follow


class OutlineFollower:
    def __init__(self, frame: np.ndarray, table: Table) -> None:
        """`table` lies in `frame`."""
        self._table, self._thumbnail = table, Thumbnail(frame)
        self._landmarks = self._thumbnail.landmarks([np.array(card.corners) for card in table.cards])

    def table_in(self, frame: np.ndarray) -> Table:
        """The table where it lies in a later frame of the same size; unmoved if that cannot be told."""
        warp = follow(self._thumbnail, self._landmarks, Thumbnail(frame))
        return self._table if warp is None else warped_table(self._table, warp)
