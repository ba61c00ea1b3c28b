"""How many cards belong on the table, and what the dealer should do next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from vision.core.cards import DECK, Card
from vision.core.message import Message

EXTRA_CARDS = 3  # added to a full table that holds no set


def full_table(beginners: bool = False) -> int:
    return 9 if beginners else 12


def deck_size(beginners: bool = False) -> int:
    return len(deck_for(beginners))


def deck_for(beginners: bool = False, colour: str = "red") -> list[Card]:
    """The whole deck, or the beginners' 27 cards of one colour."""
    return [card for card in DECK if not beginners or card.colour == colour]


@dataclass(frozen=True)
class Advice:
    action: str  # "deal", "refill", "add", "hold", "play", "put back", "check" or "over"
    text: str
    cards: int = 0  # how many to deal now

    @property
    def fully_dealt(self) -> bool:
        """Whether the dealer's hands are free: no card is owed to the table."""
        return self.cards == 0

    def to_dict(self) -> dict[str, Any]:
        return {"action": self.action, "text": self.text, "cards": self.cards}


def advise(
    on_table: int,
    has_set: bool,
    left: int | None,
    *,
    sure: bool = True,
    beginners: bool = False,
    taken_from: int = 0,
    whole: bool = True,
    doubtful_set: bool = False,
) -> Advice:
    """What the dealer should do.

    `left` is the number of cards in the deck, or None if unknown. `taken_from` is how many lay on
    the table before, if three have just been taken. `whole` says that the view holds all of the
    table, and `doubtful_set` that a set was found which depends on a doubtful card.
    """
    full = full_table(beginners)
    if not on_table and left != 0 and sure:
        return Advice("deal", Message("deal", count=full), full)
    if not sure and not has_set:
        return Advice("check", Message("check_sets" if doubtful_set else "look_first"))
    if not whole and on_table < full and left != 0:
        return Advice("check", Message("few_in_view", count=on_table, full=full))
    if not whole and not has_set:
        return Advice("check", Message("not_all_in_view"))
    if left == 0:
        return Advice("play", Message("deck_out")) if has_set else Advice("over", Message("game_over"))
    if on_table < full and sure:
        owed = full - on_table if left is None else min(left, full - on_table)
        return Advice("refill", Message("refill" if has_set or left else "refill_or_over", count=owed), owed)
    if not has_set:
        return Advice("add", Message("add" if left else "add_or_over"), min(left or EXTRA_CARDS, EXTRA_CARDS))
    if on_table >= full + EXTRA_CARDS:
        return Advice("hold", Message("hold_next", count=on_table))
    if taken_from >= full + EXTRA_CARDS:
        return Advice("hold", Message("hold", count=taken_from))
    return Advice("play", Message("play_on"))
