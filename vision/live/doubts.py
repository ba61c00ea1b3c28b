"""Steadies what one reading says of the whole table, and says where the known cards cannot be seen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.core.message import Message
from vision.core.table import Gap, Table
from vision.live.tracking.geometry import apart, as_corners, warped
from vision.live.tracking.track import Seen, Track

MIN_LASTING_SECONDS = 1.4  # before a doubt comes or goes on a table that has not changed
MAX_UNSEEN_SECONDS = 1.4  # for which a card may be hidden on a table that is called sure: one reach of an arm
SAME_GAP = 0.6  # card sizes
BLUE_INERTIA = 0.9  # weight of the earlier readings in the name of the third colour
BLUE_SWITCH = 0.3  # how far the average, from -1 to 1, must pass zero to change that name

HIDDEN, OUT_OF_VIEW, UNSETTLED = Message("hidden_place"), Message("out_of_view"), Message("unsettled")


@dataclass
class _Unread:
    outline: np.ndarray
    doubt: str
    since: float
    latest: float
    shown: bool = False


class Doubts:
    def __init__(self) -> None:
        self.flaws: tuple[str, ...] = ()
        self.blue = False
        self._unread: list[_Unread] = []
        self._flaws_agreed = self._time = 0.0  # when the reading last had the flaws that are shown
        self._blueness: float | None = None

    @property
    def pending(self) -> bool:
        """Whether the last reading had a doubt that is not yet shown."""
        return self._flaws_agreed < self._time or not all(place.shown for place in self._unread)

    def gaps(
        self, tracks: Sequence[Track], newcomers: Sequence[Track], time: float, *, was_sure: bool
    ) -> tuple[Gap, ...]:
        """The places where a card may lie unread, and those where a listed card may lie no more.

        A table that `was_sure` stays so while a change is being proven, but none becomes so meanwhile.
        """
        unread = [Gap(as_corners(place.outline), place.doubt) for place in self._unread if place.shown]
        unseen = [t for t in tracks if t.seen is not Seen.LYING and time - t.seen_at > MAX_UNSEEN_SECONDS]
        stale = [
            Gap(as_corners(t.outline), OUT_OF_VIEW if t.seen is Seen.OUT_OF_VIEW else HIDDEN) for t in unseen
        ]
        if (gaps := (*unread, *stale)) or was_sure:
            return gaps
        open_questions = [track.outline for track in newcomers]
        return tuple(Gap(as_corners(outline), UNSETTLED) for outline in open_questions)

    def shift(self, warp: np.ndarray) -> None:
        for place in self._unread:
            place.outline = warped(place.outline, warp)

    def observe(self, table: Table, cards: Sequence[np.ndarray], time: float, *, changed: bool) -> None:
        """Take a reading. A doubt shows at once if the cards have `changed`, or else when it has lasted."""
        self._time = time
        if changed or table.flaws == self.flaws or time - self._flaws_agreed >= MIN_LASTING_SECONDS:
            self.flaws, self._flaws_agreed = table.flaws, time
        self._follow_gaps(table.gaps, cards, time, changed)
        if any(reading.colour == "purple" for reading in table.cards):
            vote = 1.0 if table.blue else -1.0
            before = vote if self._blueness is None else self._blueness
            self._blueness = BLUE_INERTIA * before + (1 - BLUE_INERTIA) * vote
            self.blue = self._blueness > (-BLUE_SWITCH if self.blue else BLUE_SWITCH)

    def _follow_gaps(
        self, gaps: Sequence[Gap], cards: Sequence[np.ndarray], time: float, changed: bool
    ) -> None:
        earlier, places = self._unread, []
        for gap in gaps:
            outline = np.array(gap.corners, float)
            same = [place for place in earlier if apart(place.outline, outline) < SAME_GAP]
            since, shown = (same[0].since, same[0].shown) if same else (time, False)
            lasted = time - since >= MIN_LASTING_SECONDS or (changed and bool(same))
            places.append(_Unread(outline, gap.doubt, since, time, shown or lasted))
            earlier = [place for place in earlier if not any(place is other for other in same)]
        if not changed:
            places += [
                place for place in earlier if place.shown and time - place.latest < MIN_LASTING_SECONDS
            ]
        self._unread = [p for p in places if not any(apart(card, p.outline) < SAME_GAP for card in cards)]
