"""Turns a file, encoded bytes, a Pillow image or an array into an upright sRGB Photo.

Each kind of picture imports its own libraries: the package needs none, and an array needs no Pillow.
"""

from __future__ import annotations

import io
import os
import stat
from typing import IO, TYPE_CHECKING, BinaryIO, TypeAlias

from vision.load.limits import MAX_BYTES, MAX_PIXELS, MIN_LONG_SIDE, check_bytes
from vision.load.photo import Photo, PhotoError

if TYPE_CHECKING:
    import numpy as np
    from PIL.Image import Image

__all__ = ["MAX_BYTES", "MAX_PIXELS", "Photo", "PhotoError", "Picture", "load_photo"]

Picture: TypeAlias = (
    "str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | np.ndarray | Image"
)


def load_photo(photo: Picture, *, full_size: bool = False) -> Photo:
    """Load a path, encoded bytes, an open binary file, a Pillow image or a BGR array.

    A large picture is reduced, unless `full_size`. One that cannot be read raises PhotoError with the cause.
    """
    import numpy as np

    from vision.load.arrays import array_photo

    kept = MAX_PIXELS if full_size else MIN_LONG_SIDE
    if isinstance(photo, np.ndarray):
        return array_photo(photo, kept)
    if isinstance(photo, bytes | bytearray | memoryview):
        return _decode(io.BytesIO(photo), len(photo), "", kept)
    from PIL.Image import Image

    from vision.load.files import image_photo

    if isinstance(photo, Image):
        return image_photo(photo, kept)
    try:
        if isinstance(photo, str | os.PathLike):
            return _load_path(os.fspath(photo), kept)
        return _load_open(photo, kept)
    except FileNotFoundError:
        raise PhotoError("no such file") from None
    except OSError as error:
        raise PhotoError((error.strerror or str(error)).lower()) from error


def _load_path(path: str, kept: int) -> Photo:
    if os.path.isdir(path):
        raise PhotoError("this is a folder, not a photo")
    if "\0" in path:
        raise PhotoError("no such file")
    with open(path, "rb") as file:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            return _load_open(file, kept)
        return _decode(file, status.st_size, path, kept)


def _load_open(file: IO[bytes], kept: int) -> Photo:
    """From its start where it has one, as Pillow reads it. The file stays open."""
    if not hasattr(file, "read"):
        kinds = "a path, encoded bytes, an open binary file, a Pillow image or a BGR array"
        raise TypeError(f"a photo is {kinds}, not {type(file).__name__}")
    if getattr(file, "closed", False):
        raise PhotoError("the file is closed")
    if isinstance(file, io.TextIOBase):
        raise TypeError("the file is open as text: open it with mode 'rb'")
    if hasattr(file, "seekable") and file.seekable():
        file.seek(0)
    data = io.BytesIO()
    while data.tell() <= MAX_BYTES and (part := file.read(2**20)):  # a pipe gives what it has
        data.write(part)
    name = getattr(file, "name", "")
    return _decode(data, data.tell(), name if isinstance(name, str) else "", kept)


def _decode(file: BinaryIO, size: int, source: str, kept: int) -> Photo:
    from vision.load.files import file_photo

    check_bytes(size)
    file.seek(0)
    return file_photo(file, source, kept)
