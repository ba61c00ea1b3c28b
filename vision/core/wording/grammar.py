"""The bits of English that many messages share."""

from __future__ import annotations

from collections.abc import Callable, Iterable

Template = str | Callable[..., str]


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:].rstrip('.')}."


def listed(things: Iterable[object]) -> str:
    """As in "1, 2 and 3"."""
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last


def card_count(count: int) -> str:
    return {0: "no cards", 1: "one card", 2: "two cards"}.get(count, f"{count} cards")


def card_names(ids: list[int], photo: str = "") -> str:
    """`photo` is "before" or "after" where there are two."""
    return f"card{'s' * (len(ids) > 1)} {listed(ids)}{f' of the photo {photo}' * bool(photo)}"


def place_names(places: list[str]) -> str:
    return listed("in the middle" if at == "middle" else f"at the {at}" for at in dict.fromkeys(places))
