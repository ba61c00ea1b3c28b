import pytest

from vision.core import DECK, find_sets
from vision.core.game import Game, GameError


@pytest.mark.parametrize(("beginners", "full", "size"), [(False, 12, 81), (True, 9, 27)])
def test_whole_games_keep_the_rules_of_dealing(beginners, full, size):
    largest = 0
    for seed in range(25):
        game = Game.deal(seed, beginners=beginners)
        while not game.over:
            largest = max(largest, len(game.table))
            assert len(game.table) >= full or not game.deck
            before, game = game, game.take(game.sets[0])
            if len(game.deck) < len(before.deck) and len(game.table) > full:
                assert not find_sets(game.table[:-3])
        cards = [*game.table, *(card for trio in game.taken for card in trio)]
        assert len(cards) == len(set(cards)) == size
        assert len({card.colour for card in cards}) == (1 if beginners else 3)
        assert (game.deck, game.sets, game.advice.action) == ((), [], "over")
    assert largest > full or beginners


def test_a_seed_gives_one_deal():
    assert Game.deal(7) == Game.deal(7) != Game.deal(8)


def test_new_cards_go_where_the_set_lay():
    game = Game(DECK[:12], DECK[12:]).take(DECK[3:6])
    assert (game.table[:3], set(game.table[3:6]), game.table[6:]) == (DECK[:3], set(DECK[12:15]), DECK[6:12])


def test_fifteen_cards_are_not_refilled():
    game = Game(DECK[:15], DECK[15:]).take(DECK[:3])
    assert (set(game.table), len(game.deck)) == (set(DECK[3:15]), 66)


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ((0, 1, 3), "not a set"),
        ((0, 0, 0), "three different"),
        ((0, 1), "three"),
        ((12, 13, 14), "from the table"),
    ],
)
def test_a_wrong_pick_is_refused(picks, cause):
    with pytest.raises(GameError, match=cause):
        Game(DECK[:12], DECK[12:]).take([DECK[k] for k in picks])
