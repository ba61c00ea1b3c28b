import numpy as np
import pytest

from vision.core import DECK
from vision.recognise.cards.grouping import Group
from vision.recognise.cards.reconcile import reconcile

FIRST = [1 - 2e-9, 1e-9, 1e-9]


def red_oval(counts=FIRST):
    return Group((0,), 1, np.log(counts), np.log([FIRST] * 3), 20, 0, np.ones(3), np.zeros(2), np.eye(2))


@pytest.mark.filterwarnings("error")
def test_a_cloth_of_like_dots_overflows_nothing():

    assert np.exp(reconcile([red_oval()] * 400)).sum(1) == pytest.approx(1)


def test_a_symbol_in_the_middle_of_a_whole_card_is_not_one_of_two():
    beliefs = [np.exp(reconcile([red_oval([0.85, 0.15, 1e-9])], centred)[0]) for centred in (False, True)]
    assert DECK[0].count == 1
    assert beliefs[0][0] < 0.9 < 0.99 < beliefs[1][0]
