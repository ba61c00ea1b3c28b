"""Frames the photo and joins it to its panel."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.core.table import Table
from vision.overlay.marks import Mark
from vision.overlay.outlines import SUBPIXEL_BITS, fixed_point, rounded, short_side
from vision.overlay.painter import Painter
from vision.overlay.palette import NIGHT, Colour
from vision.overlay.panel import Panel

MAX_SIDE = 2400  # px of the finished picture
TABLE_BRIGHTNESS = 0.7  # the table is dimmed, so that rings stand out and an unread card shows
SMALL_CARD = 0.13  # of the photo's long side: with smaller cards the frame closes in
MAX_ZOOM = 3
FRAME_MARGIN = 1.0  # card widths left round the cards


@dataclass(frozen=True)
class Frame:
    """The part of the photo that is shown, in its full-size pixels, and how much it is enlarged."""

    left: float
    top: float
    width: float
    height: float
    scale: float

    @property
    def size(self) -> tuple[int, int]:
        return max(1, round(self.width * self.scale)), max(1, round(self.height * self.scale))


def frame_for(table: Table, long_side: int) -> Frame:
    """The whole photo, or where the cards are far away the part that holds them and all that was unread."""
    whole = np.array([table.width, table.height], float)
    start, size = np.zeros(2), whole
    sides = sorted(short_side(np.array(reading.corners)) for reading in table.cards)
    if sides and not table.flaws and (side := sides[len(sides) // 2]) < SMALL_CARD * whole.max():
        points = np.vstack([r.corners for r in table.cards] + [gap.corners for gap in table.gaps])
        low, high = points.min(axis=0), points.max(axis=0)
        needed = high - low + 2 * FRAME_MARGIN * side
        size = np.minimum(whole, np.maximum(needed, max(needed.max() * 0.65, whole.max() / MAX_ZOOM)))
        start = np.clip((low + high - size) / 2, 0, whole - size)
    return Frame(start[0], start[1], size[0], size[1], long_side / size.max())


def marked_photo(
    pixels: np.ndarray,
    table: Table,
    frame: Frame,
    marks: Sequence[Mark] = (),
    picked: Mapping[int, Colour] | None = None,
) -> np.ndarray:
    canvas = _enlarged(pixels, table, frame)
    origin = frame.left, frame.top
    if table.cards:
        lit = np.zeros(canvas.shape[:2], np.uint8)
        for reading in table.cards:
            if not picked or reading.id in picked:
                path = rounded((np.array(reading.corners) - origin) * frame.scale)
                cv2.fillConvexPoly(lit, fixed_point(path), 255, shift=SUBPIXEL_BITS)
        canvas = cv2.copyTo(canvas, lit, cv2.convertScaleAbs(canvas, alpha=TABLE_BRIGHTNESS))
    Painter().draw(canvas, table, marks, picked, frame.scale, origin)
    return canvas


def join(photo: np.ndarray | None, panel: Panel, below: bool = False) -> np.ndarray:
    """The photo with the panel to its right or below it, no larger than MAX_SIDE."""
    rows, columns = (0, 0) if photo is None else photo.shape[:2]
    if below:
        width, height = max(columns, panel.width), rows + panel.height
    else:
        width, height = columns + panel.width, max(rows, panel.height)
    canvas = cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), NIGHT, cv2.FILLED)
    if photo is not None:
        left, top = ((width - columns) // 2, 0) if below else (0, (height - rows) // 2)
        canvas[top : top + rows, left : left + columns] = photo
    panel.draw(canvas[rows:] if below else canvas[:, columns:])
    excess = max(width, height) / MAX_SIDE
    return cv2.resize(canvas, (round(width / excess), round(height / excess))) if excess > 1 else canvas


def _enlarged(pixels: np.ndarray, table: Table, frame: Frame) -> np.ndarray:
    x, y = pixels.shape[1] / table.width, pixels.shape[0] / table.height
    left, top = int(frame.left * x), int(frame.top * y)
    part = pixels[top : top + max(1, round(frame.height * y)), left : left + max(1, round(frame.width * x))]
    zoom = frame.scale / x
    method = cv2.INTER_AREA if zoom < 0.5 else cv2.INTER_CUBIC if zoom > 1.3 else cv2.INTER_LINEAR
    return cv2.resize(part, frame.size, interpolation=method)
