import copy
import json
import random
from dataclasses import replace

from tests.web.harness import doubtful_table
from vision.app.tables import table_from, table_view
from vision.core.cards import DECK
from vision.core.table import Reading, Table

ODD_VALUES = [None, True, -1, 0, 10**400, 1.5, float("nan"), "", "\ud800", [], [[]], [1], {}]


def over_the_wire(table):
    return json.loads(json.dumps(table_view(table)))


def test_a_table_comes_back_from_the_page_with_all_its_doubts():
    table = replace(doubtful_table(), flaws=("half the picture is missing",), blue=True)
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


def test_no_damaged_request_makes_the_server_fail(client):
    table = over_the_wire(doubtful_table())
    table = {key: table[key] for key in ("width", "height", "cards", "gaps", "flaws", "blue")}
    requests = {
        "table": table,
        "verdict": {"table": table, "ids": [1, 5, 9]},
        "moved": {"before": table, "after": {**table, "cards": table["cards"][3:]}},
        "practice": {"seed": 1, "beginners": False, "moves": [], "pick": [0, 1, 2]},
        "score": {"action": "begin", "players": ["Ann"], "options": {"penalty": "set"}},
    }
    chance, statuses = random.Random(1), set()
    for path, sound in list(requests.items()) * 60:
        body = json.dumps(damaged(copy.deepcopy(sound), chance))
        status = client.post(f"/api/{path}", content=body).status_code
        assert status in (200, 400), body
        statuses.add(status)
    assert statuses == {200, 400}


def damaged(value, chance):
    if not isinstance(value, dict | list) or not value or chance.random() < 0.15:
        return chance.choice(ODD_VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = damaged(value[key], chance)
    return value
