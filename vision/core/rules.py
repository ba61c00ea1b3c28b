"""The set rule, and the reasons that players give when three cards break it."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from vision.core.cards import FEATURES, Card, CardError
from vision.core.message import Message


def broken_features(a: Card, b: Card, c: Card) -> list[str]:
    """The features on which exactly two of the cards agree."""
    return [f for f in FEATURES if len({getattr(a, f), getattr(b, f), getattr(c, f)}) == 2]


def is_set(a: Card, b: Card, c: Card) -> bool:
    return len({a, b, c}) == 3 and not broken_features(a, b, c)


def third_card(a: Card, b: Card) -> Card:
    """The one card that makes a set with these two."""
    if a == b:
        raise CardError(f"'{a}' is given twice: a set is three different cards")
    return Card(*(_third_value(getattr(a, f), getattr(b, f), values) for f, values in FEATURES.items()))


def set_indices(cards: Sequence[Card]) -> list[tuple[int, int, int]]:
    """Every set as ascending positions in `cards`, in which a card may occur twice."""
    places = defaultdict(list)
    for k, card in enumerate(cards):
        places[card].append(k)
    return [
        (i, j, k)
        for (i, a), (j, b) in itertools.combinations(enumerate(cards), 2)
        if a != b
        for k in places.get(third_card(a, b), ())
        if k > j
    ]


def find_sets(cards: Iterable[Card]) -> list[tuple[Card, Card, Card]]:
    table = list(cards)
    return [(table[i], table[j], table[k]) for i, j, k in set_indices(table)]


def reasons(a: Card, b: Card, c: Card, blue: bool = False) -> list[Message]:
    """One sentence for each broken feature, such as "Two are open and one is solid."."""
    found = []
    for feature in broken_features(a, b, c):
        (two, _), (one, _) = Counter(getattr(card, feature) for card in (a, b, c)).most_common()
        found.append(Message("two_and_one", feature=feature, two=two, one=one, blue=blue))
    return found


def _third_value(a: Any, b: Any, values: tuple[Any, ...]) -> Any:
    return values[-(values.index(a) + values.index(b)) % 3]
