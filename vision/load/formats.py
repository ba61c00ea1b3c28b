"""Opens a file's header with the reader that its content calls for, without decoding the picture."""

from __future__ import annotations

import importlib
import struct
from typing import BinaryIO

from PIL import Image, ImageFile

from vision.load.headers import HEADER_BYTES, SIGNATURE_BYTES, declared_sizes, format_of
from vision.load.limits import check_pixels
from vision.load.photo import PhotoError
from vision.load.webp import WebPFile

HEIC_REMEDY = (
    "to read HEIC, run pip install '.[heic]' in the setfinder folder, or pipx inject setfinder pillow-heif"
)


def open_header(file: BinaryIO) -> ImageFile.ImageFile:
    """The picture with its size and metadata known and within the limit."""
    head = file.read(HEADER_BYTES)
    file.seek(0)
    name = format_of(head[:SIGNATURE_BYTES])
    if name is None:
        raise PhotoError("not a picture: use JPEG, PNG, WebP, AVIF, HEIC, TIFF or BMP")
    for size in declared_sizes(name, head):
        check_pixels(*size)
    image = _reader(name)(file)
    check_pixels(*image.size)
    return image


def orientation_of(image: Image.Image) -> int:
    """The EXIF orientation that the decoded pixels still need. Damaged metadata means none."""
    try:
        orientation = image.getexif().get(0x0112)
    except (SyntaxError, ValueError, TypeError, OSError, struct.error):
        return 1
    return orientation if isinstance(orientation, int) else 1


def _reader(name: str) -> type[ImageFile.ImageFile]:
    """One format's reader: `Image.open` would spend longer on importing the others."""
    if name == "WebP":
        return WebPFile
    if name != "Heif":
        return getattr(importlib.import_module(f"PIL.{name}ImagePlugin"), f"{name}ImageFile")
    try:
        from pillow_heif import HeifImageFile
    except ImportError:
        raise PhotoError("HEIC photos cannot be read here: save it as JPEG", HEIC_REMEDY) from None
    return HeifImageFile
