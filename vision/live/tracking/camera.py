"""Follows the camera's pan, zoom, roll and tilt from frame to frame, by landmarks on the table."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.live.tracking.geometry import STILL, Outlines, fit_warp, stacked, warped
from vision.live.tracking.thumbnail import Thumbnail

CELL = 14  # thumbnail pixels; each cell gives one landmark at most, which spreads them out
MAX_LANDMARKS = 64
MIN_LANDMARKS = 7  # fewer can agree by chance
MIN_CORNER = 12.0  # squared levels a pixel, in the weaker direction: above the noise of a bare table
MIN_AGREEING_SHARE = 0.3  # an arm may hide the rest
MAX_LANDMARK_ERROR = 1.0  # thumbnail pixels
STIFFNESS = 0.05  # landmarks are exact, and need little help
LAYOUT_GROWTH = 2.2  # of the cards: further out lie the floor and other things that are not in their plane
MAX_ZOOM = 2.0  # between two frames
MAX_STRAIN = 0.05  # turn or zoom since the landmarks were picked, after which they look too different
MAX_TRAVEL = 20  # thumbnail pixels, after which too many have left the view
MAX_SLIDE = 0.28  # share of the view, between two frames
SLIDE_SHRINK = 4
MIN_SLIDE_MATCH = 0.3  # correlation
MAX_RESTING_SPEED = 25  # thumbnail pixels a second: more than a stand shakes
MAX_RESTING_STEP = 1.0  # thumbnail pixels a frame


class Landmarks:
    """Points on and round the cards of one frame that can be found again in another."""

    def __init__(self, thumbnail: Thumbnail, cards: Outlines, moving: np.ndarray | None = None) -> None:
        self._thumbnail = thumbnail
        corners = _corner_strength(thumbnail.relief) * (True if moving is None else ~moving)
        self._points = _strongest(corners * thumbnail.layout(cards, LAYOUT_GROWTH))
        if len(self._points) < 3 * MIN_LANDMARKS:
            self._points = _strongest(corners)

    def find(self, new: Thumbnail, guess: np.ndarray = STILL) -> np.ndarray | None:
        """The warp from their frame to a new one, in frame pixels, or None if it cannot be told."""
        old, small = self._thumbnail.relief, new.shrink @ guess @ new.enlarge
        expected = warped(self._points, small).astype(np.float32)
        in_view = ((expected >= 0) & (expected < new.size)).all(1)
        start, expected = self._points[in_view], expected[in_view]
        if len(start) < MIN_LANDMARKS:
            return None
        if _strain(small) > MAX_STRAIN:
            old, start = new.carried(old, guess), expected.copy()
        found, ok, _ = cv2.calcOpticalFlowPyrLK(
            old,
            new.relief,
            start,
            expected,
            winSize=(11, 11),
            maxLevel=3,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        kept, least = ok.ravel() == 1, max(MIN_LANDMARKS, MIN_AGREEING_SHARE * len(start))
        warp = _agreed_warp(self._points[in_view][kept], found.reshape(-1, 2)[kept], least)
        return None if warp is None else new.enlarge @ warp @ new.shrink


class Camera:
    def __init__(self, thumbnail: Thumbnail, time: float, cards: Outlines = ()) -> None:
        self.warp = STILL  # from the frame last read to the present one
        self.lost = 0  # frames in a row, since the last reading, that could not be placed
        self.adrift = False  # it was lost while it moved, so `warp` may be far out
        self.moving: np.ndarray | None = None  # a mask of the arms, on which no landmark is picked
        self.speed = 0.0  # thumbnail pixels a second
        self._as_read = self._landmarks = Landmarks(thumbnail, cards)
        self._picked_at = STILL  # `warp` in the frame of the landmarks
        self._placed = thumbnail  # the last frame that could be placed
        self._step, self._time = STILL, time  # the warp from the frame before that
        self._cards = cards

    @property
    def is_moving(self) -> bool:
        return self.speed > MAX_RESTING_SPEED

    def follow(self, thumbnail: Thumbnail, time: float) -> None:
        so_far = self.warp @ np.linalg.inv(self._picked_at)
        tries = (self._landmarks.find(thumbnail, step @ so_far) for step in self._guesses(thumbnail))
        found = next((warp for warp in tries if warp is not None), None)
        self.lost = self.lost + 1 if found is None else 0
        if found is None:
            self.adrift |= self.is_moving
            return
        self._move_to(found @ self._picked_at, thumbnail, time)
        if _strain(found) > MAX_STRAIN or _travel(thumbnail, found) > MAX_TRAVEL:
            cards = warped(stacked(self._cards), self.warp)
            self._landmarks, self._picked_at = Landmarks(thumbnail, cards, self.moving), self.warp

    def jump(self, thumbnail: Thumbnail, rough: np.ndarray, time: float) -> None:
        """The cards show that `warp` is wrong, and what it roughly should be."""
        found = self._as_read.find(thumbnail, rough)
        self._move_to(rough if found is None else found, thumbnail, time)

    def start_from(self, thumbnail: Thumbnail, cards: Outlines) -> None:
        """This frame has been read."""
        self._as_read = self._landmarks = Landmarks(thumbnail, cards, self.moving)
        self.warp = self._picked_at = STILL
        self._cards, self._placed, self.lost = cards, thumbnail, 0

    def _move_to(self, warp: np.ndarray, thumbnail: Thumbnail, time: float) -> None:
        self._step = warp @ np.linalg.inv(self.warp)
        if time > self._time:
            self.speed = _travel(thumbnail, self._step) / (time - self._time)
        self.warp, self._placed, self._time = warp, thumbnail, time

    def _guesses(self, thumbnail: Thumbnail) -> Iterator[np.ndarray]:
        """Steps from the last frame placed, cheapest first: going on, stopping, and a jerk."""
        if _travel(thumbnail, self._step) > MAX_RESTING_STEP:
            yield self._step
        yield STILL
        if (jerk := _slide(self._placed, thumbnail)) is not None:
            yield jerk


def _slide(old: Thumbnail, new: Thumbnail) -> np.ndarray | None:
    """A shift too large for the landmarks to be followed, from where the middle of the old view now lies."""
    columns, rows = (side // SLIDE_SHRINK for side in new.size)
    left, top = round(columns * MAX_SLIDE), round(rows * MAX_SLIDE)
    if min(left, top) < 2:
        return None
    before, now = (cv2.resize(t.relief, (columns, rows), interpolation=cv2.INTER_AREA) for t in (old, new))
    match = cv2.matchTemplate(now, np.ascontiguousarray(before[top:-top, left:-left]), cv2.TM_CCOEFF_NORMED)
    y, x = divmod(int(match.argmax()), match.shape[1])
    shift = np.array([[1, 0, (x - left) * SLIDE_SHRINK], [0, 1, (y - top) * SLIDE_SHRINK], [0, 0, 1]])
    return (
        new.enlarge @ shift @ new.shrink if match[y, x] > MIN_SLIDE_MATCH and (x, y) != (left, top) else None
    )


def _travel(thumbnail: Thumbnail, warp: np.ndarray) -> float:
    """How far a warp carries the corners of the view, in thumbnail pixels."""
    corners = np.array([(0, 0), thumbnail.size], float)
    return float(np.abs(warped(corners, thumbnail.shrink @ warp @ thumbnail.enlarge) - corners).max())


def _strain(warp: np.ndarray) -> float:
    return float(np.abs(warp[:2, :2] / warp[2, 2] - STILL[:2, :2]).max())


def _corner_strength(picture: np.ndarray) -> np.ndarray:
    """Shi and Tomasi's measure. OpenCV's own function for it is not in the browser's build."""
    across, down = (cv2.Sobel(picture, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
    xx, xy, yy = (cv2.blur(product, (5, 5)) for product in (across * across, across * down, down * down))
    return (xx + yy) / 2 - np.sqrt((xx - yy) ** 2 / 4 + xy * xy)


def _strongest(strength: np.ndarray) -> np.ndarray:
    rows, columns = (side // CELL for side in strength.shape)
    top, left = (side % CELL // 2 for side in strength.shape)
    grid = strength[top : top + rows * CELL, left : left + columns * CELL].reshape(rows, CELL, columns, CELL)
    cells = grid.transpose(0, 2, 1, 3).reshape(rows * columns, CELL * CELL)
    best = cells.max(1)
    chosen = np.flatnonzero(best > MIN_CORNER)
    chosen = chosen[np.argsort(-best[chosen])[:MAX_LANDMARKS]]
    (row, column), (y, x) = np.divmod(chosen, max(1, columns)), np.divmod(cells[chosen].argmax(1), CELL)
    return np.column_stack([left + column * CELL + x, top + row * CELL + y]).astype(np.float32)


def _agreed_warp(old: np.ndarray, new: np.ndarray, least: float) -> np.ndarray | None:
    """The warp on which at least `least` of the landmarks agree."""
    if len(old) < least:
        return None
    affine, inliers = cv2.estimateAffine2D(
        old, new, ransacReprojThreshold=MAX_LANDMARK_ERROR, maxIters=300, refineIters=0
    )
    if affine is None or not MAX_ZOOM**-2 < np.linalg.det(affine[:, :2]) < MAX_ZOOM**2:
        return None
    agree = inliers.ravel() == 1
    for _ in range(3):  # a tilt, once fitted, wins over the landmarks further out
        warp, before = fit_warp(old[agree].astype(float), new[agree].astype(float), STIFFNESS), agree.sum()
        agree = np.hypot(*(warped(old, warp) - new).T) < MAX_LANDMARK_ERROR
        if agree.sum() <= before:
            break
    return warp if agree.sum() >= least else None
