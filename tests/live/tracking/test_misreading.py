"""A reading that fails or changes makes no card leave or arrive."""

import itertools
from dataclasses import replace

import pytest

from simulator.footage import Footage
from simulator.scenes import game
from tests.live.film import SKINS
from tests.live.tracking.watching import IN_ORDER, TABLE, Watched, dealt
from vision.core.cards import FEATURES
from vision.core.message import Message
from vision.core.table import Gap
from vision.live import Referee


def misreading(film, change, when):
    """A reader that changes its readings of three cards in some of the frames that it is given."""
    count = itertools.count()

    def read(frame):
        table, wrong = film.truth(frame), when(next(count))
        cards = [change(r) if wrong and r.card in TABLE[:3] else r for r in table.cards]
        return replace(table, cards=tuple(filter(None, cards)))

    return read


def mistaken(reading):
    others = [replace(reading.card, **{key: value}) for key in ("colour", "fill") for value in FEATURES[key]]
    return replace(reading, card=next(card for card in others if card not in TABLE))


@pytest.mark.parametrize(
    ("change", "when"),
    [(mistaken, lambda k: k == 3), (lambda reading: None, lambda k: k > 1), (mistaken, lambda k: k < 2)],
    ids=["misread once", "unread for good", "misread at first"],
)
def test_cards_that_still_lie_there_do_not_flicker_or_leave(change, when):
    film = dealt(surface="pale", fps=5).hold(7)
    watched = Watched(film, misreading(film, change, when))
    assert (watched.is_unchanged, watched.lying) == (True, IN_ORDER)


@pytest.mark.parametrize("doubt", ["", Message("covered")])
def test_fingers_that_hide_symbols_do_not_make_new_cards(doubt):
    threes = [card for card in TABLE if card.count == 3 and replace(card, count=2) not in TABLE][:3]
    film = dealt([*threes, *(card for card in TABLE if card not in threes)], fps=5)
    whole = Watched(film).tables[-1]
    film.hold(2.4, film.arm_over(2, SKINS["pale"], width=30, side=270))

    def read(frame):
        seen = film.truth(frame)
        hidden = whole.cards[: 12 - len(seen.cards)]
        parts = (replace(r, card=replace(r.card, count=2), doubt=doubt) for r in hidden)
        return replace(seen, cards=(*seen.cards, *parts))

    watched = Watched(film, read)
    assert (watched.is_unchanged, watched.most_hidden) == (True, (1, 2, 3))


def test_stripes_that_burn_out_with_the_exposure_do_not_make_new_cards():
    film, levels = dealt(fps=5), []
    film.gain = 1.5

    def read(frame):
        table = film.truth(frame)
        levels.append(frame.mean())
        burnt = [
            replace(r, card=replace(r.card, fill="open")) if r.fill == "striped" else r for r in table.cards
        ]
        return replace(table, cards=tuple(burnt)) if levels[-1] > 1.2 * levels[0] else table

    watched = Watched(film.hold(4), read)
    assert levels[-1] > 1.2 * levels[0]
    assert (watched.is_unchanged, watched.lying) == (True, IN_ORDER)


@pytest.mark.parametrize(("lasts", "sure"), [(1, True), (99, False)])
def test_an_unread_place_is_a_doubt_once_it_has_lasted(lasts, sure):
    film, count = dealt(fps=5).hold(5.5), itertools.count(-2)
    gap = Gap(((500, 100), (590, 100), (590, 160), (500, 160)), Message("unread"))
    watched = Watched(
        film, lambda frame: replace(film.truth(frame), gaps=(gap,) * (0 <= next(count) < lasts))
    )
    assert all(table.sure for table in watched.tables) == watched.tables[-1].sure == sure


def test_no_table_is_sure_while_a_doubtful_card_waits_to_be_listed():
    film = dealt()
    watched = Watched(film, misreading(film, lambda r: replace(r, doubt=Message("cut")), lambda k: True))
    assert {(len(table.cards), table.sure) for table in watched.tables if table.cards} == {
        (9, False),
        (12, False),
    }


@pytest.mark.parametrize(("size", "codes"), [((426, 240), ["cards_too_small"]), ((640, 360), [])])
def test_small_cards_bring_a_warning(size, codes):
    assert [warning.code for warning in dealt(size=size).watch()[0].warnings] == codes


@pytest.mark.parametrize(("fps", "codes"), [(0.5, ["frames_too_slow"]), (2, [])])
def test_frames_that_come_too_slowly_bring_a_warning(fps, codes):
    referee, _ = dealt(fps=fps, size=(1280, 720)).hold(4 / fps).watch()
    assert [warning.code for warning in referee.warnings] == codes


def test_a_stripe_of_the_cloth_is_not_the_one_diamond_that_lay_on_it():
    footage, referee = Footage(game(6053), 6053), Referee()
    for time, frame in itertools.takewhile(lambda each: each[0] < 8.5, footage.frames()):
        referee.feed(frame, time)
    assert set(referee.call.verdict.cards) == footage.script.calls[0].cards
