"""What a place looks like, apart from how it is read."""

from __future__ import annotations

from functools import cached_property

import cv2
import numpy as np

from vision.live.tracking.geometry import grown, warped

FACE_SIZE = (36, 24)  # pixels: coarse enough to look alike when blurred
FACE_SHARE = 0.86  # of the card's sides: all of the symbols and none of the table
MIN_LIKE_MATCH = 0.72  # correlation
MIN_SAME_MATCH = 0.95  # striped ovals and squiggles reach 0.9
MAX_INK_RATIO = 1.2  # under that of striped to open, the closest fills
MAX_HUE_SHIFT = 0.1  # in shares of the light that the ink takes from each channel
MAX_GREY_LEVELS = 6  # between two channels

_FLAT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
_GRID = (np.stack(np.meshgrid(*map(np.arange, FACE_SIZE)), axis=-1) + 0.5) / FACE_SIZE


class Face:
    """One place in one frame, laid flat."""

    def __init__(self, frame: np.ndarray, outline: np.ndarray) -> None:
        self._corners = grown(outline, FACE_SHARE).astype(np.float32)
        size = FACE_SIZE[0] * 3, FACE_SIZE[1] * 3  # so that thin lines are averaged, not missed
        warp = cv2.getPerspectiveTransform(self._corners, _FLAT * np.array(size, np.float32))
        large = cv2.warpPerspective(frame, warp, size, borderMode=cv2.BORDER_REPLICATE)
        self.pixels = cv2.resize(large, FACE_SIZE, interpolation=cv2.INTER_AREA)

    @cached_property
    def points(self) -> np.ndarray:
        """Where each pixel lies in the frame."""
        return warped(_GRID, cv2.getPerspectiveTransform(_FLAT, self._corners))

    def match(self, other: Face) -> float:
        """How well like symbols lie in the same places, give or take two pixels: a correlation."""
        if not other.contrast or self.contrast < other.contrast / 4:
            return 0.0
        mine, theirs = self._pattern, np.ascontiguousarray(other._pattern[2:-2, 2:-2])
        return float(cv2.matchTemplate(mine, theirs, cv2.TM_CCOEFF_NORMED).max())

    def is_like(self, other: Face) -> bool:
        """Whether this could be the other card in a poorer picture."""
        return self.match(other) > MIN_LIKE_MATCH

    def is_same(self, other: Face) -> bool:
        as_much = 1 / MAX_INK_RATIO < self._mean_ink.sum() / other._mean_ink.sum() < MAX_INK_RATIO
        return bool(as_much and self.has_the_ink_of(other) and self.match(other) > MIN_SAME_MATCH)

    def has_the_ink_of(self, other: Face) -> bool:
        mine, theirs = (face._mean_ink / face._mean_ink.sum() for face in (self, other))
        return bool(np.abs(mine - theirs).max() < MAX_HUE_SHIFT)

    @property
    def is_burnt_out(self) -> bool:
        """Whether the paper is too bright for the camera, which wipes out fine stripes."""
        return bool(self._paper.max() > 250)

    @property
    def is_grey(self) -> bool:
        """As in a camera's night mode."""
        return bool(np.ptp(self.pixels, axis=2).max() <= MAX_GREY_LEVELS)

    @cached_property
    def contrast(self) -> float:
        return float(self._pattern.std())

    @cached_property
    def _paper(self) -> np.ndarray:
        levels = np.sort(self.pixels[::2, ::2].reshape(-1, 3), axis=0)
        return levels[3 * len(levels) // 4].astype(np.float32) + 1

    @cached_property
    def _mean_ink(self) -> np.ndarray:
        return self._ink.mean((0, 1)) + 1e-4

    @cached_property
    def _pattern(self) -> np.ndarray:
        """The ink without the slope of the light, which a bare table would share with a faint card."""
        ink = self._ink.sum(2)
        return ink - cv2.blur(ink, (15, 15))  # wider than a symbol

    @cached_property
    def _ink(self) -> np.ndarray:
        """The share of the paper's light that is missing."""
        light = cv2.GaussianBlur(self.pixels.astype(np.float32) + 1, (0, 0), 0.9)
        return np.maximum(0, 1 - light / self._paper)
