"""Counts the cards of one game, and so those left in the deck."""

from __future__ import annotations

from collections.abc import Iterable

from vision.core.cards import Card

MIN_SAME_TABLE_SHARE = 2 / 3  # two shuffled deals share about a seventh of their cards


class Census:
    def __init__(self, from_the_start: bool = False) -> None:
        self.from_the_start = from_the_start  # whether the deal of this game was seen
        self._gone: set[Card] = set()
        self._in_deck: set[Card] = set()  # seen, and then put back into the deck
        self._interrupted: tuple[Census, set[Card]] | None = None

    def seen(self, lying: Iterable[Card]) -> int:
        return len(self._gone.union(lying))

    def left(self, lying: Iterable[Card], deck_size: int) -> int | None:
        """How many cards the deck still holds, or None if that cannot be known."""
        dealt = len((self._gone - self._in_deck).union(lying))
        return (
            deck_size - dealt if dealt == deck_size or (self.from_the_start and dealt < deck_size) else None
        )

    def leave(self, cards: Iterable[Card], *, to_deck: bool = False) -> None:
        cards = set(cards)
        self._gone |= cards
        self._in_deck = self._in_deck | cards if to_deck else self._in_deck - cards

    def next_game(self, last_table: Iterable[Card], *, from_the_start: bool) -> Census:
        """A new count, which keeps this one in case the table was only out of sight."""
        census = Census(from_the_start)
        census._interrupted, self._interrupted = (self, set(last_table)), None
        return census

    def resumed(self, lying: Iterable[Card]) -> Census:
        """The earlier count if its table is back, or else this one."""
        if self._interrupted and not self._gone:
            earlier, table = self._interrupted
            if len(table.intersection(lying)) > max(2, MIN_SAME_TABLE_SHARE * len(table)):
                return earlier
        return self
