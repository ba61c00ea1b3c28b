"""A change of the cards in play, as plain data: all that the judging of calls is told."""

from __future__ import annotations

from dataclasses import dataclass

from vision.core.cards import Card
from vision.core.message import Message
from vision.core.table import Reading, Table

Sides = tuple[
    float, ...
]  # of the arms that can have done it, likeliest first; degrees clockwise from the top
HIDDEN_PLACE, OUT_OF_VIEW = "hidden_place", "out_of_view"  # doubts about the place of a known card


@dataclass(frozen=True)
class Lift:
    """A card has left its place."""

    reading: Reading
    place: int  # the same for all cards that have lain there
    seen_at: float  # when it last lay there in sight
    sides: Sides = ()
    flimsy: bool = False  # it may only have been misread, or have been no card


@dataclass(frozen=True)
class Lay:
    """A card has come to lie among those in play."""

    card: Card
    place: int
    sides: Sides = ()


@dataclass(frozen=True)
class Change:
    time: float
    table: Table  # the cards in play now
    lifted: tuple[Lift, ...] = ()
    laid: tuple[Lay, ...] = ()
    beside: frozenset[Card] = frozenset()  # lifted cards that lie next to the layout: won, or only moved
    buried: frozenset[Card] = frozenset()  # cards that were the top of a pile, and never in play
    hidden: frozenset[Card] = frozenset()  # cards of the table that cannot be seen now
    reaching: Sides = ()  # the arms that are over the table now
    calm: bool = True  # nothing moves, and no change awaits proof


def gap_codes(table: Table) -> set[str]:
    return {Message.of(gap.doubt).code for gap in table.gaps}
