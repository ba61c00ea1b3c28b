"""The cards that have left the table, and the verdicts on them, for as long as either may still change."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterator

from vision.core.cards import Card
from vision.core.dealer import Advice
from vision.core.table import Table
from vision.live.call import Call
from vision.live.census import Census, State, Step
from vision.live.change import Change, Lay
from vision.live.grouping import Group, Taken, from_several_sides, is_refilled

MAX_HELD_SECONDS = 20.0  # after which a card is part of no new verdict, and a verdict is final
MAX_IDLE_SECONDS = 6.0  # of stillness, after which a card that is back or replaced was no part of a call
MAX_LATE_SECONDS = 2.0  # after a verdict, for a card that leaves to have a bearing on it
MAX_UNSEEN_SECONDS = 15.0  # for which a place may be out of sight before a whole call can have been missed
MAX_RETURNABLE_CALLS = 3


class Ledger:
    def __init__(self, census: Census) -> None:
        self.census = census
        self.taken: list[Taken] = []  # in the order in which they left
        self.open: dict[Group, Call] = {}  # verdicts that can still be withdrawn
        self.returnable: dict[Group, Call] = {}  # the last few whose cards are still off the table
        self.surplus: set[Card] = set()  # dealt in place of a call that has since been put back
        self.stirred = -math.inf  # when a card last left or came back

    @property
    def held(self) -> list[Taken]:
        """The cards that are off the table and have no verdict."""
        return [taken for taken in self._unjudged if taken.back is None]

    def note(self, change: Change, before: Table, advice: Advice) -> None:
        for lift in change.lifted:
            self._note_taken(Taken(lift, change.time, before, advice))
        for lay in change.laid:
            self._note_laid(lay, change.time)
        self._follow_gaps()
        self.drop([taken for taken in self.held if taken.card in change.buried])
        for taken in self.taken:
            taken.beside = taken.card in change.beside
        self.census.see(change.table)

    def enter(self, group: Group, call: Call, *, won: bool) -> None:
        self.open[group], self.surplus = call, set()
        self.returnable = dict([*self.returnable.items(), (group, call)][-MAX_RETURNABLE_CALLS:])
        self.census.step(Step.WIN if won else Step.REFUSE, call.verdict.cards)
        self.census.complete &= len(group) >= 3 and all(taken.lift.reading.sure for taken in group)
        for taken in self.held:
            earlier = all(taken.time < other.lift.seen_at for other in group)
            taken.passed_over |= earlier and not from_several_sides([taken, *group])

    def withdraw(self, group: Group) -> Call:
        call = self.open.pop(group)
        call.withdrawn = True
        self.returnable.pop(group, None)
        self.census.step(Step.WITHDRAW, call.verdict.cards)
        return call

    def put_back(self, change: Change) -> Iterator[Call]:
        """The calls whose cards are all in play again. What left to make room for them is no call."""
        for group, call in list(self.returnable.items()):
            if all(self.census.state(card) is State.IN_PLAY for card in call.verdict.cards):
                call.returned = True
                del self.returnable[group]
                self._close(group)
                places = {lay.place for lay in change.laid if lay.card in call.verdict.cards}
                self.surplus = {taken.successor for taken in group if taken.successor}
                self.drop([t for t in self.held if t.card in self.surplus or t.lift.place in places])
                yield call

    def let_go(self, time: float) -> None:
        """Stop waiting for what can no longer change."""
        for group, call in list(self.open.items()):
            contested = any(taken.time <= call.time + MAX_LATE_SECONDS for taken in self.held)
            if time - call.time > MAX_HELD_SECONDS or (is_refilled(group) and not contested):
                self._close(group)
        idle = time - self.stirred > MAX_IDLE_SECONDS
        for taken in self._unjudged:
            accounted_for = taken.back is not None or taken.beside or taken.lift.flimsy or taken.successor
            if time - taken.time > MAX_HELD_SECONDS or (accounted_for and idle):
                self.drop([taken])

    def drop(self, cards: Collection[Taken]) -> None:
        """These are part of no further verdict. One that lies beside the layout unjudged was only moved."""
        for taken in (taken for taken in cards if taken.back is None):
            unjudged = self.census.state(taken.card) is State.HELD
            step = Step.LAY if taken.beside else Step.UNREAD if taken.lift.flimsy else Step.GIVE_UP
            self.census.step(step if unjudged else Step.GIVE_UP, [taken.card])
        self.taken = [taken for taken in self.taken if taken not in cards]

    @property
    def _unjudged(self) -> list[Taken]:
        return [taken for taken in self.taken if not any(taken in group for group in self.open)]

    def _note_taken(self, new: Taken) -> None:
        self.census.step(Step.LIFT, [new.card])
        if new.advice.action == "over":
            self.census.step(Step.WIN, [new.card])  # put away, which is no call
        elif not any(taken.card == new.card and taken.back is None for taken in self.taken):
            self.drop([taken for taken in self._unjudged if taken.card == new.card])
            self.taken.append(new)
            self.stirred = new.time
        self.census.complete &= new.time - new.lift.seen_at < MAX_UNSEEN_SECONDS

    def _note_laid(self, lay: Lay, time: float) -> None:
        dealt = self.census.state(lay.card) in (State.UNSEEN, State.ASTRAY)
        for taken in self.taken:
            if taken.card == lay.card and taken.back is None:
                taken.back, taken.back_at, taken.back_from = time, lay.place, lay.sides
                self.stirred = time
            elif dealt and taken.lift.place == lay.place:
                taken.successor = lay.card
        self.census.step(Step.LAY, [lay.card])

    def _follow_gaps(self) -> None:
        """Where a card was moved into a gap, what is dealt in its own place fills that gap."""
        for moved, gone in itertools.permutations(self.taken, 2):
            if gone.back is None and moved.back_at == gone.lift.place:
                gone.successor = gone.successor or moved.successor

    def _close(self, group: Group) -> None:
        if self.open.pop(group, None):
            self.drop(group)
