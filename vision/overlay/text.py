"""Anti-aliased type. Sizes are pixels to the em."""

from __future__ import annotations

import threading

import cv2
import numpy as np

from vision.overlay.palette import WHITE, Colour

REGULAR, BOLD = 400, 600
CAP_HEIGHT = 0.75  # of the size
LINE_HEIGHT = 1.35

_fonts = threading.local()  # a FontFace holds its current weight, so threads cannot share one


def draw_text(
    canvas: np.ndarray,
    text: str,
    at: tuple[float, float],
    size: float,
    colour: Colour = WHITE,
    weight: int = REGULAR,
    align: float = 0.0,
) -> None:
    """Write one line with its capitals centred on the y of `at`; `align` is 0 left, 0.5 centred, 1 right."""
    x = at[0] - (align * text_width(text, size, weight) if align else 0)
    origin = round(x), round(at[1] + CAP_HEIGHT * size / 2)
    cv2.putText(canvas, _drawable(text), origin, colour, _font(), max(1, round(size)), weight)


def text_width(text: str, size: float, weight: int = REGULAR) -> int:
    return cv2.getTextSize((0, 0), _drawable(text), (0, 0), _font(), max(1, round(size)), weight)[2]


def wrap(text: str, width: float, size: float, weight: int = REGULAR) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, weight) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _font() -> cv2.FontFace:
    if not hasattr(_fonts, "sans"):
        _fonts.sans = cv2.FontFace("sans")
    return _fonts.sans


def _drawable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
