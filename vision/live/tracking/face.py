"""What a card looks like, apart from how it is read: the check on a reading that changes or fails."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.live.tracking.geometry import grown, warped
from vision.live.tracking.motion import Thumbnail

FACE_SIZE = (36, 24)  # pixels, about what a card measures in a thumbnail
FACE_SHARE = 0.86  # of the card's sides: all of the symbols and none of the table
SLIP = 2  # pixels by which two faces may be out of line
MIN_PATTERN_MATCH = 0.75  # correlation
MIN_SAME_MATCH = 0.95  # striped ovals and squiggles reach 0.9
MAX_INK_RATIO = 1.6
MAX_SAME_INK_RATIO = 1.2  # under that of striped to open, the closest fills
MAX_PAPER_LEVEL = 250  # of 255
MAX_STEADY_EXPOSURE = 1.05  # ratio
MIN_OUTLINE_MATCH = 0.5  # of one shape, open and striped
MAX_HUE_SHIFT = 0.1  # in shares of the light that the ink takes from each channel


@dataclass(frozen=True)
class Face:
    """One place in one frame."""

    thumbnail: Thumbnail
    outline: np.ndarray

    def has_pattern_of(self, other: Face, least: float = MIN_PATTERN_MATCH) -> bool:
        """Whether like symbols lie in the same places."""
        mine, theirs = self._ink.sum(2), other._ink.sum(2)[SLIP:-SLIP, SLIP:-SLIP]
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
        return bool(
            np.percentile(self.thumbnail.pixels[self.thumbnail.mask([self.outline])].max(1), 75)
            > MAX_PAPER_LEVEL
        )

    def differs_by_exposure(self, other: Face) -> bool:
        """Whether a change of exposure may be all that has changed the stripes."""
        mine, theirs = (float(face.thumbnail.pixels.mean()) + 1 for face in (self, other))
        brighter = self if mine > theirs else other
        changed = max(mine, theirs) / min(mine, theirs) > MAX_STEADY_EXPOSURE
        return changed and brighter.is_burnt_out and self.has_pattern_of(other, MIN_OUTLINE_MATCH)

    def is_same(self, other: Face) -> bool:
        return self.resembles(other, MAX_SAME_INK_RATIO) and self.has_pattern_of(other, MIN_SAME_MATCH)

    @cached_property
    def _ink(self) -> np.ndarray:
        """The share of the paper's light that is missing, on the card laid flat on its long edge."""
        corners = warped(grown(self.outline, FACE_SHARE), self.thumbnail.shrink).astype(np.float32)
        sides = np.linalg.norm(corners - np.roll(corners, -1, 0), axis=1)
        if sides[0] + sides[2] < sides[1] + sides[3]:
            corners = np.roll(corners, 1, 0)
        flat = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * np.array(FACE_SIZE, np.float32)
        face = cv2.warpPerspective(
            self.thumbnail.pixels, cv2.getPerspectiveTransform(corners, flat), FACE_SIZE
        )
        light = cv2.GaussianBlur(face.astype(np.float32) + 1, (0, 0), 0.8)
        paper = np.percentile(light, 75, axis=(0, 1)).astype(np.float32)
        return np.maximum(0, 1 - light / paper)
