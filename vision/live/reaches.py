"""The arms and hands of the last few seconds, and from them the side of whoever was at a card."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from vision.live.sides import Side, consensus
from vision.live.sight import SAME_PLACE, Sight

MAX_LOOKS = 80
GRIP_SECONDS = 0.2  # for which a card may still be seen under the fingers that take it
# Weights of one look, in which a hand that surely rests on the card has 1.
ASTRAY_SHARE = 0.15  # of that, for a hand from a side where no arm's outline points
ARM_WEIGHT = 0.1  # of an arm's outline that ends at the card, and half of that a card's size away
SLIGHT_WEIGHT = 0.25  # all the looks together say little under this
RIVAL_WEIGHT = 0.2


class Reaches:
    def __init__(self) -> None:
        self._sights: deque[Sight] = deque(maxlen=MAX_LOOKS)

    def note(self, sight: Sight) -> None:
        if sight.arms or sight.hands:
            self._sights.append(sight)

    def taking(self, point: complex, seen_at: float) -> tuple[Side, bool]:
        """Who took the card that was last seen there at that time, and whether a rival was at it too."""
        votes, share = [], 1.0
        for sight in (sight for sight in self._sights if sight.time >= seen_at - GRIP_SECONDS):
            votes += [(share * weight, side) for weight, side in _votes(sight, point)]
            # Each time that the place looks bare, it is likelier that the card has already gone.
            if any(place.looks_bare and abs(place.point - point) < SAME_PLACE for place in sight.places):
                share /= 2
        side = consensus(votes, SLIGHT_WEIGHT)
        return side, any(weight > RIVAL_WEIGHT and side.apart(other) == 1 for weight, other in votes)

    def laying(self, point: complex, since: float) -> Side:
        """Who has laid a card there since that time."""
        sights = (sight for sight in self._sights if sight.time >= since)
        return consensus((vote for sight in sights for vote in _votes(sight, point)), SLIGHT_WEIGHT)


def _votes(sight: Sight, point: complex) -> Iterator[tuple[float, Side]]:
    for hand in sight.hands:
        if abs(hand.hand - point) < SAME_PLACE:
            astray = min((hand.side.apart(arm.side) for arm in sight.arms if arm.side.certainty), default=0)
            yield hand.side.certainty * (1 - astray * (1 - ASTRAY_SHARE)), Side(hand.side.degrees, 1)
    for arm in sight.arms:
        yield ARM_WEIGHT / (1 + abs(arm.hand - point) ** 4), arm.side
