"""The score of a match, kept as the list of all that happened so that any step can be undone."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from vision.core.game import GameError

PENALTIES = ("point", "set", "none")  # what a false call costs
MAX_PLAYERS = 9  # one number key each
MAX_NAME_LENGTH = 40  # characters
POINTS = {"set": (1,), "false call": (0, -1), "game over": (0,)}  # what each kind of entry can be worth


@dataclass(frozen=True)
class Options:
    penalty: str = "point"
    dealer_waits: bool = False  # house rule: the dealer may not call until the table is fully dealt
    beginners: bool = False  # 27 cards of one colour, 9 on the table

    def __post_init__(self) -> None:
        if self.penalty not in PENALTIES:
            raise GameError(f"{self.penalty!r} is no penalty: use point, set or none")
        if not isinstance(self.dealer_waits, bool) or not isinstance(self.beginners, bool):
            raise GameError("dealer_waits and beginners are either true or false")


@dataclass(frozen=True)
class Entry:
    kind: str  # a key of POINTS
    player: str = ""
    points: int = 0

    def __str__(self) -> str:
        return f"{self.kind} by {self.player} ({self.points:+d})" if self.player else self.kind


@dataclass(frozen=True)
class Match:
    """One game for each player to deal. Every change gives a new Match.

    `players` are in seating order, each to the left of the one before, and the first deals first.
    """

    players: tuple[str, ...]
    options: Options = Options()
    entries: tuple[Entry, ...] = ()
    id: int = 0  # given by the store

    @classmethod
    def begin(cls, players: Iterable[str], options: Options | None = None) -> Match:
        names = tuple(_clean(name) for name in players)
        if not 1 <= len(names) <= MAX_PLAYERS:
            raise GameError(f"a match needs 1 to {MAX_PLAYERS} players, not {len(names)}")
        for k, name in enumerate(names):
            if name.casefold() in (other.casefold() for other in names[:k]):
                raise GameError(f"two players are called {name!r}: give each a name of their own")
        return cls(names, options or Options())

    @property
    def games_played(self) -> int:
        return sum(entry.kind == "game over" for entry in self.entries)

    @property
    def over(self) -> bool:
        return self.games_played >= len(self.players)

    @property
    def game(self) -> int:
        """The number of the present game, from 1."""
        return min(self.games_played + 1, len(self.players))

    @property
    def dealer(self) -> str | None:
        return None if self.over else self.players[self.games_played]

    @property
    def games(self) -> list[dict[str, int]]:
        """Each player's points in every game so far, the present one last."""
        games = [dict.fromkeys(self.players, 0) for _ in range(self.game)]
        played = 0
        for entry in self.entries:
            if entry.player:
                games[played][entry.player] += entry.points
            else:
                played += 1
        return games

    @property
    def totals(self) -> dict[str, int]:
        games = self.games
        return {player: sum(game[player] for game in games) for player in self.players}

    @property
    def winners(self) -> list[str]:
        """Who has the highest total, once the match is over. A tie has several."""
        totals = self.totals
        return [player for player in self.players if self.over and totals[player] == max(totals.values())]

    def award(self, player: str, *, fully_dealt: bool = True) -> Match:
        """Give a player a set. `fully_dealt` is false if the table still lacked cards at the call."""
        if self.options.dealer_waits and player == self.dealer and not fully_dealt:
            raise GameError(f"{player} is dealing, and may not call until the table is fully dealt")
        return self._add(Entry("set", self._known(player), 1))

    def penalise(self, player: str) -> Match:
        """Charge a player for a false call, or for a shout with nothing to show."""
        has_a_set = self.games[-1][self._known(player)] > 0
        costs = {"point": True, "set": has_a_set, "none": False}[self.options.penalty]
        return self._add(Entry("false call", player, -1 if costs else 0))

    def end_game(self) -> Match:
        """Close this game and pass the deal to the left."""
        return self._add(Entry("game over"))

    def undo(self) -> Match:
        if not self.entries:
            raise GameError("there is nothing to undo")
        return replace(self, entries=self.entries[:-1])

    def with_options(self, options: Options) -> Match:
        """Play on under other rules. Points already given stand."""
        return replace(self, options=options)

    def to_record(self) -> dict[str, Any]:
        """What is stored: the facts, without what follows from them."""
        return {
            "id": self.id,
            "players": list(self.players),
            "options": asdict(self.options),
            "entries": [asdict(entry) for entry in self.entries],
        }

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Match:
        """The reverse of `to_record`. Raises ValueError, KeyError or TypeError for anything else."""
        if not isinstance(record["players"], list) or not isinstance(record["id"], int):
            raise GameError("a match needs an id and a list of players")
        match = replace(cls.begin(record["players"], Options(**record["options"])), id=record["id"])
        for entry in (Entry(**fields) for fields in record["entries"]):
            players = ("",) if entry.kind == "game over" else match.players
            if entry.points not in POINTS.get(entry.kind, ()) or entry.player not in players:
                raise GameError(f"an entry makes no sense: {asdict(entry)}")
            match = match._add(entry)
        return match

    def to_dict(self) -> dict[str, Any]:
        """The record and all that follows from it, for display."""
        derived = ("game", "dealer", "games", "totals", "over", "winners")
        return {**self.to_record(), **{name: getattr(self, name) for name in derived}}

    def _known(self, player: str) -> str:
        if player not in self.players:
            raise GameError(f"{player!r} is not playing: the players are {', '.join(self.players)}")
        return player

    def _add(self, entry: Entry) -> Match:
        if self.over:
            raise GameError("the match is over: undo, or start a new one")
        return replace(self, entries=(*self.entries, entry))


def _clean(name: str) -> str:
    if not isinstance(name, str):
        raise GameError(f"a player's name is text, not {name!r}")
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name:
        raise GameError("a player's name is empty")
    if len(name) > MAX_NAME_LENGTH:
        raise GameError(f"a player's name may have at most {MAX_NAME_LENGTH} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise GameError(f"the name {name!r} holds a character that cannot be shown")
    return name
