"""Tables for tests: described without a picture, rendered, or real where those photos are present."""

from functools import cache
from pathlib import Path

import pytest

from vision.core import DECK, Card
from vision.core.message import Message
from vision.core.table import Gap, Reading, Table
from vision.training.scene import Stage, grid

ROOT = Path(__file__).parents[1]
REAL_PHOTOS = ROOT.parent / "shared" / "tables"
needs_real_photos = pytest.mark.skipif(
    not REAL_PHOTOS.is_dir(), reason="the real photos are not beside the checkout"
)


def cards(text):
    return [Card.parse(name) for name in text.split(",")]


def from_digits(text):
    """Cards from the position of each feature's value: 0000 is 1 red open oval."""
    return tuple(DECK[int(digits, 3)] for digits in text.split())


# Twenty is the most cards that can hold no set.
NO_SET_20 = from_digits(
    "0000 0001 0010 0011 0100 0101 0110 0111 1000 1001 1012 1022 1102 1202 2012 2102 2110 2111 2122 2212"
)
FOURTEEN_SETS = from_digits("0121 0200 0000 1222 0212 2020 1010 1201 2111 1101 0100 2202")
# Its sets are the cards 1 5 9, 3 11 12 and 8 10 11; SPARE are not among them.
TWELVE = from_digits("1010 1102 0111 1212 2021 0201 0102 0022 0002 1220 2121 1101")
SPARE = from_digits("0021 1001 2110")


def place(k):
    """The corners of the kth place in rows of four."""
    x, y = 100 + 220 * (k % 4), 100 + 160 * (k // 4)
    return (x, y), (x + 176, y), (x + 176, y + 114), (x, y + 114)


def described(layout, doubts=None, **fields):
    """A table of cards, "gap" and None by place. `doubts` maps a card to what else it may be."""
    readings, gaps = [], []
    for k, card in enumerate(layout):
        if card == "gap":
            gaps.append(Gap(place(k), Message("unread")))
        elif card in (doubts or {}):
            doubt = Message("glare")
            readings.append(Reading(len(readings) + 1, card, place(k), 0.6, doubt, tuple(doubts[card])))
        elif card:
            readings.append(Reading(len(readings) + 1, card, place(k)))
    return Table(1100, max(800, 200 + 40 * len(layout)), tuple(readings), tuple(gaps), **fields)


@cache
def rendered(layout, columns=4, without=(), **stage):
    """A BGR picture of these cards in a grid, and the true table. Leave the picture as it is."""
    scene, placements = Stage.tidy(9001, **stage), grid(layout, columns)
    placements = [placement for placement in placements if placement.card not in without]
    picture = scene.photograph(placements)
    corners = [tuple(map(tuple, scene.corners(placement).tolist())) for placement in placements]
    readings = [Reading(k + 1, placement.card, corners[k]) for k, placement in enumerate(placements)]
    return picture, Table(picture.shape[1], picture.shape[0], tuple(readings))
