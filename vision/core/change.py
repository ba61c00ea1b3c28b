"""What differs between two readings of one table, from whichever side each was seen."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from vision.core.table import Corners, Reading, Table, centre_of

MIN_ANCHORS = 4  # three cards fit any change of view, so they show nothing
MIN_UNMOVED_SHARE = 0.65  # players close up the rows by moving a few cards
MAX_DRIFT = 0.6  # card widths between two sightings of one place; the next card is at least 1 away


@dataclass(frozen=True)
class Change:
    left: tuple[Reading, ...]  # read before and not after
    arrived: tuple[Reading, ...]  # read after and not before
    stayed: tuple[tuple[Reading, Reading], ...]  # read alike in both, which confirms even a doubtful one

    def same_place(self, before: Corners, after: Corners) -> bool | None:
        """Whether two outlines mark one place on the table; None if the cards have been rearranged."""
        if self._view is None:
            return None
        return _drift(self._view, before, after) <= MAX_DRIFT

    @cached_property
    def _view(self) -> _View | None:
        """The change of view, from the cards that have not been moved, if those are most."""
        anchors = [(old.corners, new.corners) for old, new in self.stayed]
        while len(anchors) >= max(MIN_ANCHORS, MIN_UNMOVED_SHARE * len(self.stayed)):
            view = _fit_view([(complex(*centre_of(old)), complex(*centre_of(new))) for old, new in anchors])
            if view is None:
                break
            drifts = [_drift(view, old, new) for old, new in anchors]
            if max(drifts) <= MAX_DRIFT:
                return view
            del anchors[drifts.index(max(drifts))]
        return None


def compare(before: Table, after: Table) -> Change:
    """Match the cards by what they show, wherever they lie."""
    unmatched = sorted(after.cards, key=lambda reading: not reading.sure)
    left, stayed = [], []
    for old in sorted(before.cards, key=lambda reading: not reading.sure):
        if new := next((reading for reading in unmatched if reading.card == old.card), None):
            unmatched.remove(new)
            stayed.append((old, new))
        else:
            left.append(old)
    return Change(_by_id(left), _by_id(unmatched), tuple(stayed))


def _by_id(readings: list[Reading]) -> tuple[Reading, ...]:
    return tuple(sorted(readings, key=lambda reading: reading.id))


_View = tuple[complex, complex, complex]  # the affine map z -> a z + b conj(z) + c


def _fit_view(pairs: Sequence[tuple[complex, complex]]) -> _View | None:
    """The least-squares map from the first points to the second; None if they lie in a line."""
    z0, w0 = (sum(points) / len(pairs) for points in zip(*pairs, strict=True))
    centred = [(z - z0, w - w0) for z, w in pairs]
    spread, skew = sum(abs(z) ** 2 for z, _ in centred), sum(z * z for z, _ in centred)
    direct, mirrored = sum(w * z.conjugate() for z, w in centred), sum(w * z for z, w in centred)
    determinant = spread**2 - abs(skew) ** 2
    if determinant <= 0.01 * spread**2:
        return None
    a = (direct * spread - mirrored * skew.conjugate()) / determinant
    b = (mirrored * spread - direct * skew) / determinant
    return a, b, w0 - a * z0 - b * z0.conjugate()


def _drift(view: _View, before: Corners, after: Corners) -> float:
    """How far `after` lies from where the view puts `before`, in its own widths."""
    a, b, c = view
    z = complex(*centre_of(before))
    width = min(math.dist(after[k - 1], after[k]) for k in range(len(after)))
    return abs(a * z + b * z.conjugate() + c - complex(*centre_of(after))) / max(width, 1)
