"""Keeps the cards known to lie on the table, and accepts a change once it is proven."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from vision.live.tracking.arms import Arms
from vision.live.tracking.geometry import apart, grown, warped
from vision.live.tracking.matching import SAME_PLACE, Find, is_lookalike
from vision.live.tracking.numbering import Numbering
from vision.live.tracking.observing import Observation
from vision.live.tracking.places import INNER_SHARE, Places
from vision.live.tracking.scene import Scene
from vision.live.tracking.track import Seen, Track
from vision.live.tracking.update import Arm, Arrival, Departure, Shift

MIN_DOUBTFUL_READINGS = 3  # in a row, before a doubtful card counts
MIN_NEW_TABLE = 3  # cards
MIN_HELD_SECONDS = 1.5  # for which a card must lie still under a hand, to count before it is let go
MIN_GONE_SECONDS = 0.15  # between two readings that both show a place without its card
MAX_CARRIED_SECONDS = 0.7  # for which a card that is read elsewhere may yet turn out to be only moved
MAX_PHANTOM_SECONDS = 2.0  # for which a card that was never sure stays listed while unread
MAX_UNSEEN_SECONDS = 300.0  # after which a card that is out of sight is forgotten, with no call
MAX_INTACT_SHARE = 0.02  # of a card, that may look changed while it lies untouched
NEIGHBOUR_GROWTH = 1.5  # of an outline, to reach the next card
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

    def observe(self, finds: Sequence[Find], frame: np.ndarray, places: Places, time: float) -> None:
        self.glance(places.scene, time)
        for track in self.everything:
            track.disturbed |= places.fresh
        self.newcomers = Observation(finds, frame, places, time).apply(self.tracks, self.newcomers)
        for track in self.tracks:
            reach = grown(track.outline, NEIGHBOUR_GROWTH)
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
