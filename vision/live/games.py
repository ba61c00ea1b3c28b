"""Tells one game from the next, and takes a game up again when its table was only out of sight."""

from __future__ import annotations

from vision.core.dealer import full_table
from vision.core.table import Table
from vision.live.call import Call
from vision.live.following import Game
from vision.live.history import Absence, History, State
from vision.live.judge import Judge
from vision.live.sides import Side
from vision.live.sight import Shows, Sight

MIN_SAME_TABLE_SHARE = 2 / 3  # two shuffled deals share about a seventh of their cards


class Games:
    def __init__(self) -> None:
        self.game = Game()
        self.judge = Judge(self.game)
        self.last_call: Call | None = None
        self._broken_off: tuple[Game, Table, bool] | None = None  # its table, and whether that was swept up

    def begin(self, *, complete: bool, after: Table | None = None) -> None:
        """Start a game with the cards that lie there. If the table `after` comes back, so does its game."""
        self._broken_off = (self.game, after, bool(self.judge.cleared)) if after and after.cards else None
        last, self.game = self.game, Game(complete=complete)
        self.game.cards = [
            History(old.reading, old.state, old.place, old.point, old.seen_at) for old in last.in_layout
        ]
        self.game.layout.places = last.layout.places
        self.judge, self.last_call = Judge(self.game), None

    def follow(self, sight: Sight, before: Table, beginners: bool) -> list[Absence]:
        """The absences that begin in this sight, in whichever game it turns out to show."""
        ids = {place.id for place in sight.places}
        if len(lying := self.game.in_layout) > 2 and not any(history.place in ids for history in lying):
            self.begin(complete=False, after=before)
            self.game.cards = []
        self._notice_a_deal(sight)
        game, count = self.game, len(self.game.in_layout)
        absences = game.follow(sight, before)
        if count < min(len(game.in_layout), full_table(beginners)) and not any(h.absence for h in game.cards):
            game.renumber()
        return absences + self._resume(sight)

    def _notice_a_deal(self, sight: Sight) -> None:
        """The first cards on a bare table begin a game, unless they are the last call, put back."""
        game, last = self.game, self.last_call
        taken = {history.place for history in game.cards}
        new = [p for p in sight.places if p.shows is Shows.CARD and p.id not in taken and p.reading.sure]
        if not new or any(history.reading.sure for history in game.in_layout) or self.judge.waiting:
            return
        if last and any(place.reading.card in last.verdict.cards for place in new):
            return
        complete = all(place.dealt for place in new) or (game.complete and not game.cards)
        if last:
            self.begin(complete=complete, after=last.before)
        self.game.complete = complete

    def _resume(self, sight: Sight) -> list[Absence]:
        """Go on with the earlier game if its table is back. Three cards gone meanwhile were a call."""
        if self._broken_off is None or self.last_call or not sight.settled:
            return []
        (earlier, table, swept), game = self._broken_off, self.game
        lying = {history.card for history in game.in_layout}
        gone = [reading for reading in table.cards if reading.card not in lying]
        if len(table.cards) - len(gone) <= max(2, MIN_SAME_TABLE_SHARE * len(table.cards)):
            return []
        away = {old.card: old for old in earlier.cards if old.card not in lying}
        away = {
            card: History(old.reading, State.WON if old.state is State.WON else State.UNKNOWN)
            for card, old in away.items()
        }
        game.cards += away.values()
        game.complete, self._broken_off = earlier.complete and not gone, None
        whole = not sight.gaps and len(game.in_layout) >= len(table.cards) - 3 and not sight.loose
        if len(gone) != 3 or swept or not whole or not away.keys() >= {reading.card for reading in gone}:
            return []
        absences = [Absence(away[r.card], r, 0, Side(), sight.time, sight.time, table) for r in gone]
        for absence in absences:
            absence.history.state, absence.history.absence = State.IN_HAND, absence
        return absences
