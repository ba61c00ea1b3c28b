"""Learns the seats in a few seconds: each player is named in turn, and reaches over the cards."""

from __future__ import annotations

from collections.abc import Sequence

from vision.app.seats import MAX_REACH_DEGREES, MIN_LEAD_DEGREES, apart, mean_side
from vision.core.message import Message
from vision.live.sides import ANOTHERS_ARM

MIN_REACH_SECONDS = 0.4  # for which arms must be seen from one side alone
MAX_FLICKER_SECONDS = 0.5  # for which an arm may go unseen and still be the same reach
MAX_WAIT_SECONDS = 20.0  # for each player


class RollCall:
    """It writes each side that it learns into `seats`. An arm that was there before the name is nobody's."""

    def __init__(self, players: Sequence[str], seats: dict[str, float], time: float) -> None:
        self._players, self._seats = list(players), seats
        self._asked_again = False
        self._time = self._named_at = time
        self._arms: Sequence[float] = ()
        self._earlier: dict[float, float] = {}  # the side of each arm from before, and when it was last seen
        self._reach: list[tuple[float, float]] = []  # time and side

    @property
    def player(self) -> str:
        """Whose turn it is, or "" when all have had theirs."""
        return next(iter(self._players), "")

    @property
    def request(self) -> Message:
        return Message("say_reach", player=self.player)

    def skip(self) -> list[Message]:
        """Go on to the next player, and say so."""
        del self._players[0]
        self._ask(again=False)
        return [self.request] if self.player else []

    def see(self, time: float, arms: Sequence[float]) -> list[Message]:
        """Take in the arms of one frame. Returns what is to be said."""
        self._time, self._arms = time, arms
        if abs(time - self._named_at) > MAX_WAIT_SECONDS:
            return [Message("say_no_hand", player=self.player), *self.skip()]
        side = self._steady_side(time, self._new_arms(time, arms))
        if side is None:
            return []
        player = self.player
        near = [other for other, seat in self._seats.items() if apart(seat, side) < MIN_LEAD_DEGREES]
        if near and not self._asked_again:
            self._ask(again=True)
            return [Message("say_side_taken", player=player, other=near[0])]
        self._seats[player] = side
        return [*(Message("say_same_side", player=player, other=other) for other in near[:1]), *self.skip()]

    def _ask(self, again: bool) -> None:
        self._named_at, self._asked_again = self._time, again
        self._earlier, self._reach = dict.fromkeys(self._arms, self._time), []

    def _new_arms(self, time: float, arms: Sequence[float]) -> list[float]:
        earlier = [side for side, seen in self._earlier.items() if time - seen <= MAX_FLICKER_SECONDS]
        staying = [arm for arm in arms if any(apart(arm, side) <= MAX_REACH_DEGREES for side in earlier)]
        self._earlier = {side: self._earlier[side] for side in earlier} | dict.fromkeys(staying, time)
        return [arm for arm in arms if arm not in staying]

    def _steady_side(self, time: float, arms: list[float]) -> float | None:
        """An arm and its hard shadow look like two arms, a little apart."""
        if not arms or max(apart(one, other) for one in arms for other in arms) >= ANOTHERS_ARM:
            self._reach = [] if arms else self._reach
            return None
        arm = mean_side(arms)
        if self._reach:
            seen, side = self._reach[-1]
            if time - seen > MAX_FLICKER_SECONDS or apart(side, arm) > MIN_LEAD_DEGREES:
                self._reach = []
        self._reach.append((time, arm))
        steady = time - self._reach[0][0] >= MIN_REACH_SECONDS
        return mean_side([side for _, side in self._reach]) if steady else None
