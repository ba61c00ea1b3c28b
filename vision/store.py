"""Every match, saved after each change in one JSON file that several programs may share."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from vision.app.score import StoreError
from vision.core.game import GameError
from vision.core.score import Match, Options

__all__ = ["ScoreStore", "StoreError"]

VERSION = 1
PATH_VARIABLE = "SETFINDER_SCORES"
MAX_LOCK_SECONDS = 5  # a save takes milliseconds


class ScoreStore:
    """The matches in one file, the most recently played last. No match is ever dropped."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        usual = user_data_path("setfinder", appauthor=False) / "scores.json"
        self.path = Path(os.path.realpath(os.path.expanduser(path or os.environ.get(PATH_VARIABLE) or usual)))

    def matches(self) -> list[Match]:
        try:
            content = self.path.read_bytes()
        except FileNotFoundError:
            return []
        except OSError as error:
            raise self._error(f"cannot be read ({error.strerror})") from error
        return self._parse(content) if content.strip() else []

    def latest(self) -> Match | None:
        return next(reversed(self.matches()), None)

    def get(self, id: int) -> Match:
        return _find(self.matches(), id)

    def begin(self, players: Iterable[str], options: Options | None = None) -> Match:
        """Start a new match."""
        match = Match.begin(players, options)
        with self._editing() as matches:
            matches.append(_numbered(match, matches))
        return matches[-1]

    def resume(self, players: Iterable[str]) -> Match:
        """The last match of these players, named in any order or case; a new one if that is over."""
        match = Match.begin(players)
        with self._editing() as matches:
            theirs = [other for other in matches if _party(other) == _party(match)]
            if theirs and not theirs[-1].over:
                matches.remove(theirs[-1])
                matches.append(theirs[-1])
            else:
                matches.append(_numbered(match, matches))
        return matches[-1]

    def update(self, id: int, change: Callable[[Match], Match]) -> Match:
        """Change a match as it now stands in the file, whoever saved it last."""
        with self._editing() as matches:
            match = _find(matches, id)
            matches.remove(match)
            matches.append(change(match))
        return matches[-1]

    @contextmanager
    def _editing(self) -> Iterator[list[Match]]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.path}.lock", timeout=MAX_LOCK_SECONDS):
                matches = self.matches()
                yield matches
                self._save(matches)
        except Timeout as error:
            raise self._error("is held by another setfinder that does not respond") from error
        except OSError as error:
            raise self._error(f"cannot be saved ({error.strerror})") from error

    def _save(self, matches: list[Match]) -> None:
        # Written beside the file and renamed over it, so a reader or a crash sees old or new, never half.
        draft = Path(f"{self.path}.new")
        with draft.open("w", encoding="utf-8") as file:
            records = [match.to_record() for match in matches]
            file.write(json.dumps({"version": VERSION, "matches": records}, ensure_ascii=False) + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)

    def _parse(self, content: bytes) -> list[Match]:
        try:
            saved = json.loads(content)
            if saved["version"] > VERSION:
                raise self._error(f"was written by a newer setfinder (version {saved['version']})", "Upgrade")
            return [Match.from_record(record) for record in saved["matches"]]
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise self._error(f"is damaged ({cause})", "Repair it or move it away") from error

    def _error(self, problem: str, cure: str = "Put that right") -> StoreError:
        return StoreError(
            f"the score file {self.path} {problem} and is left as it is. "
            f"{cure}, or set {PATH_VARIABLE} to another file."
        )


def _find(matches: list[Match], id: int) -> Match:
    for match in matches:
        if match.id == id:
            return match
    raise GameError("that match is no longer in the score file: start a new one")


def _numbered(match: Match, matches: list[Match]) -> Match:
    return replace(match, id=1 + max((other.id for other in matches), default=0))


def _party(match: Match) -> set[str]:
    return {player.casefold() for player in match.players}
