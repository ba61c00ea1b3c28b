"""Every match, saved after each change as the text of a score file, wherever that is kept."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace

from vision.core.game import GameError
from vision.core.names import as_seen
from vision.core.score import Match, Options
from vision.core.score_file import ScoreFileError, file_text, match_line, parse_matches


class StoreError(Exception):
    """The scores cannot be read or written. The message says where they are and what to do."""


@dataclass(frozen=True)
class _Saved:
    """Content with its matches, so that neither is made from the other twice."""

    content: bytes = b""
    matches: tuple[Match, ...] = ()
    lines: dict[int, str] = field(default_factory=dict)  # by the `id()` of each of `matches`


class Store:
    """The matches, the most recently played last. No match is ever dropped.

    This one keeps them in memory. To keep them elsewhere, override `read` and `write`, and `locked` if
    others may write there too. Each of those may raise StoreError.
    """

    _content = b""
    _saved = _Saved()

    def read(self) -> bytes:
        return self._content

    def write(self, content: bytes) -> None:
        self._content = content

    def locked(self) -> AbstractContextManager[object]:
        return nullcontext()

    def unreadable(self, error: ScoreFileError) -> StoreError:
        return StoreError(f"the saved score {error} and is left as it is")

    def matches(self) -> list[Match]:
        content, saved = self.read(), self._saved
        if content != saved.content:
            try:
                saved = self._saved = _Saved(content, tuple(parse_matches(content)))
            except ScoreFileError as error:
                raise self.unreadable(error) from error
        return list(saved.matches)

    def latest(self) -> Match | None:
        return next(reversed(self.matches()), None)

    def get(self, id: int) -> Match:
        matches = self.matches()
        return matches[place_of(matches, id)]

    def begin(self, players: Iterable[str], options: Options | None = None) -> Match:
        """Start a new match."""
        match = Match.begin(players, options)
        with self.editing() as matches:
            matches.append(numbered(match, matches))
        return matches[-1]

    def resume(self, players: Iterable[str]) -> Match:
        """The last match of these players, named in any order or case; a new one if that is over."""
        names = list(players)
        party = sorted(map(as_seen, map(str, names)))
        with self.editing() as matches:
            theirs = [k for k, other in enumerate(matches) if sorted(map(as_seen, other.players)) == party]
            unfinished = theirs and not matches[theirs[-1]].over
            matches.append(matches.pop(theirs[-1]) if unfinished else numbered(Match.begin(names), matches))
        return matches[-1]

    def update(self, id: int, change: Callable[[Match], Match]) -> Match:
        """Change a match as it now stands, whoever saved it last."""
        with self.editing() as matches:
            matches.append(change(matches.pop(place_of(matches, id))))
        return matches[-1]

    def merge(self, incoming: Iterable[Match]) -> int:
        """Take in matches from another score file, and say how many brought news. The latest stays so.

        A match that is here already is passed over, or brought up to date if it was played on elsewhere.
        """
        with self.editing() as matches:
            unpaired, news = dict(enumerate(matches)), 0
            for match in incoming:
                place = next((k for k, here in unpaired.items() if _is_same(here, match)), None)
                if place is None:
                    matches.append(numbered(match, matches))
                    news += 1
                elif len(match.entries) > len((here := unpaired.pop(place)).entries):
                    last_entry_id = max(match.last_entry_id, here.last_entry_id)
                    matches[place] = replace(match, id=here.id, last_entry_id=last_entry_id)
                    news += 1
            if before := len(self._saved.matches):
                matches.append(matches.pop(before - 1))
        return news

    @contextmanager
    def editing(self) -> Iterator[list[Match]]:
        """The matches as a list to change, with others kept out. Unless the block fails, it is then saved."""
        with self.locked():
            matches = self.matches()
            yield matches
            known = self._saved
            lines = [known.lines.get(id(match)) or match_line(match) for match in matches]
            content = file_text(lines).encode()
            if content != known.content:
                self.write(content)
            self._saved = _Saved(content, tuple(matches), dict(zip(map(id, matches), lines, strict=True)))


def place_of(matches: list[Match], id: int) -> int:
    for place in reversed(range(len(matches))):
        if matches[place].id == id:
            return place
    raise GameError("that match is no longer in the score file: start a new one")


def numbered(match: Match, matches: list[Match]) -> Match:
    return replace(match, id=1 + max((other.id for other in matches), default=0))


def _is_same(one: Match, other: Match) -> bool:
    """Whether one match is the other, or its beginning. Only times can show the second."""
    if one.players != other.players:
        return False
    shared = list(zip(one.entries, other.entries, strict=False))
    alike = all((a, a.time) == (b, b.time) for a, b in shared)
    return alike and (len(one.entries) == len(other.entries) or any(a.time for a, _ in shared))
