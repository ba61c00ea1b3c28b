"""Matches as text: the score file, and a table for spreadsheets."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable

from vision.core.entry import is_whole
from vision.core.names import as_seen
from vision.core.score import Match

VERSION = 2
CSV_COLUMNS = ("match", "game", "time", "player", "kind", "points", "cards")
FORMULA_STARTS = ("=", "+", "-", "@")


class ScoreFileError(ValueError):
    """Text that is no score file of a known version. The message continues "the score file ..."."""

    def __init__(self, problem: str, *, newer: bool = False) -> None:
        super().__init__(problem)
        self.newer = newer


def parse_matches(content: str | bytes) -> list[Match]:
    """The matches of a score file of any version so far, in whichever Unicode encoding it was saved."""
    if not content.strip():
        return []
    try:
        saved = json.loads(content.removeprefix("\ufeff") if isinstance(content, str) else content)
        if not isinstance(saved, dict):
            raise TypeError("it holds no matches")
        if not is_whole(saved["version"]):
            raise TypeError("its version is no whole number")
        if saved["version"] <= VERSION:
            return [Match.from_record(record) for record in saved["matches"]]
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise ScoreFileError(f"is damaged ({cause})") from error
    raise ScoreFileError(f"was written by a newer setfinder (version {saved['version']})", newer=True)


def match_line(match: Match) -> str:
    return json.dumps(match.to_record(), ensure_ascii=False)


def file_text(lines: Iterable[str]) -> str:
    """A score file from each match's `match_line`."""
    return f'{{"version": {VERSION}, "matches": [\n' + ",\n".join(lines) + "\n]}\n"


def csv_text(matches: Iterable[Match]) -> str:
    """A header, then a row for each entry, the oldest match first."""
    out = io.StringIO()
    table = csv.writer(out, lineterminator="\n")
    table.writerow(CSV_COLUMNS)
    for match in sorted(matches, key=lambda match: match.id):
        for game, entry in match.by_game():
            time, player, cards = (
                _as_text(entry.time),
                _as_text(entry.player),
                " / ".join(map(str, entry.cards)),
            )
            table.writerow([match.id, game, time, player, entry.kind, entry.points, cards])
    return out.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if as_seen(cell).startswith(FORMULA_STARTS) else cell
