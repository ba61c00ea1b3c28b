"""The match that every device shares: the one most recently played in the store."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Protocol

from vision.app.messages import Handler, Json, Refusal, field, items
from vision.core.score import Match, Options


class StoreError(Exception):
    """The scores cannot be read or saved. The message says where they are and what to do."""


class Store(Protocol):
    """Where the matches are kept: a file on a computer, or a browser's own storage."""

    def latest(self) -> Match | None: ...

    def get(self, id: int) -> Match: ...

    def begin(self, players: Iterable[str], options: Options | None = None) -> Match: ...

    def update(self, id: int, change: Callable[[Match], Match]) -> Match: ...


CHANGES: dict[str, Callable[[Match, Json], Match]] = {
    "set": lambda match, message: match.award(
        field(message, "player", str), fully_dealt=field(message, "fully_dealt", bool, True)
    ),
    "false call": lambda match, message: match.penalise(field(message, "player", str)),
    "end game": lambda match, message: match.end_game(),
    "undo": lambda match, message: match.undo(),
    "options": lambda match, message: match.with_options(_options(message)),
}


def requests(store: Store) -> dict[str, Handler]:
    def score(message: Json) -> Json:
        action = field(message, "action", str, "")
        if not action:
            return _view(store.latest())
        if action == "begin":
            return _view(store.begin(items(message, "players", str), _options(message)))
        if action not in CHANGES:
            raise Refusal(f"Unknown action: use begin, {', '.join(CHANGES)}.")
        latest = store.latest()
        if latest is None or latest.id != field(message, "match", int):
            raise Refusal("Another match has been started since. Look at the score, then try again.", 409)
        return _view(store.update(latest.id, lambda match: CHANGES[action](match, message)))

    return {"score": score}


def _options(message: Json) -> Options:
    given = field(message, "options", dict, {})
    return Options(
        **{name: field(given, name, type(usual), usual) for name, usual in asdict(Options()).items()}
    )


def _view(match: Match | None) -> Json:
    return {
        "match": match and match.to_dict(),
        "last": str(match.entries[-1]) if match and match.entries else "",
        "must_wait": match.dealer if match and match.options.dealer_waits else None,
    }
