"""One evening at one table: which calls can be scored, what they are worth, and how much is revealed.

The window and the page show a Sitting and pass the players' wishes on to it. It sees no frames.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from vision.app.score import Store, StoreError
from vision.core.dispute import NOT_A_SET, judge_ids
from vision.core.game import GameError
from vision.core.marks import REVEALED_CARDS
from vision.core.message import Message
from vision.core.score import Match
from vision.core.table import Table
from vision.live import Call, Event

REVEALS = tuple(REVEALED_CARDS)
VERDICT_SECONDS = 15.0  # for which a call stays on show when nobody has to own it


@dataclass(eq=False)
class Claim:
    """A call, and what the score has made of it."""

    number: int
    call: Call
    entry: int | None = None  # its position among the match's entries, once it is given
    dismissed: bool = False

    @property
    def false(self) -> bool:
        return self.call.verdict.verdict == NOT_A_SET

    @property
    def question(self) -> Message:
        return Message(f"whose_{self.call.verdict.verdict.replace(' ', '_')}")


class Sitting:
    """Each action saves the match and returns a line for the players, or raises GameError or StoreError.

    Without a store no score is kept. Without a match, the one last played in the store is followed.
    """

    def __init__(self, store: Store | None = None, match: Match | None = None, reveal: str = "") -> None:
        self.match, self._store, self._follows = match, store, match is None
        self.claims: list[Claim] = []  # of this game, the oldest first
        self._heard = 0
        self.refresh()
        self.reveal = reveal or ("none" if self.ongoing else "all")

    @property
    def ongoing(self) -> Match | None:
        return self.match if self.match and not self.match.over else None

    def hear(self, event: Event) -> None:
        if event.kind == "taken" and event.call:
            self._add(event.call)

    def pick(self, table: Table, ids: Sequence[int], time: float, *, fully_dealt: bool = True) -> Claim:
        """Judge three cards that a player points at, as a call."""
        return self._add(Call(judge_ids(table, ids), time, table, fully_dealt, picked=True))

    @property
    def waiting(self) -> list[Claim]:
        """The claims that somebody has to own. A set that was put back is nobody's."""
        if not self.ongoing:
            return []
        given = [claim.call for claim in self.claims if claim.entry is not None]
        scored = [set(call.verdict.cards) for call in given if not call.returned]
        return [
            claim
            for claim in self._latest
            if claim.entry is None
            and (claim.false or not claim.call.returned)
            and set(claim.call.verdict.cards) not in scored
        ]

    def shown(self, time: float) -> list[Claim]:
        """The claims to show now, the most pressing first."""
        return self.waiting or [c for c in reversed(self._latest) if time - c.call.time < VERDICT_SECONDS]

    def give(self, claim: Claim, player: str) -> Message:
        """A point for a set or for "cannot tell", and the penalty for a false call."""
        if claim not in self.waiting:
            raise GameError(Message("call_not_waiting"))
        line = self.penalise(player) if claim.false else self.award(player, claim.call.fully_dealt)
        claim.entry = len(self._playing.entries) - 1
        return line

    def dismiss(self, claim: Claim) -> None:
        claim.dismissed = True

    def claim(self, number: int) -> Claim:
        for claim in self.claims:
            if claim.number == number:
                return claim
        raise GameError(Message("call_not_waiting"))

    def outcome(self, claim: Claim) -> str:
        """What the score has made of a claim, if anything."""
        return "" if claim.entry is None else Message("scored", entry=str(self._playing.entries[claim.entry]))

    def award(self, player: str, fully_dealt: bool = True) -> Message:
        self._change(lambda match: match.award(player, fully_dealt=fully_dealt))
        return Message("point_given", player=player)

    def penalise(self, player: str) -> Message:
        match = self._change(lambda match: match.penalise(player))
        cost = match.options.penalty if match.entries[-1].points else "none"
        return Message(f"penalty_{cost}", player=player)

    def undo(self) -> Message:
        self.refresh()
        entries = self._playing.entries
        self._change(Match.undo)
        return Message("undone", entry=str(entries[-1]))

    def new_game(self) -> Message:
        """Pass the deal, unless nothing has happened in this game. After the last game, start a match."""
        self.refresh()
        self.claims = []
        if not (match := self.match) or not self._store:
            return Message("new_game")
        if match.over:
            match = self.match = self._store.begin(match.players, match.options)
        elif match.entries and match.entries[-1].player:
            match = self._change(Match.end_game)
        return Message("match_over" if match.over else "next_game", game=match.game, dealer=match.dealer)

    def refresh(self) -> None:
        """Take in what other screens have done to the score. If that fails, the next action says why."""
        with contextlib.suppress(GameError, StoreError):
            if self._store:
                self._follow(self._store.latest() if self._follows else self._store.get(self._playing.id))

    @property
    def _playing(self) -> Match:
        if not self.match:
            raise GameError(Message("no_match"))
        return self.match

    @property
    def _latest(self) -> list[Claim]:
        """The last claim, or the last two if they came together."""
        last = self.claims[-1].call if self.claims else None
        together = [claim for claim in self.claims[-2:] if last and claim.call.time == last.time]
        return [claim for claim in together[-1 if last and last.picked else 0 :] if not claim.dismissed]

    def _add(self, call: Call) -> Claim:
        self._heard += 1
        self.claims.append(Claim(self._heard, call))
        return self.claims[-1]

    def _change(self, change: Callable[[Match], Match]) -> Match:
        match = self._playing
        assert self._store
        self._follow(self._store.update(match.id, change))
        return self._playing

    def _follow(self, match: Match | None) -> None:
        if match and self.match and match.id != self.match.id:
            self.claims = []
        self.match = match
        for claim in self.claims:
            if match and claim.entry is not None and claim.entry >= len(match.entries):
                claim.entry = None
