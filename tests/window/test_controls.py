import numpy as np
import pytest

from tests.live.film import Film, deal, disjoint_sets
from vision.app.sitting import Sitting
from vision.capture.video import Frame
from vision.core.dispute import judge_cards
from vision.core.score import Options
from vision.live import Call, Event
from vision.overlay import set_colour
from vision.store import ScoreStore
from vision.window.background import RefereedFrame
from vision.window.controls import Controls
from vision.window.screen import Screen

TABLE, _ = deal()
FIRST, SECOND = disjoint_sets(TABLE)[:2]
NO_SET = (*FIRST[:2], SECOND[0])


class Players:
    """Stands at the controls of a dealt table."""

    def __init__(self, reveal="all", **options):
        film = Film().lay(TABLE).hold(0.5)
        self.referee, _ = film.watch()
        self.frame, store = Frame(next(film.frames()), 0, 1.0), ScoreStore()
        sitting = Sitting(store, store.begin(["Ann", "Bob"], Options(**options)), reveal)
        self.controls = Controls(sitting, lambda change: change(self.referee), lambda: "saved.jpg")

    @property
    def view(self):
        return RefereedFrame.of(self.referee, self.frame)

    @property
    def totals(self):
        return list(ScoreStore().latest().totals.values())

    def press(self, keys):
        for key in keys:
            self.controls.press(key, self.view)
        return self.controls.notice

    def drag(self, start, end):
        for action, at in (("press", start), ("move", end), ("release", end)):
            self.controls.point(action, at, self.view)

    def click(self, cards):
        table = self.referee.table
        for x, y in (reading.centre for reading in table.cards if reading.card in cards):
            self.drag(*[(x / table.width, y / table.height)] * 2)

    def call(self, cards, time=1.0, fully_dealt=True):
        call = Call(
            judge_cards(cards),
            time,
            self.referee.table,
            fully_dealt,
            number=self.controls.sitting.last_number + 1,
        )
        self.controls.hear(Event("taken", 0, time, call.before, call))
        return call

    def shown(self):
        return [len(mark.ids) for mark in self.controls.marks(self.view)]


def test_r_reveals_step_by_step_and_n_walks_through_the_sets():
    players, steps = Players("none"), []
    for key in "rrrrnnnr":
        players.press(key)
        steps.append(players.shown())
    assert steps == [[], [1], [2], [3, 3], [3], [3], [3, 3], []]


def test_a_call_scores_only_when_a_player_claims_it_and_only_once():
    players = Players()
    players.call(NO_SET)
    assert players.totals == [0, 0]
    assert "costs Bob a point" in players.press("2")
    assert "no call to give" in players.press("2")
    players.call(FIRST, time=2)
    players.press("11")
    assert players.totals == [1, -1]


def test_undo_lets_the_call_go_to_another_player():
    players = Players()
    players.call(FIRST)
    players.press("1u2")
    assert players.totals == [0, 1]


def test_two_quick_sets_are_given_one_after_the_other():
    players = Players()
    players.call(FIRST), players.call(SECOND)
    players.press("122")
    assert players.totals == [1, 1]


def test_a_set_that_was_put_back_is_nobodys_but_a_false_call_still_costs():
    players = Players()
    players.controls.hear(Event("returned", 0, 1.0, players.referee.table, players.call(FIRST)))
    players.press("1")
    players.controls.hear(Event("returned", 0, 2.0, players.referee.table, players.call(NO_SET, time=2)))
    players.press("2")
    assert players.totals == [0, -1]


def test_a_clicked_set_is_judged_and_does_not_score_again_when_it_is_picked_up():
    players = Players()
    players.click(FIRST)
    assert players.controls.claim(1.0).call.verdict.verdict == "set"
    players.press("1")
    players.call(FIRST, time=3)
    players.press("1")
    players.click(NO_SET)
    assert (players.controls.claim(3.0).call.verdict.verdict, players.totals) == ("not a set", [1, 0])


def test_points_and_penalties_without_a_call():
    players = Players()
    players.press("p1a2")
    assert "no player 7" in players.press("p7")
    assert players.totals == [-1, 1]


def test_the_house_rule_refuses_the_dealer():
    players = Players(dealer_waits=True)
    players.call(FIRST, fully_dealt=False)
    assert "Ann is dealing" in players.press("1")
    players.press("2")
    assert players.totals == [0, 1]


def test_new_game_starts_the_count_and_passes_the_deal_until_the_match_is_over():
    players = Players()
    assert (players.press("g"), players.referee.left) == ("Game 1: Ann deals.", 69)
    assert players.press("a1g") == "Game 2: Bob deals."
    assert "match is over" in players.press("a1g")
    assert (players.press("g"), players.totals) == ("Game 1: Ann deals.", [0, 0])


def test_a_score_file_damaged_in_play_gives_a_notice():
    players = Players()
    ScoreStore().path.write_text("{")
    assert "damaged" in players.press("a1")


def test_dragging_sets_the_play_area_and_c_clears_it():
    players = Players()
    players.drag((0.9, 1.2), (0.26, 0.1))
    assert players.referee.area is None  # it began below the picture
    players.drag((0.9, 0.9), (0.26, -0.1))
    assert (players.referee.area, len(players.referee.table.cards)) == ((0.26, 0, 0.9, 0.9), 9)
    players.press("c")
    assert players.referee.area is None


@pytest.mark.parametrize(
    ("reveal", "spoils"), [("none", False), ("count", False), ("card", True), ("all", True)]
)
def test_the_screen_shows_a_set_colour_only_when_asked(reveal, spoils):
    players = Players(reveal)
    before = players.frame.pixels.copy()
    picture = Screen(with_keys=True).draw(players.view, players.controls)
    assert (picture == set_colour(0)).all(axis=2).any() == spoils
    assert np.array_equal(players.frame.pixels, before)
