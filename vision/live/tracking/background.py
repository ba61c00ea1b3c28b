"""The table as it lies with nothing over it, kept up to date as cards, light and camera change."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.live.tracking.geometry import widened
from vision.live.tracking.light import difference, light_between, relit
from vision.live.tracking.thumbnail import Thumbnail

MIN_CHANGE_LEVELS = 4  # of 255, beyond the neighbouring pixels
RESTLESS_SLOWING = 4  # an arm that hovers is held back so much longer; the floor under a moving camera too
TICK = 0.1  # seconds, the unit of `age`


@dataclass(frozen=True)
class Comparison:
    """One frame against the background. All are pictures or masks of the thumbnail's size."""

    thumbnail: Thumbnail
    warp: np.ndarray  # that carries the background into this frame
    shared: np.ndarray  # what both show
    lamp: np.ndarray  # the change of the light, without shadows
    expected: np.ndarray  # the background in this frame's place and light
    changed: np.ndarray


class Background:
    """It lies as the frame last read does."""

    def __init__(self, thumbnail: Thumbnail, table: np.ndarray, time: float) -> None:
        """`table` is a mask of where the picture is known to show the table itself."""
        self._picture, self._table, self._time = thumbnail.soft, table, time
        self._age = np.zeros(thumbnail.shape, np.uint8)

    def compare(self, thumbnail: Thumbnail, warp: np.ndarray) -> Comparison:
        shared, carried = thumbnail.shared_view(warp), thumbnail.carried(self._picture, warp)
        lamp, light = light_between(carried, thumbnail.soft, shared)
        expected = relit(carried, light)
        changed = (difference(expected, thumbnail.soft) > MIN_CHANGE_LEVELS) & shared
        return Comparison(thumbnail, warp, shared, lamp, expected, changed)

    def table_in(self, frame: Comparison) -> np.ndarray:
        """A mask of where the background shows the table itself."""
        return _carried(self._table.view(np.uint8), frame).view(bool) & frame.shared

    def has_lasted(self, frame: Comparison, seconds: float) -> np.ndarray:
        """A mask of what has been held back for so long."""
        return _carried(self._age, frame) >= round(seconds / TICK)

    def carry_on(self, frame: Comparison) -> None:
        """A frame was read that shows something else: only follow the camera."""
        self._picture = frame.thumbnail.carried(self._picture, frame.warp, cv2.INTER_CUBIC)
        self._table = _carried(self._table.view(np.uint8), frame).view(bool)

    def learn(
        self, frame: Comparison, held: np.ndarray, table: np.ndarray, time: float, *, restless: np.ndarray
    ) -> None:
        """Take over a frame that was read, but for what is `held`. It has shown more of the `table`.

        What is `restless` ages more slowly.
        """
        now, held = frame.thumbnail, held & frame.shared
        self._table = self.table_in(frame) & (held | ~frame.changed) | table & ~frame.changed
        ticks = (time - self._time) / TICK
        ageing = np.where(
            restless, np.uint8(min(255, ticks / RESTLESS_SLOWING + 0.5)), np.uint8(min(255, ticks + 0.5))
        )
        self._age = cv2.add(_carried(self._age, frame), ageing) * (held & widened(frame.changed, 2))
        if held.any():
            sharp = relit(now.carried(self._picture, frame.warp, cv2.INTER_CUBIC), frame.lamp)
            self._picture = np.where(held[..., None], sharp, now.soft)
        else:
            self._picture = now.soft
        self._time = time


def _carried(marks: np.ndarray, frame: Comparison) -> np.ndarray:
    return frame.thumbnail.carried(marks, frame.warp, cv2.INTER_NEAREST)
