"""Decodes a picture of any colour mode with Pillow."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image

from vision.load.arrays import BACKDROP
from vision.load.limits import reduction
from vision.load.profiles import cmyk_to_rgb

STRIP_PIXELS = 2_000_000  # converting by strips spares a second full-size copy


def decode_raster(image: Image.Image, kept: int) -> np.ndarray:
    """Reduced BGR pixels, not yet upright and still in the picture's own RGB profile."""
    image.load()
    width, height = image.size
    factor = reduction(width, height, kept)
    step = max(1, STRIP_PIXELS // (width * factor)) * factor
    strips = (image.crop((0, top, width, min(height, top + step))) for top in range(0, height, step))
    rgb = np.vstack([np.asarray(_as_rgb(strip, factor)) for strip in strips])
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR, rgb)


def _as_rgb(image: Image.Image, factor: int) -> Image.Image:
    if image.mode == "CMYK":
        return cmyk_to_rgb(image.reduce(factor), image.info.get("icc_profile"))
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        backdrop = Image.new("RGBA", image.size, (BACKDROP, BACKDROP, BACKDROP))
        image = Image.alpha_composite(backdrop, image.convert("RGBA"))
    image = image if image.mode == "RGB" else image.convert("RGB")
    return image.reduce(factor) if factor > 1 else image
