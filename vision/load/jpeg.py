"""Decodes a JPEG straight to a reduced size, and tells how much of a damaged one is left.

simplejpeg is the faster decoder and reports damage itself. Where it has no wheel, Pillow does it all.
"""

from __future__ import annotations

import io
import re
from typing import BinaryIO

import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from vision.core.flaws import HALF_DECODED
from vision.load.arrays import shrink
from vision.load.headers import (
    END,
    MAX_LOST_SHARE,
    ends_between_scans,
    lost_share,
    reaches_full_detail,
    walk_scans,
)
from vision.load.limits import reduction
from vision.load.raster import decode_raster

try:
    import simplejpeg
except ImportError:
    simplejpeg = None

MAX_DCT_FACTOR = 8
MAX_STRAY_BYTES = 256  # webcams pad their data a little; more means that the decoder lost its place
LOOKAHEAD = bytes(16)  # what the decoder wants to see beyond a picture's last bit
MARK = (0, 255, 1, 254)  # levels that no decoded row begins with


def decode_jpeg(header: JpegImageFile, file: BinaryIO, kept: int) -> tuple[np.ndarray, tuple[str, ...]]:
    """Reduced BGR pixels as `decode_raster` gives them, and their flaws."""
    file.seek(0)
    data = file.read()
    factor = min(reduction(*header.size, kept), MAX_DCT_FACTOR)
    if not simplejpeg or header.mode == "CMYK":  # which needs its profile, and only Pillow applies that
        return _with_pillow(data, factor, kept, None)
    width, height = (-(-side // factor) for side in header.size)
    try:
        pixels = simplejpeg.decode_jpeg(data, "BGR", min_width=width, min_height=height, strict=True)
    except ValueError as complaint:
        return _with_pillow(data, factor, kept, str(complaint))
    return shrink(pixels, reduction(width, height, kept)), ()


def _with_pillow(
    data: bytes, factor: int, kept: int, complaint: str | None
) -> tuple[np.ndarray, tuple[str, ...]]:
    """Decode what there is of a file that the strict decoder complained of, or has not seen."""
    data = data.rstrip(b"\0")  # a broken download leaves zeros
    scans, length = walk_scans(data)
    ended, data = data.startswith(END, length), data[:length]
    image = _WatchedJpeg(data)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    image.load()
    coarse = image.info.get("progressive") and not reaches_full_detail(scans, image.layers)
    if complaint is not None:
        short, garbled = True, _is_garbled(complaint, data, ended)
    elif len(scans) == 1:
        short, garbled = image.ran_out, image.ended_early or (ended and image.ran_out)
    else:  # no row is written before the last scan, so the watching tells nothing
        short, garbled = not ended, False
        coarse = coarse and not (ended and ends_between_scans(data))
    right_edge = np.asarray(image.crop((image.width - 1, 0, image.width, image.height)))
    flawed = (
        garbled or coarse or (short and lost_share(right_edge.reshape(image.height, -1)) > MAX_LOST_SHARE)
    )
    return decode_raster(image, kept), (HALF_DECODED,) if flawed else ()


class _WatchedJpeg(JpegImageFile):
    """Pillow hides the decoder's complaints, so this notes whether the picture ends where its data does."""

    ended_early = ran_out = False

    def __init__(self, data: bytes) -> None:
        self._near_end = len(data.rstrip(b"\0\xff")) - MAX_STRAY_BYTES
        self._end = len(data) + len(LOOKAHEAD)
        super().__init__(io.BytesIO(b"".join([data, LOOKAHEAD, END])))

    def load_prepare(self) -> None:
        super().load_prepare()
        for x, level in enumerate(MARK[: self.width]):
            self.im.putpixel((x, self.height - 1), level)
        self._unwritten = self._last_row()

    def load_read(self, read_bytes: int) -> bytes:
        assert self.fp
        position = self.fp.tell()
        if position == self._near_end:
            self.ended_early = self._last_row() != self._unwritten
        elif position == self._end:
            self.ran_out = self._last_row() == self._unwritten
        stops = [stop - position for stop in (self._near_end, self._end) if stop > position]
        return super().load_read(min([read_bytes, *stops]))

    def _last_row(self) -> list[object]:
        return [self.im.getpixel((x, self.height - 1)) for x in range(min(len(MARK), self.width))]


def _is_garbled(complaint: str, data: bytes, ended: bool) -> bool:
    """Whether the decoder's complaint is of damage within the picture, which shifts all that follows."""
    if stray := re.search(r"(\d+) extraneous bytes before marker 0xd[0-79]", complaint):
        return len(data[-int(stray[1]) :].strip(b"\0\xff")) > MAX_STRAY_BYTES
    return ended and "Corrupt JPEG data" in complaint and "extraneous" not in complaint
