"""Turns changes of the table into verdicts. It sees no pictures, and has no clock of its own.

A card goes through the states of `census`. Those off the table are kept by the `ledger` and put into threes
by `grouping`, and `situations` says how long each three waits. A verdict that loses its three is withdrawn.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from vision.core.dealer import Advice
from vision.core.dispute import judge_on, swap_remark
from vision.core.message import Message
from vision.core.table import Table
from vision.core.verdict import NOT_A_SET, SET, cannot_tell
from vision.live import grouping, situations
from vision.live.call import Call
from vision.live.census import Census
from vision.live.change import Change
from vision.live.grouping import Group, makes_a_set
from vision.live.ledger import Ledger
from vision.live.situations import RULES, Situation

MAX_RETURN_SECONDS = 6.0  # from the first card of a call that is put back to the next
MAX_REACH_SECONDS = 2.0  # between two cards that one hand lays
MAX_SWEEP_SECONDS = 4.0  # between a false verdict and the clearing that it was the start of
MAX_PUT_OFF_SECONDS = 6.0  # by other cards that leave or come back
MAX_CALLED_CARDS = 6
MAX_GROUPED_CARDS = 10
MAX_STAYED_IN_NEW_DEAL = 3  # a poor shuffle may put a card where the same one lay


class Ruling(NamedTuple):
    kind: str  # "taken", "returned" or "withdrawn"
    call: Call
    reason: str = ""


class Calls:
    """The calls of one game."""

    def __init__(self, census: Census | None = None) -> None:
        self.census = census or Census()
        self.swept: Table | None = None  # the table as it was, once it has been cleared, which ends the game
        self._ledger = Ledger(self.census)

    @property
    def held(self) -> int:
        """How many cards are off the table with no verdict."""
        return len(self._ledger.held)

    @property
    def is_under_way(self) -> bool:
        """Whether cards that wait for their verdict have left gaps."""
        return any(taken.counts and not taken.successor for taken in self._ledger.held)

    def awaits_a_return(self, on_table: int) -> bool:
        """Whether the cards of a false call are to go back, and there is still room for them."""
        return any(
            call.is_to_go_back and on_table < len(call.before.cards) and not any(t.successor for t in group)
            for group, call in self._ledger.returnable.items()
        )

    def hear(self, change: Change, before: Table, advice: Advice, *, last: bool = False) -> list[Ruling]:
        """What follows from a change. `before` and `advice` are as they stood. None follows the `last`."""
        ledger = self._ledger
        ledger.note(change, before, advice)
        rulings = [*self._returns(change), *self._sweep(change)]
        ledger.let_go(change.time)
        if ledger.taken and not self.swept:
            rulings += self._judge(change, math.inf if last else change.time - ledger.stirred)
            rulings += self._returns(change)
        return rulings

    def _returns(self, change: Change) -> list[Ruling]:
        return [Ruling("returned", call) for call in self._ledger.put_back(change)]

    def _sweep(self, change: Change) -> Iterator[Ruling]:
        """Notice that the cards that left were the whole table, swept up rather than won."""
        held, lying = self._ledger.held, {reading.card for reading in change.table.cards}
        if len(held) > MAX_CALLED_CARDS:
            waited = change.time - self._ledger.stirred > MAX_REACH_SECONDS
            stayed = len({reading.card for reading in held[0].before.cards} & (lying - change.hidden))
            swept = stayed <= (MAX_STAYED_IN_NEW_DEAL if len(lying) >= len(held[0].before.cards) else 1)
            swept &= waited or not change.hidden
        else:
            swept = not lying and not _in_sets(self._explain(change)).issuperset(held)
        if swept:
            self.swept, start = held[0].before, held[0].time
            for group, call in reversed(list(self._ledger.open.items())):
                if call.verdict.verdict != SET and start - call.time < MAX_SWEEP_SECONDS:
                    self.swept, start = call.before, call.time
                    yield self._withdraw(group, "was_a_sweep")

    def _judge(self, change: Change, waited: float) -> Iterator[Ruling]:
        ledger, best = self._ledger, self._explain(change)
        judged, sets = {group for group in ledger.open if len(group) == 3}, _in_sets(best)
        grouped = {taken for group in best.keys() & judged for taken in group}
        for group in sorted(best.keys() - judged, key=_sets_first):
            explained = grouped | (sets if group <= sets else group)
            others = [taken for taken in ledger.taken if taken.counts and taken not in explained]
            overturned = [taken for other in judged if other & group for taken in other]
            company = situations.Company(others, overturned, explained - group)
            if situation := situations.of_three(group, best[group], company, change):
                grouped |= group
                yield from self._rule(group, situation, change.time, waited)
        for group in [group for group in ledger.open if _is_broken(group, change.time)]:
            yield self._withdraw(group, "one_came_back")
        ungrouped = [taken for taken in ledger.held if taken not in grouped]
        if rest := [taken for taken in ungrouped if taken.counts]:
            rest += [t for t in ungrouped if len(rest) > 3 and t.lift.flimsy and t.time >= rest[0].time]
            yield from self._rule(frozenset(rest), situations.of_the_rest(rest, change), change.time, waited)

    def _rule(self, group: Group, situation: Situation, time: float, waited: float) -> Iterator[Ruling]:
        """Give the verdict that this situation calls for, if it has lasted, in place of an earlier one."""
        ledger, cards = self._ledger, {taken.card for taken in group}
        if cards == ledger.surplus and not makes_a_set(group):
            ledger.drop(group)
            return
        stand_ins = any(cards == {taken.successor for taken in earlier} for earlier in ledger.returnable)
        if stand_ins and not makes_a_set(group) and not grouping.is_refilled(group):
            situation = Situation.MAKING_ROOM
        patience, doubt = RULES[situation]
        if patience is None or max(waited, _waited_by_itself(group, time)) < patience:
            return
        for earlier in [earlier for earlier in ledger.open if earlier & group]:
            yield self._withdraw(earlier, "other_cards" if len(earlier) == 3 else "now_clear")
        call = _call(group, doubt, time)
        meanwhile = [other.side for g, other in ledger.open.items() if not grouping.stands_apart(group, g)]
        call.side = grouping.side_of(group, [side for side in meanwhile if side is not None])
        ledger.enter(group, call, won=makes_a_set(group) and not doubt)
        yield Ruling("taken", call)

    def _explain(self, change: Change) -> dict[Group, bool]:
        """The best threes, given the verdicts so far. A tangle stays one until something else happens."""
        ledger = self._ledger
        tangles = [
            group for group, call in ledger.open.items() if len(group) > 3 and ledger.stirred <= call.time
        ]
        cards = [taken for taken in ledger.taken if not any(taken in group for group in tangles)]
        for group in ledger.open:  # the oldest verdicts make room, so that no card that waits is overlooked
            cards = [taken for taken in cards if len(cards) <= MAX_GROUPED_CARDS or taken not in group]
        weights = {}
        for group in map(frozenset, itertools.combinations(cards[-MAX_GROUPED_CARDS:], 3)):
            if group in ledger.open:
                back = [taken.back for taken in group if taken.back is not None]
                partly_back = bool(back) and (change.calm or change.time - max(back) > MAX_REACH_SECONDS)
                weights[group] = grouping.weight_of_judged(group, partly_back=partly_back)
            else:
                weights[group] = grouping.weight(group) if grouping.may_be_a_call(group) else 0
        return grouping.explain(weights)

    def _withdraw(self, group: Group, reason: str) -> Ruling:
        return Ruling("withdrawn", self._ledger.withdraw(group), Message(reason))


def _in_sets(groups: dict[Group, bool]) -> Group:
    return frozenset(taken for group in groups if makes_a_set(group) for taken in group)


def _sets_first(group: Group) -> tuple[bool, float, int]:
    last = max(taken.time for taken in group)
    return not makes_a_set(group), last, min(taken.lift.reading.id for taken in group)


def _waited_by_itself(group: Group, time: float) -> float:
    """Play that goes on does not put off a verdict for ever, and not at all once its cards are replaced."""
    since = time - max(taken.time if taken.back is None else taken.back for taken in group)
    return since if len(group) >= 3 and grouping.is_refilled(group) else since - MAX_PUT_OFF_SECONDS


def _is_broken(group: Group, time: float) -> bool:
    """Whether just one of three judged cards is back in its place, and so was never the caller's."""
    back = [(taken.back, taken.back_at == taken.lift.place) for taken in group if taken.back is not None]
    return len(group) == 3 and len(back) == 1 and back[0][1] and time - back[0][0] > MAX_RETURN_SECONDS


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
    return Call(verdict, time, before, first.advice.fully_dealt)
