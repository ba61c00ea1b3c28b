"""Tells bare table from an arm in the place of a card that is no longer read.

Nothing here knows the colour of skin. A place is bare only if it has the colours of the table
round it and nothing new reaches it from outside, as an arm must.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.live.tracking.geometry import STILL, apart, size_of, warped
from vision.live.tracking.motion import Thumbnail, difference, exposure_gain, follow, view_outline

CLEAR_VIEWS = 3  # a hand that was passing in one of them is not in all
MIN_VIEW_GAP = 1.0  # seconds
MIN_CHANGE_LEVELS = 6  # of 255, beyond the neighbouring pixels
GRAIN_WINDOW = (13, 13)  # thumbnail pixels, about a finger
MIN_GRAIN_TO_NOISE = 5  # ratio of powers
MIN_GRAIN_LEVELS = 1.2  # standard deviation from which a surface has a pattern to compare
MIN_GRAIN_KEPT = 0.45  # correlation under which that pattern has been covered
MIN_SHADOW_GRAIN_KEPT = 0.85  # correlation over which a change of brightness is only a shadow
MAX_EXPOSURE_DOUBT = 0.5  # log ratio between the gain of the table and of the cards
MAX_TINT_DOUBT = 0.15  # the same, between channels
CARD_MARGIN = 1.2  # growth of an outline that takes in the card's own shadow
RIM_MARGIN = 1.3  # and one that just reaches the table beyond
MAX_INTRUDER_AREA = 0.2  # cards; less than three fingers
MAX_EXIT = 0.25  # card sizes, for the width of an intruder where it leaves the frame
EDGE_WIDTH = 5  # thumbnail pixels
MAX_UNTOUCHED_SHARE = 0.015  # of a card; the inside of one symbol is 0.06
MIN_TABLE_SHARE = 0.8  # of a bare place; the rest may be a knot or a crumb
INNER_SHARE = 0.85  # of a card's sides, to stay clear of its edge
MAX_REST_SHARE = 0.3  # of a place; if other cards leave less, they have taken it
MIN_IN_VIEW = 0.6  # share of a place that must be in the frame
COLOUR_CUBE = (32, 32, 32)  # cells of 8 levels
MIN_PALETTE_SHARE = 0.004  # of the table, for a colour to be one of its own
MIN_SAME_SCENE_SHARE = 0.6
MIN_DEALT_CHANGE = 0.5  # share of a place; a card that only comes into focus changes less

Outlines = Sequence[np.ndarray]


@dataclass
class _ClearView:
    thumbnail: Thumbnail
    cards: list[np.ndarray]  # outlines in its own frame
    time: float
    warp: np.ndarray  # from its own frame to the one last read

    @cached_property
    def landmarks(self) -> np.ndarray:
        return self.thumbnail.landmarks(self.cards)


class Background:
    """The last few views of the table with nothing over the cards."""

    def __init__(self) -> None:
        self.views: deque[_ClearView] = deque(maxlen=CLEAR_VIEWS)

    def remember(self, thumbnail: Thumbnail, cards: Sequence[np.ndarray], time: float) -> None:
        if len(self.views) > 1 and self.views[-1].time - self.views[-2].time < MIN_VIEW_GAP:
            self.views.pop()
        self.views.append(_ClearView(thumbnail, list(cards), time, STILL))

    def shift(self, warp: np.ndarray) -> None:
        for view in self.views:
            view.warp = warp @ view.warp


class Comparison:
    """One frame compared with the remembered table. Nothing is worked out until it is asked for."""

    def __init__(
        self,
        background: Background,
        thumbnail: Thumbnail,
        present: Outlines,
        fresh: Outlines,
        unclear: Outlines,
    ) -> None:
        """`present` cards were read in their old places and `fresh` ones in new; the rest are `unclear`."""
        self._views, self._thumbnail = list(background.views), thumbnail
        self._present, self._read, self._all = present, [*present, *fresh], [*present, *fresh, *unclear]

    def is_vacated(self, place: np.ndarray) -> bool:
        """Whether all that is seen in a card's place is the table, or other cards."""
        inside = self._thumbnail.mask([place], INNER_SHARE)
        whole = INNER_SHARE**2 * self._area(place)
        if inside.sum() < MIN_IN_VIEW * whole:
            return False
        rest = inside & ~self._thumbnail.mask(self._read, 1 / INNER_SHARE)
        if rest.sum() < MAX_REST_SHARE * whole:
            return True
        bare = self._palette[_colour_cells(self._thumbnail.pixels[rest])].mean() >= MIN_TABLE_SHARE
        return bool(bare) and not self.is_reached(place)

    def is_reached(self, place: np.ndarray) -> bool:
        """Whether something new stretches from this place across the table, or out of the frame."""
        inside = self._thumbnail.mask([place])
        others = self._thumbnail.mask([card for card in self._all if apart(place, card) > 0], CARD_MARGIN)
        rim = self._thumbnail.mask([place], RIM_MARGIN) & ~others
        _, patches = cv2.connectedComponents((self._blobs | inside | rim).view(np.uint8), connectivity=4)
        joined = np.isin(patches, patches[inside][:1]) & self._changed & self._in_view
        on_table = (joined & ~self._cards).sum()
        leaving = (joined & self._border & ~self._thumbnail.mask([place], INNER_SHARE)).sum()
        area = self._area(place)
        return bool(on_table > MAX_INTRUDER_AREA * area or leaving > MAX_EXIT * area**0.5)

    def is_untouched(self, place: np.ndarray) -> bool:
        """Whether this place looks just as it last did."""
        inside = self._thumbnail.mask([place])
        return bool((~self._matches[-1][inside]).sum() < MAX_UNTOUCHED_SHARE * inside.sum())

    def is_same_scene(self) -> bool:
        return bool((~self._changed[~self._cards]).sum() > MIN_SAME_SCENE_SHARE * (~self._cards).sum())

    def was_empty(self, place: np.ndarray) -> bool:
        """Whether this place has been in view for a while, and lately without what lies there now."""
        inside = self._thumbnail.mask([place], INNER_SHARE)
        changed = ~self._matches[-1][inside]
        return bool(self._shown_by(self._views[0])[inside].all() and changed.mean() > MIN_DEALT_CHANGE)

    def _shown_by(self, view: _ClearView) -> np.ndarray:
        return self._thumbnail.mask([warped(view_outline(view.thumbnail), view.warp)])

    def _area(self, place: np.ndarray) -> float:
        return size_of(warped(place, self._thumbnail.shrink)) ** 2

    @cached_property
    def _cards(self) -> np.ndarray:
        """Wherever a card lies or lately lay."""
        lately = [warped(card, view.warp) for view in self._views[-1:] for card in view.cards]
        return self._thumbnail.mask([*self._all, *lately], CARD_MARGIN)

    @cached_property
    def _matches(self) -> list[np.ndarray]:
        return [self._match(view) for view in self._views]

    @cached_property
    def _changed(self) -> np.ndarray:
        changed = np.ones(self._thumbnail.pixels.shape[:2], bool)
        for match in self._matches:
            changed &= ~match
        return cv2.medianBlur(changed.view(np.uint8), 3).view(bool)

    @cached_property
    def _blobs(self) -> np.ndarray:
        """The changes, joined across the edges and margins of cards, where little can be seen."""
        changed, edge = self._changed & self._in_view, np.ones((EDGE_WIDTH, EDGE_WIDTH), np.uint8)
        closed = cv2.morphologyEx(changed.view(np.uint8), cv2.MORPH_CLOSE, edge)
        margin = (CARD_MARGIN - 1) / 2 * np.median([self._area(card) for card in self._all]) ** 0.5
        reach = np.ones((2 * round(margin) + 1,) * 2, np.uint8)
        on_table = cv2.dilate((changed & ~self._cards).view(np.uint8), reach)
        return closed.view(bool) | on_table.view(bool)

    @cached_property
    def _in_view(self) -> np.ndarray:
        """What this frame and the last clear view both show, less the edge, which cannot be compared."""
        shown = self._shown_by(self._views[-1]) if self._views else np.ones_like(self._changed)
        return _shrunk(shown, 2)

    @cached_property
    def _border(self) -> np.ndarray:
        return self._in_view & ~_shrunk(self._in_view, 1)

    @cached_property
    def _palette(self) -> np.ndarray:
        """For each cell of the colour cube, whether the table round the cards has that colour."""
        table = self._thumbnail.layout(self._all, 2.0) & ~self._cards & ~self._changed
        cells = np.ravel_multi_index(_colour_cells(self._thumbnail.pixels[table]), COLOUR_CUBE)
        cube = np.pad(np.bincount(cells, minlength=math.prod(COLOUR_CUBE)).reshape(COLOUR_CUBE), 1)
        for axis in range(3):
            cube = cube + np.roll(cube, 1, axis) + np.roll(cube, -1, axis)
        return cube[1:-1, 1:-1, 1:-1] > MIN_PALETTE_SHARE * table.sum()

    def _match(self, view: _ClearView) -> np.ndarray:
        """Where the frame still shows what a clear view does."""
        now = self._thumbnail
        warp = follow(view.thumbnail, view.landmarks, now, view.warp)
        view.warp = view.warp if warp is None else warp
        before = now.warped(view.thumbnail.soft, view.warp)
        gain = self._gain(before)
        if gain is None:
            return np.zeros(now.pixels.shape[:2], bool)
        alike = difference(before, now.soft, gain) <= MIN_CHANGE_LEVELS
        patterned, kept = _grain(before, now.soft, ~self._cards)
        covered, shaded = patterned & (kept < MIN_GRAIN_KEPT), patterned & (kept > MIN_SHADOW_GRAIN_KEPT)
        return (alike & ~covered | shaded) & self._shown_by(view)

    def _gain(self, before: np.ndarray) -> np.ndarray | None:
        """The change of exposure, or None if most of the view is of something else."""
        now = self._thumbnail.soft
        table = ~self._cards[::4, ::4]
        if not table.any():
            return None
        gain = exposure_gain(before[::4, ::4][table], now[::4, ::4][table])
        paper = self._thumbnail.mask(self._present)[::4, ::4]
        expected = exposure_gain(before[::4, ::4][paper], now[::4, ::4][paper]) if paper.any() else 1.0
        doubt = np.log(gain / expected)
        return gain if abs(doubt.mean()) < MAX_EXPOSURE_DOUBT and np.ptp(doubt) < MAX_TINT_DOUBT else None


def _shrunk(mask: np.ndarray, pixels: int) -> np.ndarray:
    return cv2.erode(mask.view(np.uint8), np.ones((3, 3), np.uint8), iterations=pixels, borderValue=0).view(
        bool
    )


def _colour_cells(pixels: np.ndarray) -> tuple[np.ndarray, ...]:
    return tuple((pixels >> 3).T)


def _grain(before: np.ndarray, now: np.ndarray, table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the table had a pattern above the noise, and its correlation with what is there now."""
    weight = table.astype(np.float32)
    total = cv2.blur(weight, GRAIN_WINDOW) + 1e-3

    def nearby(values: np.ndarray) -> np.ndarray:
        return cv2.blur(values * weight, GRAIN_WINDOW) / total

    old, new = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) for picture in (before, now))
    old, new = old - nearby(old), new - nearby(new)
    old_power, new_power = nearby(old * old), nearby(new * new)
    kept = nearby(old * new) / np.sqrt(np.abs(old_power * new_power) + 1e-3)
    noise = np.median((old_power * (1 - kept))[::4, ::4][table[::4, ::4]])
    return table & (old_power > max(MIN_GRAIN_LEVELS**2, MIN_GRAIN_TO_NOISE * noise)), kept
