"""What `setfinder live` prints, as text or as JSON lines."""

from __future__ import annotations

import itertools
import json
import os
import time
from typing import Any

import click
import numpy as np

from vision.capture.video import Frame, LiveError
from vision.cli.outputs import OVERLAY_SUFFIX, write_picture
from vision.cli.shared import BadInput, complain, printable
from vision.core.score import Match
from vision.core.table import SCHEMA, Table
from vision.live.events import Event
from vision.live.referee import NO_CARDS, TOO_SMALL
from vision.overlay import headline, marks_for
from vision.window.screen import count_line
from vision.window.sidebar import standing
from vision.window.watcher import Sight


class Commentary:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._unsaid = {TOO_SMALL, NO_CARDS}

    def event(self, event: Event, sight: Sight, reveal: str) -> None:
        if self._as_json:
            game = {"advice": sight.advice.to_dict(), "seen": sight.seen, "left": sight.left}
            click.echo(json.dumps(event.to_dict() | (game if event.kind == "table" else {})))
        elif event.call is None:
            table = _table_text(event.table, reveal)
            _say(event.time, f"{table} {sight.advice.text} {count_line(sight.seen, sight.left)}")
        else:
            verdict = event.call.verdict
            cards = ", ".join(card.name(verdict.blue) for card in verdict.cards)
            why = [*verdict.reasons, verdict.remedy] if event.kind == "taken" else []
            why += [sight.advice.text] * (sight.advice.action == "put back")
            what = verdict.headline if event.kind == "taken" else "Put back"
            _say(event.time, " ".join([f"{what}: {cards}.", *why]).strip())

    def warnings(self, warnings: list[str]) -> None:
        """Say once what would help the camera."""
        for warning in self._unsaid.intersection(warnings):
            self._unsaid.remove(warning)
            complain(warning)

    def save(self, picture: np.ndarray) -> str:
        stamp = time.strftime("live-%Y%m%d-%H%M%S")
        names = (f"{stamp}{f'-{k}' * (k > 1)}{OVERLAY_SUFFIX}" for k in itertools.count(1))
        name = next(name for name in names if not os.path.lexists(name))
        try:
            write_picture(name, picture)
        except BadInput:
            raise LiveError(f"cannot write {name} in this folder") from None
        complain(f"saved {name}")
        return name

    def end(self, last: Frame, seconds: float, match: Match | None) -> None:
        frames = last.index + 1
        if self._as_json:
            end: dict[str, Any] = {"schema": SCHEMA, "event": "end", "frame": last.index}
            end |= {"time": round(last.time, 3), "frames": frames, "seconds": round(seconds, 3)}
            click.echo(json.dumps(end | ({"score": match.totals} if match else {})))
            return
        _say(last.time, f"Read {frames:,} frames in {seconds:.1f} seconds.")
        if match:
            totals = ", ".join(f"{player} {points}" for player, points in match.totals.items())
            _say(last.time, f"{standing(match)}. Score: {totals}.")


def _say(seconds: float, text: str) -> None:
    click.echo(f"{int(seconds // 60):3d}:{int(seconds % 60):02d}  {printable(text)}")


def _table_text(table: Table, reveal: str) -> str:
    cards = f"{len(table.cards)} card{'s' * (len(table.cards) != 1)}"
    if reveal == "none" or not table.cards:
        return f"{cards}."
    sets = ", ".join("-".join(map(str, mark.ids)) + "?" * mark.tentative for mark in marks_for(table, reveal))
    return f"{cards}, {headline(table).lower()}{f': {sets}' if sets else ''}."
