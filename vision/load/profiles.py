"""Converts pixels from an embedded colour profile to sRGB.

Nearly every camera's profile is three tone curves and a matrix. OpenCV applies those five times
as fast as Little CMS, which is left with the rest.
"""

from __future__ import annotations

import io
from collections.abc import Callable
from functools import lru_cache, partial

import cv2
import numpy as np
from PIL import Image, ImageCms

WHITE = 16383  # linear light in 14 bits: fine enough for the darkest sRGB step
STRIP_ROWS = 64  # a strip stays in the processor's cache through all three steps
MAX_SRGB_ERROR = 0.01  # in linear light: a profile this near to sRGB is sRGB


def to_srgb(pixels: np.ndarray, icc: bytes | None) -> np.ndarray:
    """Convert BGR pixels, which may be overwritten. A damaged profile is ignored, as viewers do."""
    convert = _converter(icc) if icc else None
    return convert(pixels) if convert else pixels


def cmyk_to_rgb(image: Image.Image, icc: bytes | None) -> Image.Image:
    transform = _transform(icc, "CMYK") if icc else None
    return transform.apply(image) if transform else image.convert("RGB")


@lru_cache(maxsize=4)
def _transform(icc: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        return ImageCms.buildTransform(
            io.BytesIO(icc), ImageCms.createProfile("sRGB"), mode, "RGB", flags=ImageCms.Flags.NOCACHE
        )
    except ImageCms.PyCMSError:
        return None


@lru_cache(maxsize=4)
def _converter(icc: bytes) -> Callable[[np.ndarray], np.ndarray] | None:
    transform = _transform(icc, "RGB")
    if transform is None:
        return None
    profile = ImageCms.ImageCmsProfile(io.BytesIO(icc)).profile
    if not profile.is_matrix_shaper:
        return partial(_through_cms, transform)
    matrix = np.linalg.solve(_primaries(ImageCms.createProfile("sRGB")), _primaries(profile))
    levels = np.arange(256, dtype=np.uint8)
    greys = _through_cms(transform, np.dstack([levels] * 3))[0, :, 1]
    curve = _linear(greys / 255)
    if max(np.abs(matrix - np.eye(3)).max(), np.abs(curve - _linear(levels / 255)).max()) < MAX_SRGB_ERROR:
        return None
    half_steps = _linear((np.arange(256) + 0.5) / 255) * WHITE
    back = np.full(2**16, 255, np.uint8)
    back[:WHITE] = np.searchsorted(half_steps, np.arange(WHITE))
    return partial(_through_matrix, np.rint(curve * WHITE).astype(np.uint16), matrix, back)


def _primaries(profile: ImageCms.core.CmsProfile) -> np.ndarray:
    """The matrix from linear BGR to XYZ."""
    colorants = (profile.blue_colorant, profile.green_colorant, profile.red_colorant)
    return np.array([colorant[0] for colorant in colorants if colorant]).T


def _linear(srgb: np.ndarray) -> np.ndarray:
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def _through_matrix(
    curve: np.ndarray, matrix: np.ndarray, back: np.ndarray, pixels: np.ndarray
) -> np.ndarray:
    for top in range(0, len(pixels), STRIP_ROWS):
        strip = pixels[top : top + STRIP_ROWS]
        linear = cv2.transform(cv2.LUT(strip, curve), matrix)
        try:
            cv2.LUT(linear, back, strip)
        except cv2.error:  # OpenCV 4 looks up 8 bits only
            strip[:] = back[linear.view(np.uint16)]
    return pixels


def _through_cms(transform: ImageCms.ImageCmsTransform, pixels: np.ndarray) -> np.ndarray:
    image = Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB))
    return cv2.cvtColor(np.asarray(transform.apply(image)), cv2.COLOR_RGB2BGR)
