"""Whose hand took a card, on simulated games that the network was not fitted on."""

import numpy as np
import pytest

from simulator import cards
from simulator.camera import Camera
from simulator.script import Script
from simulator.train_hands import examples
from vision.live.reaches import Reaches
from vision.live.sides import Side
from vision.live.sight import Arm, Sight
from vision.live.tracking.arms import slant_of
from vision.live.tracking.hands import shipped_network
from vision.live.tracking.plane import plane_of


def test_the_shipped_network_suits_the_features_and_tells_a_resting_hand():
    rows, resting = map(np.concatenate, zip(*map(examples, (1, 2)), strict=True))
    found = shipped_network().logits(rows.astype(np.float32)).argmax(1) == 1
    assert resting.sum() > 40
    assert found[resting == 1].mean() > 0.8
    assert found[resting == 0].mean() < 0.02


def side_of(arms, hands):
    reaches = Reaches()
    for time in (0.1, 0.2):
        reaches.note(Sight(time, arms=arms, hands=hands))
    return reaches.taking(0j, 0)[0].known


def test_a_resting_hand_outweighs_an_arm_that_seems_to_end_nearer():
    assert side_of((Arm(0.2, Side(90, 1)), Arm(2, Side(270, 1))), (Arm(0, Side(270, 0.95)),)) == 270


def test_a_hand_from_a_side_without_an_arm_is_not_believed():
    assert side_of((Arm(0.2, Side(90, 1)),), (Arm(0, Side(270, 0.95)),)) is None


@pytest.mark.parametrize("upright", [False, True])
@pytest.mark.parametrize("elevation", [32, 38, 45, 60])
def test_the_slant_is_known_though_upright_cards_look_square(upright, elevation):
    script, camera = Script(0, upright=upright), Camera(elevation=elevation)
    script.deal(12, at_once=True)
    outlines = np.array([cards.corners(camera.level(), stay.placement) for stay in script.stays], float)
    assert np.degrees(np.arctan2(1, slant_of(plane_of(outlines, 1280)))) == pytest.approx(elevation, abs=4)
