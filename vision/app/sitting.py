"""One evening at one table: the calls that wait, whose they may be, and how much is revealed.

The window and the page show a Sitting and pass the players' wishes on to it. It sees no frames.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable

from vision.app.claim import CONTESTED, Claim
from vision.app.history import History
from vision.app.seats import seats, sitter
from vision.app.store import Store, StoreError
from vision.core.fields import FieldError, Json, field, items
from vision.core.game import GameError
from vision.core.marks import REVEALED_CARDS
from vision.core.message import Message
from vision.core.score import Entry, Match
from vision.core.verdict import SET
from vision.live import Call, Event

REVEALS = tuple(REVEALED_CARDS)
RECORD_VERSION = 1


class Sitting:
    """Each action saves the match and returns a line for the players, or raises GameError or StoreError.

    Without a store no score is kept. Without a match, the one last played in the store is followed.
    """

    def __init__(
        self,
        store: Store | None = None,
        match: Match | None = None,
        reveal: str = "",
        hands_free: bool = False,
    ) -> None:
        self.match, self._store, self._follows = match, store, match is None
        self.hands_free = hands_free
        self.claims = History()
        self.last_number = 0  # of any call so far
        self._viewpoint = ""
        self._begun = match.id if match else 0  # the match for which the sets have been hidden
        self.refresh()
        self.reveal = reveal or ("none" if self.ongoing else "all")

    @property
    def ongoing(self) -> Match | None:
        return self.match if self.match and not self.match.over else None

    @property
    def waiting(self) -> list[Claim]:
        """The claims that need a person, the oldest first."""
        return self.claims.waiting

    def shown(self, time: float | None = None) -> Claim | None:
        """The last claim, unless it is settled and others wait. Given the time, an old one is put away."""
        return self.claims.shown(time)

    def proposed(self, claim: Claim) -> str:
        """Who sits where this call came from. Only what a person has said teaches a seat."""
        if claim.side is None or not claim.givable:
            return ""
        taught = [c for c in self.claims if c.player in self._playing.players and not c.automatic]
        return sitter(claim.side, seats((c.player, c.side) for c in taught if c.side is not None))

    def hint(self, claim: Claim) -> str:
        """What helps a person to say whose it is."""
        if earlier := self._won_before(claim):
            return Message("won_before", player=earlier.player)
        return (player := self.proposed(claim)) and Message("sits_there", player=player)

    def hear(self, event: Event) -> Message | None:
        """Take in what the referee reports. Returns a line if that has changed the score."""
        if event.kind == "taken" and event.call:
            return self._credit(self.add(event.call))
        if event.call:
            return self._revise(event.call, event.kind)
        if lying := {reading.card for reading in event.table.cards}:
            self.claims.drop_picks(lambda pick: not lying.issuperset(pick.cards))
        return None

    def add(self, call: Call) -> Claim:
        """Queue a call: the referee's own, or one on cards that a player has picked."""
        self.refresh()
        claim, self.last_number = Claim.of(call), call.number
        if match := self.ongoing:
            self.place(claim, match.id, match.game, self.claims.repeats(claim, match.id, match.game))
        self.claims.add(claim)
        return claim

    def place(self, claim: Claim, match: int, game: int, repeats: int = 0) -> None:
        """Tie a claim to a game. Its key is made of its cards, so no two screens can score it twice."""
        names = ", ".join(sorted(card.name() for card in claim.cards))
        claim.match, claim.game, claim.key = match, game, f"{game}.{repeats} {names}"
        claim.follow(self.match)

    def give(self, claim: Claim, player: str, correcting: bool = False) -> Message:
        """A point for a set or for "cannot tell", and the penalty for a false call.

        What a person has given goes to another player only when `correcting`.
        """
        self.refresh()
        if claim.player and (correcting or claim.automatic) and not claim.lapsed:
            self._change(lambda match: match.reassign(claim.entry, player))
            claim.credited = ""
        elif claim.givable:
            self._change(lambda match: _entered(match, claim, player))
            claim.dismissed = False
        elif claim.player:
            return Message("already_given", player=claim.player)
        else:
            raise GameError(Message("call_not_waiting"))
        claim.follow(self.match)
        return self._cost(claim.entry)

    def confirm(self, claim: Claim) -> Message:
        """Do what is proposed: give a call to the player at its side, or take a contested entry back."""
        self.refresh()
        if claim.state == CONTESTED:
            return self.take_back(claim)
        if player := self.proposed(claim):
            return self.give(claim, player)
        raise GameError(Message("nothing_proposed"))

    def take_back(self, claim: Claim) -> Message:
        """Strike a claim from the score. Unless it is nobody's, it then waits again."""
        if not claim.player or claim.lapsed:
            raise GameError(Message("call_not_scored"))
        entry, line = claim.entry, Message("taken_back", player=claim.player)
        self._change(lambda match: match.remove(entry) if match.entry(entry) else match)
        return line

    def dismiss(self, claim: Claim) -> Message:
        """Leave the score as it is."""
        claim.dismissed = True
        return Message("score_stands")

    def award(self, player: str) -> Message:
        return self._cost(self._change(lambda match: match.award(player)).entries[-1].id)

    def penalise(self, player: str) -> Message:
        return self._cost(self._change(lambda match: match.penalise(player)).entries[-1].id)

    def undo(self) -> Message:
        self.refresh()
        last = self._playing.last
        self._change(lambda match: match.remove(last.id) if last else match.undo())
        return Message("undone", entry=str(last))

    def new_game(self, after: tuple[int, int] | None = None) -> Message:
        """Pass the deal, unless nothing has happened in this game. After the last game, start a match.

        `after` is the match's id and games played as the player saw them. If that is past, the score stays.
        """
        self.refresh()
        self.claims.drop_picks(lambda pick: True)
        if self.claims and self.claims[-1] not in self.waiting:
            self.claims[-1].dismissed = True
        match = self.match
        if not match or not self._store or after not in (None, (match.id, match.games_played)):
            return Message("new_game")
        played = match.games_played
        if match.over and self.waiting:
            raise GameError(Message("calls_still_wait", count=len(self.waiting)))
        if match.over:
            self._follow(self._store.begin(match.players, match.options))
        elif (match.entries and match.entries[-1].player) or any(c.game > played for c in self.waiting):
            self._change(lambda now: now.end_game() if now.games_played == played else now)
        match = self._playing
        return Message("match_over" if match.over else "next_game", game=match.game, dealer=match.dealer)

    def look_from(self, viewpoint: str) -> None:
        """Name the camera and the way it is turned. From another, the sides seen so far mean nothing."""
        if viewpoint != self._viewpoint:
            self._viewpoint = viewpoint
            for claim in self.claims:
                claim.side = None

    def refresh(self) -> None:
        """Take in what other screens have done to the score. If that fails, the next action says why."""
        with contextlib.suppress(GameError, StoreError):
            if self._store:
                self._follow(self._store.latest() if self._follows else self._store.get(self._playing.id))

    def to_record(self) -> Json:
        """All that must outlive a restart. The score itself is in the store."""
        return {
            "version": RECORD_VERSION,
            "reveal": self.reveal,
            "hands_free": self.hands_free,
            "last_number": self.last_number,
            "viewpoint": self._viewpoint,
            "begun": self._begun,
            "claims": [claim.to_record() for claim in self.claims],
        }

    @classmethod
    def from_record(cls, store: Store, record: Json) -> Sitting:
        """The reverse of `to_record`. Raises FieldError or CardError."""
        if record.get("version") != RECORD_VERSION or record.get("reveal") not in REVEALS:
            raise FieldError("this is no sitting that this setfinder knows")
        sitting = cls(store, None, record["reveal"], field(record, "hands_free", bool))
        sitting.claims = History(map(Claim.from_record, items(record, "claims", dict)))
        sitting.last_number, sitting._begun = field(record, "last_number", int), field(record, "begun", int)
        sitting._viewpoint = field(record, "viewpoint", str)
        sitting._follow(sitting.match, afresh=True)
        return sitting

    @property
    def _playing(self) -> Match:
        if not self.match:
            raise GameError(Message("no_match"))
        return self.match

    def _won_before(self, claim: Claim) -> Entry | None:
        return self._playing.scored(won=claim.cards, game=claim.game) if claim.givable else None

    def _credit(self, claim: Claim) -> Message | None:
        """Hands-free. A penalty, a doubt and whatever the match refuses are left to a person."""
        clear = self.hands_free and claim.verdict == SET and not self._won_before(claim)
        if clear and (player := self.proposed(claim)):
            with contextlib.suppress(GameError, StoreError):
                self.give(claim, player)
                claim.credited = player
                return Message("point_hands_free", player=claim.player)
        return None

    def _revise(self, call: Call, happening: str) -> Message | None:
        """A point that no person gave is taken back without one."""
        for claim in (claim for claim in self.claims if claim.number == call.number):
            claim.returned |= happening == "returned"
            claim.withdrawn |= happening == "withdrawn"
            self.refresh()
            claim.dismissed &= not (claim.player and claim.void)
            if claim.state == CONTESTED and claim.automatic:
                with contextlib.suppress(GameError, StoreError):
                    return self.take_back(claim)
        return None

    def _cost(self, id: int) -> Message:
        match = self._playing
        entry = match.entry(id)
        assert entry
        cost = match.options.penalty if entry.points else "none"
        return Message("point_given" if entry.points > 0 else f"penalty_{cost}", player=entry.player)

    def _change(self, change: Callable[[Match], Match]) -> Match:
        match = self._playing
        assert self._store
        self._follow(self._store.update(match.id, change))
        return self._playing

    def _follow(self, match: Match | None, afresh: bool = False) -> None:
        if match is self.match and not afresh:
            return
        self.match = match
        if match and not match.over and match.id != self._begun:
            self._begun, self.reveal = match.id, "none"
        for claim in self.claims:
            claim.follow(match)


def _entered(match: Match, claim: Claim, player: str) -> Match:
    if claim.false:
        return match.penalise(player, cards=claim.cards, key=claim.key, game=claim.game)
    cards = claim.cards if len(claim.cards) == 3 else ()
    return match.award(player, fully_dealt=claim.fully_dealt, cards=cards, key=claim.key, game=claim.game)
