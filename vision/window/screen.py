"""Puts together what the window shows and the recording keeps: picture, sidebar and footer."""

from __future__ import annotations

import cv2
import numpy as np

from vision.core.summary import headline
from vision.core.table import Area, Point
from vision.core.wording.grammar import sentence
from vision.overlay import VERDICT_COLOURS, Painter, draw_text, number_badge, text_width, wrap
from vision.overlay.palette import CAUTION, MUTED, NIGHT, SLATE, WHITE, Colour
from vision.overlay.text import BOLD
from vision.window.background import RefereedFrame
from vision.window.controls import KEYS, Controls
from vision.window.sidebar import MARGIN, Sidebar

WIDE_BOX, TALL_BOX = (1280, 720), (900, 900)  # pixels that the picture is fitted into
FOOTER_SIZE, KEY_SIZE = 21, 18
FOOTER_ROW = 32
FLASH_SECONDS = 2.5  # for which a verdict's colour frames the picture
PICKED: Colour = WHITE


class Screen:
    def __init__(self, *, with_keys: bool) -> None:
        self._with_keys, self._painter = with_keys, Painter()
        self._picture_size = WIDE_BOX
        self._surround: tuple[object, np.ndarray] | None = None

    def fraction(self, x: int, y: int) -> Point:
        """A point of the screen in fractions of the picture."""
        return x / self._picture_size[0], y / self._picture_size[1]

    def draw(self, view: RefereedFrame, controls: Controls) -> np.ndarray:
        """A new BGR picture."""
        pixels = view.frame.pixels
        rows, columns = pixels.shape[:2]
        box = WIDE_BOX if columns >= rows else TALL_BOX
        scale = min(box[0] / columns, box[1] / rows)
        size = self._picture_size = (
            max(2, 2 * round(columns * scale / 2)),
            max(2, 2 * round(rows * scale / 2)),
        )
        how = cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
        picture = pixels.copy() if size == (columns, rows) else cv2.resize(pixels, size, interpolation=how)
        self._mark(picture, view, controls)
        canvas = self._surroundings(view, controls, size[0], box[1]).copy()
        canvas[: size[1], : size[0]] = picture
        return canvas

    def _mark(self, picture: np.ndarray, view: RefereedFrame, controls: Controls) -> None:
        if area := controls.dragged or view.area:
            _dim_outside(picture, area)
        claim = controls.claim(view.frame.time)
        call = claim.call if claim else None
        judged = VERDICT_COLOURS[call.verdict.verdict] if call else PICKED
        picked = controls.picked if call or len(controls.picked) < 3 else []
        colours = dict.fromkeys(picked, judged if len(picked) == 3 else PICKED)
        self._painter.draw(picture, view.table, controls.marks(view), colours)
        if call and not call.picked and 0 <= view.frame.time - call.time < FLASH_SECONDS:
            cv2.rectangle(picture, (0, 0), picture.shape[1::-1], judged, 20)
        if controls.frozen:
            badge = number_badge("Frozen: F goes on", 44, CAUTION)
            badge.paste(picture, (MARGIN + badge.width / 2, MARGIN + badge.height / 2))

    def _surroundings(self, view: RefereedFrame, controls: Controls, width: int, height: int) -> np.ndarray:
        side = _sidebar(view, controls, height)
        line = (controls.notice, WHITE) if controls.notice else (_first_warning(view), CAUTION)
        content = side, line, width
        if not self._surround or self._surround[0] != content:
            top = np.hstack([np.full((height, width, 3), NIGHT, np.uint8), side.draw()])
            self._surround = content, np.vstack([top, self._footer(*line, top.shape[1])])
        return self._surround[1]

    def _footer(self, line: str, colour: Colour, width: int) -> np.ndarray:
        rows = _key_rows(width - 2 * MARGIN) if self._with_keys else []
        lines = 1 if width > WIDE_BOX[0] else 2
        footer = np.full((FOOTER_ROW * (lines + len(rows)) + 12, width, 3), NIGHT, np.uint8)
        footer[:2] = SLATE
        for k, text in enumerate(wrap(line, width - 2 * MARGIN, FOOTER_SIZE)[:lines]):
            draw_text(footer, text, (MARGIN, 6 + FOOTER_ROW * (k + 0.5)), FOOTER_SIZE, colour)
        for k, row in enumerate(rows, lines):
            for x, key, meaning_x in row:
                y = 6 + FOOTER_ROW * (k + 0.5)
                draw_text(footer, key, (MARGIN + x, y), KEY_SIZE, CAUTION, BOLD)
                draw_text(footer, KEYS[key], (MARGIN + meaning_x, y), KEY_SIZE, MUTED)
        return footer


def count_line(seen: int, left: int | None) -> str:
    return f"Cards seen: {seen}. Left: {'unknown' if left is None else left}."


def _sidebar(view: RefereedFrame, controls: Controls, height: int) -> Sidebar:
    table, claim, sitting = view.table, controls.claim(view.frame.time), controls.sitting
    call = claim.call if claim else None
    sets = tuple((mark, tuple(table.card(id).card for id in mark.ids)) for mark in controls.marks(view))
    return Sidebar(
        height,
        title=f"{len(table.cards)} cards" if table.cards and sitting.reveal == "none" else headline(table),
        advice=view.advice,
        count=count_line(view.seen, view.left),
        sets=sets,
        blue=table.blue,
        verdict=call.verdict if call else None,
        returned=bool(call and call.returned),
        question=claim.question if claim and claim in sitting.waiting else "",
        match=sitting.match,
    )


def _first_warning(view: RefereedFrame) -> str:
    more = f" (and {len(view.warnings) - 1} more)" * (len(view.warnings) > 1)
    return sentence(view.warnings[0] + more) if view.warnings else ""


def _key_rows(width: int) -> list[list[tuple[int, str, int]]]:
    """The keys in rows, each with its x and the x of its meaning."""
    rows: list[list[tuple[int, str, int]]] = [[]]
    x = 0
    for key, meaning in KEYS.items():
        key_width, meaning_width = text_width(key, KEY_SIZE, BOLD) + 6, text_width(meaning, KEY_SIZE)
        if x + key_width + meaning_width > width:
            rows.append([])
            x = 0
        rows[-1].append((x, key, x + key_width))
        x += key_width + meaning_width + MARGIN
    return rows


def _dim_outside(picture: np.ndarray, area: Area) -> None:
    left, top, right, bottom = (round(edge * picture.shape[1 - k % 2]) for k, edge in enumerate(area))
    for part in (picture[:top], picture[bottom:], picture[top:bottom, :left], picture[top:bottom, right:]):
        part >>= 1
    cv2.rectangle(picture, (left, top), (right, bottom), WHITE, 2)
