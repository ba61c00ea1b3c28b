"""Simulated games told to the referee without pictures: the layout, the judging and the count together."""

import pytest

from tests.live.simulator.footage import Footage
from tests.live.simulator.scenes import SCENES, game
from tests.live.simulator.scoring import Tally, play
from tests.live.simulator.told import Told
from vision.core import find_sets
from vision.live import Referee


def watch(monkeypatch, script, seed, camera=None, **errors):
    footage, tally = Footage(script, seed, camera, size=(330, 220)), Tally()
    told = Told(footage, **errors)
    monkeypatch.setattr("vision.live.referee.TableFollower", lambda *_: told)
    referee = Referee()
    return referee, play(footage, tally, referee, told.frames()), tally


@pytest.mark.parametrize("kind", SCENES)
@pytest.mark.parametrize(("seed", "camera"), [(3, "hand-held"), (4, "fixed")])
def test_every_kind_of_call_is_judged_right_from_the_right_side(monkeypatch, kind, seed, camera):
    script = game(seed, [kind], scenes=2)
    _, _, tally = watch(monkeypatch, script, seed, camera)
    assert tally.faults == []
    assert tally.counts["all"]["right side"] == len(script.calls)
    assert bool(tally.counts["all"]["deck counted"]) == (seed == 3)  # the one whose deal is seen


@pytest.mark.parametrize("seed", range(4))
def test_no_wrong_verdict_stands_though_arms_are_missed_and_mistaken(monkeypatch, seed):
    script = game(seed, ["rival", "two-at-once"], scenes=3)
    _, _, tally = watch(monkeypatch, script, seed, unseen_arms=0.1, mistaken_arms=0.2)
    assert (tally.counts["all"]["right"], tally.counts["all"]["wrong"]) == (len(script.calls), 0)


def test_won_cards_at_the_edge_are_left_out_and_named(monkeypatch):
    script = game(1, ["won-pile"], scenes=3)
    referee, _, _ = watch(monkeypatch, script, 1, "fixed")
    won = {card for call in script.calls for card in call.cards}
    assert {reading.card for reading in referee.table.cards} == set(script.cards)
    assert {reading.card for reading in referee.table.left_out} & won
    assert "not in play" in referee.table.notes[0]


def test_each_call_has_its_own_number_and_a_picture_with_its_cards(monkeypatch):
    referee, events, _ = watch(monkeypatch, game(2, ["two-at-once", "one-by-one"]), 2, "hand-held")
    referee.new_game()
    calls = [event.call for event in events if event.kind == "taken"] + [referee.pick([1, 2, 3])]
    assert [call.number for call in calls] == list(range(1, len(calls) + 1))
    for call in calls:
        assert tuple(reading.card for reading in call.proof.cards) == call.verdict.cards
        assert (len(call.proof.table.cards), call.proof.picture.shape) == (12, (220, 330, 3))


def test_a_whole_game_is_counted_to_its_end_and_cleared_with_no_call(monkeypatch):
    script = game(3, scenes=0)
    while script.deck or find_sets(script.cards):
        if find_sets(script.cards):
            SCENES["plain"](script)
        else:
            script.deal(3)
            script.settle()
    script.reach(script.dealer, lift=script.cards[:3])
    script.settle()
    referee, _, tally = watch(monkeypatch, script, 3, "fixed")
    assert tally.faults == []
    assert (referee.seen, referee.left, referee.advice.action) == (81, 0, "over")
