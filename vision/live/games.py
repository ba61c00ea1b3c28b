"""Tells one game from the next, and takes a game up again when its table was only out of sight."""

from __future__ import annotations

from dataclasses import replace

from vision.core.table import Table
from vision.live.call import Call
from vision.live.calls import Calls
from vision.live.census import Census, State, Step
from vision.live.change import Change, Lift
from vision.live.tracking.update import Update

MIN_SAME_TABLE_SHARE = 2 / 3  # two shuffled deals share about a seventh of their cards


class Games:
    def __init__(self) -> None:
        self.calls = Calls()  # of the present game
        self.last_call: Call | None = None
        self._broken_off: tuple[Calls, Table] | None = None

    def begin(self, *, complete: bool, after: Table | None = None) -> None:
        """Start a game, `complete` if its deal is seen. If the table `after` comes back, so does its game."""
        self._broken_off = (self.calls, after) if after else None
        self.calls, self.last_call = Calls(Census(complete=complete)), None

    def notice_a_deal(self, update: Update, before: Table) -> bool:
        """Whether these are the first cards on a bare table, and not the last call put back."""
        census, last = self.calls.census, self.last_call
        arrived = [arrival.reading for arrival in update.arrived]
        was_bare = len(before.cards) < 3 and not any(reading.sure for reading in before.cards)
        if not was_bare or not any(reading.sure for reading in arrived):
            return False
        if last and any(reading.card in last.verdict.cards for reading in arrived):
            return False
        complete = update.dealt_in_view or (census.complete and not census.seen)
        if last:
            self.begin(complete=complete, after=last.before)
        self.calls.census.complete = complete
        return True

    def resume(self, change: Change, before: Table, *, sees_all: bool) -> tuple[Change, Table]:
        """The change, and the table before it, in the earlier game if that is back.

        Three cards that have gone meanwhile were a call.
        """
        if self._broken_off is None or self.last_call or not change.calm:
            return change, before
        (calls, table), lying = self._broken_off, {reading.card for reading in change.table.cards}
        gone = [reading for reading in table.cards if reading.card not in lying]
        if len(table.cards) - len(gone) <= max(2, MIN_SAME_TABLE_SHARE * len(table.cards)):
            return change, before
        census = calls.census
        census.complete &= not gone
        census.step(Step.GIVE_UP, census.cards(State.HELD, State.REFUSED))
        self.calls, self._broken_off = Calls(census), None
        if len(gone) != 3 or calls.swept or not (change.table.sure and sees_all):
            return change, before
        return replace(change, lifted=tuple(Lift(reading, 0, change.time) for reading in gone)), table
