"""What a frame shows that is new round the cards. Nothing here knows the colour of skin.

Masks are in thumbnail pixels, and outlines in frame pixels.
"""

from __future__ import annotations

from functools import cached_property

import cv2
import numpy as np

from vision.live.tracking.background import Comparison
from vision.live.tracking.geometry import Outlines, mask_of, narrowed, size_of, stacked, widened
from vision.live.tracking.light import contrast

CARD_MARGIN = 1.15  # growth of an outline that takes in the card's own shadow
SURROUND = 1.8  # and one that takes in the table round it
ZONE_GROWTH = 5.0  # and the room in which arms are looked for: two cards further on each side
BORDER_WIDTH = 3  # thumbnail pixels
CARDS_ACROSS = 8  # the long side of the view in card sizes, while there is no card to measure
MAX_SEAM = 0.08  # card sizes: half the gap that an arm shows where it crosses something of its own colour
MIN_INTRUDER_AREA = 0.12  # cards, outside all of them: two fingers
MIN_EXIT = 0.3  # card sizes: the width of an intruder that comes straight onto a card cut by the frame
MIN_WIPED_RATIO = 3  # of an edge's contrast to what is left of it under an arm; blur leaves more
MIN_WIPED_LEVELS = 5
GHOST_EDGE_RATIO = 1.5  # by which the rim of a thing that has gone was sharper
MIN_GHOST_EDGE = 3  # and levels beyond that
COARSE = 3  # thumbnail pixels between samples of such a rim
MIN_PAPER_SHARE = 0.8  # of the darkest channel of the cards
MAX_EXPOSURE_STEP = 0.5  # log ratio
MAX_TINT_STEP = 0.15  # the same, between channels
MIN_SAME_SCENE_SHARE = 0.4  # of the table; arms hide less

_COARSELY = np.s_[::COARSE, ::COARSE]


class Scene:
    """Nothing is worked out until it is asked for."""

    def __init__(self, comparison: Comparison, cards: np.ndarray, read: Outlines = ()) -> None:
        """`cards` are wherever one lies or lately lay, and `read` those found in this very frame."""
        self.comparison, self.cards, self._read = comparison, np.concatenate([cards, stacked(read)]), read
        self.thumbnail, self.changed, self.shared = (
            comparison.thumbnail,
            comparison.changed,
            comparison.shared,
        )
        sizes = sorted(size_of(card) * self.thumbnail.shrink[0, 0] for card in self.cards[::3])
        self.card_size: float = sizes[len(sizes) // 2] if sizes else max(self.thumbnail.size) / CARDS_ACROSS

    @cached_property
    def places(self) -> np.ndarray:
        return self.thumbnail.mask(self.cards, CARD_MARGIN)

    @cached_property
    def between(self) -> np.ndarray:
        """What lies clear of the places, and of their blur."""
        return ~widened(self.places, 1)

    @cached_property
    def zone(self) -> np.ndarray:
        return self.thumbnail.layout(self.cards, ZONE_GROWTH) & self.shared

    @cached_property
    def border(self) -> np.ndarray:
        """The rim of the zone, which every arm must cross."""
        outside = ~self.zone
        outside[[0, -1]] = outside[:, [0, -1]] = True
        return self.zone & widened(outside, BORDER_WIDTH)

    @cached_property
    def is_familiar(self) -> bool:
        """Whether this is still the same table, and the camera neither covered nor turned away."""
        table = self.zone & ~self.places
        return bool(np.count_nonzero(table & ~self.changed) > MIN_SAME_SCENE_SHARE * np.count_nonzero(table))

    @property
    def is_lit_alike(self) -> bool:
        """A thumb on the lens is as flat as a plain table, and would pass for it in some other light."""
        lamp = self.comparison.lamp.mean((0, 1))
        return bool(abs(lamp.mean()) < MAX_EXPOSURE_STEP and np.ptp(lamp) < MAX_TINT_STEP)

    @cached_property
    def intruders(self) -> list[np.ndarray]:
        """A mask for each thing that has come over the table, such as an arm."""
        return [patch for patch, gone in self._patches if not gone]

    @cached_property
    def intruded(self) -> np.ndarray:
        return self._union(self.intruders)

    @cached_property
    def papery(self) -> np.ndarray:
        """What is about as white as the cards, if there are any."""
        blue, green, red = cv2.split(self.thumbnail.soft)
        whiteness = cv2.min(cv2.min(blue, green), red)
        on_cards = whiteness[_COARSELY][self.places[_COARSELY]]
        return whiteness > MIN_PAPER_SHARE * (np.median(on_cards) if len(on_cards) else np.inf)

    @cached_property
    def ghosts(self) -> np.ndarray:
        """A mask of the things that the background still shows, though they have gone."""
        return self._union([patch for patch, gone in self._patches if gone])

    def is_large(self, mask: np.ndarray) -> bool:
        """Whether this could be a hand."""
        return bool(np.count_nonzero(mask) > MIN_INTRUDER_AREA * self.card_size**2)

    def changed_share(self, place: np.ndarray) -> float:
        """How much of what both pictures show of a place, in thumbnail pixels, has changed. 1 for nothing."""
        (left, top), (right, bottom) = np.maximum([place.min(0), place.max(0) + 1], 0).astype(int).tolist()
        changed, shared = self.changed[top:bottom, left:right], self.shared[top:bottom, left:right]
        if not shared.any() or not changed.any():
            return float(not shared.any())
        inside = mask_of([place - (left, top)], changed.shape) & shared
        return np.count_nonzero(changed & inside) / np.count_nonzero(inside) if inside.any() else 1.0

    def patches_in(self, changed: np.ndarray, bridges: np.ndarray) -> list[np.ndarray]:
        """The connected parts of a mask that are more than a change of cards. `bridges` only join them."""
        least = MIN_INTRUDER_AREA * self.card_size**2
        solid, seam = (
            widened(narrowed((changed | bridges) & self.zone, 1), 1),
            max(1.0, MAX_SEAM * self.card_size),
        )
        count, labels = cv2.connectedComponents(narrowed(widened(solid, seam), seam).view(np.uint8))
        outside = np.bincount(labels[solid & changed & ~self.places], minlength=count)
        exits = np.bincount(labels[solid & self.border], minlength=count) / BORDER_WIDTH
        large = (outside > least) | (exits > MIN_EXIT * self.card_size)
        return [labels == label for label in np.flatnonzero(large) if label]

    @cached_property
    def _patches(self) -> list[tuple[np.ndarray, bool]]:
        if not self.is_large(self.changed):
            return []
        # Where the table had an edge, any colour between its two sides passes as unchanged.
        before, now = contrast(self.comparison.expected), contrast(self.thumbnail.soft)
        wiped = (before // MIN_WIPED_RATIO > np.maximum(now, MIN_WIPED_LEVELS)) & widened(self.changed, 2)
        patches = self.patches_in(self.changed, wiped)
        if len(self._read):
            unread = ~widened(self.thumbnail.mask(self._read, CARD_MARGIN), 2)
            patches = [patch for patch in patches if self.is_large(patch & unread)]
        return [(patch, self._has_gone(patch)) for patch in patches]

    def _has_gone(self, patch: np.ndarray) -> bool:
        """What has come has its rim in this frame. What has gone had it in the background."""
        coarse = np.ascontiguousarray(patch[_COARSELY])
        rim = widened(coarse, 1) & ~narrowed(coarse, 1) & self._open_table
        if not rim.any():
            return False
        before, now = (edges[rim].mean() for edges in self._coarse_edges)
        return bool(before > GHOST_EDGE_RATIO * now + MIN_GHOST_EDGE)

    @cached_property
    def _open_table(self) -> np.ndarray:
        return narrowed(self.zone & ~self.places, COARSE + 1)[_COARSELY]

    @cached_property
    def _coarse_edges(self) -> list[np.ndarray]:
        """Of the background and of this frame, with the table's grain averaged away."""
        pictures = self.comparison.expected, self.thumbnail.soft
        return [contrast(np.ascontiguousarray(cv2.blur(p, (COARSE + 2,) * 2)[_COARSELY])) for p in pictures]

    def _union(self, masks: list[np.ndarray]) -> np.ndarray:
        return np.logical_or.reduce([np.zeros_like(self.changed), *masks])
