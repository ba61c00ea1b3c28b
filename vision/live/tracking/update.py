"""What the tracking reports, as plain data. Corners are in the pixels of the frame just read."""

from __future__ import annotations

from dataclasses import dataclass

from vision.core.table import Reading


@dataclass(frozen=True)
class Arm:
    """One reach, from entering the picture to leaving it."""

    id: int
    side: float | None  # where it came from, in degrees clockwise from the top of the picture


@dataclass(frozen=True)
class Departure:
    reading: Reading
    seen_at: float  # when it was last seen lying there
    arms: tuple[Arm, ...] = ()  # those that can have taken it, likeliest first
    lookalike: bool = False  # what took its place is so like it that one of them may be a misreading


@dataclass(frozen=True)
class Arrival:
    reading: Reading
    arms: tuple[Arm, ...] = ()  # those that can have laid it, likeliest first


@dataclass(frozen=True)
class Shift:
    """A card that now lies elsewhere, and has kept its number."""

    before: Reading
    after: Reading
    seen_at: float  # when it was last seen in its old place
    arms: tuple[Arm, ...] = ()  # those that can have lifted it, likeliest first


@dataclass(frozen=True)
class Update:
    """What one reading has proven, and what it leaves open."""

    time: float
    left: tuple[Departure, ...] = ()
    arrived: tuple[Arrival, ...] = ()
    shifted: tuple[Shift, ...] = ()
    stayed: int = 0  # cards seen to lie where they did
    elsewhere: bool = False  # the camera shows another table: the old cards are dropped, and did not leave
    dealt_in_view: bool = False  # all that arrived was laid on places that had been seen without it
    hidden: tuple[int, ...] = ()  # ids of cards that are covered, out of view, or not yet proven gone
    arms: tuple[Arm, ...] = ()  # in the picture now
    calm: bool = True  # nothing moves among the cards, and no change awaits proof
