"""The 81 cards, their names, and how a typed card is read."""

from __future__ import annotations

import itertools
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from vision.core.fields import field

COUNTS = (1, 2, 3)
COLOURS = ("red", "green", "purple")
FILLS = ("open", "striped", "solid")
SHAPES = ("oval", "diamond", "squiggle")
FEATURES: dict[str, tuple[Any, ...]] = {"count": COUNTS, "colour": COLOURS, "fill": FILLS, "shape": SHAPES}

_SYNONYMS: dict[Any, str] = {
    1: "one",
    2: "two",
    3: "three",
    "purple": "blue violet",
    "open": "empty outline hollow",
    "striped": "shaded hatched",
    "solid": "filled full",
    "oval": "ellipse pill",
    "diamond": "rhombus rhombi rectangle",
    "squiggle": "wave",
}
_WORDS = {
    word: (feature, value)
    for feature, values in FEATURES.items()
    for value in values
    for word in (str(value), *_SYNONYMS.get(value, "").split())
}


class CardError(ValueError):
    """A card that does not exist, or text that names none."""


@dataclass(frozen=True, order=True)
class Card:
    count: int
    colour: str
    fill: str
    shape: str

    def __post_init__(self) -> None:
        for feature in FEATURES:
            if getattr(self, feature) not in FEATURES[feature]:
                raise CardError(f"{getattr(self, feature)!r} is no {feature}: use {_choices(feature)}")

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read four words in any order and case, such as "Two-Blue-Empty-Diamonds"."""
        found: dict[str, Any] = {}
        for word in re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()):
            feature, value = _meaning(word, text)
            if feature in found:
                raise CardError(f"{text!r} gives the {feature} twice: {found[feature]} and {value}")
            found[feature] = value
        missing = [f"a {feature} ({_choices(feature)})" for feature in FEATURES if feature not in found]
        if missing:
            raise CardError(f"{text!r} lacks {' and '.join(missing)}")
        return cls(**found)

    def name(self, blue: bool = False) -> str:
        """The card as players say it; `blue` is for a deck that prints the third colour blue."""
        return (
            f"{self.count} {colour_name(self.colour, blue)} {self.fill} {self.shape}{'s' * (self.count > 1)}"
        )

    def __str__(self) -> str:
        return self.name()

    def to_dict(self) -> dict[str, Any]:
        return {feature: getattr(self, feature) for feature in FEATURES}

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> Card:
        return cls(*(field(fields, feature, type(values[0])) for feature, values in FEATURES.items()))


def colour_name(colour: str, blue: bool) -> str:
    return "blue" if blue and colour == "purple" else colour


def _choices(feature: str) -> str:
    return "{}, {} or {}".format(*FEATURES[feature])


def _meaning(word: str, text: str) -> tuple[str, Any]:
    for form in (word, word.removesuffix("s"), word.removesuffix("es")):
        if form in _WORDS:
            return _WORDS[form]
    from difflib import get_close_matches  # only a typo pays for the import

    swapped = [known for known in _WORDS if sorted(known) == sorted(word)]
    near = swapped or get_close_matches(word, _WORDS, n=1)
    hint = f"did you mean {near[0]!r}?" if near else "a card looks like '2 red striped ovals'"
    raise CardError(f"unknown word {word!r} in {text!r}: {hint}")


DECK = tuple(Card(*values) for values in itertools.product(*FEATURES.values()))
