"""Turns the referee's calls into points, but only when a player says whose they are."""

from __future__ import annotations

from collections.abc import Callable

from vision.core.dispute import NOT_A_SET
from vision.core.game import GameError
from vision.core.score import Match
from vision.live.calls import Call
from vision.store import ScoreStore


class Scorer:
    """Each action saves the match and returns a line for the players, or raises GameError or StoreError."""

    def __init__(self, store: ScoreStore, match: Match) -> None:
        self.match, self._store = match, store
        self._calls: list[Call] = []  # the last call, or the last two if they came together
        self._given: dict[int, Call] = {}  # by the position of their entries in the match

    @property
    def open_call(self) -> Call | None:
        """The call that the next number key gives away. A set that was put back is nobody's."""
        given = [set(call.verdict.cards) for call in self._given.values() if not call.returned]
        for call in self._calls:
            void = call.returned and call.verdict.verdict != NOT_A_SET
            if not void and set(call.verdict.cards) not in given and not self._is_given(call):
                return call
        return None

    def hear(self, call: Call) -> None:
        self._calls = [*(other for other in self._calls if other.time == call.time and not call.picked), call]

    def refresh(self) -> None:
        """Take in what the web page may have added."""
        self.match = self._store.get(self.match.id)

    def give_call(self, number: int) -> str:
        call = self.open_call
        if call is None:
            raise GameError("there is no call to give: A and a number gives a point without one")
        if call.verdict.verdict == NOT_A_SET:
            line = self.penalise(number)
        else:
            line = self.award(number, fully_dealt=call.fully_dealt)
        self._given[len(self.match.entries)] = call
        return line

    def award(self, number: int, *, fully_dealt: bool = True) -> str:
        player = self._player(number)
        self._change(lambda match: match.award(player, fully_dealt=fully_dealt))
        return f"A point for {player}."

    def penalise(self, number: int) -> str:
        player = self._player(number)
        self._change(lambda match: match.penalise(player))
        cost = f"a {self.match.options.penalty}" if self.match.entries[-1].points else "nothing"
        return f"A false call costs {player} {cost}. Any cards taken go back."

    def undo(self) -> str:
        self.refresh()
        entries = self.match.entries
        self._change(Match.undo)
        self._given.pop(len(entries), None)
        return f"Undone: {entries[-1]}."

    def new_game(self) -> str:
        """Pass the deal, unless nothing has happened in this game. After the last game, start a match."""
        self.refresh()
        match, self._calls, self._given = self.match, [], {}
        if match.over:
            self.match = self._store.begin(match.players, match.options)
        elif match.entries and match.entries[-1].player:
            self._change(Match.end_game)
        if self.match.over:
            return "The match is over. G starts another."
        return f"Game {self.match.game}: {self.match.dealer} deals."

    def _is_given(self, call: Call) -> bool:
        return any(call is other for other in self._given.values())

    def _player(self, number: int) -> str:
        if not 1 <= number <= len(self.match.players):
            raise GameError(f"there is no player {number}")
        return self.match.players[number - 1]

    def _change(self, change: Callable[[Match], Match]) -> None:
        self.match = self._store.update(self.match.id, change)
