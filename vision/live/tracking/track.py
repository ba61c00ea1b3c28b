"""One card followed from frame to frame, with its readings pooled."""

from __future__ import annotations

import math
from collections import Counter, deque
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from vision.core.cards import FEATURES, Card
from vision.core.message import Message
from vision.core.table import Reading
from vision.live.tracking.face import Face
from vision.live.tracking.geometry import aligned, as_corners, size_of

POOL_SIZE = 12  # readings
DOUBTFUL_WEIGHT = 0.25  # of a doubtful reading's vote
MIN_LEAD = 1.5  # ratio of votes by which another card must lead before the track changes its mind
MAX_DISSENT = 0.25  # share of the sure readings that may name another card
MIN_SURE_READINGS = 2
MAX_JITTER = 0.08  # card sizes; corners that move less are smoothed, the others jump
SMOOTHING = 0.3  # share of the way that an outline goes to each new reading
WAVERING = Message("wavering")


class Seen(Enum):
    """What the last reading showed in a card's place."""

    LYING = auto()
    COVERED = auto()  # something that is neither the card nor the table
    OUT_OF_VIEW = auto()
    GONE = auto()  # the table, or another card


class Track:
    def __init__(self, reading: Reading, face: Face, time: float) -> None:
        self.id = 0  # none until it has lain still for long enough to count
        self.card = reading.card
        self.sure = False
        self.outline = np.array(reading.corners, float)  # where it lies, in the frame last read
        self.face = face  # when it was last read
        self.seen = Seen.LYING
        self.since = self.read_at = time  # when it was first and last read
        self.seen_at = time  # when it was last seen, if only at a glance
        self.gone_at = math.inf  # when its place was first seen without it
        self.plain_at = time  # when it was last plain what its place shows
        self.disturbed = False  # whether its place has changed or left the view since it was read
        self.free = False  # whether it has been seen with no hand on it
        self.dealt = False  # whether its place was seen without it
        self.surrounded = False  # whether the table has been in view all round it
        self.pool: deque[Reading] = deque(maxlen=POOL_SIZE)
        self.see(reading, face, time)

    def see(self, reading: Reading, face: Face, time: float) -> None:
        self.confirm(time)
        self.read_at = time
        if self.sure and not reading.sure:
            return  # a blurred or half-covered view takes nothing from what was clearly seen
        self.face = face
        self.pool.append(reading)
        if self.sure and all(each.card == self.card for each in self.pool):
            return
        votes: dict[Card, float] = {self.card: 0}
        for each in self.pool:
            votes[each.card] = votes.get(each.card, 0) + (1 if each.sure else DOUBTFUL_WEIGHT)
        leader = max(votes, key=votes.__getitem__)
        if votes[leader] > MIN_LEAD * votes[self.card]:
            self.card = leader
        clear = [each.card for each in self.pool if each.sure]
        agreeing = clear.count(self.card)
        self.sure = agreeing >= MIN_SURE_READINGS and len(clear) - agreeing <= MAX_DISSENT * len(clear)

    def confirm(self, time: float) -> None:
        """It is still there."""
        self.seen, self.seen_at, self.gone_at, self.disturbed = Seen.LYING, time, math.inf, False
        self.plain_at = time

    def miss(self, seen: Seen, time: float, *, ambiguous: bool = False) -> None:
        """It was not found."""
        self.gone_at = min(self.gone_at, time) if seen is Seen.GONE else self.gone_at
        self.seen, self.plain_at = seen, self.plain_at if ambiguous else time

    def approach(self, outline: np.ndarray) -> None:
        step = aligned(outline, self.outline) - self.outline
        jitter = np.abs(step).max() < MAX_JITTER * size_of(outline)
        self.outline = self.outline + step * (SMOOTHING if jitter else 1)

    def could_be(self, reading: Reading) -> bool:
        """Whether doubt on either side leaves room for this reading to be of this card."""
        mine = {self.card, *self.reading().alternatives}
        return not mine.isdisjoint({reading.card, *reading.alternatives})

    def differences(self, card: Card) -> set[str]:
        return {feature for feature in FEATURES if getattr(card, feature) != getattr(self.card, feature)}

    def reading(self) -> Reading:
        """The pooled reading."""
        corners = as_corners(self.outline)
        agreeing = [each for each in self.pool if each.card == self.card and (each.sure or not self.sure)]
        confidence = sum(each.confidence for each in agreeing) / max(1, len(agreeing))
        reading = Reading(self.id, self.card, corners, confidence)
        if self.sure:
            return reading
        named = Counter(card for each in self.pool for card in (each.card, *each.alternatives))
        return replace(
            reading,
            confidence=confidence * len(agreeing) / len(self.pool),
            doubt=next((each.doubt for each in reversed(self.pool) if each.doubt), WAVERING),
            alternatives=tuple(card for card, _ in named.most_common() if card != self.card),
        )
