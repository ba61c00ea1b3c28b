import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

import vision
from tests.tables import ROOT, TWELVE, rendered
from vision import artwork
from vision.core import DECK
from vision.load import load_photo
from vision.recognise import read_table
from vision.training.camera import Camera
from vision.training.faces import Style
from vision.training.scene import Stage, grid
from vision.training.surfaces import SURFACES

SAMPLES = json.loads((ROOT / "samples" / "labels.json").read_text())


def cards_of(table):
    return tuple(reading.card for reading in table.cards)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_a_sample_is_read_as_labelled(sample):
    table = vision.analyse(ROOT / "samples" / sample["file"])
    assert [str(card) for card in cards_of(table)] == [label["card"] for label in sample["cards"]]
    assert (len(table.sets), table.warnings) == (sample["sets"], [])


@pytest.mark.parametrize("surface", SURFACES)
def test_any_surface(surface):
    assert cards_of(vision.analyse(rendered(TWELVE, surface=surface)[0])) == TWELVE


@pytest.mark.parametrize(
    ("layout", "columns", "stage"),
    [
        pytest.param(DECK, 9, {"size": (2000, 1500), "span": (1050, 720)}, id="whole deck"),
        pytest.param(DECK[2:3], 1, {"span": (120, 70)}, id="one open close-up"),
        pytest.param(DECK[60:61], 1, {"span": (120, 70)}, id="one solid close-up"),
        pytest.param(tuple(c for c in DECK if c.colour == "red")[::3], 3, {}, id="one colour"),
        pytest.param(TWELVE, 4, {"tilt": 60}, id="low angle"),
        pytest.param(TWELVE, 4, {"size": (480, 300)}, id="small picture"),
    ],
)
def test_any_number_of_cards_from_anywhere(layout, columns, stage):
    assert cards_of(vision.analyse(rendered(layout, columns, **stage)[0])) == layout


@pytest.mark.parametrize("angle", [20, 45, 90, 170])
def test_any_rotation(angle):
    picture = rendered(TWELVE, size=(1200, 1200))[0]
    turned = cv2.warpAffine(picture, cv2.getRotationMatrix2D((600, 600), angle, 1), (1200, 1200))
    assert sorted(cards_of(vision.analyse(turned))) == sorted(TWELVE)


def test_corners_lie_on_the_cards_and_run_clockwise():
    picture, truth = rendered(TWELVE)
    for found, true in zip(vision.analyse(picture).cards, truth.cards, strict=True):
        assert np.abs(np.array(found.corners) - true.corners).max() < 8


def test_an_area_leaves_out_the_other_cards_and_numbers_the_rest():
    table = vision.analyse(rendered(TWELVE)[0], area=(0, 0, 0.5, 1))
    assert cards_of(table) == tuple(card for k, card in enumerate(TWELVE) if k % 4 < 2)
    assert [reading.id for reading in table.cards] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("third", ["purple", "blue"])
def test_a_blue_deck_is_called_blue(third):
    inks = Style().inks | {"purple": np.array(artwork.INKS[third][::-1]) / 255}
    table = vision.analyse(replace(Stage.tidy(3), style=Style(inks=inks)).photograph(grid(TWELVE)))
    assert (cards_of(table), table.blue) == (TWELVE, third == "blue")


def test_pure_white_cards_with_narrow_margins_show_no_glare():
    style, camera = Style(size=(80, 47)), Camera(exposure=1.1, cast=(1, 1, 1), unevenness=0, grain=0)
    stage = replace(Stage.tidy(3, surface="plain"), style=style, camera=camera)
    table = vision.analyse(stage.photograph(grid(TWELVE)))
    assert cards_of(table) == TWELVE
    assert not any("glare" in warning for warning in table.warnings)


def test_every_stage_gives_a_picture():
    stages = {}
    read_table(load_photo(rendered(TWELVE)[0]), debug=stages.__setitem__)
    assert list(stages) == ["views", "ink-stroke", "ink-symbol", "blobs", "symbols", "cards", "doubts"]
    assert not np.array_equal(stages["views"], stages["cards"])
