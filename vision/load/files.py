"""From an encoded file or a Pillow image to a Photo."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import numpy as np
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from vision.load.arrays import as_bgr, colour_flaws, is_sideways, upright
from vision.load.formats import open_header, orientation_of
from vision.load.jpeg import decode_jpeg
from vision.load.limits import check_pixels
from vision.load.photo import Photo, PhotoError
from vision.load.profiles import to_srgb
from vision.load.raster import decode_raster
from vision.load.webp import WebPFile, decode_webp


def file_photo(file: BinaryIO, source: str, kept: int) -> Photo:
    with naming_the_cause():
        image = open_header(file)
        if isinstance(image, JpegImageFile):
            pixels, flaws = decode_jpeg(image, file, kept)
        elif isinstance(image, WebPFile):
            pixels, flaws = decode_webp(file, kept), ()
        elif image.format == "HEIF":
            pixels, flaws = _decode_heif(file, kept), ()
        else:
            _make_room_for_tiff(image)
            pixels, flaws = decode_raster(image, kept), ()
    return _finished(image, pixels, source, flaws)


def image_photo(image: Image.Image, kept: int) -> Photo:
    """Read as its file would be: by its orientation and colour profile. The image is left as it is."""
    check_pixels(*image.size)
    if not image.width * image.height:
        raise PhotoError("the picture is empty")
    with naming_the_cause():
        pixels = decode_raster(image, kept)
    return _finished(image, pixels, os.fsdecode(getattr(image, "filename", None) or ""), ())


@contextmanager
def naming_the_cause() -> Iterator[None]:
    try:
        yield
    except PhotoError:
        raise
    except MemoryError:
        raise PhotoError("there is not enough memory to decode the picture: use a smaller one") from None
    except Exception as error:  # each decoder has its own errors for damaged data
        raise PhotoError("the picture is damaged or cut short: copy or take it again") from error


def _decode_heif(file: BinaryIO, kept: int) -> np.ndarray:
    """Straight to an array, which spares Pillow's full-size copy."""
    import pillow_heif

    file.seek(0)
    return as_bgr(np.asarray(pillow_heif.open_heif(file, bgr_mode=True)), kept).copy()  # it may be read-only


def _make_room_for_tiff(image: Image.Image) -> None:
    """Left to claim the memory itself, this reader would apply Pillow's pixel limit in place of ours."""
    if tags := getattr(image, "tag_v2", None):
        image.im = Image.new(image.mode, (tags[0x0100], tags[0x0101]), None).im


def _finished(image: Image.Image, pixels: np.ndarray, source: str, flaws: tuple[str, ...]) -> Photo:
    orientation = orientation_of(image)
    width, height = image.size[::-1] if is_sideways(orientation) else image.size
    icc = image.info.get("icc_profile")
    pixels = upright(to_srgb(pixels, icc if isinstance(icc, bytes) else None), orientation)
    return Photo(pixels, width, height, source, flaws or colour_flaws(pixels))
