"""Masks of what is darker or more colourful than the paper round it."""

from __future__ import annotations

import cv2
import numpy as np

STROKE_KERNEL_PX = 9  # closes over an outline, but not over a shadow
SYMBOL_KERNEL_PX = 52  # closes over a solid symbol
NOISE_FLOOR = 0.12  # of white; keeps the grain of a dark table from counting as contrast
# Ink is darker than this share of the paper's brightness. Several cuts, since no one suits every card.
QUICK_CUTS = {"stroke": (0.92, 0.8), "symbol": (0.84, 0.58)}
THOROUGH_CUTS = {"stroke": (0.97, 0.945, 0.9, 0.84, 0.72), "symbol": (0.94, 0.88, 0.78, 0.66, 0.45)}
CHROMA_CUTS = (0.035, 0.07, 0.14, 0.3)  # log colour distance from the paper


def ink_masks(picture: np.ndarray, white: np.ndarray, thorough: bool = False) -> list[np.ndarray]:
    if thorough:
        picture = cv2.GaussianBlur(picture, (5, 5), 0.9)
    shares = paper_shares(picture, white)
    masks = [
        cv2.threshold(shares[kind], cut * 255, 255, cv2.THRESH_BINARY_INV)[1]
        for kind, cuts in (THOROUGH_CUTS if thorough else QUICK_CUTS).items()
        for cut in cuts
    ]
    if thorough:
        distance = _colour_distance(picture)
        masks += [(distance > cut).astype(np.uint8) for cut in CHROMA_CUTS]
    return masks


def paper_shares(picture: np.ndarray, white: np.ndarray) -> dict[str, np.ndarray]:
    """Brightness over that of the nearby paper (255 is paper), at the scale of a stroke and of a symbol."""
    # Every ink absorbs red or green. Blue adds little, and under a lamp it is mostly noise.
    green, red = (
        cv2.convertScaleAbs(cv2.extractChannel(picture, c), alpha=190 / white[c], beta=190 * NOISE_FLOOR)
        for c in (1, 2)
    )
    dark = cv2.min(green, red)
    size = dark.shape[::-1]
    near = _closed(dark, STROKE_KERNEL_PX)
    small = cv2.resize(near, (max(1, size[0] // 4), max(1, size[1] // 4)))
    far = cv2.resize(_closed(small, SYMBOL_KERNEL_PX // 4), size)
    return {"stroke": cv2.divide(dark, near, scale=255), "symbol": cv2.divide(dark, far, scale=255)}


def _closed(plane: np.ndarray, width: int) -> np.ndarray:
    return cv2.morphologyEx(plane, cv2.MORPH_CLOSE, np.ones((width, width), np.uint8))


def _colour_distance(picture: np.ndarray) -> np.ndarray:
    """How far each pixel's hue is from that of the middle of the picture, which is mostly paper."""
    blue, green, red = cv2.split(cv2.log(picture.astype(np.float32) + 12))
    rows, columns = blue.shape
    middle = np.s_[rows // 4 : rows * 3 // 4 + 1 : 3, columns // 4 : columns * 3 // 4 + 1 : 3]
    bright = green[middle] >= np.median(green[middle])
    opponents = red - green, (blue - green) * 0.7
    return cv2.magnitude(*(plane - np.median(plane[middle][bright]) for plane in opponents))
