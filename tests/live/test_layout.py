"""Which cards in view are in play. Twelve lie in three rows of four."""

from dataclasses import replace

import pytest

from tests.tables import SPARE, TWELVE, described, place
from vision.core.dealer import Advice
from vision.core.message import Message
from vision.core.table import Gap, Reading
from vision.live.calls import Calls
from vision.live.layout import Layout
from vision.live.tracking.update import Arrival, Departure, Update

A_SET = (0, 4, 8)
NEXT_ROW, FAR = place(13), place(21)


class Scene:
    def __init__(self, *beside):
        self.layout, self.calls, self.time, self.said = Layout(), Calls(), 0.0, []
        self.seen = self.table = described([])
        self.change(lay=[*((card, place(k)) for k, card in enumerate(TWELVE)), *beside])

    def change(self, lift=(), lay=(), doubt="", seconds=1.0):
        left = [reading for reading in self.seen.cards if reading.card in lift]
        first = max((reading.id for reading in self.seen.cards), default=0) + 1
        come = [Reading(id, card, at, doubt=doubt) for id, (card, at) in enumerate(lay, first)]
        self.seen = replace(self.seen, cards=(*(r for r in self.seen.cards if r not in left), *come))
        departures = tuple(Departure(reading, self.time) for reading in left)
        self._read(Update(self.time + 0.2, departures, tuple(map(Arrival, come))))
        self.time += seconds
        self._read(Update(self.time))
        return self

    def _read(self, update):
        change = self.layout.read(update, self.seen, self.calls.census)
        rulings = self.calls.hear(change, self.table, Advice("play", ""))
        self.said += [(ruling.kind, ruling.call.verdict.verdict) for ruling in rulings]
        self.layout.settle(self.calls.census)
        self.table = self.layout.in_play(self.seen)

    @property
    def counts(self):
        return len(self.table.cards), len(self.table.left_out)


def won():
    return [TWELVE[k] for k in A_SET]


@pytest.mark.parametrize("where", [NEXT_ROW, FAR])
@pytest.mark.parametrize("at_once", [True, False])
def test_the_top_of_a_won_pile_is_left_out(where, at_once):
    pile = [(won()[0], where)]
    scene = Scene().change(won(), pile * at_once).change(lay=pile * (not at_once), seconds=10)
    assert (scene.said, scene.counts) == ([("taken", "set")], (9, 1))


def test_a_pile_that_lay_there_from_the_start_is_known_when_more_is_laid_on_it():
    scene = Scene((SPARE[0], FAR)).change(won()).change([SPARE[0]], [(won()[0], FAR)], seconds=15)
    assert (scene.said, scene.counts, scene.calls.held) == ([("taken", "set")], (9, 1), 0)


@pytest.mark.parametrize("doubt", ["", "covered"])
def test_a_card_dealt_to_a_new_row_is_in_play(doubt):
    scene = Scene().change(won()).change(lay=[(SPARE[0], NEXT_ROW)], doubt=doubt)
    assert scene.counts == (10, 0)


def test_a_card_that_is_only_moved_out_stays_in_play():
    scene = Scene().change(TWELVE[:1], [(TWELVE[0], NEXT_ROW)])
    assert scene.counts == (12, 0)
    assert (scene.change(seconds=10).counts, scene.said, scene.calls.held) == ((12, 0), [], 0)


def test_a_set_that_goes_back_to_its_places_is_in_play():
    scene = Scene().change(won()).change(lay=[(TWELVE[k], place(k)) for k in A_SET])
    assert (scene.said[-1], scene.counts) == (("returned", "set"), (12, 0))


@pytest.mark.parametrize(
    ("code", "where", "sure"),
    [("unread", FAR, True), ("unread_covered", place(22), True), ("unread", place(22), False)],
)
def test_a_doubt_about_the_pile_is_none_about_the_table(code, where, sure):
    scene = Scene().change(won(), [(won()[0], FAR)])
    assert scene.layout.in_play(replace(scene.seen, gaps=(Gap(where, Message(code)),))).sure == sure
