"""Settles a call from typed cards, from one table, or from a table before and after."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace

from vision.core.cards import COLOURS, CardError
from vision.core.change import Change, compare
from vision.core.flaws import NO_COLOUR
from vision.core.table import Gap, Reading, Table
from vision.core.verdict import (
    NOT_A_SET,
    SET,
    UNSURE,
    Verdict,
    cannot_tell,
    doubt_of,
    judge_cards,
    judge_readings,
    possibilities,
    sentence,
)

__all__ = [
    "NOT_A_SET",
    "SET",
    "UNSURE",
    "Change",
    "Verdict",
    "cannot_tell",
    "compare",
    "judge_cards",
    "judge_ids",
    "judge_move",
    "judge_photo",
    "judge_readings",
    "swap_remark",
]

MAX_MISREADS = 3  # more cards than this read differently in two photos are no longer worth pairing up


def judge_photo(table: Table) -> Verdict:
    """Judge a photo that should show exactly three cards."""
    if len(table.cards) == 3:
        return judge_ids(table, [reading.id for reading in table.cards])
    found = f"The photo shows {_cards(len(table.cards))}, not three."
    return cannot_tell([found, *map(sentence, table.warnings)], table.cards, table.blue)


def judge_ids(table: Table, ids: Sequence[int]) -> Verdict:
    """Judge three cards of a table. An id that is repeated or not on it raises CardError."""
    known = [reading.id for reading in table.cards]
    for id in ids:
        if id not in known:
            raise CardError(f"there is no card {id}: the photo shows {_cards(len(known))}")
        if ids.count(id) > 1:
            raise CardError(f"card {id} is given twice: a set is three different cards")
    readings = [table.card(id) for id in ids]
    flaws = [sentence(flaw) for flaw in table.flaws]
    if not flaws:
        return judge_readings(readings, table.blue)
    if table.flaws == (NO_COLOUR,):
        verdict = judge_readings([_in_any_colour(reading) for reading in readings], table.blue)
        if verdict.verdict == NOT_A_SET:
            return _without_colour(verdict)
    return cannot_tell(flaws, readings, table.blue)


def judge_move(before: Table, after: Table) -> Verdict:
    """Judge the cards that have left the table between two photos."""
    change = compare(before, after)
    blue = before.blue or after.blue
    flaws = [
        sentence(f"in the photo {when}, {flaw}")
        for when, table in _named(before, after)
        for flaw in table.flaws
    ]
    candidates = _trios_that_left(change)
    if flaws:
        verdict = cannot_tell(flaws, change.left, blue)
    elif not candidates:
        verdict = cannot_tell([_how_many_left(change), *_doubts(change, before, after)], change.left, blue)
    else:
        verdict = _judge_trios(candidates, change, before, after)
    return verdict.adding(*swap_remark(before)) if change.left and verdict.verdict != SET else verdict


def swap_remark(before: Table) -> list[str]:
    """What to add when cards leave a table that held no set."""
    if before.sets:
        return []
    held = "The table held no set" if before.sure else "No set was found on the table"
    return [f"{held}, so the cards may have been swapped rather than called."]


def _judge_trios(trios: list[tuple[Reading, ...]], change: Change, before: Table, after: Table) -> Verdict:
    blue = before.blue or after.blue
    verdicts = [judge_readings(trio, blue) for trio in trios]
    taken = trios[0]
    if len({verdict.verdict for verdict in verdicts}) > 1:
        why = ["It is not clear which three cards left.", *_doubts(change, before, after)]
    elif _may_remain(taken, change, after):
        why = ["One of the three cards may still be on the table.", *_doubts(change, before, after)]
    elif any(_may_have_left(gap, change, before, after) for gap in before.gaps):
        why = ["A fourth card may have left.", *_doubts(change, before, after)]
    else:
        return replace(verdicts[0], warnings=tuple(_doubts(change, before, after)))
    return cannot_tell(why, change.left, blue)


def _trios_that_left(change: Change) -> list[tuple[Reading, ...]]:
    """Each way for just three to have left, the others being cards that stayed but were misread once."""
    surplus = len(change.left) - 3
    if not 0 <= surplus <= MAX_MISREADS:
        return []
    return [
        tuple(reading for reading in change.left if reading not in misread)
        for misread in itertools.combinations(change.left, surplus)
        if _can_pair(misread, change.arrived)
    ]


def _can_pair(olds: Sequence[Reading], news: Sequence[Reading]) -> bool:
    return not olds or any(
        _may_be_one(olds[0], new) and _can_pair(olds[1:], [*news[:k], *news[k + 1 :]])
        for k, new in enumerate(news)
    )


def _may_be_one(old: Reading, new: Reading) -> bool:
    return not possibilities(old).isdisjoint(possibilities(new))


def _may_remain(taken: Sequence[Reading], change: Change, after: Table) -> bool:
    """Whether one of these could lie, unread or misread, where it lay before."""
    misread = [old for old in change.left if old not in taken]
    for old in taken:
        lookalikes = [
            new
            for k, new in enumerate(change.arrived)
            if _may_be_one(old, new) and _can_pair(misread, change.arrived[:k] + change.arrived[k + 1 :])
        ]
        if any(change.same_place(old.corners, new.corners) is not False for new in lookalikes):
            return True
        # Where places cannot be compared, a deal of three shows that three had gone.
        over_it = [change.same_place(old.corners, gap.corners) for gap in after.gaps]
        if True in over_it or (None in over_it and _newly_read(change) != 3):
            return True
    return False


def _may_have_left(gap: Gap, change: Change, before: Table, after: Table) -> bool:
    """Whether what was unread in the earlier photo may be a card that is gone from the later one.

    Cards are dealt in threes: a count of whole threes misses no card, and an odd new one is the unread card.
    """
    if len(before.cards) % 3 == 0 and len(before.gaps) < 3:
        return False
    still_unread = any(change.same_place(gap.corners, later.corners) for later in after.gaps)
    return not still_unread and _newly_read(change) % 3 == 0


def _newly_read(change: Change) -> int:
    """How many cards are new, if three left and any others were misread."""
    return len(change.arrived) - (len(change.left) - 3)


def _how_many_left(change: Change) -> str:
    if not change.left:
        return "No card has left the table."
    count = len(change.left)
    return f"{_cards(count).capitalize()} {'has' if count == 1 else 'have'} left the table, not three."


def _doubts(change: Change, before: Table, after: Table) -> list[str]:
    """The doubts in either photo that the other does not clear up."""
    doubts = []
    for (when, table), unmatched in zip(_named(before, after), (change.left, change.arrived), strict=True):
        doubts += [doubt_of(r, table.blue, f" of the photo {when}") for r in unmatched if not r.sure]
        gaps_alone = replace(table, cards=(), flaws=())
        doubts += [sentence(f"in the photo {when}, {warning}") for warning in gaps_alone.warnings]
    return doubts


def _named(before: Table, after: Table) -> list[tuple[str, Table]]:
    return [("before", before), ("after", after)]


def _in_any_colour(reading: Reading) -> Reading:
    cards = sorted({replace(card, colour=colour) for card in possibilities(reading) for colour in COLOURS})
    others = tuple(card for card in cards if card != reading.card)
    return replace(reading, doubt=reading.doubt or NO_COLOUR, alternatives=others)


def _without_colour(verdict: Verdict) -> Verdict:
    """A false call that stands whatever the colours are, with no claim about them."""
    kept = [pair for pair in zip(verdict.broken, verdict.reasons, strict=True) if pair[0] != "colour"]
    return replace(
        verdict,
        broken=tuple(feature for feature, _ in kept),
        reasons=tuple(reason for _, reason in kept),
        completion=None,
        warnings=(sentence(NO_COLOUR),),
        unknown=("colour",),
    )


def _cards(count: int) -> str:
    return {0: "no cards", 1: "one card", 2: "two cards"}.get(count, f"{count} cards")
