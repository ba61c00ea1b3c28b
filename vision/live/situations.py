"""The named situations that cards off the table can be in, and what the referee does in each."""

from __future__ import annotations

import itertools
from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from vision.core.dealer import full_table
from vision.core.rules import is_set
from vision.live.change import HIDDEN_PLACE, OUT_OF_VIEW, Change, gap_codes
from vision.live.grouping import (
    Group,
    Taken,
    from_several_sides,
    is_near,
    is_refilled,
    makes_a_set,
    side_of,
    stands_apart,
)

MAX_HIDDEN = 2  # cards; with more out of sight, a fourth may well have gone unseen


class Situation(Enum):
    SET = auto()
    SET_IN_A_STIR = auto()  # something still moves, which may be a sweep
    NO_SET = auto()
    NO_SET_REFILLED = auto()
    NO_SET_IN_A_STIR = auto()
    STILL_REACHING = auto()  # no set, and the caller may be changing a card
    UNSEEN_FOURTH = auto()  # no set, and a card that would make one of two of these is out of sight
    MIXED_WITH_OTHERS = auto()  # the best three among several players' cards, with some arms against it
    BETTER_THREE = auto()  # than those judged, unless the new card is the first of another call
    CONTESTED = auto()  # no set, and another player's arm may have taken one of them
    SEVERAL_SIDES = auto()  # three and no set: a slow caller and a rival, or one who walks round the table
    NOT_THREE = auto()  # four or more that nothing parts
    NOT_THREE_REFILLED = auto()
    TANGLE = auto()  # cards from several sides that may be parts of two calls
    UNSEEN_THIRD = auto()  # two have gone, and the third of their set is out of sight
    UNCLEAR_PLACE = auto()  # two have gone, and with no arm there another place cannot be made out
    UNCLEAR_PLACES = auto()  # one has gone, and two such places may be bare too
    UNREAD_THIRD = auto()  # fewer than three have gone, and so has something that was never read
    SHORT_AND_REFILLED = auto()  # the dealer has replaced more than was seen to go
    TWO_HELD = auto()
    ONE_HELD = auto()
    PUT_BACK = auto()  # all three are back before their verdict was given
    MAKING_ROOM = auto()  # what was dealt after a false call has left, perhaps for its cards


class Rule(NamedTuple):
    patience: float | None  # seconds since a card last left or came back; None for no verdict at all
    doubt: str = ""  # the code of the reason why the referee then cannot tell; with none it judges


RULES = {
    Situation.SET: Rule(0),
    Situation.SET_IN_A_STIR: Rule(0.5),
    Situation.NO_SET: Rule(0.35),
    Situation.NO_SET_REFILLED: Rule(0),
    Situation.NO_SET_IN_A_STIR: Rule(1.2),
    Situation.STILL_REACHING: Rule(2.5),
    Situation.UNSEEN_FOURTH: Rule(5, "fourth_unseen"),
    Situation.MIXED_WITH_OTHERS: Rule(2),
    Situation.BETTER_THREE: Rule(2),
    Situation.CONTESTED: Rule(3.5),
    Situation.SEVERAL_SIDES: Rule(4),
    Situation.NOT_THREE: Rule(0.35, "not_three"),
    Situation.NOT_THREE_REFILLED: Rule(0, "not_three"),
    Situation.TANGLE: Rule(4, "tangle"),
    Situation.UNSEEN_THIRD: Rule(5, "third_unseen"),
    Situation.UNCLEAR_PLACE: Rule(1.5, "third_unclear"),
    Situation.UNCLEAR_PLACES: Rule(5, "third_unclear"),
    Situation.UNREAD_THIRD: Rule(2.5, "third_unread"),
    Situation.SHORT_AND_REFILLED: Rule(1.5, "third_missed"),
    Situation.TWO_HELD: Rule(12, "only_two"),
    Situation.ONE_HELD: Rule(None),
    Situation.PUT_BACK: Rule(0),
    Situation.MAKING_ROOM: Rule(10),
}


class Company(NamedTuple):
    """The other cards that have left the table."""

    unexplained: Collection[Taken]
    overturned: Collection[Taken]  # those of the verdicts that a new one would replace
    explained: Collection[Taken]


def of_three(group: Group, clear: bool, company: Company, change: Change) -> Situation | None:
    """The situation of three cards that the best explanation groups; None if that is only a guess."""
    others, overturned = company.unexplained, company.overturned
    if all(taken.back is not None for taken in group):
        return Situation.PUT_BACK if clear else None
    if not makes_a_set(group) and from_several_sides(group) and len(others) % 3:
        return None  # two players may each hold part of a call
    if not (clear and stands_apart(group, others)):
        return Situation.MIXED_WITH_OTHERS if clear and from_several_sides([*group, *others]) else None
    if overturned and all(taken.back is None for taken in overturned):
        return Situation.BETTER_THREE
    if not makes_a_set(group) and _is_contested(group, company):
        return Situation.CONTESTED
    if from_several_sides(group) and not (is_refilled(group) and not others):
        return Situation.MIXED_WITH_OTHERS
    if makes_a_set(group):
        return Situation.SET if change.calm else Situation.SET_IN_A_STIR
    return _of_no_set(group, change)


def of_the_rest(cards: Collection[Taken], change: Change) -> Situation:
    """The situation of the cards that no explanation groups."""
    refilled = is_refilled(cards)
    if len(cards) == 3 and from_several_sides(cards) and _unread(cards) and not makes_a_set(cards):
        return Situation.TANGLE
    if len(cards) == 3:
        return _of_no_set(cards, change) if refilled else Situation.SEVERAL_SIDES
    if len(cards) > 3:
        unsettled = from_several_sides(cards) or change.hidden or not change.calm
        held = any(taken.lift.sides and not taken.successor for taken in cards)  # one may yet be put back
        if unsettled or held:
            return Situation.TANGLE
        return Situation.NOT_THREE_REFILLED if refilled else Situation.NOT_THREE
    grown = len(change.table.cards) > max(len(taken.before.cards) for taken in cards)
    if refilled and (grown or len(cards) == 2) and change.calm:
        return Situation.SHORT_AND_REFILLED
    if len(cards) + _unread(cards) >= 3 and change.calm and not from_several_sides(cards):
        return Situation.UNREAD_THIRD
    unclear = HIDDEN_PLACE in gap_codes(change.table) and not change.reaching
    if len(cards) == 1 and unclear and len(change.hidden) >= 2:
        return Situation.UNCLEAR_PLACES
    if len(cards) == 1 or from_several_sides(cards):
        return Situation.ONE_HELD
    if unclear:
        return Situation.UNCLEAR_PLACE
    return Situation.UNSEEN_THIRD if _would_make_a_set(cards, change) else Situation.TWO_HELD


def _of_no_set(group: Collection[Taken], change: Change) -> Situation:
    side = side_of(group)
    if _would_make_a_set(group, change):
        return Situation.UNSEEN_FOURTH if side is None else Situation.STILL_REACHING
    if side is None and len(change.hidden) > MAX_HIDDEN:
        return Situation.SEVERAL_SIDES
    if (side is None and change.hidden) or any(side is None or is_near(side, s) for s in change.reaching):
        return Situation.STILL_REACHING
    if not change.calm:
        return Situation.NO_SET_IN_A_STIR
    return Situation.NO_SET_REFILLED if is_refilled(group) else Situation.NO_SET


def _is_contested(group: Group, company: Company) -> bool:
    """Whether another player's arm was at these, and has no three of its own to show for it."""
    if any(taken.time >= min(t.lift.seen_at for t in group) for taken in company.explained):
        return False
    side, lifts = side_of(group), [taken.lift for taken in group if not taken.successor]
    rivalled = sum(side is not None and not all(is_near(side, s) for s in lift.sides) for lift in lifts)
    rival_holds_some = len(company.unexplained) % 3 > 0
    return rivalled >= (1 if rival_holds_some else 2) or (bool(lifts) and from_several_sides(group))


def _unread(cards: Collection[Taken]) -> int:
    """How many unread cards may have gone with these: those missing from a table with unread places."""
    before = min(cards, key=lambda taken: taken.time).before
    nearly_full = len(before.cards) > full_table() - 3
    return -len(before.cards) % 3 if nearly_full and gap_codes(before) - {HIDDEN_PLACE, OUT_OF_VIEW} else 0


def _would_make_a_set(cards: Collection[Taken], change: Change) -> bool:
    pairs = itertools.combinations((taken.card for taken in cards), 2)
    return any(is_set(*pair, card) for pair in pairs for card in change.hidden)
