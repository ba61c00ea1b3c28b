"""Tells a file's format from its content, and opens its header without decoding the picture."""

from __future__ import annotations

import importlib
import re
import struct
from typing import BinaryIO

from PIL import Image, ImageFile

from vision.load.limits import check_pixels
from vision.load.photo import PhotoError
from vision.load.webp import WebPFile

SIGNATURE_BYTES = 64
HEADER_BYTES = 2**16  # holds the boxes that describe an AVIF or HEIC picture

HEIC_HELP = (
    "HEIC photos need the extra 'heic': run pip install '.[heic]' in the setfinder folder, "
    "or pipx inject setfinder pillow-heif"
)

# Pillow's name for each format, and how its files begin.
_SIGNATURES = {
    "Jpeg": rb"\xff\xd8\xff",
    "Png": rb"\x89PNG\r\n\x1a\n",
    "WebP": rb"RIFF....WEBP",
    "Avif": rb"....ftyp(....){0,8}avi[fs]",
    "Heif": rb"....ftyp(hei[cxms]|hev[cx]|mif1|msf1)",
    "Tiff": rb"II[*+]\0|MM\0[*+]",
    "Bmp": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "Gif": rb"GIF8[79]a",
}


def format_of(head: bytes) -> str | None:
    return next((name for name, start in _SIGNATURES.items() if re.match(start, head, re.DOTALL)), None)


def open_header(file: BinaryIO) -> ImageFile.ImageFile:
    """The picture with its size and metadata known and within the limit."""
    head = file.read(HEADER_BYTES)
    file.seek(0)
    name = format_of(head[:SIGNATURE_BYTES])
    if name is None:
        raise PhotoError("not a picture: use JPEG, PNG, WebP, AVIF, HEIC, TIFF or BMP")
    for size in _declared_sizes(name, head):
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
        raise PhotoError(HEIC_HELP) from None
    return HeifImageFile


def _declared_sizes(name: str, head: bytes) -> list[tuple[int, int]]:
    """Sizes in the formats whose readers fail without a cause on opening a huge picture."""
    boxes = re.findall(rb"\0\0\0\x14ispe\0{4}(.{8})", head, re.DOTALL) if name in ("Avif", "Heif") else []
    return [struct.unpack(">II", box) for box in boxes]
