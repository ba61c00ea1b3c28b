"""Decodes WebP with OpenCV. Pillow's reader needs four times the memory, and refuses 200 megapixels."""

from __future__ import annotations

import os
import struct
from typing import IO, BinaryIO

import cv2
import numpy as np
from PIL.ImageFile import ImageFile

from vision.load.arrays import as_bgr
from vision.load.headers import webp_size

FIRST_CHUNK = 12  # bytes from the start
MAX_CHUNKS = 1000  # looked at for metadata: a still picture has five, and an animation one for each frame
_METADATA = {b"ICCP": "icc_profile", b"EXIF": "exif", b"XMP ": "xmp"}


class WebPFile(ImageFile):
    """The size and metadata alone, as Pillow's readers give them."""

    def _open(self) -> None:
        assert self.fp
        self._mode, self._size = "RGBA", webp_size(self.fp.read(30))
        self.info.update(_metadata(self.fp).items())


def decode_webp(file: BinaryIO, kept: int) -> np.ndarray:
    """Reduced BGR pixels, as `decode_raster` gives them."""
    file.seek(0)
    pixels = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise ValueError("no whole picture")
    return as_bgr(pixels, kept)


def _metadata(file: IO[bytes]) -> dict[str, bytes]:
    found, position, end = {}, FIRST_CHUNK, file.seek(0, os.SEEK_END)
    for _ in range(MAX_CHUNKS):
        if position + 8 > end:
            break
        file.seek(position)
        name, length = struct.unpack("<4sI", file.read(8))
        if name in _METADATA:
            found[_METADATA[name]] = file.read(min(length, end))
        position += 8 + length + length % 2
    return found
