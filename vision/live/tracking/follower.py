"""Carries a table's outlines into later frames, for a display that runs ahead of the referee."""

from __future__ import annotations

import numpy as np

from vision.core.table import Table
from vision.live.tracking.camera import Camera
from vision.live.tracking.geometry import warped_table
from vision.live.tracking.thumbnail import Thumbnail


class OutlineFollower:
    def __init__(self, frame: np.ndarray, table: Table) -> None:
        """`table` lies in `frame`."""
        self._table, self._camera = (
            table,
            Camera(Thumbnail(frame), 0, [np.array(r.corners) for r in table.cards]),
        )

    def table_in(self, frame: np.ndarray) -> Table:
        """The table where it lies in a later frame of the same size, or where it was last found."""
        self._camera.follow(Thumbnail(frame), 0)
        return warped_table(self._table, self._camera.warp)
