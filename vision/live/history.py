"""The state of one card, the table of how that changes, and the record of each time it was off its place."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from enum import Enum, auto

from vision.core.cards import Card
from vision.core.table import Reading, Table
from vision.live.sides import Side

MIN_DOUBTFUL_SECONDS = 1.0
LONG_HIDDEN = 4.0


class State(Enum):
    LYING = auto()  # seen at a place of the layout
    COVERED = auto()  # its place cannot be seen
    IN_HAND = auto()  # gone from its place, and lying nowhere else
    SHOWN = auto()  # lying outside the layout, soon after leaving it
    WON = auto()
    UNKNOWN = auto()  # gone, and nobody knows whether into the deck


class Step(Enum):
    SEEN = auto()  # in the layout
    HIDDEN = auto()
    GONE = auto()
    SEEN_BESIDE = auto()  # the layout
    AWARDED = auto()
    WITHDRAWN = auto()  # the verdict on it
    GIVEN_UP = auto()  # it is part of no further call


# A step that a state does not list changes nothing.
TRANSITIONS = {
    State.LYING: {Step.HIDDEN: State.COVERED, Step.GONE: State.IN_HAND, Step.GIVEN_UP: State.UNKNOWN},
    State.COVERED: {Step.SEEN: State.LYING, Step.GONE: State.IN_HAND, Step.GIVEN_UP: State.UNKNOWN},
    State.IN_HAND: {
        Step.SEEN: State.LYING,
        Step.SEEN_BESIDE: State.SHOWN,
        Step.AWARDED: State.WON,
        Step.GIVEN_UP: State.UNKNOWN,
    },
    State.SHOWN: {
        Step.SEEN: State.LYING,
        Step.GONE: State.IN_HAND,
        Step.AWARDED: State.WON,
        Step.GIVEN_UP: State.LYING,  # it was only moved
    },
    State.WON: {Step.SEEN: State.LYING, Step.WITHDRAWN: State.IN_HAND},
    State.UNKNOWN: {Step.SEEN: State.LYING},
}


@dataclass(eq=False)
class History:
    reading: Reading  # its id is the card's number on the table
    state: State = State.UNKNOWN
    place: int = 0  # the id of the place where it lies, in the layout or beside it; 0 for none
    point: complex = 0j  # of that place
    seen_at: float = 0.0  # when it last lay in sight
    came_at: float = -math.inf  # when it was seen to arrive
    hidden: tuple[float, float] = (0.0, 0.0)  # from and until when it was last covered for long
    absence: Absence | None = None  # the latest
    spare: bool = False  # dealt in place of a false call that has gone back, so it may be taken away

    @property
    def card(self) -> Card:
        return self.reading.card

    @property
    def is_in_layout(self) -> bool:
        return self.state in (State.LYING, State.COVERED)

    @property
    def is_fleeting(self) -> bool:
        """Whether it was seen in one look only, or briefly and with doubt, as a card in a passing hand is."""
        return self.seen_at - self.came_at < (0.05 if self.reading.sure else MIN_DOUBTFUL_SECONDS)

    def is_glimpsed(self, time: float) -> bool:
        """Whether it was seen for a moment only, and has been hidden for long since."""
        return self.seen_at - self.came_at < MIN_DOUBTFUL_SECONDS / 2 and time - self.seen_at > LONG_HIDDEN

    def step(self, step: Step) -> None:
        self.state = TRANSITIONS[self.state].get(step, self.state)


@dataclass(eq=False)
class Absence:
    """One time that a card was off its place. It was surely off from `left_at` to `off_until`."""

    history: History
    reading: Reading  # as it lay, and as it was read since
    place: int
    side: Side  # of the arm that took it
    seen_at: float  # when it last lay there in sight
    left_at: float
    before: Table
    off_until: float = math.inf
    back_at: float = math.inf  # when it was seen in the layout again
    back_side: Side = field(default_factory=Side)  # of the arm that put it back
    to_a_gap: bool = False  # it went to a place that an earlier call had left empty
    successor: Card | None = None  # dealt in its place
    shown: bool = False  # it has lain beside the layout
    rivalled: bool = False  # another player's hand was at the card too
    judged_at: float = math.inf

    @property
    def card(self) -> Card:
        return self.reading.card

    @property
    def is_judged(self) -> bool:
        return self.judged_at < math.inf

    @property
    def is_back(self) -> bool:
        return self.back_at < math.inf
