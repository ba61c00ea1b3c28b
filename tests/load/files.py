"""One table, saved in the ways that people's files really are."""

import io
import struct
import zlib
from functools import cache

import cv2
import numpy as np
from PIL import Image

from tests.tables import TWELVE, rendered

# The turn that stores an upright picture under each EXIF orientation.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}
# Red, green and blue in XYZ.
DISPLAY_P3 = (0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)
PROPHOTO = (0.7977, 0.2880, 0.0), (0.1352, 0.7119, 0.0), (0.0313, 0.0001, 0.8249)


def clean():
    return rendered(TWELVE, size=(960, 600), span=(450, 260))[0]


def picture():
    return Image.fromarray(clean()[..., ::-1])


def saved(image, format="JPEG", **options):
    if format == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener()
        options["enc_params"] = {"preset": "ultrafast"}
    file = io.BytesIO()
    image.save(file, format, **({} if format == "TIFF" else {"quality": 90, "speed": 10}) | options)
    return file.getvalue()


def oriented(orientation, format="JPEG"):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = picture().transpose(STORED[orientation]) if orientation in STORED else picture()
    return saved(stored, format, exif=exif.tobytes())


def profile(primaries, gamma):
    """A matrix profile: the built-in sRGB one with other primaries and a plain gamma."""
    from PIL import ImageCms

    icc = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())

    def offset(tag):
        return struct.unpack_from(">I", icc, icc.index(tag, 128) + 4)[0]

    for tag, xyz in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries, strict=True):
        struct.pack_into(">3i", icc, offset(tag) + 8, *(round(value * 65536) for value in xyz))
    struct.pack_into(">HHi", icc, offset(b"rTRC") + 8, 0, 0, round(gamma * 65536))
    return bytes(icc)


def wide_gamut(primaries, gamma, format="JPEG"):
    from PIL import ImageCms

    icc = profile(primaries, gamma)
    image = ImageCms.profileToProfile(picture(), ImageCms.createProfile("sRGB"), io.BytesIO(icc))
    return saved(image, format, icc_profile=icc)


def png_header(width, height):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(100))) + chunk(b"IEND", b"")


def claiming(format, side):
    """A tiny file whose header claims to be `side` pixels square."""
    if format == "PNG":
        return png_header(side, side)
    data = bytearray(saved(Image.new("RGB", (64, 64)), format))
    if format == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, side, side)
    elif format == "WEBP":
        struct.pack_into("<HH", data, 26, side, side)
    elif format == "BMP":
        struct.pack_into("<ii", data, 18, side, side)
    elif format == "TIFF":
        for entry in (b"\x00\x01\x04\x00", b"\x01\x01\x04\x00"):
            struct.pack_into("<I", data, data.index(entry) + 8, side)
    else:
        struct.pack_into(">II", data, data.index(b"ispe") + 8, side, side)
    return bytes(data)


def _without_last_scan(jpeg):
    return jpeg[: jpeg.rindex(b"\xff\xda")] + b"\xff\xd9"


def _deep(suffix):
    return cv2.imencode(suffix, clean().astype(np.uint16) * 257)[1].tobytes()


_MAKERS = {
    "jpeg": lambda: saved(picture()),
    "progressive": lambda: saved(picture(), progressive=True),
    "restart markers": lambda: saved(picture(), restart_marker_rows=1),
    "cmyk": lambda: saved(picture().convert("CMYK")),
    "multi-picture": lambda: saved(picture(), "MPO", save_all=True, append_images=[picture().rotate(90)]),
    "motion clip": lambda: saved(picture()) + b"\0\0\0\x18ftypmp42" + np.random.default_rng(1).bytes(90_000),
    "no end marker": lambda: saved(picture())[:-2],
    "last bytes lost": lambda: saved(picture())[:-300],
    "progressive, last bytes lost": lambda: saved(picture(), progressive=True)[:-300],
    "progressive, last scan left out": lambda: _without_last_scan(saved(picture(), progressive=True)),
    "cmyk, last bytes lost": lambda: saved(picture().convert("CMYK"))[:-300],
    "padded by a webcam": lambda: saved(picture())[:-2] + bytes(2000) + b"\xff\xd9",
    "damaged exif": lambda: saved(picture(), exif=b"Exif\0\0nonsense"),
    "damaged profile": lambda: saved(picture(), icc_profile=b"nonsense" * 40),
    "display p3": lambda: wide_gamut(DISPLAY_P3, 2.2),
    "prophoto": lambda: wide_gamut(PROPHOTO, 1.8),
    "png": lambda: saved(picture(), "PNG", compress_level=1),
    "png, alpha": lambda: saved(picture().convert("RGBA"), "PNG", compress_level=1),
    "png, palette": lambda: saved(picture().quantize(method=Image.Quantize.FASTOCTREE), "PNG"),
    "png, 16 bits": lambda: _deep(".png"),
    "png, prophoto": lambda: wide_gamut(PROPHOTO, 1.8, "PNG"),
    "webp": lambda: saved(picture(), "WEBP"),
    "avif": lambda: saved(picture(), "AVIF"),
    "heic": lambda: saved(picture(), "HEIF"),
    "heic, prophoto": lambda: wide_gamut(PROPHOTO, 1.8, "HEIF"),
    "tiff": lambda: saved(picture(), "TIFF", compression="tiff_lzw"),
    "tiff, 16 bits": lambda: _deep(".tiff"),
    "bmp": lambda: saved(picture(), "BMP"),
    **{f"jpeg, orientation {k}": lambda k=k: oriented(k) for k in range(10)},
    **{
        f"{format.lower()}, orientation {k}": lambda k=k, format=format: oriented(k, format)
        for format in ("PNG", "WEBP", "AVIF", "HEIF", "TIFF")
        for k in (3, 6, 7)
    },
}
KINDS = list(_MAKERS)


@cache
def file_of(kind):
    return _MAKERS[kind]()
