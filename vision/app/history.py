"""The calls of a sitting in order: which wait, which is on show, and which a new one replaces."""

from __future__ import annotations

from collections.abc import Callable

from vision.app.claim import CONTESTED, WAITING, Claim

VERDICT_SECONDS = 15.0  # for which a call stays on show when nobody has to own it
MAX_SETTLED = 200  # calls, about two long evenings' worth; one that waits is never dropped


class History(list[Claim]):
    """The oldest first."""

    @property
    def waiting(self) -> list[Claim]:
        return [claim for claim in self if claim.state in (WAITING, CONTESTED)]

    def shown(self, time: float | None = None) -> Claim | None:
        last = self[-1] if self and not self[-1].dismissed else None
        if last and time is not None and time - last.time >= VERDICT_SECONDS:
            last = None
        return last if last and last.automatic else next(reversed(self.waiting), last)

    def repeats(self, claim: Claim, match: int, game: int) -> int:
        """How often these cards have been called before: falsely, or in an earlier deal of this game."""
        earlier = [other for other in self if (other.match, other.game) == (match, game)]
        return sum(set(c.cards) == set(claim.cards) and not (c.picked or c.void) for c in earlier)

    def add(self, claim: Claim) -> None:
        """It takes over the entry of cards that were picked or put back before they were taken."""
        self.drop_picks(lambda pick: claim.picked)
        for earlier in [c for c in self if claim.key and (c.match, c.key) == (claim.match, claim.key)]:
            earlier.key = earlier.player = ""
            if earlier.picked:
                self.remove(earlier)
        self[:-MAX_SETTLED] = History(self[:-MAX_SETTLED]).waiting
        self.append(claim)

    def drop_picks(self, stale: Callable[[Claim], bool]) -> None:
        """Picked cards are only a question, which goes when it is out of date. One that scored is kept."""
        for pick in [claim for claim in self if claim.picked and stale(claim)]:
            pick.dismissed = True
            if not pick.player:
                self.remove(pick)
