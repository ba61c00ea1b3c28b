"""Turns cards that leave and come back into calls. It sees no pictures."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from vision.core.cards import Card
from vision.core.dealer import Advice
from vision.core.dispute import NOT_A_SET, SET, cannot_tell, judge_on, swap_remark
from vision.core.message import Message
from vision.core.rules import is_set
from vision.core.table import Reading, Table
from vision.live.call import Call as Call
from vision.live.tracking.update import Update

MAX_CALL_SECONDS = 20.0  # cards that left further apart than this are no false call
COVERED_WAIT = 2.0  # seconds to hold a false call back while one or two cards are out of sight
STIRRED_WAIT = 0.9  # and while something still moves among the cards
SWEEP_WAIT = 0.35  # seconds to see whether cards that leave gaps are the start of a clearing
MAX_CALLED_CARDS = 6
MAX_STAYED_IN_NEW_DEAL = 3  # a poor shuffle may put a card where the same one lay


@dataclass(frozen=True)
class _Away:
    reading: Reading
    lookalike: bool
    time: float
    before: Table
    advice: Advice


class Calls:
    def __init__(self) -> None:
        self.latest: list[Call] = []  # two, after two quick sets
        self._away: list[_Away] = []  # cards that have left and are not yet judged
        self._stand_ins: set[Card] = set()  # dealt since the last call: they leave if it is put back
        self._changed = 0.0
        self._closed = -math.inf  # cards that left before this can only complete a set
        self._stayed = 0

    @property
    def waiting(self) -> bool:
        return len(self._away) >= 3

    def note(self, change: Update, before: Table, advice: Advice) -> None:
        time, back = change.time, {arrival.reading.card for arrival in change.arrived}
        taken = {card for call in self.latest for card in call.verdict.cards}
        self._stand_ins |= back - taken - {away.reading.card for away in self._away}
        self._away = [away for away in self._away if away.reading.card not in back]
        self._away += [_Away(gone.reading, gone.lookalike, time, before, advice) for gone in change.left]
        if change.left:
            self._changed, self._stayed = time, change.stayed

    def put_back(self, table: Table) -> list[tuple[Call, list[Card]]]:
        """The calls whose cards all lie on the table again, each with the cards that made room."""
        lying = {reading.card for reading in table.cards}
        returns = []
        for call in self.latest:
            if not call.returned and lying.issuperset(call.verdict.cards):
                call.returned = True
                room = [away for away in self._away if away.reading.card in self._stand_ins]
                if not room and len(self._away) <= len(call.verdict.cards) and not _is_set(self._away):
                    room = self._away
                self._away = [away for away in self._away if away not in room]
                returns.append((call, [away.reading.card for away in room]))
        return returns

    def cleared(self, table: Table, covered: int) -> Table | None:
        """The table as it was, if the cards that left were all of it, swept up rather than won."""
        if len(self._away) > MAX_CALLED_CARDS:
            dealt_anew = len(table.cards) >= len(self._away[0].before.cards)
            swept = covered < 3 and self._stayed <= (MAX_STAYED_IN_NEW_DEAL if dealt_anew else 1)
        else:
            swept = bool(self._away) and not table.cards and not _split(self._away)
        return self._away[0].before if swept else None

    def judge(self, table: Table, covered: Sequence[Card], calm: bool, time: float) -> list[Call]:
        """The calls that can be made now. A set is judged at once; all else waits for a clear view."""
        if 0 < len(self._away) < 3 and len(table.cards) > len(self._away[0].before.cards):
            self._closed = time  # more came than went, so a card that was never read has gone too
        groups = self._sets()
        if not groups:
            self._forget_strays()
            groups = self._sets()
        if not groups and self.waiting and self._may_judge(table, covered, calm, time):
            groups = [self._away]
            if self._is_tidying():
                self._away, groups = [], []
        if not groups:
            return []
        self._away = [away for away in self._away if not any(away in group for group in groups)]
        self._closed = time
        self.latest = [_call(group, time) for group in groups]
        called_at = min(away.time for group in groups for away in group)
        earlier = next(away.before for group in groups for away in group if away.time == called_at)
        self._stand_ins = {r.card for r in table.cards} - {r.card for r in earlier.cards}
        return self.latest

    def _sets(self) -> list[list[_Away]]:
        """The sets that have left: all the cards, or three of four or five that did not leave together."""
        times = [away.time for away in self._away]
        if len(times) in (4, 5):
            for trio in itertools.combinations(self._away, 3):
                first = {away.time for away in trio}
                whole = sum(time in first for time in times) == 3
                if _is_set(trio) and (
                    whole or (times.count(times[0]) == 2 and list(trio[:2]) == self._away[:2])
                ):
                    return [list(trio)]
        return _split(self._away)

    def _forget_strays(self) -> None:
        """Unless they complete a set, drop the cards that would make a false call of nothing.

        Those left before the last call or long ago, were a lone doubtful sighting, or were only read anew.
        """
        if not self.waiting:
            return
        times = [away.time for away in self._away]
        self._away = [
            away
            for away in self._away
            if max(self._closed, self._changed - MAX_CALL_SECONDS) < away.time
            and (away.reading.sure or times.count(away.time) > 1)
        ]
        solid = [away for away in self._away if not away.lookalike]
        if len(self._away) - len(solid) > 1 and not _split(self._away):
            self._away = solid

    def _may_judge(self, table: Table, covered: Sequence[Card], calm: bool, time: float) -> bool:
        waited = time - self._changed
        if len(covered) >= 3 or waited < (COVERED_WAIT if covered else 0 if calm else STIRRED_WAIT):
            return False
        pairs = itertools.combinations((away.reading.card for away in self._away), 2)
        if any(is_set(*pair, card) for pair in pairs for card in covered):
            return False  # the card that would make two of these a set may have gone too
        dealt = len(table.cards) - self._stayed
        if not dealt and waited < SWEEP_WAIT:
            return False
        # Room may be made before the cards come back: wait to see what fills it.
        lying = {reading.card for reading in table.cards}
        refused = [call for call in self.latest if call.verdict.verdict != SET and not call.returned]
        if refused and self._are_stand_ins():
            coming = any(lying.intersection(call.verdict.cards) for call in refused)
            return len(table.cards) >= len(self._away[0].before.cards) and not (coming and not dealt)
        return True

    def _is_tidying(self) -> bool:
        """Whether these cards only made room for a call that was put back, or left a finished game."""
        room = any(call.returned for call in self.latest) and self._are_stand_ins()
        return room or self._away[0].advice.action == "over"

    def _are_stand_ins(self) -> bool:
        return all(away.reading.card in self._stand_ins for away in self._away)


def _is_set(group: Sequence[_Away]) -> bool:
    return len(group) == 3 and is_set(*(away.reading.card for away in group))


def _split(cards: list[_Away]) -> list[list[_Away]]:
    """Three or six cards as sets, if they are."""
    if len(cards) == MAX_CALLED_CARDS:
        for pair in itertools.combinations(cards[1:], 2):
            first = [cards[0], *pair]
            second = [away for away in cards if away not in first]
            if _is_set(first) and _is_set(second):
                return [first, second]
    return [cards] if _is_set(cards) else []


def _call(group: list[_Away], time: float) -> Call:
    before, advice = group[0].before, group[0].advice
    readings = sorted((away.reading for away in group), key=lambda reading: reading.id)
    if len(readings) == 3:
        verdict = judge_on(before, readings)
    else:
        why = "not_two_sets" if len(readings) == MAX_CALLED_CARDS else "not_three"
        verdict = cannot_tell([Message(why, count=len(readings))], readings, before.blue)
    if verdict.verdict == NOT_A_SET:
        verdict = verdict.adding(*swap_remark(before))
    return Call(verdict, time, before, advice.fully_dealt)
