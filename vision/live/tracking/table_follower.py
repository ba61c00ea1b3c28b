"""Frames in; a steady table and its changes out."""

from __future__ import annotations

from collections.abc import Callable
from statistics import median

import numpy as np

from vision.core.message import Message
from vision.core.table import Area, Table, in_area
from vision.live.doubts import Doubts
from vision.live.tracking.geometry import size_of, warped_table
from vision.live.tracking.motion import Thumbnail
from vision.live.tracking.pacer import Pacer
from vision.live.tracking.tracker import TableChange, Tracker
from vision.live.tracking.update import Arrival, Departure, Update

MAX_SETTLING_SECONDS = 0.35  # for which a proven change waits for the others to be proven too
MIN_CARD_SIZE = 60  # pixels, as the side of a square of the same area; stripes blur below it
MAX_BLIND_SECONDS = 1.2  # for which the cards stay listed while the camera shows something else
MIN_LINES = 480  # in a coarser picture, cards that are not found are most likely too small
MAX_EMPTY_SECONDS = 4.0  # without a card, before the advice on finding them
MAX_COARSE_EMPTY_SECONDS = 0.8
TOO_SMALL = Message("cards_too_small")
NO_CARDS = Message("no_cards_in_view")


class TableFollower:
    """Follows one table through 8-bit BGR frames of one size, on a clock that never runs back."""

    def __init__(self, read: Callable[[np.ndarray], Table], area: Area | None = None) -> None:
        self.table = self._as_read = Table(1, 1)  # every card known, where it lies in the last frame
        self.blind = False  # the camera is covered, or looks elsewhere
        self.whole = True  # the view holds the whole table, as far as can be told
        self._read, self._area = read, area
        self._tracker, self._pacer, self._doubts = Tracker(), Pacer(), Doubts()
        self._proven_at: float | None = None
        self._time = self._occupied_at = self._sighted_at = -np.inf

    def feed(self, frame: np.ndarray, time: float, *, urgent: bool = False) -> Update | None:
        """Take the next frame. Most are not read, and give None; more are read while it is `urgent`."""
        if self._time == -np.inf:
            self.table, self._occupied_at, self._sighted_at = Table(*frame.shape[1::-1]), time, time
        self._time, thumbnail, tracker = time, Thumbnail(frame), self._tracker
        unsettled, confirmed = bool(tracker.proofs) or urgent, tracker.confirmed and self.table.sure
        if self._pacer.wants(thumbnail, tracker.outlines, time, unsettled=unsettled, confirmed=confirmed):
            return self._study(self._read(frame), thumbnail)
        self.table = warped_table(self._as_read, self._pacer.warp)
        return None

    @property
    def area(self) -> Area | None:
        return self._area

    @area.setter
    def area(self, area: Area | None) -> None:
        """Cards that a new area leaves out are forgotten, and have not left."""
        table, self._area = self.table, area
        inside = {r.id for r in table.cards if in_area(r.centre, area, table.width, table.height)}
        self._tracker.keep(lambda track: track.id in inside)
        self._pacer.hurry()
        self._refresh()

    @property
    def covered(self) -> list[int]:
        """The ids of the cards that are out of sight, under an arm for one."""
        return self._tracker.covered

    @property
    def warnings(self) -> list[str]:
        """What would help the camera."""
        sizes = [size_of(outline) for outline in self._tracker.outlines]
        if sizes:
            return [TOO_SMALL] if median(sizes) < MIN_CARD_SIZE else []
        coarse = min(self.table.width, self.table.height) < MIN_LINES
        patience = MAX_COARSE_EMPTY_SECONDS if coarse else MAX_EMPTY_SECONDS
        return [NO_CARDS] if self._time - self._occupied_at > patience else []

    def renumber(self) -> None:
        """Number the cards from 1, in reading order."""
        self._tracker.renumber()
        self._refresh()

    def _study(self, reading: Table, thumbnail: Thumbnail) -> Update:
        tracker, time, calm = self._tracker, self._time, self._pacer.calm
        tracker.shift(self._pacer.warp)
        self._doubts.shift(self._pacer.warp)
        tracker.observe(reading, thumbnail, self._area, time)
        self._doubts.observe(reading, self._area)
        seen_at = {track.id: track.last_seen for track in tracker.tracks}
        change = tracker.settle() if self._has_settled() else TableChange()
        changed = bool(change.left or change.arrived)
        self._doubts.update(tracker.outlines, time, changed=changed, clear_view=not tracker.covered)
        self._pacer.note_reading(thumbnail, tracker.outlines, time)
        self._refresh()
        self._check_sight()
        self._occupied_at = time if tracker.tracks else self._occupied_at
        update = Update(
            time,
            tuple(Departure(g.reading, seen_at[g.reading.id], (), g.lookalike) for g in change.left),
            tuple(map(Arrival, change.arrived)),
            stayed=sum(not t.covered and not t.absences for t in tracker.tracks) - len(change.arrived),
            elsewhere=change.elsewhere,
            dealt_in_view=bool(change.arrived) and tracker.saw_dealt(change.arrived),
            hidden=tuple(track.id for track in tracker.tracks if track.covered or track.absences),
            calm=calm and not any(track.absences for track in tracker.tracks),
        )
        tracker.remember(thumbnail, time, calm=calm)
        return update

    def _check_sight(self) -> None:
        if not self._tracker.is_out_of_sight():
            self._sighted_at = self._time
            self.blind &= bool(self._tracker.proofs)
        elif self._time - self._sighted_at > MAX_BLIND_SECONDS:
            self.blind = True

    def _has_settled(self) -> bool:
        proofs = self._tracker.proofs
        if not any(proofs):
            self._proven_at = None
            return False
        self._proven_at = self._time if self._proven_at is None else self._proven_at
        if all(proofs) or self._time - self._proven_at >= MAX_SETTLING_SECONDS:
            self._proven_at = None
            return True
        return False

    def _refresh(self) -> None:
        doubts, cards = self._doubts, tuple(track.reading() for track in self._tracker.tracks)
        self._as_read = Table(
            self.table.width, self.table.height, cards, doubts.gaps, doubts.flaws, doubts.blue
        )
        self.table = warped_table(self._as_read, self._pacer.warp)
