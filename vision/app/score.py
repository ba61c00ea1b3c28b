"""The match that every device shares: the one most recently played in the store.

One intention has one effect. Each change names the state that it was meant for, so a double tap, a retry
or a second phone changes nothing more, and is told so in `notice`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict

from vision.app.messages import Handler, Json, Refusal, field, items
from vision.app.store import Store, StoreError, numbered, place_of
from vision.core.cards import Card
from vision.core.entry import FALSE_CALL, WON_SET, Entry
from vision.core.message import Message
from vision.core.score import Match, Options
from vision.core.score_file import ScoreFileError, csv_text, file_text, match_line, parse_matches

__all__ = ["Store", "StoreError", "match_view", "requests"]

LISTED_ENTRIES = 300  # the newest, unless all are asked for: more than a match of nine has
LISTED_MATCHES = 50  # at a time

Outcome = Match | Message  # the changed match, or why it stays as it is


def requests(store: Store) -> dict[str, Handler]:
    return {
        "score": lambda message: _score(store, message),
        "matches": lambda message: _matches(store, message),
        "export": lambda message: _export(store, message),
        "import": lambda message: _import(store, message),
    }


def match_view(match: Match | None, whole: bool = False) -> Json:
    """A match for display. Its entries have their game, and their cards as objects."""
    if match is None:
        return {"match": None, "last": "", "last_id": None, "must_wait": None}
    listed = match.by_game()[0 if whole else -LISTED_ENTRIES :]
    entries = [_entry_view(game, entry) for game, entry in listed]
    return {
        "match": {**match.standing(), "entries": entries, "entry_count": len(match.entries)},
        "last": str(match.last or ""),
        "last_id": match.last and match.last.id,
        "must_wait": match.dealer if match.options.dealer_waits else None,
    }


def _score(store: Store, message: Json) -> Json:
    action, whole = field(message, "action", str, ""), field(message, "whole", bool, False)
    if not action:
        return match_view(
            store.get(field(message, "match", int)) if "match" in message else store.latest(), whole
        )
    if action not in (*CHANGES, "begin", "resume"):
        raise Refusal(f"Unknown action: use begin, resume, {', '.join(CHANGES)}.")
    with store.editing() as matches:
        if action == "begin":
            match, notice = _begin(matches, message), ""
        elif action == "resume":
            matches.append(matches.pop(place_of(matches, field(message, "match", int))))
            match, notice = matches[-1], ""
        else:
            match, notice = _change(matches, action, message)
    return {**match_view(match, whole), "notice": notice}


def _begin(matches: list[Match], message: Json) -> Match:
    """`replaces` is the id of the match that the form was opened over, or null."""
    match = Match.begin(items(message, "players", str), _options(message))
    latest = matches[-1] if matches else None
    if latest and message.get("replaces", latest.id) != latest.id:
        if (latest.players, latest.options) == (match.players, match.options) and not latest.over:
            return latest
        if not latest.over:
            raise Refusal(Message("match_replaced"), 409)
    matches.append(numbered(match, matches))
    return matches[-1]


def _change(matches: list[Match], action: str, message: Json) -> tuple[Match, str]:
    id = field(message, "match", int)
    if action not in CORRECTIONS and [match.id for match in matches[-1:]] != [id]:
        raise Refusal(Message("match_replaced"), 409)
    place = place_of(matches, id)
    outcome = CHANGES[action](matches[place], message)
    if isinstance(outcome, Message):
        return matches[place], outcome
    matches[place] = outcome
    return outcome, ""


def _call(match: Match, message: Json) -> Outcome:
    """A set or a false call. `key` names the tap or the call; `game` is the game that it was made in."""
    player, key = field(message, "player", str), field(message, "key", str, "")[:100]
    cards = [Card.from_dict(card) for card in items(message, "cards", dict)]
    won, game = message["action"] == WON_SET, field(message, "game", int, 0) or None
    if earlier := match.scored(key, cards if won else (), game):
        return Message("already_scored", entry=str(earlier))
    if won:
        return match.award(
            player, fully_dealt=field(message, "fully_dealt", bool, True), cards=cards, key=key, game=game
        )
    return match.penalise(player, cards=cards, key=key, game=game)


def _end_game(match: Match, message: Json) -> Outcome:
    game = field(message, "game", int, match.games_played + 1)
    if game > match.games_played + 1:
        raise Refusal(Message("game_moved_on", game=match.game), 409)
    return Message("already_ended", game=game) if game <= match.games_played else match.end_game()


def _undo(match: Match, message: Json) -> Outcome:
    """`entry` is the id of the entry that was last when the player tapped."""
    if "entry" in message:
        entry = match.entry(field(message, "entry", int))
        if entry is None:
            return Message("already_removed")
        if entry is not match.last:
            raise Refusal(Message("scored_since", entry=str(match.last)), 409)
    return match.undo()


def _remove(match: Match, message: Json) -> Outcome:
    id = field(message, "entry", int)
    return match.remove(id) if match.entry(id) else Message("already_removed")


CORRECTIONS: dict[str, Callable[[Match, Json], Outcome]] = {  # of any match, past ones too
    "remove": _remove,
    "reassign": lambda match, message: match.reassign(
        field(message, "entry", int), field(message, "player", str)
    ),
}
CHANGES: dict[str, Callable[[Match, Json], Outcome]] = {
    WON_SET: _call,
    FALSE_CALL: _call,
    "end game": _end_game,
    "undo": _undo,
    "options": lambda match, message: match.with_options(_options(message)),
    **CORRECTIONS,
}


def _matches(store: Store, message: Json) -> Json:
    """The matches, the last played first, after the first `skip`."""
    skip = max(0, field(message, "skip", int, 0))
    matches = store.matches()[::-1]
    listed = [match.standing() for match in matches[skip : skip + LISTED_MATCHES]]
    return {"matches": listed, "count": len(matches)}


def _export(store: Store, message: Json) -> Json:
    if field(message, "format", str, "json") == "csv":  # the mark tells Excel that it is UTF-8
        return {"name": "scores.csv", "type": "text/csv", "text": f"\ufeff{csv_text(store.matches())}"}
    return {
        "name": "scores.json",
        "type": "application/json",
        "text": file_text(map(match_line, store.matches())),
    }


def _import(store: Store, message: Json) -> Json:
    try:
        matches = parse_matches(field(message, "text", str))
    except ScoreFileError as error:
        raise Refusal(Message("import_newer" if error.newer else "import_damaged")) from error
    news = store.merge(matches)
    notice = Message("imported", count=news) if news else Message("imported_nothing")
    return {**match_view(store.latest()), "notice": notice}


def _options(message: Json) -> Options:
    given = field(message, "options", dict, {})
    return Options(
        **{name: field(given, name, type(usual), usual) for name, usual in asdict(Options()).items()}
    )


def _entry_view(game: int, entry: Entry) -> Json:
    cards = [card.to_dict() for card in entry.cards]
    return {"time": "", "key": "", **entry.to_record(), "game": game, "cards": cards}
