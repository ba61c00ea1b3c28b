"""The column beside the picture: the sets, the dealer's advice, the last call and the score."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.core.cards import Card
from vision.core.dealer import Advice
from vision.core.dispute import Verdict
from vision.core.marks import Mark
from vision.core.score import Match
from vision.overlay import (
    VERDICT_COLOURS,
    card_icon,
    draw_text,
    set_badge,
    set_colour,
    text_width,
    wrap,
)
from vision.overlay.palette import CAUTION, MUTED, NIGHT, SLATE, WHITE, Colour
from vision.overlay.sprites import CARD_ASPECT
from vision.overlay.text import BOLD, LINE_HEIGHT, REGULAR

WIDTH, MARGIN = 400, 22
TITLE_SIZE, BODY_SIZE, NOTE_SIZE = 42, 22, 19
VERDICT_ICON, SET_ICON, ICON_GAP = 112, 92, 8
SCORE_ROW = 31
ROOMY_PLAYERS = 4  # more are listed in two columns


@dataclass(frozen=True)
class Sidebar:
    """All that the column shows, so that it is drawn again only when this changes."""

    height: int
    title: str
    advice: Advice
    count: str
    sets: tuple[tuple[Mark, tuple[Card, ...]], ...]
    blue: bool
    verdict: Verdict | None
    returned: bool
    question: str  # whose the verdict is, if it waits to be scored
    match: Match | None

    def draw(self) -> np.ndarray:
        canvas = np.full((self.height, WIDTH, 3), NIGHT, np.uint8)
        bottom = _draw_score(canvas, self.match, self.question) if self.match else self.height
        column = _Column(canvas[:bottom])
        column.say(self.title, TITLE_SIZE, WHITE, BOLD)
        urgent = self.advice.action != "play"
        column.say(self.advice.text, BODY_SIZE, CAUTION if urgent else MUTED, BOLD if urgent else REGULAR)
        column.say(self.count, NOTE_SIZE, MUTED)
        if self.verdict:
            self._draw_verdict(column, self.verdict)
        self._draw_sets(column)
        return canvas

    def _draw_verdict(self, column: _Column, verdict: Verdict) -> None:
        column.banner(verdict.headline, VERDICT_COLOURS[verdict.verdict])
        icon = VERDICT_ICON if len(verdict.cards) <= 3 else VERDICT_ICON // 2 - ICON_GAP // 2
        column.cards(verdict.cards[:6], icon, MARGIN, verdict.blue)
        if self.returned:
            column.say("The cards are back on the table.", NOTE_SIZE, MUTED)
        for reason in verdict.reasons or ["Every feature is all the same or all different."]:
            column.say(reason, BODY_SIZE if len(verdict.reasons) < 3 else NOTE_SIZE)
        column.say(verdict.remedy, NOTE_SIZE, MUTED)

    def _draw_sets(self, column: _Column) -> None:
        height = SET_ICON * CARD_ASPECT
        column.y += ICON_GAP
        fitting = int((column.room - NOTE_SIZE * LINE_HEIGHT) // (height + 2 * ICON_GAP))
        for mark, cards in self.sets[: max(0, fitting)]:
            middle = column.y + ICON_GAP + height / 2
            set_badge(mark.label, set_colour(mark.slot), 40).paste(column.canvas, (MARGIN + 24, middle))
            column.cards((*cards, None, None)[:3], SET_ICON, MARGIN + 62, self.blue)
        if 0 < fitting < len(self.sets):
            column.say(f"And {len(self.sets) - fitting} more on the table.", NOTE_SIZE, MUTED)


class _Column:
    """Things are drawn from the top down, and left out once there is no room."""

    def __init__(self, canvas: np.ndarray) -> None:
        self.canvas, self.y = canvas, MARGIN / 2

    @property
    def room(self) -> float:
        return len(self.canvas) - self.y

    def say(self, text: str, size: float, colour: Colour = WHITE, weight: int = REGULAR) -> None:
        lines, step = wrap(text, WIDTH - 2 * MARGIN, size, weight), size * LINE_HEIGHT
        for line in lines if len(lines) * step <= self.room else ():
            draw_text(self.canvas, line, (MARGIN, self.y + step / 2), size, colour, weight)
            self.y += step

    def banner(self, text: str, colour: Colour) -> None:
        top, height = round(self.y) + 2 * ICON_GAP, round(TITLE_SIZE * LINE_HEIGHT)
        self.canvas[top : top + height] = colour
        draw_text(self.canvas, text, (MARGIN, top + height / 2), TITLE_SIZE, NIGHT, BOLD)
        self.y = top + height + ICON_GAP / 2

    def cards(self, cards: tuple[Card | None, ...], width: int, left: int, blue: bool) -> None:
        middle = self.y + ICON_GAP + width * CARD_ASPECT / 2
        for k, card in enumerate(cards):
            card_icon(card, width, blue).paste(
                self.canvas, (left + k * (width + ICON_GAP) + width / 2, middle)
            )
        self.y += width * CARD_ASPECT + 2 * ICON_GAP


def _draw_score(canvas: np.ndarray, match: Match, question: str) -> int:
    """Draw the score at the foot, and return where it starts."""
    columns = 1 if len(match.players) <= ROOMY_PLAYERS else 2
    rows, cell = -(-len(match.players) // columns), (WIDTH - MARGIN) // columns
    top = len(canvas) - (rows + 1) * SCORE_ROW - MARGIN
    cv2.rectangle(canvas, (0, top), (WIDTH, len(canvas)), SLATE, cv2.FILLED)
    y = top + (MARGIN + SCORE_ROW) / 2
    heading = _fitted(
        f"{question} Press a number." if question else standing(match), WIDTH - 2 * MARGIN, NOTE_SIZE
    )
    draw_text(
        canvas, heading, (MARGIN, y), NOTE_SIZE, CAUTION if question else MUTED, BOLD if question else REGULAR
    )
    for k, (player, points) in enumerate(match.totals.items()):
        x, row = MARGIN + k // rows * cell, y + (k % rows + 1) * SCORE_ROW
        draw_text(canvas, str(k + 1), (x, row), BODY_SIZE, CAUTION, BOLD)
        draw_text(canvas, _fitted(player, cell - 85, BODY_SIZE), (x + 24, row), BODY_SIZE)
        draw_text(canvas, str(points), (x + cell - MARGIN, row), BODY_SIZE, WHITE, BOLD, align=1)
    return top


def standing(match: Match) -> str:
    if match.over:
        return f"Match over: {' and '.join(match.winners)} {'wins' if len(match.winners) == 1 else 'tie'}"
    return f"Game {match.game} of {len(match.players)}: {match.dealer} deals"


def _fitted(text: str, width: float, size: float) -> str:
    while text_width(text, size) > width and len(text) > 2:
        text = text[:-2] + "…"
    return text
