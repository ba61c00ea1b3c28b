"""Which sets are shown, how much of each, and the words that go with them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from vision.core.dealer import full_table
from vision.core.table import Table
from vision.overlay.palette import SET_LETTERS, Colour, set_colour, set_letter

REVEALED_CARDS = {"none": 0, "count": 0, "card": 1, "pair": 2, "all": 3}
MAX_SETS = len(SET_LETTERS)
FEW_SETS = 6  # drawn when there are too many for all


@dataclass(frozen=True)
class Mark:
    """One set to draw, or those of its cards that are revealed."""

    slot: int  # chooses the colour and the letter
    ids: tuple[int, ...]
    tentative: bool = False

    @property
    def colour(self) -> Colour:
        return set_colour(self.slot)

    @property
    def label(self) -> str:
        return set_letter(self.slot) + "?" * self.tentative


def marks_for(table: Table, reveal: str = "all") -> list[Mark]:
    """Every set, a readable few of very many, or for a hint part of the surest one."""
    shown = REVEALED_CARDS[reveal]
    sets = table.sets
    if reveal != "all":
        sets = _readable_few(table, 1) if shown else []
    elif len(sets) > MAX_SETS:
        sets = _readable_few(table, FEW_SETS)
    return [Mark(slot, ids[:shown], table.is_tentative(ids)) for slot, ids in enumerate(sets)]


def headline(table: Table) -> str:
    """The answer in a few words. It is flat only when the table is sure."""
    count = len(table.sets)
    if not table.cards:
        return "No cards found"
    sets = {0: "No set", 1: "1 set"}.get(count, f"{count:,} sets")
    return sets if table.sure else f"{sets} found"


def remark(table: Table, reveal: str = "all") -> str:
    """What follows from the headline, or qualifies it."""
    if not table.cards:
        return "Photograph the cards face up, from above."
    among = f"Among {len(table.cards)} card{'s' * (len(table.cards) > 1)}."
    if len(table.cards) + len(table.gaps) < 3 and not table.flaws:
        return f"{among} A set takes three."
    if not table.sure:
        among += " Not sure: there may be more or fewer." if table.sets else " Not sure: there may be one."
    if not table.sets:
        deal = "Deal three more cards." if table.sure else "If you see none, deal three more cards."
        return f"{among} {deal}" if _is_full(table) else among
    if reveal in ("card", "pair"):
        return f"{among} Hint: {'one card' if reveal == 'card' else 'two cards'} of a set."
    if reveal == "all" and len(table.sets) > MAX_SETS:
        return f"{among} {FEW_SETS} of the sets are drawn."
    return among


def _is_full(table: Table) -> bool:
    one_colour = len({reading.colour for reading in table.cards}) == 1
    return len(table.cards) >= full_table(beginners=one_colour)


def _readable_few(table: Table, count: int) -> list[tuple[int, int, int]]:
    """Sure sets before tentative ones, sharing as few cards as can be."""
    doubtful = {reading.id for reading in table.cards if not reading.sure}
    uses: Counter[int] = Counter()
    rest, chosen = list(table.sets), []
    for _ in range(min(count, len(rest))):
        best = min(rest, key=lambda ids: (not doubtful.isdisjoint(ids), sum(uses[id] for id in ids)))
        rest.remove(best)
        chosen.append(best)
        uses.update(best)
    return sorted(chosen)
