"""Turns changes of the table into verdicts. It sees no pictures, and has no clock of its own.

A card goes through the states of `census`. Those off the table are put into threes by `grouping`, and
`situations` says how long each three waits. A verdict that the grouping later drops is withdrawn.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from vision.core.cards import Card
from vision.core.dealer import Advice
from vision.core.dispute import judge_on, swap_remark
from vision.core.message import Message
from vision.core.table import Table
from vision.core.verdict import NOT_A_SET, SET, cannot_tell
from vision.live import grouping, situations
from vision.live.call import Call
from vision.live.census import Census, State, Step
from vision.live.change import Change
from vision.live.grouping import Group, Taken
from vision.live.situations import RULES, Situation

MAX_HELD_SECONDS = 20.0  # after which a card is part of no new verdict
MAX_RETURN_SECONDS = 6.0  # from the first card of a call that is put back to the next
MAX_REACH_SECONDS = 2.0  # between two cards that one hand lays
MIN_OFF_SECONDS = 0.7  # for which three cards that are back must all have been gone, to have been a call
MAX_SWEEP_SECONDS = 4.0  # between a false verdict and the clearing that it was the start of
MAX_UNSEEN_SECONDS = 15.0  # for which a place may be out of sight before a whole call can have been missed
MAX_CALLED_CARDS = 6
MAX_GROUPED_CARDS = 10
MAX_STAYED_IN_NEW_DEAL = 3  # a poor shuffle may put a card where the same one lay
MAX_RETURNABLE_CALLS = 3


class Ruling(NamedTuple):
    kind: str  # "taken", "returned" or "withdrawn"
    call: Call
    reason: str = ""


class Calls:
    """The calls of one game."""

    def __init__(self, census: Census | None = None) -> None:
        self.census = census or Census()
        self.swept: Table | None = None  # the table as it was, once it has been cleared, which ends the game
        self._taken: list[Taken] = []
        self._open: dict[Group, Call] = {}  # verdicts that can still be withdrawn
        self._returnable: dict[Group, Call] = {}
        self._surplus: set[Card] = set()  # dealt in place of a call that has since been put back
        self._stirred = -math.inf  # when a card last left or came back

    @property
    def held(self) -> list[Taken]:
        """The cards that are off the table and wait for a verdict."""
        return [taken for taken in self._unjudged if taken.back is None]

    @property
    def is_under_way(self) -> bool:
        """Whether a player holds one or two cards whose places are still empty."""
        return 0 < sum(taken.counts and not taken.successor for taken in self.held) < 3

    @property
    def is_about_to_judge(self) -> bool:
        return len(self.held) >= 3

    @property
    def _unjudged(self) -> list[Taken]:
        return [taken for taken in self._taken if not any(taken in group for group in self._open)]

    def hear(self, change: Change, before: Table, advice: Advice, *, last: bool = False) -> list[Ruling]:
        """What follows from a change. `before` and `advice` are as they stood. None follows the `last`."""
        self._note(change, before, advice)
        rulings = [*self._returns(change), *self._sweep(change)]
        self._let_go(change)
        if self._taken and not self.swept:
            rulings += [*self._judge(change, math.inf if last else change.time - self._stirred)]
            rulings += self._returns(change)
        return rulings

    def _note(self, change: Change, before: Table, advice: Advice) -> None:
        for lift in change.lifted:
            again = [t for t in self._taken if t.card == lift.reading.card]
            if all(t.back is not None for t in again):
                self._drop([taken for taken in self._unjudged if taken in again])
                self._taken.append(Taken(lift, change.time, before, advice))
                self._stirred = change.time
            self.census.step(Step.LIFT, [lift.reading.card])
            self.census.complete &= change.time - lift.seen_at < MAX_UNSEEN_SECONDS
        for lay in change.laid:
            new = self.census.state(lay.card) in (State.UNSEEN, State.ASTRAY)
            for taken in self._taken:
                if taken.card == lay.card and taken.back is None:
                    taken.back, taken.back_at, taken.back_from = change.time, lay.place, lay.sides
                    self._stirred = change.time
                elif new and taken.lift.place == lay.place:
                    taken.successor = lay.card
            self.census.step(Step.LAY, [lay.card])
        self._drop([taken for taken in self.held if taken.card in change.buried])
        for taken in self._taken:
            taken.beside = taken.card in change.beside
        self.census.see(change.table)

    def _returns(self, change: Change) -> Iterator[Ruling]:
        """The calls whose cards are all in play again. What left to make room for them is no call."""
        for group, call in list(self._returnable.items()):
            if all(self.census.state(card) is State.IN_PLAY for card in call.verdict.cards):
                call.returned = True
                del self._returnable[group]
                self._close(call)
                places = {lay.place for lay in change.laid if lay.card in call.verdict.cards}
                self._surplus = {taken.successor for taken in group if taken.successor}
                self._drop([t for t in self.held if t.card in self._surplus or t.lift.place in places])
                yield Ruling("returned", call)

    def _sweep(self, change: Change) -> Iterator[Ruling]:
        """Notice that the cards that left were the whole table, swept up rather than won."""
        if not (held := self.held):
            return
        first, lying = held[0], {reading.card for reading in change.table.cards}
        if len(held) > MAX_CALLED_CARDS:
            stayed = sum(reading.card in lying for reading in first.before.cards)
            swept = stayed <= (MAX_STAYED_IN_NEW_DEAL if len(lying) >= len(first.before.cards) else 1)
        else:
            sets = [group for group in grouping.explain(self._weights(change)) if grouping.makes_a_set(group)]
            swept = not lying and not all(any(taken in group for group in sets) for taken in held)
        if swept:
            self.swept, start = first.before, first.time
            for call in reversed(list(self._open.values())):
                if call.verdict.verdict != SET and start - call.time < MAX_SWEEP_SECONDS:
                    self.swept, start = call.before, call.time
                    yield self._withdraw(call, Message("was_a_sweep"))

    def _let_go(self, change: Change) -> None:
        """Stop waiting for what can no longer change."""
        for group, call in list(self._open.items()):
            settled = all(t.successor for t in group) and not any(t.time <= call.time + 2 for t in self.held)
            if change.time - call.time > MAX_HELD_SECONDS or settled:
                self._close(call)
        for taken in self._unjudged:
            since = change.time - (taken.time if taken.back is None else taken.back)
            brief = taken.back is not None or taken.beside or taken.lift.flimsy or taken.successor
            idle = change.time - self._stirred > MAX_RETURN_SECONDS
            if since > MAX_HELD_SECONDS or (brief and idle) or taken.advice.action == "over":
                self._drop([taken])

    def _judge(self, change: Change, waited: float) -> Iterator[Ruling]:
        best = grouping.explain(self._weights(change))
        decided = {group for group in self._open if len(group) == 3}
        sets = {taken for group in best if grouping.makes_a_set(group) for taken in group}
        grouped = {taken for group in best.keys() & decided for taken in group}
        for group in sorted(best.keys() - decided, key=_sets_first):
            explained = grouped | group | (sets if group <= sets else set())
            others = [taken for taken in self._taken if taken.counts and taken not in explained]
            if (situation := situations.of_three(group, best[group], others, change)) is None:
                continue
            grouped |= group
            overturns = any(not group.isdisjoint(other) for other in decided)
            if overturns and all(t.back is None for other in decided if other & group for t in other):
                situation = max(situation, Situation.MIXED_WITH_OTHERS, key=lambda s: RULES[s].patience)
            yield from self._rule(group, situation, change, waited)
        for group, call in list(self._open.items()):
            if self._is_broken(group, change.time):
                yield self._withdraw(call, Message("one_came_back"))
        rest = [t for t in self.held if t.counts and t not in grouped]
        if len(rest) > 3:
            rest += [t for t in self.held if t.lift.flimsy and t not in grouped and t.time >= rest[0].time]
        if rest:
            yield from self._rule(frozenset(rest), situations.of_the_rest(rest, change), change, waited)

    def _rule(self, group: Group, situation: Situation, change: Change, waited: float) -> Iterator[Ruling]:
        """Give the verdict that this situation calls for, if it has lasted, in place of an earlier one."""
        if {taken.card for taken in group} == self._surplus and not grouping.makes_a_set(group):
            self._drop(group)
            return
        if self._may_make_room(group):
            situation = Situation.MAKING_ROOM
        rule = RULES[situation]
        if waited < rule.patience or rule.patience == math.inf:
            return
        for earlier, call in list(self._open.items()):
            if earlier & group:
                yield self._withdraw(call, Message("other_cards" if len(earlier) == 3 else "now_clear"))
        call = self._open[group] = _call(group, rule.doubt, change.time)
        for taken in self.held:
            alike = not grouping.from_several_sides([taken, *group])
            taken.passed_over |= alike and all(taken.time < t.lift.seen_at for t in group)
        won = call.verdict.verdict == SET or (not rule.doubt and grouping.makes_a_set(group))
        self.census.step(Step.WIN if won else Step.REFUSE, call.verdict.cards)
        self.census.complete &= len(group) >= 3 and all(taken.lift.reading.sure for taken in group)
        self._returnable = dict([*self._returnable.items(), (group, call)][-MAX_RETURNABLE_CALLS:])
        self._surplus = set()
        yield Ruling("taken", call)

    def _weights(self, change: Change) -> dict[Group, float]:
        """The weight of every three that may be a call."""
        standing = {group for group in self._open if len(group) == 3}
        tangled = {
            t for group in self._open for t in group if len(group) > 3 and not self._has_changed(group)
        }
        cards = [taken for taken in self._taken if taken not in tangled][-MAX_GROUPED_CARDS:]
        weights = {}
        for group in map(frozenset, itertools.combinations(cards, 3)):
            back = [taken.back for taken in group if taken.back is not None]
            if group in standing:
                partly_back = bool(back) and (change.calm or change.time - max(back) > MAX_REACH_SECONDS)
                weights[group] = grouping.weight_of_judged(group, partly_back=partly_back)
            elif not back or _was_put_back(group):
                weights[group] = grouping.weight(group)
        return weights

    def _has_changed(self, group: Group) -> bool:
        return any(taken.back is not None for taken in group) or self._stirred > self._open[group].time

    def _is_broken(self, group: Group, time: float) -> bool:
        """Whether just one of three judged cards has come back, and so was never the caller's."""
        back = [taken.back for taken in group if taken.back is not None]
        return len(group) == 3 and len(back) == 1 and time - back[0] > MAX_RETURN_SECONDS

    def _may_make_room(self, group: Group) -> bool:
        """Whether these were dealt in place of a call that may come back, and have left gaps."""
        if grouping.makes_a_set(group) or all(taken.successor for taken in group):
            return False
        cards = {taken.card for taken in group}
        return any(cards == {taken.successor for taken in earlier} for earlier in self._returnable)

    def _withdraw(self, call: Call, reason: Message) -> Ruling:
        call.withdrawn = True
        self._open = {group: other for group, other in self._open.items() if other is not call}
        self._returnable = {group: other for group, other in self._returnable.items() if other is not call}
        self.census.step(Step.WITHDRAW, call.verdict.cards)
        return Ruling("withdrawn", call, reason)

    def _close(self, call: Call) -> None:
        for group in [group for group, other in self._open.items() if other is call]:
            del self._open[group]
            self._drop(group)

    def _drop(self, cards: Collection[Taken]) -> None:
        """These are part of no further verdict. One that lies beside the layout unjudged was only moved."""
        for taken in cards:
            unjudged = self.census.state(taken.card) is State.HELD
            step = Step.LAY if taken.beside else Step.UNREAD if taken.lift.flimsy else Step.GIVE_UP
            self.census.step(step if unjudged else Step.GIVE_UP, [taken.card] * (taken.back is None))
        self._taken = [taken for taken in self._taken if taken not in cards]


def _sets_first(group: Group) -> tuple[bool, float, int]:
    last = max(taken.time for taken in group)
    return not grouping.makes_a_set(group), last, min(taken.lift.reading.id for taken in group)


def _was_put_back(group: Group) -> bool:
    """Whether all three were gone at one time, and one player has laid them in their places again."""
    if {taken.back_at for taken in group} != {taken.lift.place for taken in group}:
        return False
    arms = [taken.back_from[0] for taken in group if taken.back_from]
    if not all(grouping.is_near(arms[0], side) for side in arms):
        return False
    return min(t.back or 0 for t in group) - max(t.time for t in group) >= MIN_OFF_SECONDS


def _call(group: Group, doubt: str, time: float) -> Call:
    first = min(group, key=lambda taken: taken.time)
    before = first.before
    readings = sorted((taken.lift.reading for taken in group), key=lambda reading: (reading.id, reading.card))
    if doubt:
        code = "not_two_sets" if doubt == "not_three" and len(group) == MAX_CALLED_CARDS else doubt
        verdict = cannot_tell([Message(code, count=len(group))], readings, before.blue)
    else:
        verdict = judge_on(before, readings)
    if verdict.verdict == NOT_A_SET:
        verdict = verdict.adding(*swap_remark(before))
    return Call(verdict, time, before, first.advice.fully_dealt, side=grouping.side_of(group))
