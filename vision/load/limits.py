"""How large a photo may be, and how far it is reduced before it is read."""

from __future__ import annotations

from vision.load.photo import PhotoError

MAX_PIXELS = 200_000_000
MAX_BYTES = 200_000_000
MIN_LONG_SIDE = 1600  # px kept by a reduction: the stripes of a full table still show

PIXEL_LIMIT = f"the limit of {MAX_PIXELS // 10**6} megapixels"


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise PhotoError(f"the file is over the limit of {MAX_BYTES // 10**6} MB: use a smaller one")
    if not count:
        raise PhotoError("the file is empty: copy or take it again")


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise PhotoError(f"{width} x {height} pixels is over {PIXEL_LIMIT}: use a smaller picture")


def reduction(width: int, height: int, kept: int) -> int:
    """The factor that leaves a long side of `kept` or more: a power of two, so all formats read as JPEG."""
    factor = 1
    while max(width, height) >= 2 * factor * kept:
        factor *= 2
    return factor
