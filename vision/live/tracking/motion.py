"""Cheap questions about a frame, asked of a small copy: how has the camera moved, and what else has?"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.live.tracking.geometry import STILL, fit_warp, grown, mask_of, warped

MAX_THUMBNAIL_SIDE = 480  # pixels; halving 720p twice averages most sensor noise away
MAX_LANDMARKS = 80
FEW_CARDS = 6  # may all go at once, so the whole frame is searched for landmarks
MIN_LANDMARKS = 8  # fewer can agree by chance
MIN_AGREEING_SHARE = 0.3  # an arm may hide the rest
MAX_LANDMARK_ERROR = 1.0  # thumbnail pixels
EDGE_SLACK = 0.5  # of the local contrast: a fine line is sharper in one frame than in the next
LAYOUT_MARGIN = 1.5  # cards are grown by this factor to cover the table between and just round them

_LOGARITHM = (255 * np.log1p(np.arange(256) / 16) / np.log1p(255 / 16)).astype(np.uint8)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Thumbnail:
    """A small copy of a frame. Outlines and warps that go in or out are in frame pixels."""

    def __init__(self, frame: np.ndarray) -> None:
        self.pixels, scale = frame, 1.0
        while max(self.pixels.shape) > MAX_THUMBNAIL_SIDE and min(self.pixels.shape[:2]) > 1:
            rows, columns = (side // 2 for side in self.pixels.shape[:2])
            even = self.pixels[: 2 * rows, : 2 * columns]
            self.pixels, scale = cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA), scale / 2
        if self.pixels is frame:
            self.pixels = frame.copy()
        self.size = self.pixels.shape[1], self.pixels.shape[0]
        self.shrink = np.array([[scale, 0, (scale - 1) / 2], [0, scale, (scale - 1) / 2], [0, 0, 1]])
        self.enlarge = np.linalg.inv(self.shrink)

    @cached_property
    def soft(self) -> np.ndarray:
        """The pixels without the finest detail, which no two frames sample alike."""
        return cv2.GaussianBlur(self.pixels, (3, 3), 0)

    @cached_property
    def relief(self) -> np.ndarray:
        """Brightness against its surroundings, which a change of exposure leaves alone."""
        light = cv2.LUT(cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY), _LOGARITHM)
        return cv2.addWeighted(light, 1.5, cv2.blur(light, (41, 41)), -1.5, 128)

    def mask(self, outlines: Sequence[np.ndarray], growth: float = 1.0) -> np.ndarray:
        return mask_of((warped(grown(each, growth), self.shrink) for each in outlines), self.pixels.shape)

    def layout(self, cards: Sequence[np.ndarray], growth: float = LAYOUT_MARGIN) -> np.ndarray:
        """A mask of the part of the table that holds these cards; of everything if there are none."""
        if not cards:
            return np.ones(self.pixels.shape[:2], bool)
        corners = np.concatenate([grown(card, growth) for card in cards]).astype(np.float32)
        return self.mask([cv2.convexHull(corners).reshape(-1, 2)])

    def landmarks(self, cards: Sequence[np.ndarray]) -> np.ndarray:
        """Points worth following, on and round the cards, in thumbnail pixels."""
        where = self.layout(cards if len(cards) > FEW_CARDS else [], 2 * LAYOUT_MARGIN).view(np.uint8)
        found = cv2.goodFeaturesToTrack(self.relief, MAX_LANDMARKS, 0.01, max(self.size) / 28, mask=where)
        return np.empty((0, 2), np.float32) if found is None else found.reshape(-1, 2)

    def warped(self, picture: np.ndarray, warp: np.ndarray) -> np.ndarray:
        """A picture of this thumbnail's size as it looks after a warp."""
        small = self.shrink @ warp @ self.enlarge
        return cv2.warpAffine(picture, small[:2], self.size, borderMode=cv2.BORDER_REPLICATE)


def follow(
    old: Thumbnail, landmarks: np.ndarray, new: Thumbnail, guess: np.ndarray = STILL
) -> np.ndarray | None:
    """The warp of the table from one frame to another, or None if it cannot be told."""
    if len(landmarks) < MIN_LANDMARKS:
        return None
    expected = warped(landmarks, old.shrink @ guess @ old.enlarge).astype(np.float32)
    found, ok, _ = cv2.calcOpticalFlowPyrLK(
        old.relief,
        new.relief,
        landmarks,
        expected,
        winSize=(13, 13),
        maxLevel=2,
        criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
    )
    kept = ok.ravel() == 1
    least = max(MIN_LANDMARKS, round(MIN_AGREEING_SHARE * len(landmarks)))
    warp = fit_warp(landmarks[kept], found.reshape(-1, 2)[kept], MAX_LANDMARK_ERROR, least)
    return None if warp is None else old.enlarge @ warp @ old.shrink


def exposure_gain(old: np.ndarray, new: np.ndarray) -> np.ndarray:
    """The typical ratio of new to old in each channel, for two (pixels, 3) arrays."""
    return np.median((new + 2.0) / (old + 2.0), axis=0)


def difference(old: np.ndarray, new: np.ndarray, gain: np.ndarray) -> np.ndarray:
    """How many levels each new pixel lies outside the old ones round it. A slip of a pixel is none."""
    old = cv2.transform(old, np.diag(gain))
    low, high = cv2.erode(old, _NEIGHBOURS), cv2.dilate(old, _NEIGHBOURS)
    excess = cv2.max(cv2.subtract(new, high), cv2.subtract(low, new))
    excess = cv2.addWeighted(excess, 1, cv2.subtract(high, low), -EDGE_SLACK, 0)
    blue, green, red = cv2.split(excess)
    return cv2.max(cv2.max(blue, green), red)


def stirred_share(
    old: Thumbnail, new: Thumbnail, warp: np.ndarray, cards: Sequence[np.ndarray], levels: int
) -> float:
    """The share of the layout that has changed by `levels`, beyond the camera's move and exposure."""
    before = old.warped(old.soft, warp)
    gain = exposure_gain(before[::8, ::8].reshape(-1, 3), new.soft[::8, ::8].reshape(-1, 3))
    where = new.layout(cards) & new.mask([warped(view_outline(old), warp)])
    stirred = difference(before, new.soft, gain) > levels
    return float(stirred[where].mean()) if where.any() else 1.0


def view_outline(thumbnail: Thumbnail) -> np.ndarray:
    right, bottom = thumbnail.size[0] - 1, thumbnail.size[1] - 1
    return warped(np.array([(0, 0), (right, 0), (right, bottom), (0, bottom)], float), thumbnail.enlarge)


Thumb = Thumbnail
