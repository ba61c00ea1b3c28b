"""Keeps the last few good pictures of the table, from which each call gets its proof."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.core.cards import Card
from vision.core.table import Corners, Table
from vision.live.call import Proof

MAX_PICTURES = 5
MAX_SIDE = 1280  # pixels


@dataclass(frozen=True, eq=False)
class _Page:
    picture: np.ndarray
    table: Table
    shown: frozenset[Card]
    clear: bool  # no arm was over the table


class Album:
    def __init__(self) -> None:
        self._pages: list[_Page] = []  # oldest first

    def offer(self, frame: np.ndarray, table: Table, hidden: Collection[int], *, clear: bool) -> None:
        """Keep this frame if it is `clear` and no call is under way, or if it alone shows some card."""
        shown = frozenset(reading.card for reading in table.cards if reading.id not in hidden)
        if shown and (clear or not any(shown <= page.shown for page in self._pages)):
            kept = [page for page in self._pages if not page.shown <= shown or page.clear > clear]
            if len(kept) == MAX_PICTURES:
                kept.remove(next((page for page in kept[:-1] if not page.clear), kept[0]))
            self._pages = [*kept, _Page(*_reduced(frame, table), shown, clear)]

    def proof(self, cards: Sequence[Card]) -> Proof | None:
        """The clearest and latest picture among those that show the most of these cards."""
        if not self._pages:
            return None
        page = max(reversed(self._pages), key=lambda page: (len(page.shown.intersection(cards)), page.clear))
        readings = {reading.card: reading for reading in page.table.cards}
        return Proof(page.picture, page.table, tuple(readings[card] for card in cards if card in readings))


def _reduced(frame: np.ndarray, table: Table) -> tuple[np.ndarray, Table]:
    scale = MAX_SIDE / max(frame.shape[:2])
    if scale >= 1:
        return frame.copy(), table

    def scaled(corners: Corners) -> Corners:
        return tuple((x * scale, y * scale) for x, y in corners)

    width, height = max(1, round(table.width * scale)), max(1, round(table.height * scale))
    smoothing = cv2.INTER_AREA if scale < 0.5 else cv2.INTER_LINEAR
    return cv2.resize(frame, (width, height), interpolation=smoothing), Table(
        width,
        height,
        tuple(replace(reading, corners=scaled(reading.corners)) for reading in table.cards),
        tuple(replace(gap, corners=scaled(gap.corners)) for gap in table.gaps),
        table.flaws,
        table.blue,
    )
