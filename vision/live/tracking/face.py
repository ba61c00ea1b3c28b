"""What a card looks like, apart from how it is read: the check on a reading that changes or fails."""

from __future__ import annotations

from functools import cached_property

import cv2
import numpy as np

from vision.live.tracking.geometry import grown

FACE_SIZE = (36, 24)  # pixels: coarse enough to look alike when blurred
OVERSAMPLING = 3  # so that thin lines are averaged, not missed
FACE_SHARE = 0.86  # of the card's sides: all of the symbols and none of the table
SLOPE_WINDOW = (15, 15)  # pixels: wider than a symbol
SLIP = 2  # pixels by which two faces may be out of line
MIN_PATTERN_MATCH = 0.75  # correlation
MIN_SAME_MATCH = 0.95  # striped ovals and squiggles reach 0.9
MAX_INK_RATIO = 1.6
MAX_SAME_INK_RATIO = 1.2  # under that of striped to open, the closest fills
MAX_PAPER_LEVEL = 250  # of 255
MAX_STEADY_EXPOSURE = 1.05  # ratio
MIN_OUTLINE_MATCH = 0.5  # of one shape, open and striped
MAX_PAPER_STEP = 0.45  # log ratio
MIN_TRACE_MATCH = 0.6
MIN_TRACE = 0.3  # share of the contrast of the symbols
MAX_HUE_SHIFT = 0.1  # in shares of the light that the ink takes from each channel


class Face:
    """One place in one frame, laid flat on its long edge."""

    def __init__(self, frame: np.ndarray, outline: np.ndarray) -> None:
        corners = grown(outline, FACE_SHARE).astype(np.float32)
        sides = np.hypot(*(corners - corners[[1, 2, 3, 0]]).T)
        if sides[0] + sides[2] < sides[1] + sides[3]:
            corners = corners[[3, 0, 1, 2]]
        size = FACE_SIZE[0] * OVERSAMPLING, FACE_SIZE[1] * OVERSAMPLING
        flat = np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32)
        warp = cv2.getPerspectiveTransform(corners, flat)
        large = cv2.warpPerspective(frame, warp, size, borderMode=cv2.BORDER_REPLICATE)
        self._pixels = cv2.resize(large, FACE_SIZE, interpolation=cv2.INTER_AREA)

    def has_pattern_of(self, other: Face, least: float = MIN_PATTERN_MATCH) -> bool:
        """Whether like symbols lie in the same places."""
        mine, theirs = self._pattern, other._pattern[SLIP:-SLIP, SLIP:-SLIP]
        turned = np.ascontiguousarray(theirs[::-1, ::-1])
        match = max(cv2.matchTemplate(mine, each, cv2.TM_CCOEFF_NORMED).max() for each in (theirs, turned))
        return bool(match > least and min(mine.std(), theirs.std()) > 0)

    def resembles(self, other: Face, max_ink_ratio: float = MAX_INK_RATIO) -> bool:
        """Whether this could be the other card in a poorer picture."""
        mine, theirs = (face._ink.mean((0, 1)) + 1e-4 for face in (self, other))
        return (
            1 / max_ink_ratio < mine.sum() / theirs.sum() < max_ink_ratio
            and np.abs(mine / mine.sum() - theirs / theirs.sum()).max() < MAX_HUE_SHIFT
            and self.has_pattern_of(other)
        )

    @property
    def is_burnt_out(self) -> bool:
        """Whether the paper is too bright for the camera, which wipes out fine stripes."""
        return bool(self._paper.max() > MAX_PAPER_LEVEL)

    def differs_by_exposure(self, other: Face) -> bool:
        """Whether a change of exposure may be all that has changed the stripes."""
        mine, theirs = (float(face._pixels.mean()) + 1 for face in (self, other))
        brighter = self if mine > theirs else other
        changed = max(mine, theirs) / min(mine, theirs) > MAX_STEADY_EXPOSURE
        return changed and brighter.is_burnt_out and self.has_pattern_of(other, MIN_OUTLINE_MATCH)

    def has_paper_of(self, other: Face) -> bool:
        """Whether this could be a blank part of the other card, in light or shadow."""
        return bool(np.abs(np.log(self._paper / other._paper)).max() < MAX_PAPER_STEP)

    def shows_trace_of(self, other: Face) -> bool:
        """Whether the other card may lie here still, blurred, washed out or partly hidden."""
        return self._pattern.std() > MIN_TRACE * other._pattern.std() and self.has_pattern_of(
            other, MIN_TRACE_MATCH
        )

    def is_same(self, other: Face) -> bool:
        return self.resembles(other, MAX_SAME_INK_RATIO) and self.has_pattern_of(other, MIN_SAME_MATCH)

    @cached_property
    def _paper(self) -> np.ndarray:
        levels = np.sort(self._pixels.reshape(-1, 3), axis=0)
        return levels[3 * len(levels) // 4].astype(np.float32) + 1

    @cached_property
    def _pattern(self) -> np.ndarray:
        """The ink without the slope of the light, which a bare table would share with a faint card."""
        ink = self._ink.sum(2)
        return ink - cv2.blur(ink, SLOPE_WINDOW)

    @cached_property
    def _ink(self) -> np.ndarray:
        """The share of the paper's light that is missing."""
        light = cv2.GaussianBlur(self._pixels.astype(np.float32) + 1, (0, 0), 0.9)
        return np.maximum(0, 1 - light / self._paper)
