"""Whether a reading in a known card's place is of that card. A matched sighting is taken off its list."""

from __future__ import annotations

import math
from dataclasses import replace

from vision.core.table import Reading, centre_of
from vision.live.tracking.geometry import size_of
from vision.live.tracking.ground import Survey
from vision.live.tracking.look import Look
from vision.live.tracking.track import Track

SAME_PLACE = 0.45  # card sizes; the nearest neighbour is 0.8 away
BURNT_OUT = "{card} is too bright to read: dim the light"

Sighting = tuple[Reading, Look]


def _in_place_of(track: Track, sightings: list[Sighting]) -> list[Sighting]:
    centre = centre_of(track.outline.tolist())
    reach = SAME_PLACE * size_of(track.outline)
    return [each for each in sightings if math.dist(each[0].centre, centre) < reach]


def _use_up(sightings: list[Sighting], reading: Reading) -> None:
    sightings[:] = [each for each in sightings if each[0] is not reading]


def find_again(track: Track, sightings: list[Sighting], time: float) -> bool:
    for reading, look in _in_place_of(track, sightings):
        if reading.card == track.card:
            track.see(reading, look, time)
            _use_up(sightings, reading)
            return True
    return False


def is_misread(
    track: Track, sightings: list[Sighting], missing: list[Track], survey: Survey, time: float
) -> bool:
    """Whether another card that was read in a track's place may be no more than a poor view of it."""
    for reading, look in _in_place_of(track, sightings):
        if reading.sure and any(other.card == reading.card for other in missing):
            continue
        differences = track.differences(reading.card)
        here = Look(look.thumb, track.outline)
        if here.is_same(track.look) or (track.could_be(reading) and here.resembles(track.look)):
            track.see(reading, look, time)
        elif (
            differences == {"fill"}
            and "solid" not in (track.card.fill, reading.fill)
            and (here.differs_by_exposure(track.look) or survey.is_untouched(track.outline))
        ):
            track.see(replace(reading, doubt=BURNT_OUT) if look.is_burnt_out else reading, look, time)
        elif (not reading.sure and here.has_pattern_of(track.look)) or (
            # Fingers over a card hide symbols and bend outlines.
            (not reading.sure or differences <= {"count", "shape"}) and survey.is_reached(track.outline)
        ):
            track.covered, track.absences = True, 0
        else:
            continue
        _use_up(sightings, reading)
        return True
    return False
