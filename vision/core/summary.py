"""A table in a few words: its headline, and the remark under it."""

from __future__ import annotations

from vision.core.dealer import advise
from vision.core.marks import FEW_SETS, MAX_SETS, REVEALED_CARDS
from vision.core.message import Message
from vision.core.table import Table


def headline(table: Table) -> Message:
    """The answer. It is flat only when the table is sure, and otherwise leads with what is certain."""
    if not table.cards:
        return Message("no_cards")
    found, certain = len(table.sets), len(table.certain_sets)
    if certain == found:
        return Message("sets" if table.sure else "sets_found", count=found)
    return Message("sets_for_sure", count=certain) if certain else Message("possible_sets", count=found)


def remark(table: Table, reveal: str = "all") -> str:
    """What follows from the headline, or qualifies it."""
    among = [Message("among", count=len(table.cards))] if table.cards else []
    return " ".join([*among, *_remarks(table, reveal)])


def summary(table: Table, reveal: str = "all") -> str:
    """The headline and the remark as running text."""
    count = len(table.cards)
    lead = Message("sets_among" if count else "headline", headline=headline(table), count=count)
    return " ".join([lead, *_remarks(table, reveal)])


def _remarks(table: Table, reveal: str) -> list[Message]:
    if not table.cards:
        return [Message("face_up")]
    if len(table.cards) + len(table.gaps) < 3 and not table.flaws:
        return [Message("takes_three")]
    remarks = [] if table.sure else [_what_is_open(table)]
    if _calls_for_three_more(table):
        remarks.append(Message("deal_three" if table.sure else "deal_three_if_none"))
    elif table.sets and reveal in ("card", "pair"):
        remarks.append(Message("hint", count=REVEALED_CARDS[reveal]))
    elif reveal == "all" and len(table.sets) > MAX_SETS:
        remarks.append(Message("few_drawn", count=FEW_SETS))
    return remarks


def _what_is_open(table: Table) -> Message:
    found, certain = len(table.sets), len(table.certain_sets)
    if not certain:
        return Message("may_be_more" if found else "may_be_one")
    return (
        Message("certain", count=found)
        if certain == found
        else Message("perhaps_more", count=found - certain)
    )


def _calls_for_three_more(table: Table) -> bool:
    """Whether the dealer would add three, if the table is as it was read."""
    one_colour = len({reading.colour for reading in table.cards}) == 1
    return advise(len(table.cards), bool(table.sets), None, beginners=one_colour).action == "add"
