"""Matches one reading with the known cards, and notes on each what was seen in its place."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision.core.table import Reading
from vision.live.tracking.face import Face
from vision.live.tracking.geometry import apart
from vision.live.tracking.matching import MAX_CREEP, SAME_PLACE, Find, as_reading_of, may_be_part_of
from vision.live.tracking.places import MIN_IN_VIEW, Bareness, Footing, Places
from vision.live.tracking.track import Seen, Track

MIN_WHOLE_SHARE = 0.9  # of a card, in view
MIN_SYMBOL_SHARE = 0.62  # of a card, in view, for some of its symbols to be
MAX_REMEMBERED_DRIFT = 1.5  # card sizes by which a card may be misplaced when it comes back into view
MAX_CAMOUFLAGE_SECONDS = 3.5  # for which a place that looks bare may be an arm of the table's colour


class Observation:
    def __init__(self, finds: Sequence[Find], frame: np.ndarray, places: Places, time: float) -> None:
        self._finds, self._frame, self._places, self._time = list(finds), frame, places, time
        for find in finds:
            find.touched = places.is_touched(find.outline)
            find.cut = places.in_view(find.outline) < MIN_WHOLE_SHARE

    def apply(self, tracks: Sequence[Track], newcomers: Sequence[Track]) -> list[Track]:
        """Bring the tracks up to date, and return the newcomers as they now stand."""
        missing = [track for track in tracks if not self._find_again(track)]
        if self._places.footing <= Footing.SMEARED:
            for track in missing:
                track.miss(self._hidden(track), self._time)
            lost = self._places.footing is Footing.LOST
            return self._follow(newcomers, self._finds) if lost else list(newcomers)
        wanted = {track.card for track in missing}
        strangers = [find for find in self._finds if not (find.reading.sure and find.reading.card in wanted)]
        missing = [track for track in missing if not self._recognise(track, strangers)]
        parts = [find for find in strangers if any(may_be_part_of(track, find) for track in missing)]
        present = self._follow(newcomers, [find for find in self._finds if find not in parts])
        listed = {track.card for track in (*tracks, *present)}
        glimpsed = [track for track in newcomers if track.card not in listed and _did_lie(track)]
        for track in glimpsed:
            track.sure = True
        for track in (*missing, *glimpsed):
            if any(apart(track.outline, part.outline) < SAME_PLACE for part in parts):
                track.miss(self._hidden(track), self._time)
            else:
                self._look_for(track, present)
        return present + glimpsed

    def _see(self, track: Track, find: Find, reading: Reading) -> None:
        """A card's place stays where it lay for as long as a hand is on it, or the frame cuts it."""
        if (
            self._places.footing is Footing.EXACT
            and not find.touched
            and (find.reading.sure or not track.sure)
        ):
            track.approach(find.outline)
        track.see(reading, find.face, self._time)

    def _find_again(self, track: Track) -> bool:
        reach = MAX_REMEMBERED_DRIFT if track.seen is Seen.OUT_OF_VIEW else SAME_PLACE
        for find in self._finds:
            if find.reading.card == track.card and apart(track.outline, find.outline) < reach:
                self._see(track, find, find.reading)
                self._finds.remove(find)
                return True
        return False

    def _recognise(self, track: Track, strangers: list[Find]) -> bool:
        """Whether another card that was read in its place is this one, misread now or before."""
        for find in strangers:
            if apart(track.outline, find.outline) < SAME_PLACE and (reading := as_reading_of(track, find)):
                self._see(track, find, reading)
                self._finds.remove(find)
                strangers.remove(find)
                return True
        return False

    def _follow(self, newcomers: Sequence[Track], finds: list[Find]) -> list[Track]:
        """A newcomer for each find: an earlier one if it has kept still."""
        earlier, present = list(newcomers), []
        for find in finds:
            track = next((track for track in earlier if apart(track.outline, find.outline) < MAX_CREEP), None)
            if track and track.could_be(find.reading):
                earlier.remove(track)
                self._see(track, find, find.reading)
            else:
                track = Track(find.reading, find.face, self._time)
                track.dealt = self._places.is_new(find.outline)
            track.free |= not find.touched
            present.append(track)
        return present

    def _look_for(self, track: Track, newcomers: list[Track]) -> None:
        """Decide whether a card that was not read is still there, hidden or gone."""
        if rivals := [other for other in newcomers if apart(track.outline, other.outline) < SAME_PLACE]:
            track.miss(Seen.GONE if any(other.free for other in rivals) else Seen.COVERED, self._time)
            return
        elsewhere = any(other.card == track.card for other in newcomers)
        face, in_view = Face(self._frame, track.outline), self._places.in_view(track.outline)
        if not elsewhere and in_view > MIN_WHOLE_SHARE and face.resembles(track.face):
            track.confirm(self._time)
            return
        may_show = face.shows_trace_of(track.face) or (
            in_view < MIN_SYMBOL_SHARE and face.has_paper_of(track.face)
        )
        bareness = Bareness.NOT_BARE
        if (track.disturbed or elsewhere) and not may_show:
            bareness = self._places.bareness(track.outline)
        ambiguous = bareness is Bareness.AMBIGUOUS
        gone = bareness is Bareness.BARE or (
            ambiguous and self._time - track.plain_at > MAX_CAMOUFLAGE_SECONDS
        )
        track.miss(Seen.GONE if gone else self._hidden(track), self._time, ambiguous=ambiguous)

    def _hidden(self, track: Track) -> Seen:
        share = self._places.in_view(track.outline)
        covered = share > MIN_WHOLE_SHARE or (share > MIN_IN_VIEW and self._places.is_touched(track.outline))
        return Seen.COVERED if covered else Seen.OUT_OF_VIEW


def _did_lie(newcomer: Track) -> bool:
    """Whether a card that was read only once lay on the table: sure, let go, still, and then hidden."""
    return (
        newcomer.free and newcomer.pool[-1].sure and newcomer.seen_at > newcomer.since and newcomer.disturbed
    )
