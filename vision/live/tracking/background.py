"""The table as it lies with nothing over it, kept up to date as cards, light and camera change."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.live.tracking.light import difference, light_between, relit
from vision.live.tracking.thumbnail import Thumbnail

MIN_CHANGE_LEVELS = 4  # of 255, beyond the neighbouring pixels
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

    def seconds_changed(self, frame: Comparison, time: float) -> np.ndarray:
        """For how long each pixel has been found changed."""
        return (_carried(self._age, frame) * np.float32(TICK) + np.float32(time - self._time)) * frame.changed

    def learn(self, frame: Comparison, held: np.ndarray, table: np.ndarray, time: float) -> None:
        """Take over a frame that was read, but for what is `held`. It has shown more of the `table`."""
        now, held = frame.thumbnail, held & frame.shared
        self._table = self.table_in(frame) & (held | ~frame.changed) | table & ~frame.changed
        self._age = np.minimum(self.seconds_changed(frame, time) * held / TICK, 255).astype(np.uint8)
        if held.any():
            sharp = relit(now.carried(self._picture, frame.warp, cv2.INTER_CUBIC), frame.lamp)
            self._picture = np.where(held[..., None], sharp, now.soft)
        else:
            self._picture = now.soft
        self._time = time


def _carried(marks: np.ndarray, frame: Comparison) -> np.ndarray:
    return frame.thumbnail.carried(marks, frame.warp, cv2.INTER_NEAREST)
