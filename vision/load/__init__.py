"""Turns a file, encoded bytes or an array into an upright sRGB Photo."""

from __future__ import annotations

import io
import os
import stat
from typing import BinaryIO

import numpy as np

from vision.load.arrays import as_bgr, colour_flaws
from vision.load.limits import MAX_BYTES, MAX_PIXELS, check_bytes
from vision.load.photo import Photo, PhotoError

__all__ = ["MAX_BYTES", "MAX_PIXELS", "Photo", "PhotoError", "load_photo"]


def load_photo(photo: str | os.PathLike[str] | bytes | bytearray | memoryview | np.ndarray) -> Photo:
    """Load a path, encoded bytes or a BGR array, or raise PhotoError with the cause."""
    if isinstance(photo, np.ndarray):
        pixels = as_bgr(photo)
        return Photo(pixels, photo.shape[1], photo.shape[0], flaws=colour_flaws(pixels))
    if isinstance(photo, bytes | bytearray | memoryview):
        return _decode(io.BytesIO(photo), len(photo))
    if not isinstance(photo, str | os.PathLike):
        raise TypeError(f"a photo is a path, encoded bytes or a BGR array, not {type(photo).__name__}")
    return _load_path(os.fspath(photo))


def _load_path(path: str) -> Photo:
    if os.path.isdir(path):
        raise PhotoError("this is a folder, not a photo")
    if "\0" in path:
        raise PhotoError("no such file")
    try:
        with open(path, "rb") as file:
            status = os.fstat(file.fileno())
            if stat.S_ISREG(status.st_mode):
                return _decode(file, status.st_size, path)
            piped = file.read(MAX_BYTES + 1)
            return _decode(io.BytesIO(piped), len(piped), path)
    except FileNotFoundError:
        raise PhotoError("no such file") from None
    except OSError as error:
        raise PhotoError((error.strerror or str(error)).lower()) from error


def _decode(file: BinaryIO, size: int, source: str = "") -> Photo:
    check_bytes(size)
    from vision.load.files import decode_file  # video frames need no Pillow

    return decode_file(file, source)
