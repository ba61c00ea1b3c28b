"""A real card, cut from its picture and seen square on."""

from __future__ import annotations

import cv2
import numpy as np

from vision.core.table import Corners, Table
from vision.overlay.framing import brightening
from vision.overlay.sprites import CARD_ASPECT, Sprite, rounded_box

SURROUND = 0.04  # of the card's length: an outline is never exact, and nothing must be cut off
MAX_SUPERSAMPLING = 4


def close_up(pixels: np.ndarray, table: Table, corners: Corners, width: int) -> Sprite:
    """The card at these corners of the table, lying on its long edge. `pixels` may be of any size."""
    quad = np.array(corners, np.float32) * np.float32(pixels.shape[1] / table.width)
    sides = np.linalg.norm(np.roll(quad, -1, 0) - quad, axis=1)
    if sides[0] + sides[2] < sides[1] + sides[3]:
        quad = np.roll(quad, 1, 0)
    height, inset = round(width * CARD_ASPECT), SURROUND * width
    finer = int(np.clip(np.ceil(sides.max() / width), 1, MAX_SUPERSAMPLING))  # or stripes would alias
    box = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (width - 2 * inset, height - 2 * inset) + inset
    warp = cv2.getPerspectiveTransform(quad, (box * finer).astype(np.float32))
    card = cv2.warpPerspective(pixels, warp, (width * finer, height * finer), flags=cv2.INTER_CUBIC)
    card = cv2.resize(card, (width, height), interpolation=cv2.INTER_AREA)
    card = cv2.convertScaleAbs(card, alpha=brightening(card[::4, ::4].reshape(-1, 3)))
    return Sprite(card, rounded_box(width, height, inset))
