"""What `setfinder live` prints, as text or as JSON lines."""

from __future__ import annotations

import json
import time

import click
import numpy as np

from vision.app.sitting import Sitting
from vision.capture.video import Frame, LiveError
from vision.cli.outputs import OVERLAY_SUFFIX, write_picture
from vision.cli.shared import BadInput, complain, printable
from vision.core.marks import marks_for
from vision.core.message import Message
from vision.core.summary import headline
from vision.core.table import Table
from vision.core.verdict import as_reason
from vision.live import Call, End, Event
from vision.saving import unused
from vision.window.background import RefereedFrame
from vision.window.screen import count_line


class Commentary:
    def __init__(self, as_json: bool, with_evidence: bool = False) -> None:
        self._as_json, self._with_evidence = as_json, with_evidence
        self._unsaid = {"cards_too_small", "no_cards_in_view"}
        self._doubts: list[str] = []

    def event(self, event: Event, view: RefereedFrame, reveal: str, evidence: str | None = None) -> None:
        if self._as_json:
            proof = {"evidence": evidence} if self._with_evidence and event.kind == "taken" else {}
            click.echo(json.dumps(event.to_dict() | proof))
        elif event.call is None:
            game = view.advice.text, count_line(view.seen, view.left)
            _say(event.time, _table_text(event.table, reveal), *self._new_doubts(event.table), *game)
        else:
            advice = view.advice.text if view.advice.action == "put back" else ""
            _say(event.time, *_call_text(event, event.call), advice)

    def scored(self, time: float, line: str) -> None:
        if not self._as_json:
            _say(time, line)

    def _new_doubts(self, table: Table) -> list[str]:
        """Where the referee cannot see, said when it begins and when it ends."""
        earlier, self._doubts = self._doubts, list(table.warnings)
        if earlier and table.sure and table.cards:
            return ["All is in view again."]
        return [as_reason(doubt) for doubt in self._doubts if doubt not in earlier]

    def warnings(self, warnings: list[str]) -> None:
        """Say once what would help the camera."""
        for warning in map(Message.of, warnings):
            if warning.code in self._unsaid:
                self._unsaid.remove(warning.code)
                complain(warning)

    def save(self, picture: np.ndarray) -> str:
        name = str(unused(time.strftime("live-%Y%m%d-%H%M%S"), OVERLAY_SUFFIX))
        try:
            write_picture(name, picture)
        except BadInput:
            raise LiveError(f"cannot write {name} in this folder") from None
        complain(f"saved {name}")
        return name

    def end(self, last: Frame, seconds: float, sitting: Sitting) -> None:
        frames, match = last.index + 1, sitting.match
        if self._as_json:
            end = End(last.index, last.time, frames, seconds, match.totals if match else None)
            click.echo(json.dumps(end.to_dict()))
            return
        _say(last.time, f"Read {frames:,} frames in {seconds:.1f} seconds.")
        if match:
            totals = ", ".join(f"{player} {points}" for player, points in match.totals.items())
            _say(last.time, f"{match.progress}. Score: {totals}.")
        for claim in (claim for claim in sitting.waiting if not claim.player):
            cards = ", ".join(map(str, claim.cards))
            _say(claim.time, f"Given to nobody. {Message(claim.verdict)}{f': {cards}' * bool(cards)}.")


def _call_text(event: Event, call: Call) -> list[str]:
    verdict = call.verdict
    what, why = {
        "taken": (verdict.headline, [*verdict.reasons, verdict.remedy]),
        "returned": ("Put back", []),
        "withdrawn": ("Verdict withdrawn", [event.reason]),
    }[event.kind]
    cards = ", ".join(card.name(verdict.blue) for card in verdict.cards)
    return [f"{what}: {cards}." if cards else f"{what}.", *why]


def _say(seconds: float, *sentences: str) -> None:
    text = " ".join(filter(None, sentences))
    click.echo(f"{int(seconds // 60):3d}:{int(seconds % 60):02d}  {printable(text)}")


def _table_text(table: Table, reveal: str) -> str:
    cards = f"{len(table.cards)} card{'s' * (len(table.cards) != 1)}"
    if reveal == "none" or not table.cards:
        return f"{cards}."
    sets = ", ".join("-".join(map(str, mark.ids)) + "?" * mark.tentative for mark in marks_for(table, reveal))
    return f"{cards}, {headline(table).lower()}{f': {sets}' if sets else ''}."
