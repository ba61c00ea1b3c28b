"""The side that an arm comes from, with how certain that is, and what several views of it agree on."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

OWN_ARM, ANOTHERS_ARM = 22, 50  # degrees from where a player sits: either hand, and surely a neighbour's
MIN_CERTAINTY = 0.3  # of a side that is given out


class Side(NamedTuple):
    degrees: float = 0.0  # clockwise from the top of the picture, as the table would look from above
    certainty: float = 0.0  # from 0 to 1

    @property
    def known(self) -> float | None:
        return round(self.degrees) % 360 if self.certainty >= MIN_CERTAINTY else None

    def apart(self, other: Side) -> float:
        """0 for the arms of one player, 1 for those of two, and between where that is open."""
        turn = abs((self.degrees - other.degrees + 180) % 360 - 180)
        return min(1, max(0, (turn - OWN_ARM) / (ANOTHERS_ARM - OWN_ARM)))

    def contradicts(self, other: Side) -> bool:
        return self.apart(other) == 1 and min(self.certainty, other.certainty) >= MIN_CERTAINTY


def consensus(votes: Iterable[tuple[float, Side]], doubt: float = 0.0) -> Side:
    """The side that most of some weighted views have. Those against it and `doubt` lower its certainty."""
    views = [(weight * side.certainty, side) for weight, side in votes if weight * side.certainty]
    if not views:
        return Side()
    total = sum(weight for weight, _ in views)
    likeliest = min(views, key=lambda one: sum(weight * side.apart(one[1]) for weight, side in views))[1]
    agreeing = [
        (weight * (1 - side.apart(likeliest)), side) for weight, side in views if side.apart(likeliest) < 1
    ]
    mean = sum(cmath.rect(weight, math.radians(side.degrees)) for weight, side in agreeing)
    lead = max(0, 2 * abs(mean) - total) / (total + doubt)
    return Side(math.degrees(cmath.phase(mean)) % 360, lead * max(side.certainty for _, side in agreeing))
