"""Puts together what the window shows and the recording keeps: picture, sidebar and footer."""

from __future__ import annotations

from functools import lru_cache

import cv2
import numpy as np

from vision.app.claim import Claim
from vision.core.summary import headline
from vision.core.table import Area, Point
from vision.core.wording.grammar import sentence
from vision.overlay import VERDICT_COLOURS, Painter, draw_text, number_badge, text_width, wrap
from vision.overlay.palette import CAUTION, MUTED, NIGHT, SLATE, WHITE, Colour
from vision.overlay.text import BOLD
from vision.overlay.verdict_picture import ringed
from vision.window.background import RefereedFrame
from vision.window.controls import Controls
from vision.window.proofs import Exhibit
from vision.window.sidebar import MARGIN, ShownCall, Sidebar

WIDE_BOX, TALL_BOX = (1280, 720), (900, 900)  # pixels that the picture is fitted into
FOOTER_SIZE, KEY_SIZE = 21, 18
FOOTER_ROW = 32
BANNER_HEIGHT, MIN_BANNER_HEIGHT = 44, 16
FLASH_SECONDS = 2.5  # for which a verdict's colour frames the picture
PICKED: Colour = WHITE


class Screen:
    def __init__(self, *, with_keys: bool) -> None:
        self._with_keys, self._painter = with_keys, Painter()
        self._picture_size = WIDE_BOX
        self._sidebar: Sidebar | None = None
        self._surround: tuple[object, np.ndarray] | None = None

    def fraction(self, x: int, y: int) -> Point:
        """A point of the screen in fractions of the picture."""
        return x / self._picture_size[0], y / self._picture_size[1]

    def key_at(self, x: int, y: int) -> str:
        """The key that a click here stands for: a player's name is that player's number."""
        return self._sidebar.key_at(x - self._picture_size[0], y) if self._sidebar else ""

    def draw(self, view: RefereedFrame, controls: Controls, outage: str = "") -> np.ndarray:
        """A new BGR picture. `outage` says why there are no new frames."""
        pixels = view.frame.pixels
        box = WIDE_BOX if pixels.shape[1] >= pixels.shape[0] else TALL_BOX
        size = self._picture_size = _fitted(pixels, box)
        canvas = self._surroundings(view, controls, size[0], box[1]).copy()
        if claim := controls.reviewed:
            picture = _past_table(claim, controls.proofs.of(claim.number), size)
        elif outage:
            picture = _with_banner(_resized(pixels, size) >> 2, outage)
        else:
            picture = _resized(pixels, size)
            self._mark(picture, view, controls)
        canvas[: size[1], : size[0]] = picture
        return canvas

    def _mark(self, picture: np.ndarray, view: RefereedFrame, controls: Controls) -> None:
        if area := controls.dragged or view.area:
            _dim_outside(picture, area)
        claim = controls.claim(view.frame.time)
        judged = VERDICT_COLOURS[claim.verdict] if claim else PICKED
        picked = [reading.id for reading in controls.picked]
        if len(picked) == 3 and not (claim and claim.picked):
            picked = []
        colours = dict.fromkeys(picked, judged if len(picked) == 3 else PICKED)
        self._painter.draw(picture, view.table, controls.marks(view), colours)
        if claim and not claim.picked and 0 <= view.frame.time - claim.time < FLASH_SECONDS:
            cv2.rectangle(picture, (0, 0), picture.shape[1::-1], judged, 20)
        if controls.frozen:
            _with_banner(picture, "Frozen: F goes on")

    def _surroundings(self, view: RefereedFrame, controls: Controls, width: int, height: int) -> np.ndarray:
        side = self._sidebar = _sidebar(view, controls, height)
        line = (controls.notice, WHITE) if controls.notice else (_first_warning(view), CAUTION)
        content = side, line, width
        if not self._surround or self._surround[0] != content:
            top = np.hstack([np.full((height, width, 3), NIGHT, np.uint8), side.draw()])
            self._surround = content, np.vstack([top, self._footer(*line, controls.keys, top.shape[1])])
        return self._surround[1]

    def _footer(self, line: str, colour: Colour, keys: dict[str, str], width: int) -> np.ndarray:
        rows = _key_rows(keys, width - 2 * MARGIN) if self._with_keys else []
        lines = 1 if width > WIDE_BOX[0] else 2
        footer = np.full((FOOTER_ROW * (lines + len(rows)) + 12, width, 3), NIGHT, np.uint8)
        footer[:2] = SLATE
        for k, text in enumerate(wrap(line, width - 2 * MARGIN, FOOTER_SIZE)[:lines]):
            draw_text(footer, text, (MARGIN, 6 + FOOTER_ROW * (k + 0.5)), FOOTER_SIZE, colour)
        for k, row in enumerate(rows, lines):
            for x, key, meaning_x in row:
                y = 6 + FOOTER_ROW * (k + 0.5)
                draw_text(footer, key, (MARGIN + x, y), KEY_SIZE, CAUTION, BOLD)
                draw_text(footer, keys[key], (MARGIN + meaning_x, y), KEY_SIZE, MUTED)
        return footer


def count_line(seen: int, left: int | None) -> str:
    return f"Cards seen: {seen}. Left: {'unknown' if left is None else left}."


def _sidebar(view: RefereedFrame, controls: Controls, height: int) -> Sidebar:
    table, claim, sitting = view.table, controls.claim(view.frame.time), controls.sitting
    sets = tuple((mark, tuple(table.card(id).card for id in mark.ids)) for mark in controls.marks(view))
    return Sidebar(
        height,
        title=f"{len(table.cards)} cards" if table.cards and sitting.reveal == "none" else headline(table),
        advice=view.advice,
        count=count_line(view.seen, view.left),
        sets=sets,
        blue=table.blue,
        call=_shown_call(claim, controls) if claim else None,
        reviewing=bool(controls.reviewed),
        match=sitting.match,
        hands_free=sitting.hands_free,
    )


def _shown_call(claim: Claim, controls: Controls) -> ShownCall:
    assert claim.call, "only the page keeps calls through a restart"
    sitting = controls.sitting
    others = sum(other is not claim for other in sitting.waiting)
    caption = f"Call {claim.number}" + f", {others} more waiting" * bool(others)
    exhibit, proposed = controls.proofs.of(claim.number), sitting.proposed(claim)
    return ShownCall(
        claim.call.verdict,
        exhibit,
        caption,
        claim.state,
        claim.question,
        claim.outcome,
        proposed,
        claim.withdrawn,
    )


@lru_cache(maxsize=1)
def _past_table(claim: Claim, exhibit: Exhibit | None, size: tuple[int, int]) -> np.ndarray:
    picture = np.full((size[1], size[0], 3), SLATE, np.uint8)
    if not exhibit or not claim.call:
        return _with_banner(picture, f"No picture of call {claim.number} is kept. Esc goes back to the game")
    pixels = exhibit.pixels
    past = _resized(pixels, _fitted(pixels, size))
    Painter().draw(past, exhibit.table, picked=ringed(claim.call.verdict, exhibit.table))
    picture[: past.shape[0], : past.shape[1]] = past[: size[1], : size[0]]
    return _with_banner(picture, f"Just before call {claim.number}. Esc goes back to the game")


def _fitted(pixels: np.ndarray, box: tuple[int, int]) -> tuple[int, int]:
    """Even numbers, as video formats need."""
    rows, columns = pixels.shape[:2]
    scale = min(box[0] / columns, box[1] / rows)
    return max(2, 2 * round(columns * scale / 2)), max(2, 2 * round(rows * scale / 2))


def _resized(pixels: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    how = cv2.INTER_AREA if size[0] < pixels.shape[1] / 2 else cv2.INTER_LINEAR
    return pixels.copy() if size == pixels.shape[1::-1] else cv2.resize(pixels, size, interpolation=how)


def _with_banner(picture: np.ndarray, text: str) -> np.ndarray:
    room = picture.shape[1] - 2 * MARGIN
    height = min(
        BANNER_HEIGHT, round(BANNER_HEIGHT * room / number_badge(text, BANNER_HEIGHT, CAUTION).width)
    )
    badge = number_badge(text, max(MIN_BANNER_HEIGHT, height), CAUTION)
    badge.paste(picture, (MARGIN + badge.width / 2, MARGIN + badge.height / 2))
    return picture


def _first_warning(view: RefereedFrame) -> str:
    more = f" (and {len(view.warnings) - 1} more)" * (len(view.warnings) > 1)
    return sentence(view.warnings[0] + more) if view.warnings else ""


def _key_rows(keys: dict[str, str], width: int) -> list[list[tuple[int, str, int]]]:
    """The keys in rows, each with its x and the x of its meaning."""
    rows: list[list[tuple[int, str, int]]] = [[]]
    x = 0
    for key, meaning in keys.items():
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
