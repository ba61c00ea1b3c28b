"""From an encoded file to a Photo."""

from __future__ import annotations

from typing import BinaryIO

from PIL.JpegImagePlugin import JpegImageFile

from vision.load.arrays import colour_flaws, is_sideways, upright
from vision.load.formats import open_header, orientation_of
from vision.load.jpeg import decode_jpeg
from vision.load.photo import Photo, PhotoError
from vision.load.profiles import to_srgb
from vision.load.raster import decode_raster


def decode_file(file: BinaryIO, source: str) -> Photo:
    try:
        image = open_header(file)
        if isinstance(image, JpegImageFile):
            pixels, flaws = decode_jpeg(image, file)
        else:
            pixels, flaws = decode_raster(image), ()
    except PhotoError:
        raise
    except MemoryError:
        raise PhotoError("there is not enough memory to decode the picture") from None
    except Exception as error:  # each decoder has its own errors for damaged data
        cause = " ".join(str(error).split())
        raise PhotoError(f"the picture is damaged or cut short ({cause})") from error
    orientation = orientation_of(image)
    width, height = image.size[::-1] if is_sideways(orientation) else image.size
    icc = image.info.get("icc_profile")
    pixels = upright(to_srgb(pixels, icc if isinstance(icc, bytes) else None), orientation)
    return Photo(pixels, width, height, source, flaws or colour_flaws(pixels))
