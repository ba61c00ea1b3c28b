"""Follows the camera in every frame, and picks the few frames that are worth reading."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision.live.tracking.geometry import STILL, warped
from vision.live.tracking.motion import Thumbnail, follow, stirred_share

# All in seconds of the source's own clock, a little short so that rounding never skips a frame.
GLANCE_GAP = 0.095  # between looks for movement
MIN_READING_GAP = 0.19
READING_GAP = 0.49  # while something moves, or the last reading left a question open
MAX_READING_GAP = 1.99  # on a table that has not changed at all
MAX_UNCHANGED_SHARE = 0.0002  # of the layout: a few pixels
MIN_STIR_LEVELS = 16  # of 255: above noise and compression
MIN_FAINT_LEVELS = 9  # and under the thin line of an open symbol
MAX_CALM_SHARE = 0.002  # of the layout: about one symbol


class Pacer:
    def __init__(self) -> None:
        self.warp = STILL  # from the frame last read to the present one
        self.calm = False  # whether the layout looked the same at the last two glances
        self._read: tuple[Thumbnail, np.ndarray] | None = None
        self._glance: tuple[Thumbnail, np.ndarray] | None = None
        self._read_at = self._glance_at = -np.inf
        self._stirred = True

    def wants(
        self,
        thumbnail: Thumbnail,
        cards: Sequence[np.ndarray],
        time: float,
        *,
        unsettled: bool,
        confirmed: bool,
    ) -> bool:
        """Whether to read this frame. `cards` are outlines in the frame last read.

        A table is `unsettled` while a change awaits proof, and `confirmed` if its last reading held no news.
        """
        if self._read is None or self._glance is None:
            return True
        warp = follow(*self._read, thumbnail, self.warp)
        self.warp = self.warp if warp is None else warp
        if time - self._glance_at < GLANCE_GAP:
            return False
        earlier, earlier_warp = self._glance
        since, now = self.warp @ np.linalg.inv(earlier_warp), [warped(card, self.warp) for card in cards]
        self.calm = stirred_share(earlier, thumbnail, since, now, MIN_STIR_LEVELS) < MAX_CALM_SHARE
        self._glance, self._glance_at = (thumbnail, self.warp), time
        self._stirred |= not self.calm
        waited = time - self._read_at
        if self.calm and (self._stirred or unsettled):
            return waited >= MIN_READING_GAP
        if confirmed and self.calm and READING_GAP <= waited < MAX_READING_GAP:
            return (
                stirred_share(self._read[0], thumbnail, self.warp, now, MIN_FAINT_LEVELS)
                > MAX_UNCHANGED_SHARE
            )
        return waited >= READING_GAP

    def hurry(self) -> None:
        """Read again as soon as the table lies still."""
        self._stirred = True

    def note_reading(self, thumbnail: Thumbnail, cards: Sequence[np.ndarray], time: float) -> None:
        self._read, self._glance = (thumbnail, thumbnail.landmarks(cards)), (thumbnail, STILL)
        self._read_at = self._glance_at = time
        self.warp, self._stirred = STILL, not self.calm
