"""Matches each reading of the table with the cards known to lie on it."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from vision.core.table import Area, Reading, Table, in_area, reading_order
from vision.live.tracking.background import Background, Comparison
from vision.live.tracking.face import Face
from vision.live.tracking.geometry import apart, as_corners, fit_warp, size_of, warped
from vision.live.tracking.matching import SAME_PLACE, FaceReading, find_again, is_misread
from vision.live.tracking.motion import Thumbnail
from vision.live.tracking.track import Track

OVERLAPPING = 0.8  # card sizes between centres
MAX_CREEP = 0.12  # card sizes between two readings of a card that has been let go
MIN_DOUBTFUL_READINGS = 3  # in a row, before a doubtful card counts
MIN_ABSENCES = 2  # readings in a row, before a card has gone
MAX_UNDER_AN_ARM = 6  # cards
MIN_ANCHORS = 3  # cards that must agree on a jump of the camera
MAX_PHANTOM_SECONDS = 2.0  # for which a card that was never sure stays listed while unread
MAX_COVERED_SECONDS = 120.0  # after which a card that is out of sight is forgotten, with no call


@dataclass(frozen=True)
class Departure:
    reading: Reading
    lookalike: bool  # what took its place is so like it that one of them may be a misreading


@dataclass
class TableChange:
    """What has changed between two settled tables."""

    left: list[Departure] = field(default_factory=list)
    arrived: list[Reading] = field(default_factory=list)
    stayed: int = 0  # cards that lie where they did
    elsewhere: bool = False  # the camera shows another table altogether


class Tracker:
    """The settled cards as `tracks`, and the changes to them that are not yet accepted."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.confirmed = False  # whether the last reading showed just these cards, and all are sure
        self._newcomers: list[Track] = []
        self._background = Background()
        self._comparison: Comparison | None = None
        self._vacancies: dict[int, np.ndarray] = {}  # where each free number last lay

    @property
    def outlines(self) -> list[np.ndarray]:
        return [track.outline for track in self.tracks]

    @property
    def covered(self) -> list[int]:
        return [track.id for track in self.tracks if track.covered]

    @property
    def proofs(self) -> list[bool]:
        """For each change in sight, whether it has been seen often enough."""
        absent = [track.absences >= MIN_ABSENCES for track in self.tracks if track.absences]
        # One doubtful sighting is more often a trick of the cloth than a card, and holds nothing up.
        likely = [track for track in self._newcomers if len(track.pool) > 1 or track.pool[0].sure]
        return absent + [_has_settled(newcomer) for newcomer in likely]

    def shift(self, warp: np.ndarray) -> None:
        """Follow a move of the camera or the table."""
        for track in (*self.tracks, *self._newcomers):
            track.outline = warped(track.outline, warp)
        self._vacancies = {id: warped(outline, warp) for id, outline in self._vacancies.items()}
        self._background.shift(warp)

    def keep(self, wanted: Callable[[Track], bool]) -> None:
        """Forget the other cards, without their having left."""
        self.tracks = [track for track in self.tracks if wanted(track)]

    def observe(self, table: Table, thumbnail: Thumbnail, area: Area | None, time: float) -> None:
        def in_play(reading: Reading) -> bool:
            return in_area(reading.centre, area, table.width, table.height)

        readings = [(reading, Face(thumbnail, np.array(reading.corners, float))) for reading in table.cards]
        self._catch_up(readings)
        missing = [track for track in self.tracks if not find_again(track, readings, time)]
        self.confirmed = (
            not missing
            and not any(in_play(reading) for reading, _ in readings)
            and all(track.sure for track in self.tracks)
        )
        present = [track.outline for track in self.tracks if track not in missing]
        fresh = [face.outline for reading, face in readings if reading.sure]
        unclear = [track.outline for track in missing] + [face.outline for r, face in readings if not r.sure]
        self._comparison = comparison = Comparison(self._background, thumbnail, present, fresh, unclear)
        for track in missing:
            track.covered = False
        missing = [track for track in missing if not is_misread(track, readings, missing, comparison, time)]
        self._follow_newcomers(
            [
                (reading, face)
                for reading, face in readings
                if in_play(reading)
                or any(apart(track.outline, face.outline) < SAME_PLACE for track in missing)
            ],
            time,
        )
        for track in missing:
            self._look_for(track, thumbnail, comparison, time)
        if self.covered:
            self._distrust(missing)
        self.keep(lambda track: time - track.last_seen < MAX_COVERED_SECONDS)

    def remember(self, thumbnail: Thumbnail, time: float, *, calm: bool) -> None:
        """Note how the table looks, if nothing is over the cards or changing, or for want of better."""
        if not self._background.views or (calm and not self.covered and not self.proofs):
            self._background.remember(
                thumbnail, [track.outline for track in (*self.tracks, *self._newcomers)], time
            )

    def is_out_of_sight(self) -> bool:
        """Whether the camera is covered or turned away."""
        hidden = bool(self.tracks) and len(self.covered) == len(self.tracks)
        if hidden and len(self.tracks) <= MAX_UNDER_AN_ARM and self._comparison:
            return not self._comparison.is_same_scene()
        return hidden

    def saw_dealt(self, cards: list[Reading]) -> bool:
        """Whether these cards were laid on a table that was seen without them."""
        comparison, places = self._comparison, [np.array(reading.corners) for reading in cards]
        return (
            comparison is not None and comparison.is_same_scene() and all(map(comparison.was_empty, places))
        )

    def settle(self) -> TableChange:
        """Accept every change that has been seen often enough."""
        newcomers = [track for track in self._newcomers if _has_settled(track)]
        self._newcomers = [track for track in self._newcomers if track not in newcomers]
        gone = [track for track in self.tracks if track.absences >= MIN_ABSENCES]
        stayed = sum(not track.covered and not track.absences for track in self.tracks)
        lost = not stayed and len(newcomers) >= MIN_ANCHORS and len(self.covered) > len(gone)
        if lost and self._comparison and not self._comparison.is_same_scene():
            self.tracks, self._background = newcomers, Background()
            self.renumber()
            return TableChange(arrived=[track.reading() for track in newcomers], elsewhere=True)
        left = [Departure(track.reading(), _has_lookalike(track, newcomers)) for track in gone]
        self._vacancies |= {track.id: track.outline for track in gone}
        self.keep(lambda track: track not in gone)
        arrived = [track for track in newcomers if not self._relocate(track)]
        self._number(arrived)
        return TableChange(left, [track.reading() for track in arrived], stayed)

    def renumber(self) -> None:
        tracks, self.tracks, self._vacancies = self.tracks, [], {}
        self._number(tracks)

    def _catch_up(self, readings: list[FaceReading]) -> None:
        """Find a jump that was too large to follow, from where the same cards now lie."""
        now = {reading.card: face.outline for reading, face in readings}
        pairs = [(track.outline, now[track.card]) for track in self.tracks if track.card in now]
        if 2 * sum(apart(old, new) < SAME_PLACE / 2 for old, new in pairs) >= len(pairs):
            return
        old, new = (np.array([outline.mean(0) for outline in side]) for side in zip(*pairs, strict=True))
        least = max(MIN_ANCHORS, len(pairs) // 2, len(self.tracks) // 3)
        warp = fit_warp(old, new, SAME_PLACE * size_of(pairs[0][1]), least)
        if warp is not None:
            self.shift(warp)

    def _follow_newcomers(self, readings: list[FaceReading], time: float) -> None:
        earlier, self._newcomers = self._newcomers, []
        for reading, face in readings:
            still = (track for track in earlier if apart(track.outline, face.outline) < MAX_CREEP)
            track = next(still, None)
            if track and track.could_be(reading):
                earlier.remove(track)
                track.see(reading, face, time)
            else:
                track = Track(reading, face, time)
            self._newcomers.append(track)

    def _look_for(self, track: Track, thumbnail: Thumbnail, comparison: Comparison, time: float) -> None:
        """Decide whether a card that was not read is still there, covered or gone."""
        replaced = any(apart(track.outline, other.outline) < SAME_PLACE for other in self._newcomers)
        if any(other.card == track.card for other in self._newcomers):
            track.covered, track.absences = True, 0  # on its way to another place
        elif not replaced and Face(thumbnail, track.outline).resembles(track.face):
            track.absences = 0
            if track.sure:
                track.confirm(time)
        elif replaced or comparison.is_vacated(track.outline):
            track.absences += 1
        else:
            track.covered, track.absences = True, 0
        phantom = not track.sure and not track.absences and time - track.last_seen > MAX_PHANTOM_SECONDS
        if phantom and not comparison.is_reached(track.outline):
            self.tracks.remove(track)

    def _distrust(self, missing: list[Track]) -> None:
        """With an arm over the table, a weak reading near a missing card is most likely part of it."""
        for other in [each for each in self._newcomers if all(each.card != track.card for track in missing)]:
            near = [track for track in missing if apart(track.outline, other.outline) < OVERLAPPING]
            if any(not other.pool[-1].sure or _is_part_of(other, track) for track in near):
                self._newcomers.remove(other)
                for track in near:
                    track.covered, track.absences = True, 0

    def _relocate(self, newcomer: Track) -> bool:
        """If a newcomer is a known card that has been moved, let it keep its number."""
        for track in self.tracks:
            if track.covered and track.card == newcomer.card:
                track.outline, track.face = newcomer.outline, newcomer.face
                track.confirm(newcomer.last_seen)
                return True
        return False

    def _number(self, arrived: list[Track]) -> None:
        """A new card takes the number that last lay in its place, or else the lowest that is free."""
        for track in arrived:
            near = (id for id, place in self._vacancies.items() if apart(place, track.outline) < SAME_PLACE)
            track.id = next(near, 0)
            self._vacancies.pop(track.id, None)
        used = {track.id for track in (*self.tracks, *arrived)}
        free = (id for id in itertools.count(1) if id not in used)
        nameless = [track for track in arrived if not track.id]
        for k in reading_order([as_corners(track.outline) for track in nameless]):
            nameless[k].id = next(free)
            self._vacancies.pop(nameless[k].id, None)
        self.tracks = sorted([*self.tracks, *arrived], key=lambda track: track.id)


def _has_settled(newcomer: Track) -> bool:
    return newcomer.sure or len(newcomer.pool) >= MIN_DOUBTFUL_READINGS


def _is_part_of(newcomer: Track, track: Track) -> bool:
    return track.differences(newcomer.card) == {"count"} and newcomer.card.count < track.card.count


def _has_lookalike(track: Track, newcomers: list[Track]) -> bool:
    return any(
        apart(track.outline, other.outline) < MAX_CREEP
        and len(track.differences(other.card)) == 1
        and other.face.has_pattern_of(track.face)
        for other in newcomers
    )
