"""The score of a match, kept as the list of all that happened so that any step can be undone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from vision.core.cards import Card
from vision.core.entry import FALSE_CALL, GAME_OVER, WON_SET, Entry, is_whole
from vision.core.game import GameError
from vision.core.message import Message
from vision.core.names import MAX_NAME_LENGTH, as_seen, new_name, stored_name

__all__ = ["MAX_NAME_LENGTH", "MAX_PLAYERS", "PENALTIES", "Entry", "Match", "Options"]

PENALTIES = ("point", "set", "none")  # what a false call costs
MAX_PLAYERS = 9  # one number key each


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
class Match:
    """One game for each player to deal. Every change gives a new Match.

    `players` are in seating order, each to the left of the one before, and the first deals first.
    """

    players: tuple[str, ...]
    options: Options = Options()
    entries: tuple[Entry, ...] = ()
    id: int = 0  # given by the store
    last_entry_id: int = field(default=0, compare=False)  # the highest ever given

    @classmethod
    def begin(cls, players: Iterable[str], options: Options | None = None) -> Match:
        names = _seated([new_name(name) for name in players])
        for k, name in enumerate(names):
            if as_seen(name) in map(as_seen, names[:k]):
                raise GameError(f"two players are called {name!r}: give each a name of their own")
        return cls(names, options or Options())

    @cached_property
    def games_played(self) -> int:
        return sum(entry.kind == GAME_OVER for entry in self.entries)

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
        for game, entry in self.by_game():
            if entry.player:
                games[game - 1][entry.player] += entry.points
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

    @property
    def begun(self) -> str:
        """The time of the first entry that has one, or nothing."""
        return next((entry.time for entry in self.entries if entry.time), "")

    @property
    def progress(self) -> Message:
        """Whose deal it is, or who has won."""
        if self.over:
            return Message("standing_over", winners=self.winners)
        return Message("standing", game=self.game, games=len(self.players), dealer=self.dealer)

    @property
    def last(self) -> Entry | None:
        """The entry made last, which for a call that waited stands before the end of its game."""
        return max(reversed(self.entries), key=lambda entry: entry.id, default=None)

    def by_game(self) -> list[tuple[int, Entry]]:
        """Every entry with the number of its game."""
        numbered, game = [], 1
        for entry in self.entries:
            numbered.append((game, entry))
            game += entry.kind == GAME_OVER
        return numbered

    def entry(self, id: int) -> Entry | None:
        return next((entry for entry in reversed(self.entries) if entry.id == id), None)

    def scored(self, key: str = "", won: Sequence[Card] = (), game: int | None = None) -> Entry | None:
        """The entry made with this key, or that won these cards in this game, where no card comes twice."""
        for number, entry in reversed(self.by_game()):
            rival = number == (game or self.game) and entry.kind == WON_SET and len(won) == 3
            if (key and entry.key == key) or (rival and set(entry.cards) == set(won)):
                return entry
        return None

    def award(
        self,
        player: str,
        *,
        fully_dealt: bool = True,
        cards: Sequence[Card] = (),
        key: str = "",
        game: int | None = None,
    ) -> Match:
        """Give a player a set. `fully_dealt` is false if the table still lacked cards at the call.

        A call that has waited counts in its own `game`. A second entry with one `key` is not made.
        """
        player = self._known(player)
        if self.options.dealer_waits and player == self._during(game).dealer and not fully_dealt:
            raise GameError(f"{player} is dealing, and may not call until the table is fully dealt")
        return self._add(Entry(WON_SET, player, 1, tuple(cards), key=key), game)

    def penalise(
        self, player: str, *, cards: Sequence[Card] = (), key: str = "", game: int | None = None
    ) -> Match:
        """Charge a player for a false call, or for a shout with nothing to show."""
        player = self._known(player)
        points = self._during(game)._penalty(player)
        return self._add(Entry(FALSE_CALL, player, points, tuple(cards), key=key), game)

    def end_game(self) -> Match:
        """Close this game and pass the deal to the left."""
        return self._add(Entry(GAME_OVER))

    def undo(self) -> Match:
        if not self.last:
            raise GameError("there is nothing to undo")
        return self.remove(self.last.id)

    def remove(self, id: int) -> Match:
        """Strike out any entry. Without the end of a game, that game and the next are one."""
        place = self._place_of(id)
        return replace(self, entries=self.entries[:place] + self.entries[place + 1 :])

    def reassign(self, id: int, player: str) -> Match:
        """Give an entry to another player, as if it had been theirs at the time."""
        place, player = self._place_of(id), self._known(player)
        entry, then = self.entries[place], replace(self, entries=self.entries[:place])
        if entry.kind == GAME_OVER:
            raise GameError("the end of a game is nobody's")
        depends_on_player = entry.kind == FALSE_CALL and self.options.penalty == "set"
        entry = replace(
            entry, player=player, points=then._penalty(player) if depends_on_player else entry.points
        )
        return replace(self, entries=(*then.entries, entry, *self.entries[place + 1 :]))

    def with_options(self, options: Options) -> Match:
        """Play on under other rules. Points already given stand."""
        return replace(self, options=options)

    def to_record(self) -> dict[str, Any]:
        """What is stored: the facts, without what follows from them."""
        return {
            "id": self.id,
            "players": list(self.players),
            "options": asdict(self.options),
            "last_entry_id": self.last_entry_id,
            "entries": [entry.to_record() for entry in self.entries],
        }

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Match:
        """The reverse of `to_record`, of any version. All else raises ValueError, KeyError or TypeError."""
        if not isinstance(record["players"], list) or not is_whole(record["id"]):
            raise GameError("a match needs an id and a list of players")
        players = _seated([stored_name(name) for name in record["players"]])
        if unknown := set(record["options"]) - set(asdict(Options())):
            raise GameError(f"there is no option {min(unknown)!r}")
        entries: list[Entry] = []
        ids: set[int] = set()
        last_id, games_played = int(record.get("last_entry_id", 0)), 0
        for fields in record["entries"]:
            if games_played == len(players):
                raise GameError("a match has entries after its last game")
            entry = Entry.from_record(fields, players, last_id + 1)
            if entry.id in ids:  # a line copied in an editor
                entry = replace(entry, id=last_id + 1)
            entries.append(entry)
            ids.add(entry.id)
            last_id, games_played = max(last_id, entry.id), games_played + (entry.kind == GAME_OVER)
        return cls(players, Options(**record["options"]), tuple(entries), int(record["id"]), last_id)

    def standing(self) -> dict[str, Any]:
        """All that follows from the entries, without them."""
        derived = ("id", "game", "dealer", "games", "totals", "over", "winners", "begun", "progress")
        facts = {"players": list(self.players), "options": asdict(self.options)}
        return facts | {name: getattr(self, name) for name in derived}

    def to_dict(self) -> dict[str, Any]:
        """The record and all that follows from it, for display."""
        return self.to_record() | self.standing()

    def _known(self, player: str) -> str:
        alike = (
            [player] if player in self.players else [p for p in self.players if as_seen(p) == as_seen(player)]
        )
        if not alike:
            raise GameError(f"{player!r} is not playing: the players are {', '.join(self.players)}")
        return alike[0]

    def _penalty(self, player: str) -> int:
        has_a_set = self.games[-1][player] > 0
        return -1 if {"point": True, "set": has_a_set, "none": False}[self.options.penalty] else 0

    def _place_of(self, id: int) -> int:
        for place in reversed(range(len(self.entries))):
            if self.entries[place].id == id:
                return place
        raise GameError("that entry is no longer in the score")

    def _during(self, game: int | None) -> Match:
        """The match as it stood just before that game ended, or as it stands."""
        ends = [k for k, entry in enumerate(self.entries) if entry.kind == GAME_OVER] if game else []
        return (
            replace(self, entries=self.entries[: ends[game - 1]]) if game and 0 < game <= len(ends) else self
        )

    def _add(self, entry: Entry, game: int | None = None) -> Match:
        if entry.key and self.scored(entry.key):
            return self
        then = self._during(game)
        if then.over:
            raise GameError("the match is over: undo, or start a new one")
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        entry = replace(entry, id=self.last_entry_id + 1, time=now)
        entries = (*then.entries, entry, *self.entries[len(then.entries) :])
        return replace(self, entries=entries, last_entry_id=entry.id)


def _seated(names: list[str]) -> tuple[str, ...]:
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise GameError(f"a match needs 1 to {MAX_PLAYERS} players, not {len(names)}")
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise GameError(f"two players are called {twice!r}: give each a name of their own")
    return tuple(names)
