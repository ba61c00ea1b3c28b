"""One line of the score: who gained or lost what, when, and with which cards."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from vision.core.cards import Card
from vision.core.game import GameError
from vision.core.names import stored_name

WON_SET, FALSE_CALL, GAME_OVER = "set", "false call", "game over"
POINTS = {WON_SET: (1,), FALSE_CALL: (0, -1), GAME_OVER: (0,)}  # what each kind can be worth

_card_named = cache(Card.parse)


@dataclass(frozen=True)
class Entry:
    kind: str  # a key of POINTS
    player: str = ""
    points: int = 0
    cards: tuple[Card, ...] = ()  # none where nobody said which they were
    id: int = field(default=0, compare=False)  # never used again in its match, even after an undo
    time: str = field(default="", compare=False)  # local, in ISO 8601; empty in entries of version 1
    key: str = field(default="", compare=False)  # names the call or the tap, so that a repeat is known

    def __str__(self) -> str:
        return f"{self.kind} by {self.player} ({self.points:+d})" if self.player else self.kind

    def to_record(self) -> dict[str, Any]:
        known = {"time": self.time, "cards": [card.name() for card in self.cards], "key": self.key}
        facts = {"id": self.id, "kind": self.kind, "player": self.player, "points": self.points}
        return facts | {name: value for name, value in known.items() if value}

    @classmethod
    def from_record(cls, record: dict[str, Any], players: tuple[str, ...], unused_id: int) -> Entry:
        kind, player, points = record["kind"], record.get("player", ""), record.get("points", 0)
        player = player and stored_name(player)
        id, time, key = record.get("id", unused_id), record.get("time", ""), record.get("key", "")
        if (
            points not in POINTS.get(kind, ())
            or player not in (("",) if kind == GAME_OVER else players)
            or not (isinstance(time, str) and isinstance(key, str) and is_whole(id))
        ):
            raise GameError(f"an entry makes no sense: {json.dumps(record, ensure_ascii=False)}")
        cards = tuple(map(_card_named, record.get("cards", ())))
        return cls(kind, player, int(points), cards, int(id), time, key)


def is_whole(number: object) -> bool:
    """Some editors and scripts write 1 as 1.0."""
    return isinstance(number, int) or (isinstance(number, float) and number.is_integer())
