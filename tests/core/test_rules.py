import itertools
import random

import pytest

from tests.tables import FOURTEEN_SETS, NO_SET_20, cards
from vision.core import DECK, CardError, find_sets, is_set, reasons, third_card

TRIOS = list(itertools.combinations(range(81), 3))


def unbalanced(trio):
    """The rule in another form: in a set, each base-3 digit of the cards' positions sums to 0 modulo 3."""
    return sum(sum(position // 3**digit for position in trio) % 3 != 0 for digit in range(4))


def test_every_trio_is_judged_by_the_rule_with_a_reason_for_each_broken_feature():
    for trio in TRIOS:
        three = [DECK[k] for k in trio]
        assert is_set(*three) == (unbalanced(trio) == 0)
        assert len(reasons(*three)) == unbalanced(trio)


def test_the_deck_holds_1080_sets():
    sets = find_sets(DECK)
    assert len(sets) == len({frozenset(found) for found in sets}) == 1080
    assert all(is_set(*found) for found in sets)


def test_each_pair_has_exactly_one_third_card():
    for a, b in itertools.combinations(DECK, 2):
        assert [c for c in DECK if is_set(a, b, c)] == [third_card(a, b)] == [third_card(b, a)]


def test_twenty_cards_can_hold_no_set_but_any_further_card_makes_one():
    assert len(set(NO_SET_20)) == 20
    assert find_sets(NO_SET_20) == []
    assert all(find_sets([*NO_SET_20, card]) for card in DECK if card not in NO_SET_20)


def test_twelve_cards_can_hold_14_sets():
    assert len(find_sets(FOURTEEN_SETS)) == 14


@pytest.mark.parametrize("size", [0, 1, 2, 3, 12, 15, 21])
def test_find_sets_agrees_with_trying_every_trio(size):
    rng = random.Random(size)
    for table in (rng.choices(DECK, k=size) for _ in range(20)):  # with repeats, as from mixed decks
        assert find_sets(table) == [trio for trio in itertools.combinations(table, 3) if is_set(*trio)]


def test_a_repeated_card_makes_no_set():
    assert not is_set(DECK[0], DECK[0], DECK[0])
    with pytest.raises(CardError, match="twice"):
        third_card(DECK[0], DECK[0])


@pytest.mark.parametrize(
    ("trio", "sentence"),
    [
        ("1 red open oval, 2 red open oval, 3 red solid oval", "Two are open and one is solid."),
        ("1 red open oval, 2 blue open oval, 3 red open oval", "Two are red and one is purple."),
        ("1 red open oval, 2 red open wave, 3 red open wave", "Two are squiggles and one is an oval."),
        (
            "1 red open oval, 1 red solid oval, 2 red shaded oval",
            "Two have one symbol and one has two symbols.",
        ),
    ],
)
def test_reasons_are_in_the_players_words(trio, sentence):
    assert reasons(*cards(trio)) == [sentence]
