"""Decodes a JPEG straight to a reduced size, and tells how much of a damaged one is left."""

from __future__ import annotations

import io
import re
from typing import BinaryIO

import numpy as np
import simplejpeg
from PIL.JpegImagePlugin import JpegImageFile

from vision.core.flaws import HALF_DECODED
from vision.load.arrays import shrink
from vision.load.limits import reduction
from vision.load.raster import decode_raster

MAX_DCT_FACTOR = 8
MAX_LOST_SHARE = 0.025  # of the rows: no card fits in so thin a strip
MAX_STRAY_BYTES = 256  # webcams pad their data a little; more means that the decoder lost its place
UNDECODED_GREY = 128  # what the decoder gives for blocks that never came
BLOCK_ROWS = 16  # one missing byte can cost a block this high
START_OF_SCAN = b"\xff\xda"
END = b"\xff\xd9"

_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")


def decode_jpeg(header: JpegImageFile, file: BinaryIO, kept: int) -> tuple[np.ndarray, tuple[str, ...]]:
    """Reduced BGR pixels as `decode_raster` gives them, and their flaws."""
    file.seek(0)
    data = file.read()
    factor = min(reduction(*header.size, kept), MAX_DCT_FACTOR)
    width, height = (-(-side // factor) for side in header.size)
    try:
        pixels = simplejpeg.decode_jpeg(data, "BGR", min_width=width, min_height=height, strict=True)
    except ValueError as complaint:
        return _salvage(data, factor, kept, str(complaint))
    if header.mode == "CMYK":  # needs its profile, which only Pillow applies
        return decode_raster(_drafted(data, factor), kept), ()
    return shrink(pixels, reduction(width, height, kept)), ()


def _drafted(data: bytes, factor: int) -> JpegImageFile:
    image = JpegImageFile(io.BytesIO(data))
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    return image


def _salvage(data: bytes, factor: int, kept: int, complaint: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Decode what there is of a file that the strict decoder complained of."""
    data = data.rstrip(b"\0")  # a broken download leaves zeros
    scans, length = _walk_scans(data)
    image = _drafted(data[:length] + END, factor)
    flawed = (
        (image.info.get("progressive") and not _reaches_full_detail(scans, image.layers))
        or _lost_share(image) > MAX_LOST_SHARE
        or _is_garbled(complaint, data[:length], ended=data.startswith(END, length))
    )
    return decode_raster(image, kept), (HALF_DECODED,) if flawed else ()


def _walk_scans(data: bytes) -> tuple[list[bytes], int]:
    """The header of each scan, and where the first picture's usable data ends."""
    scans: list[bytes] = []
    position = 2
    while marker := _MARKER.search(data, position):
        position = marker.end() + max(2, int.from_bytes(data[marker.end() : marker.end() + 2]))
        if marker[0] == END or position > len(data):
            return scans, marker.start()
        if marker[0] == START_OF_SCAN:
            scans.append(data[marker.end() + 2 : position])
    return scans, len(data)


def _reaches_full_detail(scans: list[bytes], components: int) -> bool:
    """Whether each component has begun the scan with the last bit of its last coefficient."""
    finest = [scan for scan in scans if len(scan) > 3 and scan[-2] == 63 and scan[-1] % 16 == 0]
    return len({component for scan in finest for component in scan[1:-3:2]}) >= components


def _lost_share(image: JpegImageFile) -> float:
    right_edge = np.asarray(image.crop((image.width - 1, 0, image.width, image.height)))
    decoded = np.abs(right_edge.reshape(image.height, -1).astype(int) - UNDECODED_GREY).max(axis=1) > 1
    if not decoded.any():
        return 1.0
    return max(0, int(decoded[::-1].argmax()) - BLOCK_ROWS) / image.height


def _is_garbled(complaint: str, data: bytes, ended: bool) -> bool:
    """Whether the decoder's complaint is of damage within the picture, which shifts all that follows."""
    if stray := re.search(r"(\d+) extraneous bytes before marker 0xd[0-79]", complaint):
        return len(data[-int(stray[1]) :].strip(b"\0\xff")) > MAX_STRAY_BYTES
    return ended and "Corrupt JPEG data" in complaint and "extraneous" not in complaint
