"""Matches each reading of the table with the cards known to lie on it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from vision.core.table import Reading
from vision.live.tracking.anchoring import MIN_ANCHORS
from vision.live.tracking.arms import Arms
from vision.live.tracking.face import Face
from vision.live.tracking.geometry import apart, grown, warped
from vision.live.tracking.matching import (
    MAX_CREEP,
    SAME_PLACE,
    Find,
    as_reading_of,
    is_lookalike,
    may_be_part_of,
)
from vision.live.tracking.numbering import Numbering
from vision.live.tracking.places import INNER_SHARE, MIN_IN_VIEW, Bareness, Places
from vision.live.tracking.scene import Scene
from vision.live.tracking.track import Seen, Track
from vision.live.tracking.update import Arm, Arrival, Departure, Shift

MIN_DOUBTFUL_READINGS = 3  # in a row, before a doubtful card counts
MIN_NEW_TABLE = 3  # cards
MIN_HELD_SECONDS = 1.5  # for which a card must lie still under a hand, to count before it is let go
MIN_GONE_SECONDS = 0.15  # between two readings that both show a place without its card
MAX_CARRIED_SECONDS = 0.7  # for which a card that is read elsewhere may yet turn out to be only moved
MAX_CAMOUFLAGE_SECONDS = 3.5  # for which a place that looks bare may be an arm of the table's colour
MAX_PHANTOM_SECONDS = 2.0  # for which a card that was never sure stays listed while unread
MAX_UNSEEN_SECONDS = 300.0  # after which a card that is out of sight is forgotten, with no call
MAX_INTACT_SHARE = 0.02  # of a card, that may look changed while it lies untouched
MIN_WHOLE_SHARE = 0.9  # of a card, in view
MIN_SYMBOL_SHARE = 0.62  # of a card, in view, for some of its symbols to be
MAX_REMEMBERED_DRIFT = 1.5  # card sizes by which a card may be misplaced when it comes back into view
LAYING_SECONDS = 1.5  # before a card is first read, in which the hand that laid it is looked for
GLANCE_SLACK = 0.25  # seconds: a hand may have been seen only just before it reached a card


class Tracker:
    """The settled cards as `tracks`, and the `newcomers` that are not yet accepted."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.newcomers: list[Track] = []
        self._numbering = Numbering()

    @property
    def everything(self) -> list[Track]:
        return self.tracks + self.newcomers

    @property
    def awaits_proof(self) -> bool:
        # One doubtful reading is more often a trick of the cloth than a card, and holds nothing up.
        likely = any(len(track.pool) > 1 or track.pool[0].sure for track in self.newcomers)
        return likely or any(track.seen is Seen.GONE for track in self.tracks)

    def shift(self, warp: np.ndarray) -> None:
        """Follow a move of the camera or the table."""
        for track in self.everything:
            track.outline = warped(track.outline, warp)
        self._numbering.shift(warp)

    def keep(self, wanted: Callable[[Track], bool]) -> None:
        """Forget the other cards, without their having left."""
        self.tracks = [track for track in self.tracks if wanted(track)]

    def renumber(self) -> None:
        self._numbering = Numbering()
        self._numbering.number(self.tracks, [])
        self.tracks.sort(key=lambda track: track.id)

    def pair(self, finds: Sequence[Find], *, lost: bool) -> list[tuple[np.ndarray, np.ndarray]]:
        """The old and new outlines of the cards that are read again; doubtful ones only when `lost`."""
        known = {track.card: track.outline for track in reversed(self.everything)}
        again = [find for find in finds if find.reading.card in known]
        sure = [find for find in again if find.reading.sure]
        return [
            (known[find.reading.card], find.outline)
            for find in (sure if len(sure) >= MIN_ANCHORS or not lost else again)
        ]

    def is_another_table(self) -> bool:
        """In a frame that could not be placed, whether enough new cards lie still to give up the old."""
        return sum(track.sure for track in self.newcomers) >= min(MIN_NEW_TABLE, len(self.tracks)) > 0

    def glance(self, scene: Scene, time: float) -> None:
        """Note which cards still look as they did. The scene's cards are `everything`, in that order."""
        places = grown(scene.thumbnail.small(scene.cards), INNER_SHARE)
        for track, place in zip(self.everything, places, strict=False):
            if scene.changed_share(place) > MAX_INTACT_SHARE:
                track.disturbed = True
            elif track.seen is Seen.LYING:
                track.seen_at = time

    def observe(
        self, finds: Sequence[Find], frame: np.ndarray, places: Places, time: float, *, placed: bool
    ) -> None:
        """Take a reading. A frame that is not `placed` on the known table shows no card gone."""
        finds = list(finds)
        for find in finds:
            find.touched, find.cut = (
                places.is_touched(find.outline),
                places.in_view(find.outline) < MIN_WHOLE_SHARE,
            )
        for track in self.everything if places.fresh else []:
            track.disturbed = True
        missing = [track for track in self.tracks if not self._find_again(track, finds, time)]
        wanted = {track.card for track in missing}
        strangers = [find for find in finds if not (find.reading.sure and find.reading.card in wanted)]
        for track in list(missing) if placed else []:
            if find := self._recognise(track, strangers, time):
                missing.remove(track)
                strangers.remove(find)
                finds.remove(find)
        parts = [find for find in strangers if any(may_be_part_of(track, find) for track in missing)]
        glimpsed = self._follow_newcomers([find for find in finds if find not in parts], places, time)
        for track in (*missing, *glimpsed):
            if not placed or any(apart(track.outline, part.outline) < SAME_PLACE for part in parts):
                track.miss(_hidden(track, places), time)
                track.unbare_at = time
            else:
                self._look_for(track, frame, places, time)
        self.newcomers += glimpsed
        for track in self.tracks:
            reach = grown(track.outline, 1.5)
            track.surrounded |= bool((reach >= 0).all() and (reach < frame.shape[1::-1]).all())
        self.keep(lambda track: not _is_forgotten(track, time))

    def settle(self, arms: Arms, time: float) -> tuple[list[Departure], list[Arrival], list[Shift]]:
        """Accept every change that is proven."""
        settled = [track for track in self.newcomers if _has_settled(track, time)]
        self.newcomers = [track for track in self.newcomers if track not in settled]
        shifted = []
        for newcomer in list(settled):
            same = (t for t in self.tracks if t.card == newcomer.card and t.read_at < time)
            if track := next(same, None):
                settled.remove(newcomer)
                shifted += self._relocate(track, newcomer, arms, time)
        gone = [track for track in self.tracks if self._has_gone(track, settled, time)]
        left = [
            Departure(t.reading(), t.seen_at, _takers(t, arms), any(is_lookalike(t, new) for new in settled))
            for t in gone
        ]
        for track in gone:
            self._numbering.release(track)
        self.keep(lambda track: track not in gone)
        self._numbering.number(settled, self.tracks)
        self.tracks = sorted(self.tracks + settled, key=lambda track: track.id)
        arrived = [
            Arrival(t.reading(), arms.at(t.outline, t.since - LAYING_SECONDS, t.since, t.since))
            for t in settled
        ]
        return left, arrived, shifted

    def _find_again(self, track: Track, finds: list[Find], time: float) -> bool:
        reach = MAX_REMEMBERED_DRIFT if track.seen is Seen.OUT_OF_VIEW else SAME_PLACE
        for find in finds:
            if find.reading.card == track.card and apart(track.outline, find.outline) < reach:
                _see(track, find, find.reading, time)
                finds.remove(find)
                return True
        return False

    def _recognise(self, track: Track, finds: list[Find], time: float) -> Find | None:
        """The find in a card's place that is that card, misread now or before."""
        for find in finds:
            if apart(track.outline, find.outline) < SAME_PLACE and (reading := as_reading_of(track, find)):
                _see(track, find, reading, time)
                return find
        return None

    def _follow_newcomers(self, finds: list[Find], places: Places, time: float) -> list[Track]:
        """Returns those that are not read again, but did lie there: read for sure, let go, and seen still."""
        earlier, self.newcomers = self.newcomers, []
        for find in finds:
            still = (track for track in earlier if apart(track.outline, find.outline) < MAX_CREEP)
            track = next(still, None)
            if track and track.could_be(find.reading):
                earlier.remove(track)
                _see(track, find, find.reading, time)
            else:
                track = Track(find.reading, find.face, time)
                track.dealt = places.is_new(find.outline)
            track.free |= not find.touched
            self.newcomers.append(track)
        read = {find.reading.card for find in finds} | {track.card for track in self.tracks}
        glimpsed = [t for t in earlier if t.free and t.pool[-1].sure and t.seen_at > t.since and t.disturbed]
        glimpsed = [track for track in glimpsed if track.card not in read]
        for track in glimpsed:
            track.sure = True
        return glimpsed

    def _look_for(self, track: Track, frame: np.ndarray, places: Places, time: float) -> None:
        """Decide whether a card that was not read is still there, hidden or gone."""
        rivals = [other for other in self.newcomers if apart(track.outline, other.outline) < SAME_PLACE]
        elsewhere = any(other.card == track.card for other in self.newcomers)
        face, seen, bareness = Face(frame, track.outline), _hidden(track, places), Bareness.NOT_BARE
        if rivals:
            seen = Seen.GONE if any(other.free for other in rivals) else Seen.COVERED
        elif not elsewhere and places.in_view(track.outline) > MIN_WHOLE_SHARE and face.resembles(track.face):
            return track.confirm(time)
        elif (track.disturbed or elsewhere) and not _may_show(face, track, places):
            bareness = places.bareness(track.outline)
        track.unbare_at = time if bareness is Bareness.NOT_BARE else track.unbare_at
        lasting = time - max(track.unbare_at, track.seen_at) > MAX_CAMOUFLAGE_SECONDS
        track.miss(Seen.GONE if bareness is Bareness.BARE or lasting else seen, time)

    def _has_gone(self, track: Track, settled: list[Track], time: float) -> bool:
        if track.seen is not Seen.GONE:
            return False
        if any(other.card == track.card for other in self.newcomers):
            return time - track.gone_at > MAX_CARRIED_SECONDS
        if any(apart(track.outline, other.outline) < SAME_PLACE for other in settled):
            return True
        replacing = any(apart(track.outline, other.outline) < SAME_PLACE for other in self.newcomers)
        return time - track.gone_at >= (MAX_CARRIED_SECONDS if replacing else MIN_GONE_SECONDS)

    def _relocate(self, track: Track, newcomer: Track, arms: Arms, time: float) -> list[Shift]:
        """A known card that lies elsewhere keeps its number."""
        before, seen_at, movers = track.reading(), track.seen_at, _takers(track, arms)
        track.outline, track.face = newcomer.outline, newcomer.face
        track.see(newcomer.pool[-1], newcomer.face, time)
        return [Shift(before, track.reading(), seen_at, movers)]


def _see(track: Track, find: Find, reading: Reading, time: float) -> None:
    """A card's place stays where it lay for as long as a hand is on it, or the frame cuts it."""
    if (track.seen is Seen.OUT_OF_VIEW or not find.touched) and (find.reading.sure or not track.sure):
        track.approach(find.outline)
    track.see(reading, find.face, time)


def _may_show(face: Face, track: Track, places: Places) -> bool:
    """Whether a place may show its card still: faintly, or only by a blank end."""
    sliver = places.in_view(track.outline) < MIN_SYMBOL_SHARE
    return face.shows_trace_of(track.face) or (sliver and face.has_paper_of(track.face))


def _hidden(track: Track, places: Places) -> Seen:
    share = places.in_view(track.outline)
    covered = share > MIN_WHOLE_SHARE or (share > MIN_IN_VIEW and places.is_touched(track.outline))
    return Seen.COVERED if covered else Seen.OUT_OF_VIEW


def _takers(track: Track, arms: Arms) -> tuple[Arm, ...]:
    return arms.at(
        track.outline, min(track.read_at, track.seen_at - GLANCE_SLACK), track.seen_at, track.gone_at
    )


def _has_settled(newcomer: Track, time: float) -> bool:
    read_enough = newcomer.sure or len(newcomer.pool) >= MIN_DOUBTFUL_READINGS
    return read_enough and (newcomer.free or time - newcomer.since >= MIN_HELD_SECONDS)


def _is_forgotten(track: Track, time: float) -> bool:
    """A doubtful card that is no longer read, though nothing has happened to its place, never was one."""
    phantom = not track.sure and not track.disturbed and track.seen is not Seen.OUT_OF_VIEW
    return (
        phantom and time - track.read_at > MAX_PHANTOM_SECONDS
    ) or time - track.seen_at > MAX_UNSEEN_SECONDS
