"""The referee: frames in, a steady table and events out. It has no window and no clock of its own."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from vision.core.area import checked_area
from vision.core.cards import Card
from vision.core.dealer import Advice, advise, deck_size, full_table
from vision.core.dispute import judge_ids
from vision.core.message import Message
from vision.core.table import Area, Table
from vision.live.album import Album
from vision.live.call import Call
from vision.live.calls import Calls
from vision.live.census import Census
from vision.live.events import Event
from vision.live.frames import checked_frame, read_frame
from vision.live.slots import Ids, slots_for
from vision.live.tracking.table_follower import NO_CARDS as NO_CARDS
from vision.live.tracking.table_follower import TOO_SMALL as TOO_SMALL
from vision.live.tracking.table_follower import TableFollower
from vision.live.tracking.update import Update


class Referee:
    """Watches one table. Feed it BGR frames in order, from one thread at a time."""

    def __init__(
        self,
        area: Area | None = None,
        *,
        beginners: bool = False,
        read: Callable[[np.ndarray], Table] = read_frame,
        first_call: int = 1,
    ) -> None:
        self.beginners = beginners
        self.call: Call | None = None  # the last one
        self._read, self._numbers, self._album = read, itertools.count(first_call), Album()
        self._follower = TableFollower(read, None if area is None else checked_area(area))
        self._table = Table(1, 1)
        self._slots: dict[Ids, int] = {}
        self._census, self._calls = Census(), Calls()
        self._frame_number, self._time = 0, 0.0
        self._announced: tuple[object, ...] = ([], True)

    def feed(self, frame: np.ndarray, time: float) -> list[Event]:
        """Take the next frame, with its time in seconds, and say what has happened.

        An array that is no picture raises `vision.PhotoError`, and changes nothing.
        """
        frame = checked_frame(frame)
        height, width = frame.shape[:2]
        if (width, height) != (self._table.width, self._table.height) or time < self._time:
            self._interrupt(width, height)
        self._time, events = time, []
        if update := self._follower.feed(frame, time, urgent=self._calls.waiting):
            events = self._study(update)
            clear = update.calm and not update.hidden and not update.arms
            self._album.offer(frame, self._table, update.hidden, clear=clear)
        else:
            self._table = self._follower.table
        self._frame_number += 1
        return events

    @property
    def table(self) -> Table:
        """The settled cards, where they lie in the last frame; none while the camera looks elsewhere."""
        return Table(self._table.width, self._table.height) if self._follower.blind else self._table

    @property
    def slots(self) -> dict[Ids, int]:
        """A number for each set's colour, which it keeps for as long as it lies there."""
        return {} if self._follower.blind else self._slots

    @property
    def area(self) -> Area | None:
        return self._follower.area

    @area.setter
    def area(self, area: Area | None) -> None:
        """Cards that a new area leaves out have not been taken."""
        area = None if area is None else checked_area(area)
        if area != self.area:
            before, self._follower.area = self._table, area
            self._refresh()
            self._census.leave(r.card for r in before.cards if r.sure and r.card not in self._lying)

    @property
    def covered(self) -> list[int]:
        """The ids of the cards that are out of sight, under an arm for one."""
        return self._follower.covered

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
        if self._follower.blind:
            return Advice("check", Message("out_of_sight"))
        if call and just_taken and call.is_to_go_back:
            return Advice("put back", Message("put_back"))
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
        return [*self._follower.warnings, *self.table.warnings]

    def pick(self, ids: Sequence[int]) -> Call:
        """Judge three cards that a player points at, as a call. A wrong id raises `CardError`."""
        table = self.table
        return self._numbered(
            Call(judge_ids(table, ids), self._time, table, self.advice.fully_dealt, picked=True)
        )

    def new_game(self) -> None:
        """Count from the cards that lie on the table now."""
        self._census, self._calls, self.call = Census(from_the_start=True), Calls(), None

    @property
    def _lying(self) -> list[Card]:
        return [reading.card for reading in self._table.cards]

    def _interrupt(self, width: int, height: int) -> None:
        """The phone was turned or its clock restarted: nothing carries over but the count."""
        if self._lying:
            self._next_game(self._table, from_the_start=False)
        self._table, self._slots = Table(width, height), {}
        self._follower = TableFollower(self._read, self.area)

    def _study(self, update: Update) -> list[Event]:
        before, advice = self._table, self.advice
        self._refresh()
        self._count(update, before)
        self._calls.note(update, before, advice)
        return [*self._returns(), *self._takings(update), *self._announcement()]

    def _count(self, update: Update, before: Table) -> None:
        """Keep the census, and notice when a game begins."""
        was_bare = len(before.cards) < 3 and not any(r.sure for r in before.cards)
        if update.elsewhere:
            self._next_game(before, from_the_start=False)
        elif was_bare and any(arrival.reading.sure for arrival in update.arrived):
            if self.call and not any(card in self.call.verdict.cards for card in self._lying):
                self._next_game(self.call.before, from_the_start=False)
            self._census.from_the_start |= not self.call and update.dealt_in_view
            self._renumber()
        self._census = self._census.resumed(self._lying)
        self._census.leave(gone.reading.card for gone in update.left if not gone.lookalike)

    def _next_game(self, last: Table, *, from_the_start: bool) -> None:
        self._census = self._census.next_game((r.card for r in last.cards), from_the_start=from_the_start)
        self._calls, self.call = Calls(), None

    def _returns(self) -> list[Event]:
        events = []
        for call, room in self._calls.put_back(self._table):
            self._census.leave(room, to_deck=True)
            events.append(self._event("returned", call))
        return events

    def _takings(self, update: Update) -> list[Event]:
        unseen = [reading.card for reading in self._table.cards if reading.id in update.hidden]
        if cleared := self._calls.cleared(self._table, len(self.covered)):
            self._next_game(cleared, from_the_start=len(self._lying) >= full_table(self.beginners))
            self._renumber()
        calls = self._calls.judge(self._table, unseen, update.calm, self._time)
        for call in calls:
            self._census.leave(call.verdict.cards)
            self.call = self._numbered(call)
        return [self._event("taken", call) for call in calls]

    def _numbered(self, call: Call) -> Call:
        call.number, call.proof = next(self._numbers), self._album.proof(call.verdict.cards)
        return call

    def _announcement(self) -> list[Event]:
        table = self.table
        state = ([(r.id, r.card) for r in table.cards], table.sure or not table.cards)
        if state == self._announced:
            return []
        self._announced = state
        return [self._event("table")]

    def _event(self, kind: str, call: Call | None = None) -> Event:
        return Event(
            kind, self._frame_number, self._time, self.table, call, self.advice, self.seen, self.left
        )

    def _renumber(self) -> None:
        self._follower.renumber()
        self._refresh()

    def _refresh(self) -> None:
        before, self._table = self._table, self._follower.table
        self._slots = slots_for(self._table, before, self._slots)
