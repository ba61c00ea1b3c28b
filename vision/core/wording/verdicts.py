"""Verdicts, their reasons, and why there may be none."""

from vision.core.cards import Card, colour_name
from vision.core.wording.grammar import Template, card_count

_SYMBOLS = {1: "one symbol", 2: "two symbols", 3: "three symbols"}


def _two_and_one(feature: str, two: str, one: str, blue: bool) -> str:
    if feature == "count":
        return f"Two have {_SYMBOLS[int(two)]} and one has {_SYMBOLS[int(one)]}."
    if feature == "shape":
        return f"Two are {two}s and one is {'an' if one == 'oval' else 'a'} {one}."
    return f"Two are {colour_name(two, blue)} and one is {colour_name(one, blue)}."


def _remedy(wanted: Card, held: Card, blue: bool) -> str:
    return f"With {wanted.name(blue)} in place of {held.name(blue)} it would be a set."


def _other_remedy(wanted: Card, held: Card, blue: bool) -> str:
    return f"Or {wanted.name(blue)} in place of {held.name(blue)}."


def _how_many_left(count: int) -> str:
    return f"{card_count(count).capitalize()} {'has' if count == 1 else 'have'} left the table, not three."


WORDS: dict[str, Template] = {
    "set": "A set",
    "not a set": "Not a set",
    "unsure": "Cannot tell",
    "all_hold": "Every feature is all the same or all different.",
    "two_and_one": _two_and_one,
    "remedy": _remedy,
    "other_remedy": _other_remedy,
    "doubt": "{doubt:sentence}",
    "doubt_in_photo": "In the photo {photo}, {doubt}.",
    "second_reading": "{doubt:sentence} It reads as {first} but may be {second}.",
    "identical": "Two of the cards look identical: check for a misread card or a mixed deck.",
    "not_three_cards": "A set is three cards, not {count}.",
    "not_three_shown": lambda count: f"The photo shows {card_count(count)}, not three.",
    "none_left": "No card has left the table.",
    "not_three_left": _how_many_left,
    "which_left": "It is not clear which three cards left.",
    "may_remain": "One of the three cards may still be on the table.",
    "fourth_left": "A fourth card may have left.",
    "swapped": "The table held no set, so the cards may have been swapped rather than called.",
    "maybe_swapped": "No set was found on the table, so the cards may have been swapped rather than called.",
}
