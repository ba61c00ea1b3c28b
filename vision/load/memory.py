"""How much memory a file will need, told from its header. A file of a few bytes can ask for gigabytes."""

from __future__ import annotations

import io
import re
from dataclasses import dataclass

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from vision.load.files import naming_the_cause
from vision.load.formats import open_header
from vision.load.headers import HEADER_BYTES, format_of, walk_scans
from vision.load.limits import MIN_LONG_SIDE, check_bytes, reduction
from vision.load.photo import PhotoError

# Bytes for each pixel at the peak of decoding, measured and rounded up: for what cameras write, and
# for the worst that the format allows (transparency, deep or full colour, animation, one huge strip).
BYTES_PER_PIXEL = {
    "Png": (4, 4),
    "Bmp": (4, 4),
    "Gif": (2, 4),
    "WebP": (9, 14),
    "Heif": (4.7, 14),
    "Avif": (10, 18),
    "Tiff": (8, 16),
}
DEEP_HEIF_BYTES = 10  # with 10 bits, which some phones write
BYTES_PER_KEPT_PIXEL = 14  # for the reduced picture's copies, and reading the cards in it
MAX_SIDE = 65_535  # px, as in JPEG: beyond it the decoders' rows cost more than their pixels
FILE_COPIES = 3  # in salvaging a JPEG


@dataclass(frozen=True)
class Need:
    pixels: int
    per_pixel: float  # bytes
    besides: int  # bytes

    @property
    def bytes(self) -> int:
        return round(self.pixels * self.per_pixel) + self.besides


def memory_needed(data: bytes) -> Need:
    """To load an encoded picture and read it. A header that `load_photo` would refuse raises PhotoError."""
    check_bytes(len(data))
    with naming_the_cause():
        image = open_header(io.BytesIO(data))
        per_pixel = _jpeg(image, data) if isinstance(image, JpegImageFile) else _other(image, data)
    if max(image.size) > MAX_SIDE:
        raise PhotoError(f"a side of the picture is over the limit of {MAX_SIDE} pixels: use a smaller one")
    pixels = image.width * image.height
    kept = pixels // reduction(*image.size, MIN_LONG_SIDE) ** 2
    return Need(pixels, per_pixel, kept * BYTES_PER_KEPT_PIXEL + FILE_COPIES * len(data))


def _jpeg(image: JpegImageFile, data: bytes) -> float:
    """One scan is decoded straight to the reduced size. For several, every coefficient is held."""
    first = walk_scans(data[: image.fp.tell() + HEADER_BYTES] if image.fp else data)[0][:1]
    if not image.info.get("progressive") and first and first[0][0] == image.layers:
        return 0
    samples = [across * down for _, across, down, _ in image.layer]
    return 2 * sum(samples) / max(samples)


def _other(image: Image.Image, data: bytes) -> float:
    name = format_of(data[:HEADER_BYTES]) or ""
    usual, worst = BYTES_PER_PIXEL[name]
    if name == "WebP":
        return worst if data[12:16] == b"VP8X" and data[20] & 2 else usual  # the flag of an animation
    if image.has_transparency_data:
        return worst
    if name == "Heif":
        deep = image.info.get("bit_depth", 8) > 8
        return worst if image.info.get("chroma") != 420 else DEEP_HEIF_BYTES if deep else usual
    if name == "Avif":  # of this byte of its settings: the bit for deep colour, and two for halved colour
        settings = re.findall(rb"av1C..(.)", data[:HEADER_BYTES], re.DOTALL)
        return usual if settings and all(byte[0] & 0x4C == 0x0C for byte in settings) else worst
    if name == "Tiff":
        return usual if len(getattr(image, "tag_v2", {}).get(0x0111, ())) > 8 else worst  # its strips
    return usual
