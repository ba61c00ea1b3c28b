"""The match that every device shares: the one most recently played in the score file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from vision.core.score import Match, Options
from vision.store import ScoreStore
from vision.web.api.messages import Json, answer, field, items, json_endpoint
from vision.web.refusal import Refusal

CHANGES: dict[str, Callable[[Match, Json], Match]] = {
    "set": lambda match, message: match.award(
        field(message, "player", str), fully_dealt=field(message, "fully_dealt", bool, True)
    ),
    "false call": lambda match, message: match.penalise(field(message, "player", str)),
    "end game": lambda match, message: match.end_game(),
    "undo": lambda match, message: match.undo(),
    "options": lambda match, message: match.with_options(_options(message)),
}


def routes(store: ScoreStore) -> list[Route]:
    def show(request: Request) -> Response:
        return answer(_view(store.latest()))

    @json_endpoint
    def change(message: Json) -> Json:
        action = field(message, "action", str)
        if action == "begin":
            return _view(store.begin(items(message, "players", str), _options(message)))
        if action not in CHANGES:
            raise Refusal(f"Unknown action: use begin, {', '.join(CHANGES)}.")
        latest = store.latest()
        if latest is None or latest.id != field(message, "match", int):
            raise Refusal("Another match has been started since. Look at the score, then try again.", 409)
        return _view(store.update(latest.id, lambda match: CHANGES[action](match, message)))

    return [Route("/score", show), Route("/score", change, methods=["POST"])]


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
