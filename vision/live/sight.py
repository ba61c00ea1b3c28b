"""What one look at the table has shown, as plain data: all that is known of the pictures after `tracking`.

A point is a complex number on the table's plane, in card sizes: the side of a square of a card's area.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from vision.core.table import Gap, Reading
from vision.live.sides import Side

SAME_PLACE = 0.45  # card sizes between two centres; the nearest neighbour is 0.8 away


class Shows(Enum):
    CARD = auto()
    COVER = auto()  # something in the way
    NO_CARD = auto()  # the bare table, or a later card, which has a place of its own
    OUT_OF_VIEW = auto()


@dataclass(frozen=True)
class PlaceSight:
    """Where one card lies, or lately lay."""

    id: int
    reading: Reading  # its corners are in this frame
    point: complex
    shows: Shows
    bare_at: float = 0.0  # when it, or the place that lay here before it, was last seen bare
    dealt: bool = False  # the card was seen to arrive
    looks_bare: bool = False  # though an arm or its shadow may look so too


@dataclass(frozen=True)
class Arm:
    hand: complex
    side: Side


@dataclass(frozen=True)
class Sight:
    time: float
    places: tuple[PlaceSight, ...] = ()
    arms: tuple[Arm, ...] = ()
    loose: tuple[Reading, ...] = ()  # cards read at no place: in a hand, or not yet at rest
    gaps: tuple[Gap, ...] = ()  # where a card may lie unread
    flaws: tuple[str, ...] = ()
    blue: bool = False
    read_at: float = 0.0  # when the cards were last read
    settled: bool = True  # nothing moves among the cards, and nothing waits to be read
    hurried: bool = False  # too much happens between two frames
    blind: bool = False  # the camera is covered, or looks elsewhere
    hands: tuple[Arm, ...] = ()  # that may rest on a place; the certainty of a side is the chance of that
