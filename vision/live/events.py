"""What the referee reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from vision.core.table import SCHEMA, Table
from vision.live.calls import Call


@dataclass(frozen=True)
class Event:
    kind: str  # "table", "taken" or "returned"
    frame: int  # counted from 0
    time: float  # seconds
    table: Table
    call: Call | None = None

    def to_dict(self) -> dict[str, Any]:
        head = {"schema": SCHEMA, "event": self.kind, "frame": self.frame, "time": round(self.time, 3)}
        if self.call is None:
            table = self.table.to_dict()
            del table["source"]
            return head | table
        verdict = self.call.verdict.to_dict()
        return head | (verdict if self.kind == "taken" else {"cards": verdict["cards"]})
