import itertools
import random
from dataclasses import replace

import pytest

from tests.tables import NO_SET_20, SPARE, TWELVE, cards, described
from vision.core import DECK, CardError, is_set, third_card
from vision.core.dispute import NOT_A_SET, SET, UNSURE, judge_cards, judge_ids, judge_move, judge_photo
from vision.core.flaws import HALF_DECODED, NO_COLOUR
from vision.core.verdict import completions

A_SET, NO_SET = (0, 4, 8), (0, 1, 2)  # places in TWELVE
STRANGER = DECK[80]  # on none of these tables


def without(places, instead=(None, None, None, None), layout=TWELVE):
    fill = dict(zip(places, instead, strict=False))
    return [fill.get(k, card) for k, card in enumerate(layout)]


def from_the_other_side(table):
    def turned(thing):
        return replace(thing, corners=tuple((1100 - 0.9 * x, 800 - 0.7 * y) for x, y in thing.corners))

    return replace(table, cards=tuple(map(turned, table.cards)), gaps=tuple(map(turned, table.gaps)))


def test_a_false_call_names_the_feature_and_replaces_the_odd_one_out():
    verdict = judge_cards(cards("1 red solid oval, 2 red open oval, 3 red open oval"))
    assert (verdict.verdict, verdict.broken) == (NOT_A_SET, ("fill",))
    assert verdict.remedy == "With 1 red open oval in place of 1 red solid oval it would be a set."
    findings = ["all different", "all the same", "two and one", "all the same"]
    assert [row.finding for row in verdict.features] == findings


def test_every_completion_makes_a_set():
    for trio in itertools.combinations(NO_SET_20[:12], 3):
        mends = completions(trio)
        assert len(mends) == 3
        assert all(is_set(*without([mend.replaces], [mend.card], trio)) for mend in mends)


def test_a_doubt_withholds_the_verdict_exactly_when_it_could_change_it():
    rng, seen = random.Random(1), set()
    for _ in range(2000):
        trio = rng.sample(DECK[:27], 3)
        if rng.random() < 0.3:
            trio[2] = third_card(*trio[:2])
        doubts = {c: rng.sample([d for d in DECK[:27] if d != c], 2) for c in trio if rng.random() < 0.4}
        outcomes = {is_set(*way) for way in itertools.product(*([c, *doubts.get(c, ())] for c in trio))}
        expected = UNSURE if len(outcomes) == 2 else SET if outcomes.pop() else NOT_A_SET
        assert judge_photo(described(trio, doubts)).verdict == expected
        seen.add((expected, bool(doubts)))
    assert len(seen) == 4


def test_a_doubt_without_another_reading_leaves_every_card_open():
    assert judge_ids(described(TWELVE, {TWELVE[0]: []}), [1, 2, 3]).verdict == UNSURE


def test_cannot_tell_says_which_card_and_what_else_it_may_be():
    verdict = judge_ids(described(TWELVE, {TWELVE[4]: SPARE}), [1, 5, 9])
    why = "Glare on card 5: tilt the camera. It reads as 3 red solid diamonds but may be 1 red solid diamond."
    assert (verdict.verdict, verdict.reasons, verdict.broken) == (UNSURE, (why,), ())


def test_doubts_elsewhere_on_the_table_do_not_matter():
    assert judge_ids(described([*TWELVE, "gap"], {TWELVE[1]: SPARE}), [9, 1, 5]).verdict == SET


@pytest.mark.parametrize(
    ("trio", "expected"),
    [
        ("1 red open oval, 1 red open oval, 1 red open oval", UNSURE),
        ("1 red open oval, 1 red open oval, 1 green open oval", UNSURE),  # one may be purple
        ("1 red open oval, 1 red open oval, 3 green solid wave", NOT_A_SET),
    ],
)
def test_of_identical_cards_one_may_be_misread(trio, expected):
    assert judge_photo(described(cards(trio))).verdict == expected


@pytest.mark.parametrize(
    ("ids", "message"), [([1, 2, 13], "no card 13"), ([1, 2, 1], "card 1 is given twice")]
)
def test_bad_ids_are_refused(ids, message):
    with pytest.raises(CardError, match=message):
        judge_ids(described(TWELVE), ids)


@pytest.mark.parametrize("count", [0, 2, 4])
def test_a_photo_of_other_than_three_cards_cannot_tell(count):
    verdict = judge_photo(described(TWELVE[:count]))
    assert verdict.verdict == UNSURE
    assert "not three" in verdict.reasons[0]


def test_black_and_white_settles_only_what_does_not_hang_on_colour():
    table = described(TWELVE, flaws=(NO_COLOUR,))
    assert judge_ids(table, [1, 5, 9]).verdict == UNSURE
    verdict = judge_ids(table, [1, 2, 3])
    assert (verdict.verdict, verdict.broken, verdict.completion) == (NOT_A_SET, ("count", "fill"), None)
    assert [row.feature for row in verdict.features] == ["count", "fill", "shape"]


@pytest.mark.parametrize(("places", "expected"), [(A_SET, SET), (NO_SET, NOT_A_SET)])
@pytest.mark.parametrize("instead", [[None] * 3, SPARE], ids=["taken", "replaced"])
def test_the_cards_that_left_are_judged_however_the_rest_were_moved(places, expected, instead):
    after = described(random.Random(2).sample(without(places, instead), 12))
    verdict = judge_move(described(TWELVE), from_the_other_side(after))
    assert (verdict.verdict, verdict.cards) == (expected, tuple(TWELVE[k] for k in places))
    assert "swapped" not in " ".join(verdict.reasons)


@pytest.mark.parametrize(("count", "words"), [(0, "No card has"), (1, "One card has"), (4, "4 cards have")])
def test_other_than_three_cards_leaving_cannot_tell(count, words):
    verdict = judge_move(described(TWELVE), described(TWELVE[count:]))
    assert verdict.verdict == UNSURE
    assert verdict.reasons[0].startswith(words)


def test_cards_leaving_a_table_without_a_set_may_have_been_swapped():
    verdict = judge_move(described(NO_SET_20[:12]), described(NO_SET_20[3:15]))
    assert verdict.verdict == NOT_A_SET
    assert verdict.reasons[-1].startswith("The table held no set, so the cards may have been swapped")


TAKEN, REFILLED = without(A_SET), without(A_SET, SPARE)
ONE_UNREAD = described(without([1], ["gap"]))
MOVES = {
    "a doubtful card reads alike in both": (
        described(TWELVE, {TWELVE[1]: [TWELVE[0]]}),
        described(TAKEN, {TWELVE[1]: [TWELVE[0]]}),
        SET,
    ),
    "a taken card is doubtful": (described(TWELVE, {TWELVE[0]: [STRANGER]}), described(TAKEN), UNSURE),
    "a new card is doubtful": (described(TWELVE), described(REFILLED, {SPARE[0]: [STRANGER]}), SET),
    "a new card may be the one that lay there": (
        described(TWELVE),
        described(REFILLED, {SPARE[0]: [TWELVE[0]]}),
        UNSURE,
    ),
    "a new card may be one that lay elsewhere": (
        described(TWELVE),
        described(REFILLED, {SPARE[0]: [TWELVE[4]]}),
        SET,
    ),
    "a card that stayed is misread, and doubted": (
        described(TWELVE),
        described(without([1], [STRANGER], TAKEN), {STRANGER: [TWELVE[1]]}),
        SET,
    ),
    "a fourth card is surely another": (
        described(TWELVE),
        described(without([1], [STRANGER], TAKEN)),
        UNSURE,
    ),
    "a taken card's place is unread": (described(TWELVE), described(without([0], ["gap"], TAKEN)), UNSURE),
    "another place is unread": (described(TWELVE), described([*TAKEN, "gap"]), SET),
    "a place is unread and all has moved": (
        described(TWELVE),
        described([*random.Random(3).sample(TAKEN, 12), "gap"]),
        UNSURE,
    ),
    "a place is unread, all has moved and three were dealt": (
        described(TWELVE),
        described([*random.Random(3).sample(REFILLED, 12), "gap"]),
        SET,
    ),
    "a place is unread and the rows were closed up": (
        described(TWELVE),
        described([*without([0, 11], [TWELVE[11], None], TAKEN), "gap"]),
        SET,
    ),
    "one place is unread in both": (ONE_UNREAD, described(without([1], ["gap"], REFILLED)), SET),
    "an unread card has gone too": (ONE_UNREAD, described(without([1], [None], REFILLED)), UNSURE),
    "an unread card is now read": (ONE_UNREAD, described(REFILLED), SET),
    "something was unread beside a full table": (described([*TWELVE, "gap"]), described(REFILLED), SET),
    "half a photo is missing": (described(TWELVE), described(TAKEN, flaws=(HALF_DECODED,)), UNSURE),
}


@pytest.mark.parametrize("case", MOVES)
@pytest.mark.parametrize("view", [lambda table: table, from_the_other_side], ids=["same side", "other side"])
def test_a_move_under_doubt(case, view):
    before, after, expected = MOVES[case]
    verdict = judge_move(before, view(after))
    assert verdict.verdict == expected
    assert bool(verdict.reasons) == (expected == UNSURE)
