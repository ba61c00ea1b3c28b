"""Whether what is read in a known card's place is that card, a poor view of it, or another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.core.message import Message
from vision.core.table import Reading
from vision.live.tracking.anchoring import MIN_ANCHORS
from vision.live.tracking.face import MIN_OUTLINE_MATCH, Face
from vision.live.tracking.geometry import apart, stacked
from vision.live.tracking.track import Track

SAME_PLACE = 0.45  # card sizes; the nearest neighbour is 0.8 away
OVERLAPPING = 0.8
MAX_CREEP = 0.12  # card sizes between two readings of a card that has been let go
BURNT_OUT = Message("burnt_out")


@dataclass(eq=False)
class Find:
    """A card that was read in the present frame."""

    reading: Reading
    frame: np.ndarray
    touched: bool = False  # an arm lies against it
    cut: bool = False  # by the edge of the frame

    @cached_property
    def outline(self) -> np.ndarray:
        return np.array(self.reading.corners, float)

    @cached_property
    def face(self) -> Face:
        return Face(self.frame, self.outline)


def pairs_of(
    tracks: Sequence[Track], finds: Sequence[Find], *, doubtful_too: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The old and the new outlines of the cards that are read again; of doubtful ones for want of better."""
    known = {track.card: track.outline for track in reversed(tracks)}
    again = [find for find in finds if find.reading.card in known]
    sure = [find for find in again if find.reading.sure]
    chosen = again if doubtful_too and len(sure) < MIN_ANCHORS else sure
    return stacked([known[find.reading.card] for find in chosen]), stacked([find.outline for find in chosen])


def as_reading_of(track: Track, find: Find) -> Reading | None:
    """A find that names another card, if it is this card all the same, and so has a vote on what that is."""
    reading, face = find.reading, find.face
    if face.is_same(track.face) or (track.could_be(reading) and face.resembles(track.face)):
        return reading
    stripes = track.differences(reading.card) == {"fill"} and "solid" not in (track.card.fill, reading.fill)
    if stripes and face.differs_by_exposure(track.face):
        return replace(reading, doubt=BURNT_OUT) if face.is_burnt_out else reading
    redrawn = reading.sure and not track.differences(reading.card).isdisjoint({"count", "shape"})
    alike = not redrawn and face.has_pattern_of(track.face, MIN_OUTLINE_MATCH)
    if not track.disturbed and (alike or not track.sure):
        return replace(reading, doubt=BURNT_OUT) if stripes and face.is_burnt_out else reading
    return reading if not track.sure and not find.touched and track.could_be(reading) else None


def may_be_part_of(track: Track, find: Find) -> bool:
    """Whether a find may be this card behind fingers or the frame's edge, which hide symbols."""
    if apart(track.outline, find.outline) > OVERLAPPING:
        return False
    alike = track.differences(find.reading.card) <= {"count", "shape"}
    if find.reading.sure:
        return find.touched and alike
    return find.touched or (find.cut and alike) or find.face.has_pattern_of(track.face)


def is_lookalike(track: Track, newcomer: Track) -> bool:
    """Whether one of two cards that followed each other in a place may be a misreading of the other."""
    return (
        apart(track.outline, newcomer.outline) < MAX_CREEP
        and len(track.differences(newcomer.card)) == 1
        and newcomer.face.has_pattern_of(track.face)
    )
