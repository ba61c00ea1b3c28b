"""Looks at what is printed within an outline, without reading it."""

from __future__ import annotations

import cv2
import numpy as np

from vision.recognise.table.patches import MAX_TINT
from vision.recognise.table.tabletop import SIGNS
from vision.recognise.views import Views, chroma, lattice, lightness

FACE = lattice(0.92, 0.88, 44, 28)  # leaves out the rim
MIN_INK_STEP = 0.025  # in log brightness
MIN_INK_TINT = 0.03  # log colour distance from the paper round it
SHADOW_TINT = 0.2  # a shadow or black print is tinted by up to this much for each log step
MIN_INK_BALANCE = 0.6  # between the two ends; glare or a finger leaves less
MAX_MARGIN_SPREAD = 0.22  # in log brightness; a shadow's edge makes more
MIN_LETTER_STEP = 0.25  # in log brightness


def is_paper(relative: np.ndarray, dimming: float) -> np.ndarray:
    """Whether log colours, less that of the cards' paper, are paper in a shadow no deeper than `dimming`."""
    light = lightness(relative)
    # Glare takes the lamp's colour out of the paper, so what is brighter may be of any tint.
    return (np.hypot(*chroma(relative)) < MAX_TINT + np.maximum(-SHADOW_TINT * light, 1.2 * light)) & (
        light > -dimming
    )


def coloured_ink(face: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How much darker each point of a face is than the paper round it, and whether it is coloured too."""
    width = face.shape[1] // 3 | 1
    ink = face - cv2.morphologyEx(face, cv2.MORPH_CLOSE, np.ones((width, width), np.uint8))
    step = -lightness(ink)
    return step, (step > MIN_INK_STEP) & (np.hypot(*chroma(ink)) > MIN_INK_TINT + SHADOW_TINT * step)


def is_lettered(views: Views, corners: np.ndarray, max_symmetry: float) -> bool:
    """Whether it is in clear view and yet not its own half turn, as the face of every card is.

    Symmetry is the correlation with its own half turn, which for nine cards in ten is over 0.8.
    """
    points = cv2.perspectiveTransform(FACE, cv2.getPerspectiveTransform(SIGNS, corners.astype(np.float32)))[
        None
    ]
    size = np.sqrt(abs(cv2.contourArea(corners.astype(np.float32))))
    light = lightness(views.sample(points, np.array([size / 35])))[0]
    margin = np.sort(light[[2, -3], 2:-2], None)
    ink = np.maximum(margin[len(margin) // 2] - light, 0)
    ends = ink[4:-4, 2:15].sum(), ink[4:-4, -15:-2].sum()
    detail = cv2.GaussianBlur(light, (0, 0), 0.8) - cv2.GaussianBlur(light, (0, 0), 3)
    turned = np.ascontiguousarray(detail[::-1, ::-1][3:-3, 4:-4])
    return bool(
        views.contains(points).all()
        and margin[-12] - margin[12] < MAX_MARGIN_SPREAD
        and min(ends) > MIN_INK_BALANCE * max(ends)
        and min((ink[:, half] > MIN_LETTER_STEP).mean() for half in (np.s_[2:15], np.s_[-15:-2])) > 0.05
        and cv2.matchTemplate(detail, turned, cv2.TM_CCOEFF_NORMED).max() < max_symmetry
    )
