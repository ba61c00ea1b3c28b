"""The referee: frames in, a steady table and events out. It has no window and no clock of its own."""

from __future__ import annotations

from collections.abc import Callable
from statistics import median

import numpy as np

from vision.core.area import checked_area
from vision.core.cards import Card
from vision.core.dealer import Advice, advise, deck_size, full_table
from vision.core.table import Area, Table, in_area
from vision.live.calls import Call, Calls
from vision.live.census import Census
from vision.live.doubts import Doubts
from vision.live.events import Event
from vision.live.frames import checked_frame, read_frame
from vision.live.slots import Ids, slots_for
from vision.live.tracking.geometry import size_of, warped_table
from vision.live.tracking.motion import Thumbnail
from vision.live.tracking.pacer import Pacer
from vision.live.tracking.tracker import TableChange, Tracker

MAX_SETTLING_SECONDS = 0.35  # for which a proven change waits for the others to be proven too
MIN_CARD_SIZE = 60  # pixels, as the side of a square of the same area; stripes blur below it
MAX_BLIND_SECONDS = 1.2  # for which the cards stay listed while the camera shows something else
MIN_LINES = 480  # in a coarser picture, cards that are not found are most likely too small
MAX_EMPTY_SECONDS = 4.0  # without a card, before the advice on finding them
MAX_COARSE_EMPTY_SECONDS = 0.8
TOO_SMALL = "the cards are too small to read well: move the camera closer or use a higher resolution"
NO_CARDS = "no cards in view: if there are some, they are too small or dark, so move closer or add light"


class Referee:
    """Watches one table. Feed it BGR frames in order, from one thread at a time."""

    def __init__(
        self,
        area: Area | None = None,
        *,
        beginners: bool = False,
        read: Callable[[np.ndarray], Table] = read_frame,
    ) -> None:
        self.beginners = beginners
        self._table = self._as_read = Table(1, 1)
        self._slots: dict[Ids, int] = {}
        self.call: Call | None = None  # the last one
        self._area, self._read = None if area is None else checked_area(area), read
        self._census, self._calls = Census(), Calls()
        self._frame_number, self._time = 0, 0.0
        self._announced: tuple[object, ...] = ([], True)
        self._start_afresh()

    def feed(self, frame: np.ndarray, time: float) -> list[Event]:
        """Take the next frame, with its time in seconds, and say what has happened.

        An array that is no picture raises `vision.load.PhotoError`, and changes nothing.
        """
        frame = checked_frame(frame)
        height, width = frame.shape[:2]
        if (width, height) != (self._table.width, self._table.height) or time < self._time:
            self._interrupt(width, height, time)
        self._time, thumbnail = time, Thumbnail(frame)
        events = []
        unsettled = bool(self._tracker.proofs) or self._calls.waiting
        confirmed = self._tracker.confirmed and self._table.sure
        if self._pacer.wants(
            thumbnail, self._tracker.outlines, time, unsettled=unsettled, confirmed=confirmed
        ):
            events = self._study(self._read(frame), thumbnail)
        else:
            self._table = warped_table(self._as_read, self._pacer.warp)
        self._frame_number += 1
        return events

    @property
    def table(self) -> Table:
        """The settled cards, where they lie in the last frame; none while the camera looks elsewhere."""
        return Table(self._table.width, self._table.height) if self._blind else self._table

    @property
    def slots(self) -> dict[Ids, int]:
        """A number for each set's colour, which it keeps for as long as it lies there."""
        return {} if self._blind else self._slots

    @property
    def area(self) -> Area | None:
        return self._area

    @area.setter
    def area(self, area: Area | None) -> None:
        """Cards that a new area leaves out have not been taken."""
        area = None if area is None else checked_area(area)
        if area != self._area:
            table, self._area = self._table, area
            inside = {r.id for r in table.cards if in_area(r.centre, area, table.width, table.height)}
            self._tracker.keep(lambda track: track.id in inside)
            self._census.leave(r.card for r in table.cards if r.sure and r.id not in inside)
            self._pacer.hurry()
            self._refresh()

    @property
    def covered(self) -> list[int]:
        """The ids of the cards that are out of sight, under an arm for one."""
        return self._tracker.covered

    @property
    def seen(self) -> int:
        return self._census.seen(self._lying)

    @property
    def left(self) -> int | None:
        """The cards left in the deck, or None if the game may have begun unwatched."""
        return self._census.left(self._lying, deck_size(self.beginners))

    @property
    def advice(self) -> Advice:
        table, call = self._table, self.call
        before = len(call.before.cards) if call else 0
        just_taken = before - len(table.cards) == 3
        if self._blind:
            return Advice("check", "The table is out of sight.")
        if call and just_taken and call.is_to_go_back:
            return Advice("put back", "Put the three cards back.")
        return advise(
            len(table.cards),
            any(not table.is_tentative(ids) for ids in self._slots),
            self.left,
            sure=table.sure,
            beginners=self.beginners,
            taken_from=before if just_taken else 0,
        )

    @property
    def warnings(self) -> list[str]:
        """What would help the camera, then the doubts about the table."""
        sizes = [size_of(outline) for outline in self._tracker.outlines]
        small = [TOO_SMALL] if sizes and median(sizes) < MIN_CARD_SIZE else []
        coarse = min(self._table.width, self._table.height) < MIN_LINES
        patience = MAX_COARSE_EMPTY_SECONDS if coarse else MAX_EMPTY_SECONDS
        none = [NO_CARDS] if not sizes and self._time - self._occupied_at > patience else []
        return [*small, *self.table.warnings, *none]

    def new_game(self) -> None:
        """Count from the cards that lie on the table now."""
        self._census, self._calls, self.call = Census(from_the_start=True), Calls(), None

    @property
    def _lying(self) -> list[Card]:
        return [reading.card for reading in self._table.cards]

    def _start_afresh(self) -> None:
        self._tracker, self._pacer, self._doubts = Tracker(), Pacer(), Doubts()
        self._proven_at: float | None = None
        self._occupied_at = self._sighted_at = self._time
        self._blind = False

    def _interrupt(self, width: int, height: int, time: float) -> None:
        """The phone was turned or its clock restarted: nothing carries over but the count."""
        if self._lying:
            self._next_game(self._table, from_the_start=False)
        self._time, self._table, self._slots = time, Table(width, height), {}
        self._start_afresh()

    def _study(self, reading: Table, thumbnail: Thumbnail) -> list[Event]:
        tracker, time, calm = self._tracker, self._time, self._pacer.calm
        tracker.shift(self._pacer.warp)
        self._doubts.shift(self._pacer.warp)
        tracker.observe(reading, thumbnail, self._area, time)
        self._doubts.observe(reading, self._area)
        before, advice = self._table, self.advice
        change = tracker.settle() if self._has_settled() else TableChange()
        changed = bool(change.left or change.arrived)
        self._doubts.update(tracker.outlines, time, changed=changed, clear_view=not tracker.covered)
        self._pacer.note_reading(thumbnail, tracker.outlines, time)
        self._refresh()
        self._check_sight()
        self._count(change, before)
        self._calls.note(change, before, advice, time)
        at_rest = calm and not any(track.absences for track in tracker.tracks)
        events = [*self._returns(), *self._takings(at_rest), *self._announcement()]
        tracker.remember(thumbnail, time, calm=calm)
        return events

    def _check_sight(self) -> None:
        if not self._tracker.is_out_of_sight():
            self._sighted_at = self._time
            self._blind &= bool(self._tracker.proofs)
        elif self._time - self._sighted_at > MAX_BLIND_SECONDS:
            self._blind = True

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

    def _count(self, change: TableChange, before: Table) -> None:
        """Keep the census, and notice when a game begins."""
        was_bare = len(before.cards) < 3 and not any(r.sure for r in before.cards)
        if change.elsewhere:
            self._next_game(before, from_the_start=False)
        elif was_bare and any(r.sure for r in change.arrived):
            if self.call and not any(card in self.call.verdict.cards for card in self._lying):
                self._next_game(self.call.before, from_the_start=False)
            self._census.from_the_start |= not self.call and self._tracker.saw_dealt(change.arrived)
            self._tracker.renumber()
            self._refresh()
        self._census = self._census.resumed(self._lying)
        self._census.leave(gone.reading.card for gone in change.left if not gone.lookalike)
        self._occupied_at = self._time if self._lying else self._occupied_at

    def _next_game(self, last: Table, *, from_the_start: bool) -> None:
        self._census = self._census.next_game((r.card for r in last.cards), from_the_start=from_the_start)
        self._calls, self.call = Calls(), None

    def _returns(self) -> list[Event]:
        events = []
        for call, room in self._calls.put_back(self._table):
            self._census.leave(room, to_deck=True)
            events.append(self._event("returned", call))
        return events

    def _takings(self, calm: bool) -> list[Event]:
        if cleared := self._calls.cleared(self._table, len(self.covered)):
            self._next_game(cleared, from_the_start=len(self._lying) >= full_table(self.beginners))
            self._tracker.renumber()
            self._refresh()
        unseen = [track.card for track in self._tracker.tracks if track.covered or track.absences]
        calls = self._calls.judge(self._table, unseen, calm, self._time)
        for call in calls:
            self._census.leave(call.verdict.cards)
            self.call = call
        return [self._event("taken", call) for call in calls]

    def _announcement(self) -> list[Event]:
        table = self.table
        state = ([(r.id, r.card) for r in table.cards], table.sure or not table.cards)
        if state == self._announced:
            return []
        self._announced = state
        return [self._event("table")]

    def _event(self, kind: str, call: Call | None = None) -> Event:
        return Event(kind, self._frame_number, self._time, self.table, call)

    def _refresh(self) -> None:
        doubts, cards = self._doubts, tuple(track.reading() for track in self._tracker.tracks)
        before = self._table
        self._as_read = Table(
            self._table.width, self._table.height, cards, doubts.gaps, doubts.flaws, doubts.blue
        )
        self._table = warped_table(self._as_read, self._pacer.warp)
        self._slots = slots_for(self._table, before, self._slots)
