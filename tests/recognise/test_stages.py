"""Small cases whose answers can be worked out on paper."""

import cv2
import numpy as np
import pytest

from vision.core import DECK
from vision.recognise.cards.edges import trace_edges
from vision.recognise.cards.grouping import Group
from vision.recognise.cards.reconcile import reconcile
from vision.recognise.find.blobs import distinct, find_blobs
from vision.recognise.symbols.heading import slant
from vision.recognise.symbols.shadows import unshaded
from vision.recognise.views import Views, compass


def paper():
    return np.full((200, 300, 3), 230, np.uint8)


def one_blob(picture):
    views = Views(picture)
    blobs = find_blobs(views, views.box, 1)
    return blobs[distinct(blobs, 1 + blobs.sizes / 1000, 1.1)]


def test_an_ellipse_is_a_unit_circle_along_its_axes():
    blob = one_blob(cv2.ellipse(paper(), (150, 100), (40, 20), 30, 0, 360, (30, 30, 200), -1))
    assert blob.centres == pytest.approx(np.array([[150, 100]]), abs=1)
    assert blob.radii == pytest.approx(np.array([[20, 40]]), abs=1.5)
    assert np.linalg.norm(blob.outlines, axis=2) == pytest.approx(1, abs=0.06)


def test_an_outline_with_a_gap_is_mended():
    blob = one_blob(cv2.ellipse(paper(), (150, 100), (40, 20), 0, 20, 350, (30, 30, 200), 2))
    assert blob.radii == pytest.approx(np.array([[21, 40]]), abs=2.5)


def test_a_cards_outline_does_not_displace_the_symbol_in_it():
    picture = cv2.rectangle(paper(), (60, 40), (240, 160), (90, 90, 90), 2)
    blobs = one_blob(cv2.ellipse(picture, (150, 100), (18, 36), 0, 0, 360, (30, 30, 200), -1))
    assert blobs.radii[-1] == pytest.approx([18, 36], abs=1.5)


def test_a_triangle_is_no_blob():
    triangle = np.array([(120, 120), (180, 120), (150, 70)])
    assert len(one_blob(cv2.fillPoly(paper(), [triangle], (30, 30, 200)))) == 0


def test_edges_are_found_from_a_rough_guess():
    picture = cv2.rectangle(paper() // 4, (60, 45), (240, 155), (230, 230, 230), -1)
    corners, _ = trace_edges(Views(picture), np.array([[153.0, 98]]), np.array([[[82.0, 3], [0, 58]]]))
    assert corners[0] == pytest.approx(np.array([(240, 155), (60, 155), (60, 45), (240, 45)]), abs=4)


def test_slant_is_the_same_however_a_card_is_turned():
    axes = np.array([[(c, s), (-2 * s, 2 * c)] for c, s in compass(7)]) * (1, 0.5)
    assert slant(axes, 2) == pytest.approx(np.log(2), abs=1e-4)


def test_a_straight_shadow_is_taken_out():
    outline, scales = compass(48)[None], np.array([0.3, 0.7, 1.3], np.float32)
    shaded = (outline[:, None] * scales[:, None, None])[..., :1] > 0.45
    even = unshaded(np.repeat(5 - 0.7 * shaded, 3, -1), outline, scales, 2)
    assert np.mean(np.abs(even - np.median(even)) < 0.1) > 0.9


def group(fills):
    """One red oval, with these chances of each fill."""
    first = [1 - 2e-9, 1e-9, 1e-9]
    return Group(
        (0,), 1, np.log(first), np.log([first, fills, first]), 20, 0, np.ones(3), np.zeros(2), np.eye(2)
    )


@pytest.mark.parametrize(
    ("second", "fill"),
    [([0.7, 0.3, 1e-9], "striped"), ([0.9999, 0.0001, 1e-9], "open")],
    ids=["a doubtful twin gives way", "a clear twin stays"],
)
def test_no_card_twice_is_evidence_but_no_law(second, fill):
    chances = reconcile([group([0.9999, 0.0001, 1e-9]), group(second)])
    assert [DECK[k].fill for k in chances.argmax(1)] == ["open", fill]
