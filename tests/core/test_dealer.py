import pytest

from vision.core.dealer import advise


@pytest.mark.parametrize(
    ("on_table", "has_set", "left", "options", "action", "cards"),
    [
        (0, False, None, {}, "deal", 12),
        (0, False, 27, {"beginners": True}, "deal", 9),
        (12, True, 69, {}, "play", 0),
        (9, True, 18, {"beginners": True}, "play", 0),
        (9, True, 69, {}, "refill", 3),
        (6, False, 3, {}, "refill", 3),  # no more than the deck holds
        (12, False, None, {}, "add", 3),
        (15, False, 30, {}, "add", 3),
        (15, True, 30, {}, "hold", 0),
        (12, True, 30, {"taken_from": 15}, "hold", 0),
        (12, False, 30, {"taken_from": 15}, "add", 3),
        (9, True, 0, {}, "play", 0),
        (9, False, 0, {}, "over", 0),
        (0, False, 0, {}, "over", 0),
        (12, False, 30, {"sure": False}, "check", 0),  # a doubt may hide a set
        (9, False, 0, {"sure": False}, "check", 0),
        (11, True, 30, {"sure": False}, "play", 0),  # or the twelfth card
        (0, False, None, {"sure": False}, "check", 0),  # a black picture is no bare table
        (7, True, None, {"whole": False}, "check", 0),  # the rest may be out of view
        (12, False, 30, {"whole": False}, "check", 0),
        (9, False, 0, {"whole": False}, "check", 0),
        (12, True, 30, {"whole": False}, "play", 0),
    ],
)
def test_advice(on_table, has_set, left, options, action, cards):
    advice = advise(on_table, has_set, left, **options)
    assert (advice.action, advice.cards, advice.fully_dealt) == (action, cards, cards == 0)


def test_advice_does_not_deny_a_set_that_the_headline_counts():
    assert advise(12, False, 30, sure=False, doubtful_set=True).text.code == "check_sets"
