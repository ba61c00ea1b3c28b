"""A verdict as a picture to show round the table."""

from __future__ import annotations

from functools import partial

import cv2
import numpy as np

from vision.core.table import Reading, Table
from vision.core.verdict import NOT_A_SET, SET, UNSURE, FeatureRow, Verdict
from vision.overlay.close_ups import close_up
from vision.overlay.framing import crop_for, join, marked_photo
from vision.overlay.outlines import SUBPIXEL_BITS, fixed_point
from vision.overlay.palette import BAD, CAUTION, GOOD, MUTED, SLATE, WHITE, Colour
from vision.overlay.panel import MARGIN, Panel
from vision.overlay.sprites import CARD_ASPECT, Sprite, card_icon, reading_badge
from vision.overlay.text import BOLD, LINE_HEIGHT, REGULAR, wrap

VERDICT_COLOURS = {SET: GOOD, NOT_A_SET: BAD, UNSURE: CAUTION}

PANEL_WIDTH = 1200
HEADLINE_SIZE, BODY_SIZE, NOTE_SIZE = 130, 48, 38
ICON, ICON_GAP = 256, 20
FIRST_CARD = MARGIN + 200  # x, right of the features' names
ROW_HEIGHT = 84
MAX_SENTENCES = 6
MAX_ICONS = 6  # of a change that cannot be judged

_TICK = [[(-0.42, 0.02), (-0.12, 0.32), (0.42, -0.3)]]
_CROSS = [[(-0.33, -0.33), (0.33, 0.33)], [(-0.33, 0.33), (0.33, -0.33)]]


def draw_verdict(
    verdict: Verdict, pixels: np.ndarray | None = None, table: Table | None = None
) -> np.ndarray:
    """A new BGR picture of the verdict. With the photo and table of its cards, it shows the real ones too."""
    if pixels is None or table is None:
        return join(None, _panel(verdict, []))
    crop = crop_for(table, PANEL_WIDTH)
    picked = ringed(verdict, table)
    real = close_ups(verdict, pixels, table, ICON) if len(verdict.cards) <= MAX_ICONS else []
    return join(marked_photo(pixels, table, crop, picked=picked), _panel(verdict, real))


def ringed(verdict: Verdict, table: Table) -> dict[int, Colour]:
    """The verdict's colour for each of its cards that this table shows, by id."""
    return {reading.id: VERDICT_COLOURS[verdict.verdict] for reading in _found(verdict, table) if reading}


def close_ups(verdict: Verdict, pixels: np.ndarray, table: Table, width: int) -> list[Sprite]:
    """The verdict's cards as the picture shows them, with a question mark for one that it does not."""
    return [
        close_up(pixels, table, reading.corners, width) if reading else card_icon(None, width)
        for reading in _found(verdict, table)
    ]


def _found(verdict: Verdict, table: Table) -> list[Reading | None]:
    shown = {(reading.id, reading.card): reading for reading in table.cards}
    return [shown.get((reading.id, reading.card)) for reading in verdict.readings]


def _panel(verdict: Verdict, real: list[Sprite]) -> Panel:
    panel = Panel(PANEL_WIDTH)
    panel.y -= HEADLINE_SIZE / 5
    panel.paragraph(verdict.headline, HEADLINE_SIZE, VERDICT_COLOURS[verdict.verdict], BOLD)
    for reason in verdict.explanation[:MAX_SENTENCES]:
        panel.paragraph(reason, BODY_SIZE)
    if len(verdict.cards) <= MAX_ICONS:
        _add_cards(panel, verdict, real)
    for row in verdict.features:
        _add_feature(panel, row)
    if verdict.completion:
        _add_completion(panel, verdict)
    for warning in verdict.warnings[:MAX_SENTENCES]:
        panel.y += NOTE_SIZE / 2
        panel.paragraph(warning, NOTE_SIZE, CAUTION)
    return panel


def _column(k: int) -> float:
    return FIRST_CARD + ICON / 2 + k * (ICON + ICON_GAP)


def _add_cards(panel: Panel, verdict: Verdict, real: list[Sprite]) -> None:
    for first in range(0, len(verdict.cards), 3):
        panel.y += BODY_SIZE * 1.7
        for k, reading in enumerate(verdict.readings[first : first + 3]):
            panel.sprite(partial(reading_badge, reading, 56), (_column(k), panel.y - 32))
        if real:
            _add_row(panel, "Seen", real[first : first + 3])
        icons = [card_icon(card, ICON, verdict.blue) for card in verdict.cards[first : first + 3]]
        _add_row(panel, "Read as" if real else "", icons)


def _add_row(panel: Panel, label: str, cards: list[Sprite]) -> None:
    middle = panel.y + ICON * CARD_ASPECT / 2
    panel.text(label, (MARGIN, middle), BODY_SIZE * 0.9, MUTED)
    for k, card in enumerate(cards):
        panel.add(partial(card.paste, centre=(_column(k), middle)))
    panel.y += ICON * CARD_ASPECT + ICON_GAP


def _add_feature(panel: Panel, row: FeatureRow) -> None:
    top, y = round(panel.y), panel.y + ROW_HEIGHT / 2
    right = panel.width - MARGIN
    panel.add(lambda canvas: cv2.line(canvas, (MARGIN, top), (right, top), SLATE, 2))
    panel.text(row.feature.capitalize(), (MARGIN, y), BODY_SIZE * 0.9, MUTED if row.holds else BAD)
    for k, value in enumerate(row.values):
        odd = not row.holds and row.values.count(value) == 1
        panel.text(value, (_column(k), y), BODY_SIZE, BAD if odd else WHITE, BOLD if odd else REGULAR, 0.5)
    panel.add(
        partial(
            _draw_sign,
            centre=(right - 30, y),
            strokes=_TICK if row.holds else _CROSS,
            colour=GOOD if row.holds else BAD,
        )
    )
    panel.y += ROW_HEIGHT


def _draw_sign(canvas: np.ndarray, centre: tuple[float, float], strokes: list, colour: Colour) -> None:
    paths = [fixed_point(np.array(stroke) * BODY_SIZE + centre) for stroke in strokes]
    cv2.polylines(canvas, paths, False, colour, 7, cv2.LINE_AA, SUBPIXEL_BITS)


def _add_completion(panel: Panel, verdict: Verdict) -> None:
    """The missing card, beside the sentence that names it."""
    assert verdict.completion
    panel.y += ICON_GAP
    middle = panel.y + ICON * CARD_ASPECT / 2
    panel.sprite(partial(card_icon, verdict.completion.card, ICON, verdict.blue), (_column(2), middle))
    lines = wrap(verdict.remedy, _column(2) - ICON / 2 - 2 * MARGIN, NOTE_SIZE)
    for k, line in enumerate(lines):
        panel.text(line, (MARGIN, middle + (k - (len(lines) - 1) / 2) * NOTE_SIZE * LINE_HEIGHT), NOTE_SIZE)
    panel.y += ICON * CARD_ASPECT
