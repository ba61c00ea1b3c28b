"""Whether a reading in a known card's place is of that card. A matched reading is taken off its list."""

from __future__ import annotations

import math
from dataclasses import replace

from vision.core.message import Message
from vision.core.table import Reading, centre_of
from vision.live.tracking.background import Comparison
from vision.live.tracking.face import Face
from vision.live.tracking.geometry import size_of
from vision.live.tracking.track import Track

SAME_PLACE = 0.45  # card sizes; the nearest neighbour is 0.8 away
BURNT_OUT = Message("burnt_out")

FaceReading = tuple[Reading, Face]


def _in_place_of(track: Track, readings: list[FaceReading]) -> list[FaceReading]:
    centre = centre_of(track.outline.tolist())
    reach = SAME_PLACE * size_of(track.outline)
    return [each for each in readings if math.dist(each[0].centre, centre) < reach]


def _use_up(readings: list[FaceReading], reading: Reading) -> None:
    readings[:] = [each for each in readings if each[0] is not reading]


def find_again(track: Track, readings: list[FaceReading], time: float) -> bool:
    for reading, face in _in_place_of(track, readings):
        if reading.card == track.card:
            track.see(reading, face, time)
            _use_up(readings, reading)
            return True
    return False


def is_misread(
    track: Track, readings: list[FaceReading], missing: list[Track], comparison: Comparison, time: float
) -> bool:
    """Whether another card that was read in a track's place may be no more than a poor view of it."""
    for reading, face in _in_place_of(track, readings):
        if reading.sure and any(other.card == reading.card for other in missing):
            continue
        differences = track.differences(reading.card)
        here = Face(face.thumbnail, track.outline)
        if here.is_same(track.face) or (track.could_be(reading) and here.resembles(track.face)):
            track.see(reading, face, time)
        elif (
            differences == {"fill"}
            and "solid" not in (track.card.fill, reading.fill)
            and (here.differs_by_exposure(track.face) or comparison.is_untouched(track.outline))
        ):
            track.see(replace(reading, doubt=BURNT_OUT) if face.is_burnt_out else reading, face, time)
        elif (not reading.sure and here.has_pattern_of(track.face)) or (
            # Fingers over a card hide symbols and bend outlines.
            (not reading.sure or differences <= {"count", "shape"}) and comparison.is_reached(track.outline)
        ):
            track.covered, track.absences = True, 0
        else:
            continue
        _use_up(readings, reading)
        return True
    return False
