"""The column beside the picture: the sets, the dealer's advice, the last call and the score."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.app.claim import CONTESTED, SCORED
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
from vision.overlay.sprites import CARD_ASPECT, Sprite
from vision.overlay.text import BOLD, LINE_HEIGHT, REGULAR
from vision.overlay.verdict_picture import close_ups
from vision.window.proofs import Exhibit

WIDTH, MARGIN = 400, 22
TITLE_SIZE, BODY_SIZE, NOTE_SIZE = 42, 22, 19
VERDICT_ICON, SET_ICON, ICON_GAP = 112, 92, 8
SCORE_ROW, HEADING_ROW = 31, 27
ROOMY_PLAYERS = 4  # more are listed in two columns


@dataclass(frozen=True)
class ShownCall:
    verdict: Verdict
    exhibit: Exhibit | None
    caption: str
    state: str  # these are the claim's
    question: str
    outcome: str
    proposed: str
    withdrawn: bool


@dataclass(frozen=True)
class Sidebar:
    """All that the column shows, so that it is drawn again only when this changes."""

    height: int
    title: str
    advice: Advice
    count: str
    sets: tuple[tuple[Mark, tuple[Card, ...]], ...]
    blue: bool
    call: ShownCall | None
    reviewing: bool  # a past call has the column to itself
    match: Match | None
    hands_free: bool

    def draw(self) -> np.ndarray:
        canvas = np.full((self.height, WIDTH, 3), NIGHT, np.uint8)
        column = _Column(canvas[: self._draw_score(canvas, self.match)] if self.match else canvas)
        if not self.reviewing:
            column.say(self.title, TITLE_SIZE, WHITE, BOLD)
            urgent = self.advice.action != "play"
            column.say(self.advice.text, BODY_SIZE, CAUTION if urgent else MUTED, BOLD if urgent else REGULAR)
            column.say(self.count, NOTE_SIZE, MUTED)
        if self.call:
            self._draw_call(column, self.call)
        if not self.reviewing:
            self._draw_sets(column)
        return canvas

    def key_at(self, x: int, y: int) -> str:
        for number, (left, top, width) in enumerate(self._player_cells(), 1):
            if left <= x < left + width and top <= y < top + SCORE_ROW:
                return str(number)
        return ""

    def _player_cells(self) -> list[tuple[int, int, int]]:
        """The left, top and width of each player's place at the foot."""
        players = len(self.match.players) if self.match else 0
        columns = 1 if players <= ROOMY_PLAYERS else 2
        rows, width = -(-players // columns), (WIDTH - MARGIN) // columns
        top = self.height - rows * SCORE_ROW - MARGIN // 2
        return [(MARGIN // 2 + k // rows * width, top + k % rows * SCORE_ROW, width) for k in range(players)]

    def _draw_score(self, canvas: np.ndarray, match: Match) -> int:
        """Draw the score at the foot, and return where it starts."""
        cells, lines = self._player_cells(), self._score_headings(match)
        top = cells[0][1] - len(lines) * HEADING_ROW - MARGIN // 2
        cv2.rectangle(canvas, (0, top), (WIDTH, len(canvas)), SLATE, cv2.FILLED)
        for k, (text, colour, weight) in enumerate(lines):
            at = MARGIN, top + MARGIN / 2 + (k + 0.5) * HEADING_ROW
            draw_text(
                canvas, _fitted(text, WIDTH - 2 * MARGIN, NOTE_SIZE, weight), at, NOTE_SIZE, colour, weight
            )
        for k, ((player, points), (left, y, width)) in enumerate(
            zip(match.totals.items(), cells, strict=True), 1
        ):
            proposed = self.call and self.call.proposed == player
            if proposed:
                cv2.rectangle(canvas, (left, y + 1), (left + width, y + SCORE_ROW - 1), CAUTION, cv2.FILLED)
            x, middle, ink = left + MARGIN // 2, y + SCORE_ROW / 2, NIGHT if proposed else WHITE
            draw_text(canvas, str(k), (x, middle), BODY_SIZE, NIGHT if proposed else CAUTION, BOLD)
            draw_text(canvas, _fitted(player, width - 85, BODY_SIZE), (x + 24, middle), BODY_SIZE, ink)
            draw_text(canvas, str(points), (x + width - MARGIN, middle), BODY_SIZE, ink, BOLD, align=1)
        return top

    def _score_headings(self, match: Match) -> list[tuple[str, Colour, int]]:
        call = self.call
        if call and call.state == CONTESTED:
            return [
                (call.question, CAUTION, BOLD),
                ("Enter takes it back, X lets it stand.", CAUTION, REGULAR),
            ]
        if call and call.question:
            how = f"Enter: {call.proposed}. Or a number, or X." if call.proposed else "Press a number, or X."
            return [(call.question, CAUTION, BOLD), (how, CAUTION, REGULAR)]
        if call and self.reviewing and call.state == SCORED:
            return [("A number moves it, X takes it back.", CAUTION, REGULAR)]
        return [(match.progress, MUTED, REGULAR), *[("Hands-free is on.", MUTED, REGULAR)] * self.hands_free]

    def _draw_call(self, column: _Column, call: ShownCall) -> None:
        verdict, exhibit = call.verdict, call.exhibit
        if call.withdrawn:
            column.banner("Withdrawn", MUTED)
        else:
            column.banner(verdict.headline, VERDICT_COLOURS[verdict.verdict])
        column.say(call.caption, NOTE_SIZE, MUTED)
        icon = VERDICT_ICON if len(verdict.cards) <= 3 else VERDICT_ICON // 2 - ICON_GAP // 2
        if exhibit:
            column.cards(close_ups(verdict, exhibit.pixels, exhibit.table, icon)[:6], MARGIN)
        if self.reviewing or not exhibit:
            column.cards([card_icon(card, icon, verdict.blue) for card in verdict.cards[:6]], MARGIN)
        column.say(call.outcome, NOTE_SIZE, CAUTION, BOLD)
        if not call.withdrawn:
            for reason in verdict.explanation:
                column.say(reason, BODY_SIZE if len(verdict.reasons) < 2 else NOTE_SIZE)
            column.say(verdict.remedy, NOTE_SIZE, MUTED)

    def _draw_sets(self, column: _Column) -> None:
        height = SET_ICON * CARD_ASPECT
        column.y += ICON_GAP
        fitting = int((column.room - NOTE_SIZE * LINE_HEIGHT) // (height + 2 * ICON_GAP))
        for mark, cards in self.sets[: max(0, fitting)]:
            middle = column.y + ICON_GAP + height / 2
            set_badge(mark.label, set_colour(mark.slot), 40).paste(column.canvas, (MARGIN + 24, middle))
            column.cards(
                [card_icon(card, SET_ICON, self.blue) for card in (*cards, None, None)[:3]], MARGIN + 62
            )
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

    def cards(self, cards: list[Sprite], left: int) -> None:
        for k, card in enumerate(cards):
            x = left + k * (card.width + ICON_GAP) + card.width / 2
            card.paste(self.canvas, (x, self.y + ICON_GAP + card.height / 2))
        self.y += cards[0].height + 2 * ICON_GAP if cards else 0


def _fitted(text: str, width: float, size: float, weight: int = REGULAR) -> str:
    while text_width(text, size, weight) > width and len(text) > 2:
        text = text[:-2] + "…"
    return text
