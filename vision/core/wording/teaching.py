"""Hints that teach: the third card of a pair, worked out feature by feature."""

from typing import Any

from vision.core.cards import colour_name
from vision.core.wording.grammar import Template

_NUMBERS = {1: "one", 2: "two", 3: "three"}


def _word(feature: str, value: Any, blue: bool) -> str:
    """What follows "one is" or, for the count, "one has"."""
    if feature == "count":
        return f"{_NUMBERS[value]} symbol{'s' * (value > 1)}"
    if feature == "shape":
        return f"{'an' if value == 'oval' else 'a'} {value}"
    return colour_name(value, blue)


def _so_the_third(feature: str, first: Any, second: Any, blue: bool, third: Any = None) -> str:
    """A question, or with `third` the same sentence completed."""
    verb, plural = ("has", "have") if feature == "count" else ("is", "are")
    one, other = _word(feature, first, blue), _word(feature, second, blue)
    if first == second:
        seen = f"Both {plural} {f'{first}s' if feature == 'shape' else one}"
    else:
        seen = f"One {verb} {one} and one {verb} {other}"
    ending = "…" if third is None else f" {_word(feature, third, blue)}{' too' * (first == second)}."
    return f"{seen}, so the third {verb}{ending}"


WORDS: dict[str, Template] = {
    "so_the_third": _so_the_third,
    "lesson_choice": lambda value, blue: colour_name(str(value), blue).capitalize(),
    "lesson_slip": "Not that. {reason} They must be all the same or all different.",
    "look_for": lambda third, blue: f"So look for {third.name(blue)}.",
    "guessed": "Yes, a set",
}
