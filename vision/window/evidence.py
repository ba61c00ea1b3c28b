"""The folder of `--evidence`: a picture for each call, and `index.html`, the record of the evening."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from html import escape
from pathlib import Path
from urllib.parse import quote

import cv2

from vision.app.sitting import Sitting
from vision.capture.video import LiveError
from vision.live import Call
from vision.overlay import draw_verdict
from vision.saving import move_aside, unused, write_whole
from vision.window.proofs import JPEG_QUALITY, Exhibit

INDEX = "index.html"
HEAD = """<!doctype html>
<html lang="en-GB"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>setfinder: the record of the evening</title>
<style>
body { font: 1.05rem/1.4 system-ui, sans-serif; max-width: 75rem; margin: auto; padding: 1rem }
main { display: grid; gap: 2rem; grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr)) }
h2, article p { margin: 0.3rem 0 } small { font-weight: normal } img { width: 100%; border-radius: 0.5rem }
.withdrawn h2 { text-decoration: line-through } .withdrawn img { opacity: 0.5 }
</style>
<h1>The record of the evening</h1>
"""


class EvidenceFolder:
    """Nothing that is already in the folder is overwritten. A failed write is said, and play goes on."""

    def __init__(self, folder: str, say: Callable[[str], None]) -> None:
        """Raises LiveError if the folder cannot be made or written to."""
        self._folder, self._say = Path(folder), say
        self._begun = time.localtime()
        self._calls: dict[int, str] = {}  # each call's part of the page, by number
        self._outcomes: dict[int, tuple[str, bool]] = {}
        self._score: str | None = None  # as on the page; None until there is one
        self._earlier: Path | None = None
        self._failing = False
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else str(error.strerror).lower()
            raise LiveError(f"--evidence: cannot make the folder {folder}: {cause}") from None
        if not os.access(self._folder, os.W_OK):
            raise LiveError(f"--evidence: cannot write in the folder {folder}: choose another")

    def __contains__(self, number: int) -> bool:
        return number in self._calls

    def add(self, call: Call, exhibit: Exhibit | None) -> str | None:
        """Write a call's picture, and return its path unless that failed."""
        verdict = call.verdict
        picture = draw_verdict(verdict, exhibit.pixels, exhibit.table) if exhibit else draw_verdict(verdict)
        path = unused(
            self._folder / f"{time.strftime('%Y%m%d-%H%M', self._begun)}-call-{call.number:03}", ".jpg"
        )
        written = self._write(
            path, cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()
        )
        cards, link = ", ".join(card.name(verdict.blue) for card in verdict.cards), quote(path.name)
        minutes, seconds = divmod(int(call.time), 60)
        self._calls[call.number] = (
            f"<h2>{verdict.headline} <small>Call {call.number}, {minutes}:{seconds:02} in</small></h2>"
            f"<p>{escape(cards)}</p><p>{escape(' '.join(verdict.explanation))}</p>"
        ) + f'<a href="{link}"><img src="{link}" loading="lazy" alt="The table just before"></a>' * written
        return str(path) if written else None

    def update(self, sitting: Sitting) -> None:
        """Write the record again if a call or the score has changed."""
        fates = {claim.number: (claim.outcome, claim.withdrawn) for claim in sitting.claims}
        outcomes = {
            number: fates.get(number) or self._outcomes.get(number, ("", False)) for number in self._calls
        }
        match = sitting.match
        totals = ", ".join(f"{player} {points}" for player, points in match.totals.items()) if match else ""
        score = f"{match.progress}. Score: {totals}." if match else ""
        if (outcomes, score) == (self._outcomes, self._score):
            return
        if self._score is None and not self._move_earlier_record_aside():
            return
        self._outcomes, self._score = outcomes, score
        self._write(self._folder / INDEX, self._page().encode())

    def _page(self) -> str:
        parts = [
            HEAD,
            f"<p>{time.strftime('%Y-%m-%d %H:%M', self._begun)}. {escape(self._score or '')}</p><main>",
        ]
        for number, (outcome, withdrawn) in self._outcomes.items():
            kind = ' class="withdrawn"' * withdrawn
            parts.append(f"<article{kind}>{self._calls[number]}<p><b>{escape(outcome)}</b></p></article>")
        parts.append("</main>" if self._calls else "</main><p>No call has been made.</p>")
        if self._earlier:
            parts.append(f'<p><a href="{quote(self._earlier.name)}">The record before this one</a></p>')
        return "\n".join(parts) + "\n"

    def _move_earlier_record_aside(self) -> bool:
        index = self._folder / INDEX
        try:
            if index.exists():
                self._earlier = move_aside(index)
                self._say(f"the earlier record is now {self._earlier}")
        except OSError as error:
            return self._failed(index, error)
        return True

    def _write(self, path: Path, content: bytes) -> bool:
        try:
            write_whole(path, content)
        except OSError as error:
            return self._failed(path, error)
        return True

    def _failed(self, path: Path, error: OSError) -> bool:
        if not self._failing:
            self._say(
                f"cannot write {path}: {str(error.strerror).lower()}; play goes on, but evidence is lost"
            )
        self._failing = True
        return False
