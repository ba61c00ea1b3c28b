"""Whatever hides a card, the table must not be sure."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import vision
from tests.tables import TWELVE, rendered
from vision.training.scene import Placement, Stage, grid

SKIN, WHITE = (120, 150, 210), (255, 255, 255)
# A card of TWELVE with one, two and three symbols, and where its last symbol stands, in card lengths.
LAST_SYMBOLS = [(2, 0.0), (3, 0.137), (4, 0.273)]


def painted(place, along, colour, reach=(0.16, 0.48), surface="wood"):
    picture, truth = rendered(TWELVE, surface=surface)
    corners = np.array(truth.cards[place].corners)
    length, breadth = corners[1] - corners[0], corners[3] - corners[0]
    centre, axes = corners.mean(0) + along * length, np.hypot(*np.array([length, breadth]).T) * reach
    return cv2.ellipse(
        picture.copy(), centre.astype(int).tolist(), axes.astype(int).tolist(), 0, 0, 360, colour, -1
    )


def test_a_clear_table_is_sure():
    table = vision.analyse(rendered(TWELVE)[0])
    assert table.sure
    assert min(reading.confidence for reading in table.cards) > 0.97


@pytest.mark.parametrize("surface", ["wood", "pale"])
@pytest.mark.parametrize("colour", [SKIN, WHITE], ids=["finger", "glare"])
@pytest.mark.parametrize(("place", "along"), LAST_SYMBOLS[1:])
def test_a_hidden_symbol_is_a_doubt(place, along, colour, surface):
    assert not vision.analyse(painted(place, along, colour, surface=surface)).sure


@pytest.mark.parametrize("colour", [SKIN, WHITE], ids=["finger", "glare"])
def test_a_card_whose_only_symbol_is_hidden_is_a_doubt(colour):
    assert not vision.analyse(painted(*LAST_SYMBOLS[0], colour)).sure


def test_glare_on_both_sides_of_a_symbol_names_the_card_and_what_helps():
    table = vision.analyse(np.maximum(painted(2, 0.3, WHITE), painted(2, -0.3, WHITE)))
    assert table.warnings == ["glare on card 3: tilt the camera"]
    assert {card.count for card in table.card(3).alternatives} >= {2, 3}


@pytest.mark.parametrize("colour", [SKIN, WHITE], ids=["finger", "glare"])
def test_a_cover_beside_a_centred_symbol_hides_nothing(colour):
    reading = vision.analyse(painted(2, 0.3, colour)).card(3)
    assert (reading.card, reading.sure) == (TWELVE[2], True)


@pytest.mark.parametrize("share", [0.3, 0.5, 0.7])
def test_cards_cut_by_the_frame_are_read_right_or_doubted(share):
    picture, truth = rendered(TWELVE)
    (left, _), (right, _) = truth.cards[7].corners[:2]
    table = vision.analyse(picture[:, : int(left + share * (right - left))])
    all_right = tuple(reading.card for reading in table.cards) == TWELVE
    assert all_right or any("cut by the edge" in warning for warning in table.warnings)


def test_overexposed_stripes_are_read_right_or_doubted():
    table = vision.analyse(cv2.convertScaleAbs(cv2.blur(rendered(TWELVE)[0], (3, 3)), alpha=1.5))
    for reading, true in zip(table.cards, TWELVE, strict=True):
        assert reading.card == true or ("too bright" in reading.doubt and true in reading.alternatives)


def test_a_card_under_another_is_a_doubt():
    layout = grid(TWELVE)
    layout[5] = replace(layout[5], x=layout[4].x + 45, angle=10)
    assert not vision.analyse(Stage.tidy(5).photograph(layout)).sure


def test_identical_cards_are_both_listed_with_a_warning():
    table = vision.analyse(rendered((*TWELVE[:11], TWELVE[0]))[0])
    assert table.card(1).card == table.card(12).card == TWELVE[0]
    assert any("1 and 12 look identical" in warning for warning in table.warnings)


def test_a_blank_card_is_no_card_but_a_doubt():
    table = vision.analyse(Stage.tidy(5).photograph(grid([*TWELVE[:11], None])))
    assert len(table.cards) == 11
    assert [w.split(" could")[0] for w in table.warnings] == ["something card-shaped at the bottom right"]


def test_card_backs_and_a_draw_pile_give_no_card():
    pile = [Placement(None, 150 + k, 60 - k, 3 * k, face_down=True) for k in range(5)]
    backs = [Placement(None, x, -50, face_down=True) for x in (-150, -40)]
    assert vision.analyse(Stage.tidy(5).photograph(pile + backs)).cards == ()


def test_a_hand_gives_no_card():
    picture = cv2.circle(Stage.tidy(5, surface="pale").photograph([]), (640, 520), 130, SKIN, -1)
    for k in range(5):
        cv2.line(picture, (560 + 40 * k, 480), (460 + 90 * k, 200), SKIN, 44)
    assert vision.analyse(picture).cards == ()


@pytest.mark.parametrize("surface", ["wood", "terrazzo", "floral", "lines", "dots", "carpet"])
def test_a_bare_table_gives_no_card(surface):
    assert vision.analyse(Stage.tidy(6, surface=surface).photograph([])).cards == ()


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (17, 31), (720, 1280), (40, 9000)])
@pytest.mark.parametrize("top", [1, 256], ids=["black", "noise"])
def test_odd_pictures_give_no_card(shape, top):
    assert (
        vision.analyse(np.random.default_rng(0).integers(top, size=(*shape, 3), dtype=np.uint8)).cards == ()
    )
