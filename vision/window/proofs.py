"""Keeps the picture behind each call in memory, compressed, for players to step back through."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.core.table import Table
from vision.live import Call

JPEG_QUALITY = 85
MAX_BYTES = 8 * 2**20  # about 65 calls, or two games; the oldest pictures then go


@dataclass(frozen=True, eq=False)
class Exhibit:
    """The table just before a call, with the called cards among the others."""

    jpeg: np.ndarray
    table: Table

    @property
    def pixels(self) -> np.ndarray:
        pixels = cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR)
        assert pixels is not None
        return pixels


class Proofs:
    def __init__(self) -> None:
        self._exhibits: dict[int, Exhibit] = {}

    def keep(self, call: Call) -> None:
        """Take over a call's picture, which is twenty times the size while the call holds it."""
        proof, call.proof = call.proof, None
        if proof is None:
            return
        called = {reading.id for reading in proof.cards}
        others = tuple(reading for reading in proof.table.cards if reading.id not in called)
        table = replace(proof.table, cards=(*others, *proof.cards))
        jpeg = cv2.imencode(".jpg", proof.picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
        self._exhibits[call.number] = Exhibit(jpeg, table)
        while sum(exhibit.jpeg.size for exhibit in self._exhibits.values()) > MAX_BYTES:
            del self._exhibits[next(iter(self._exhibits))]

    def of(self, number: int) -> Exhibit | None:
        return self._exhibits.get(number)
