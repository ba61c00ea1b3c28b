"""Checks a frame and reads its cards, both as `vision.analyse` does a photo."""

from __future__ import annotations

import cv2
import numpy as np

from vision.core.table import Table
from vision.load.arrays import as_bgr
from vision.load.limits import check_pixels


def checked_frame(frame: np.ndarray) -> np.ndarray:
    """A grey, BGR or BGRA array of 8 or 16 bits as 8-bit BGR of the same size, or else PhotoError."""
    if not isinstance(frame, np.ndarray):
        raise TypeError(f"a frame is a BGR array, not {type(frame).__name__}")
    if frame.size and frame.shape[2:] == (3,) and frame.dtype == np.uint8:
        check_pixels(frame.shape[1], frame.shape[0])
        return frame
    pixels = as_bgr(frame)
    return pixels if pixels.shape[:2] == frame.shape[:2] else cv2.resize(pixels, frame.shape[1::-1])


def read_frame(frame: np.ndarray) -> Table:
    from vision import analyse

    return analyse(frame)
