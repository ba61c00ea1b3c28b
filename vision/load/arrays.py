"""Work on decoded pixels: bringing arrays to BGR, shrinking, turning upright, finding no colour."""

from __future__ import annotations

import cv2
import numpy as np

from vision.core.flaws import NO_COLOUR, TOO_DARK
from vision.load.limits import MIN_LONG_SIDE, check_pixels, reduction
from vision.load.photo import Photo, PhotoError

BACKDROP = 128  # the grey behind transparent pixels: both paper and ink stand out from it
BLEND_ROWS = 64  # blended with it at a time, which spares a copy of the picture in floats
MAX_GREY_SPREAD = 4  # levels between channels that compression leaves in a grey picture
MAX_BLANK_RANGE = 16  # levels from darkest to brightest in a picture of nothing
SAMPLES_PER_SIDE = 48  # enough to meet some colour in nearly every colour photo

_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}  # EXIF orientation: cv2.flip code, after any transposing


def array_photo(array: np.ndarray, kept: int) -> Photo:
    pixels = as_bgr(array, kept)
    return Photo(pixels, array.shape[1], array.shape[0], flaws=colour_flaws(pixels))


def as_bgr(array: np.ndarray, kept: int = MIN_LONG_SIDE) -> np.ndarray:
    """A grey, BGR or BGRA array of 8 or 16 bits as reduced 8-bit BGR. The array is left as it is."""
    channels = array.shape[2] if array.ndim == 3 else 1
    if array.ndim not in (2, 3) or channels not in (1, 3, 4) or not array.size:
        raise PhotoError(
            f"an array of shape {array.shape} is no picture: give (rows, columns, 3) in BGR order"
        )
    if array.dtype not in (np.uint8, np.uint16):
        raise PhotoError(f"an array of {array.dtype} is no picture: give uint8 in BGR order")
    height, width = array.shape[:2]
    check_pixels(width, height)
    pixels = np.ascontiguousarray(shrink(array, reduction(width, height, kept)))
    if pixels.dtype == np.uint16:
        pixels = cv2.convertScaleAbs(pixels, alpha=1 / 257)
    if channels == 4:
        strips = range(0, len(pixels), BLEND_ROWS)
        return np.vstack([_on_backdrop(pixels[top : top + BLEND_ROWS]) for top in strips])
    return cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if channels == 1 else pixels


def _on_backdrop(bgra: np.ndarray) -> np.ndarray:
    alpha = bgra[..., 3:] / np.float32(255)
    return (bgra[..., :3] * alpha + BACKDROP * (1 - alpha) + 0.5).astype(np.uint8)


def shrink(pixels: np.ndarray, factor: int) -> np.ndarray:
    if factor == 1:
        return pixels
    rows, columns = (max(1, side // factor) for side in pixels.shape[:2])
    whole_blocks = pixels[: rows * factor, : columns * factor]  # OpenCV's fast path
    return cv2.resize(whole_blocks, (columns, rows), interpolation=cv2.INTER_AREA)


def is_sideways(orientation: int) -> bool:
    return 5 <= orientation <= 8


def upright(pixels: np.ndarray, orientation: int) -> np.ndarray:
    """Apply an EXIF orientation. The pixels may be overwritten."""
    if is_sideways(orientation):
        pixels = cv2.transpose(pixels)
    return cv2.flip(pixels, _FLIPS[orientation], pixels) if orientation in _FLIPS else pixels


def colour_flaws(pixels: np.ndarray) -> tuple[str, ...]:
    step = max(1, min(pixels.shape[:2]) // SAMPLES_PER_SIDE)
    if _has_colour(pixels[::step, ::step]) or _has_colour(pixels):
        return ()
    darkest, brightest = int(pixels.min()), int(pixels.max())
    if brightest <= MAX_BLANK_RANGE:
        return (TOO_DARK,)
    return (NO_COLOUR,) if brightest - darkest > MAX_BLANK_RANGE else ()


def _has_colour(pixels: np.ndarray) -> bool:
    blue, green, red = cv2.split(pixels)
    return max(cv2.norm(blue, green, cv2.NORM_INF), cv2.norm(red, green, cv2.NORM_INF)) > MAX_GREY_SPREAD
