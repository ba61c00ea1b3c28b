"""Where each player sits, learnt from the sides that their calls came from.

A side is in degrees clockwise from the top of the picture.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

REMEMBERED_CALLS = 5  # of each player
MAX_REACH_DEGREES = 40  # by which a call may differ from a seat: under half the way to the next of four
MIN_LEAD_DEGREES = 25  # by which a seat must be nearer than any other to be named


def seats(calls: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Each player's side, from (player, side) of the calls so far. Who moves is found at the new seat."""
    sides = defaultdict(list)
    for player, side in calls:
        sides[player].append(side)
    return {player: _seat(theirs[-REMEMBERED_CALLS:]) for player, theirs in sides.items()}


def sitter(side: float, seats: dict[str, float]) -> str:
    """Who sits at this side, or "" if nobody is known to, or if it may be a neighbour."""
    nearest = sorted((abs(_turn(seat, side)), player) for player, seat in seats.items())
    if not nearest or nearest[0][0] > MAX_REACH_DEGREES:
        return ""
    return "" if len(nearest) > 1 and nearest[1][0] - nearest[0][0] < MIN_LEAD_DEGREES else nearest[0][1]


def _seat(sides: list[float]) -> float:
    turns = [_turn(sides[-1], side) for side in sides]
    return (sides[-1] + fmean(turn for turn in turns if abs(turn) <= MAX_REACH_DEGREES)) % 360


def _turn(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180
