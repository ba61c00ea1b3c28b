import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.core import DECK, Card, CardError

SPELLINGS = {
    1: ["1", "one"],
    2: ["2", "two"],
    3: ["3", "three"],
    "red": ["red"],
    "green": ["green"],
    "purple": ["purple", "blue", "violet"],
    "open": ["open", "empty", "outline", "hollow"],
    "striped": ["striped", "shaded", "hatched"],
    "solid": ["solid", "filled", "full"],
    "oval": ["oval", "ovals", "ellipse", "ellipses", "pill", "pills"],
    "diamond": ["diamond", "diamonds", "rhombus", "rhombuses", "rhombi", "rectangle", "rectangles"],
    "squiggle": ["squiggle", "squiggles", "wave", "waves"],
}


def spellings(card):
    return [SPELLINGS[value] for value in card.to_dict().values()]


def test_the_deck_is_81_different_cards():
    assert len(DECK) == len(set(DECK)) == 81


def test_every_spelling_of_every_card_is_read():
    for card in DECK:
        assert Card.parse(str(card)) == Card.parse(card.name(blue=True)) == card
        for words in itertools.product(*spellings(card)):
            assert Card.parse(" ".join(words)) == card


@given(st.sampled_from(DECK), st.data())
def test_order_case_and_separators_do_not_matter(card, data):
    words = data.draw(st.permutations([data.draw(st.sampled_from(known)) for known in spellings(card)]))
    cases = st.sampled_from([str.lower, str.upper, str.title])
    separators = st.text(" ,-\t\n\N{NO-BREAK SPACE}\N{EN DASH}", min_size=1, max_size=3)
    assert Card.parse("".join(data.draw(cases)(word) + data.draw(separators) for word in words)) == card


@given(st.text() | st.lists(st.sampled_from(sum(SPELLINGS.values(), [])), max_size=6).map(" ".join))  # noqa: RUF017
def test_any_text_gives_a_card_or_a_one_line_error(text):
    try:
        assert Card.parse(text) in DECK
    except CardError as error:
        assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 red stripped ovals", "did you mean 'striped'"),
        ("2 red ovals", r"lacks a fill \(open, striped or solid\)"),
        ("2 red green open ovals", "colour twice"),
        ("4 red open ovals", "unknown word '4'"),
        ("", "lacks a count"),
    ],
)
def test_a_mistyped_card_is_explained(text, message):
    with pytest.raises(CardError, match=message):
        Card.parse(text)


def test_a_card_outside_the_deck_cannot_be_made():
    with pytest.raises(CardError, match="'pink' is no colour"):
        Card(1, "pink", "open", "oval")


def test_names_follow_the_count_and_the_deck():
    assert str(Card(1, "purple", "open", "oval")) == "1 purple open oval"
    assert Card(2, "purple", "open", "oval").name(blue=True) == "2 blue open ovals"
