"""Which of the cards off the table one player took together.

Every three get a weight: for being a set, which chance seldom gives, and against coming from different
sides or at different times. The best explanation is the heaviest choice of threes that share no card.
"""

from __future__ import annotations

import cmath
import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from vision.core.cards import Card
from vision.core.dealer import Advice
from vision.core.rules import is_set
from vision.core.table import Table
from vision.live.change import Lift, Sides

# Weights, roughly the logarithms of odds.
ANY_THREE = 4.0
A_SET = 5.0  # more
OTHER_SIDE = 6.5  # less for each card that no arm from the caller's side came near
LESS_LIKELY_ARM = 1.5  # and for one that another arm more likely took
NO_ARM = 0.4
FLIMSY = 1.5
A_SECOND = 0.15  # less for each second between the first card and the last
ALREADY_JUDGED = 1.5  # more, so that a verdict is not withdrawn for little
PARTLY_BACK = 0.1  # in all
MIN_LEAD = 1.0  # over every explanation without these three, for them to be clear

OWN_ARM, ANOTHERS_ARM = 20, 55  # degrees from where a player sits: either hand, and surely a neighbour's
MAX_ONE_PLAYER = 47  # degrees between two arms
MIN_TIME_OFF = 0.7  # seconds for which three cards that are back were all gone, if they were a call
MIN_PAUSE = 0.3  # seconds between two cards that did not leave together


@dataclass(eq=False)
class Taken:
    """A card that has left the table, for as long as it may yet be part of a verdict."""

    lift: Lift
    time: float  # when that was proven
    before: Table
    advice: Advice
    back: float | None = None  # when it was put back
    back_at: int | None = None  # and in which place
    back_from: Sides = ()
    successor: Card | None = None  # dealt in its place
    beside: bool = False  # it lies next to the layout, and may only have been moved
    passed_over: bool = False  # a whole call has been made since, so it can only complete a set

    @property
    def card(self) -> Card:
        return self.lift.reading.card

    @property
    def counts(self) -> bool:
        """Whether a verdict is owed on it."""
        return self.back is None and not (self.lift.flimsy or self.beside or self.passed_over)


Group = frozenset[Taken]


def makes_a_set(group: Collection[Taken]) -> bool:
    return len(group) == 3 and is_set(*(taken.card for taken in group))


def is_refilled(group: Iterable[Taken]) -> bool:
    return all(taken.successor for taken in group)


def may_be_a_call(group: Group) -> bool:
    """Whether all three are off the table, or were at one time until one player put them in their places."""
    back = [taken.back for taken in group if taken.back is not None]
    if not back:
        return True
    arms = [taken.back_from for taken in group if taken.back_from]
    return (
        {taken.back_at for taken in group} == {taken.lift.place for taken in group}
        and (not arms or any(all(any(is_near(one, s) for s in each) for each in arms) for one in arms[0]))
        and min(back) - max(taken.time for taken in group) >= MIN_TIME_OFF
    )


def weight(group: Group) -> float:
    spread = max(taken.lift.seen_at for taken in group) - min(taken.time for taken in group)
    against = min(_against(group, side) for side in _seats(group) or [0.0]) + A_SECOND * max(0, spread)
    if makes_a_set(group):
        return max(MIN_LEAD, ANY_THREE + A_SET - against)
    if sum(taken.beside for taken in group) > 1 or any(taken.passed_over for taken in group):
        return -math.inf
    return ANY_THREE - against - FLIMSY * sum(taken.lift.flimsy for taken in group)


def weight_of_judged(group: Group, *, partly_back: bool) -> float:
    """A verdict stands for want of better, and with one of its cards back anything is better."""
    return PARTLY_BACK if partly_back else max(weight(group), 0) + ALREADY_JUDGED


def explain(weights: dict[Group, float]) -> dict[Group, bool]:
    """The threes of the best explanation, each with whether it is clearly better than any without it."""
    ranked = sorted((item for item in weights.items() if item[1] > 0), key=lambda item: -item[1])
    total, groups = _heaviest(ranked)
    return {
        group: total - _heaviest([item for item in ranked if item[0] != group])[0] >= MIN_LEAD
        for group in groups
    }


def side_of(group: Collection[Taken], busy: Collection[float] = ()) -> float | None:
    """Where the arm came from, if most of those seen agree. Players at `busy` sides took other cards."""
    if not (seats := _seats(group)):
        return None
    free = [seat for seat in seats if not any(is_near(seat, side) for side in busy)]
    seats = [seat for seat in free if _against(group, seat) < OTHER_SIDE] or seats
    best = min(sorted(seats), key=lambda side: _against(group, side))
    seen = [[s for s in (*t.lift.sides, *t.back_from) if is_near(s, best)] for t in group if t.lift.sides]
    agreeing = [sides[0] for sides in seen if sides]
    if 2 * len(agreeing) <= len(seen) or not agreeing:
        return None
    return round(_mean(agreeing)) % 360


def is_near(side: float, other: float) -> bool:
    return _degrees(side, other) < MAX_ONE_PLAYER


def from_several_sides(cards: Iterable[Taken]) -> bool:
    likeliest = [taken.lift.sides[0] for taken in cards if taken.lift.sides]
    return not all(is_near(*pair) for pair in itertools.combinations(likeliest, 2))


def stands_apart(group: Group, others: Iterable[Taken]) -> bool:
    """Whether each of the other cards went to another side, or at another time, than most of these."""
    return all(sum(_are_parted(taken, other) for taken in group) > 1 for other in others)


def _are_parted(one: Taken, other: Taken) -> bool:
    pause = max(one.lift.seen_at - other.time, other.lift.seen_at - one.time)
    return pause >= MIN_PAUSE or from_several_sides([one, other])


def _heaviest(ranked: Sequence[tuple[Group, float]]) -> tuple[float, list[Group]]:
    best: tuple[float, list[Group]] = 0.0, []
    most = len({taken for group, _ in ranked for taken in group}) // 3
    for k, (group, own) in enumerate(ranked):
        if own * most <= best[0]:
            break
        total, groups = _heaviest([item for item in ranked[k + 1 :] if group.isdisjoint(item[0])])
        if own + total > best[0]:
            best = own + total, [group, *groups]
    return best


def _seats(group: Iterable[Taken]) -> list[float]:
    """Where the player who took these may sit."""
    sides = sorted({side for taken in group for side in (*taken.lift.sides, *taken.back_from)})
    return [_mean(near) for near in {tuple(s for s in sides if is_near(s, side)) for side in sides}]


def _against(group: Iterable[Taken], side: float) -> float:
    """The weight against one player at this side having taken all of these. Who put one back had it."""
    total = 0.0
    for taken in group:
        arms = [(s, LESS_LIKELY_ARM * bool(k)) for k, s in enumerate(taken.lift.sides)]
        arms += [(s, NO_ARM) for s in taken.back_from[:1]]
        total += min(rank + OTHER_SIDE * _apart(s, side) for s, rank in arms) if taken.lift.sides else NO_ARM
    return total


def _apart(arm: float, seat: float) -> float:
    """0 for an arm of the player at this seat, 1 for another's, and between where that is open."""
    return min(1, max(0, (_degrees(arm, seat) - OWN_ARM) / (ANOTHERS_ARM - OWN_ARM)))


def _degrees(side: float, other: float) -> float:
    return abs((side - other + 180) % 360 - 180)


def _mean(sides: Iterable[float]) -> float:
    return math.degrees(cmath.phase(sum(cmath.rect(1, math.radians(side)) for side in sides)))
