import json
import math
import random

import pytest

from tests.tables import SPARE, TWELVE, described, place
from vision.core.table import reading_order


def test_a_clean_table_is_sure_and_lists_its_sets_by_id():
    answer = json.loads(json.dumps(described(TWELVE, source="table.jpg").to_dict()))
    assert answer["sets"] == [[1, 5, 9], [3, 11, 12], [8, 10, 11]]
    assert (answer["schema"], answer["source"], answer["sure"], answer["warnings"]) == (
        1,
        "table.jpg",
        True,
        [],
    )
    first = {"id": 1, "count": 2, "colour": "red", "fill": "striped", "shape": "oval", "sure": True}
    assert first.items() <= answer["cards"][0].items()
    assert answer["cards"][0]["corners"] == [[100, 100], [276, 100], [276, 214], [100, 214]]


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        (described(TWELVE, {TWELVE[6]: SPARE}), "glare on card 7: tilt the camera"),
        (described(["gap", *TWELVE]), "a card at the top left could not be read: move it"),
        (described(TWELVE, flaws=("too dark",)), "too dark"),
        (described([*TWELVE, TWELVE[1]]), "cards 2 and 13 look identical"),
    ],
)
def test_each_kind_of_doubt_breaks_the_promise_and_says_where(table, warning):
    assert not table.sure
    assert len(table.warnings) == 1
    assert table.warnings[0].startswith(warning)


def test_only_sets_with_a_doubtful_card_are_tentative():
    table = described(TWELVE, {TWELVE[10]: SPARE})
    assert [table.is_tentative(ids) for ids in table.sets] == [False, True, True]


@pytest.mark.parametrize("degrees", [0, 12, -25])
def test_cards_are_numbered_row_by_row_even_where_the_rows_slope(degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    shuffled = random.Random(1).sample(range(12), 12)
    outlines = [tuple((x * cos - y * sin, x * sin + y * cos) for x, y in place(k)) for k in shuffled]
    assert [shuffled[k] for k in reading_order(outlines)] == list(range(12))
