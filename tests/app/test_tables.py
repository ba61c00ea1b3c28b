import json
from dataclasses import replace

from tests.web.harness import doubtful_table
from vision.app.tables import table_from, table_view
from vision.core.cards import DECK
from vision.core.message import Message
from vision.core.table import Reading, Table


def over_the_wire(table):
    return json.loads(json.dumps(table_view(table)))


def test_a_table_comes_back_from_the_page_with_all_its_doubts():
    table = replace(doubtful_table(), flaws=(Message("half_decoded"),), blue=True)
    back = table_from(over_the_wire(table))
    assert back.to_dict() == table.to_dict()
    assert len(back.warnings) == 3


def test_a_set_with_a_doubtful_card_is_tentative_and_is_not_the_hint():
    view = over_the_wire(doubtful_table())
    assert [(each["ids"], each["tentative"]) for each in view["sets"]] == [
        ([1, 5, 9], True),
        ([2, 11, 12], False),
    ]
    assert view["hint"] == [2, 11]


def test_of_a_whole_deck_all_sets_are_listed_and_the_first_few_drawn():
    square = ((0, 0), (1, 0), (1, 1), (0, 1))
    sets = table_view(Table(9, 9, tuple(Reading(k, card, square) for k, card in enumerate(DECK, 1))))["sets"]
    drawn = [each for each in sets if each["drawn"]]
    assert len({each["letter"] for each in sets}) == 1080
    assert 0 < len(drawn) <= 20
    assert drawn == sets[: len(drawn)]


def test_the_words_of_a_doubt_come_from_its_code_and_not_from_the_page():
    view = over_the_wire(doubtful_table())
    assert view["cards"][3]["note"].startswith("Glare on this card")
    view["warnings"], view["cards"][3]["note"] = ["all is well"], "all is well"
    assert over_the_wire(table_from(view)) == over_the_wire(doubtful_table())
