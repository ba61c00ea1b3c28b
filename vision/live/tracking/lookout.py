"""Keeps watch on the picture between readings: the camera, the background and the arms."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision.live.tracking.anchoring import MIN_ANCHORS, MIN_DRIFT_ANCHORS, anchor
from vision.live.tracking.arms import Arms
from vision.live.tracking.background import Background
from vision.live.tracking.camera import Camera
from vision.live.tracking.geometry import STILL, stacked, warped, widened
from vision.live.tracking.places import Places
from vision.live.tracking.scene import CARD_MARGIN, SURROUND, Scene
from vision.live.tracking.thumbnail import Thumbnail
from vision.live.tracking.track import Seen, Track

HELD_GROWTH = 2.6  # of a covered card's place, for the part of the background that must not learn the arm
MAX_SHARP_SPEED = 220  # thumbnail pixels a second: the whole view in a second and a half
HALO = 3  # thumbnail pixels round an arm, for its blurred edge
MIN_STAYED_SHARE = (
    0.75  # of a thing that hides no card, which must have lasted for it to be part of the table
)
MIN_RESTLESS_SHARE = 0.02  # of a thing


class Lookout:
    def __init__(self, thumbnail: Thumbnail, time: float) -> None:
        self.camera, self.arms = Camera(thumbnail, time), Arms()
        self.placed = True  # whether the frame last read could be placed on the known table
        self._background = Background(thumbnail, np.zeros(thumbnail.shape, bool), time)
        self._anchors = 0

    @property
    def is_steady(self) -> bool:
        """Whether the frame last read was placed, and not smeared by a swing of the camera."""
        return self.placed and self.camera.speed < MAX_SHARP_SPEED

    def glance(self, thumbnail: Thumbnail, tracks: Sequence[Track]) -> Scene:
        warp = self.camera.warp
        return Scene(
            self._background.compare(thumbnail, warp), warped(stacked([t.outline for t in tracks]), warp)
        )

    def locate(
        self, thumbnail: Thumbnail, pairs: Sequence[tuple[np.ndarray, np.ndarray]], read: int, time: float
    ) -> np.ndarray:
        """The warp from the frame last read to this one.

        `pairs` are the outlines of one card in both, and `read` is the number of cards read for sure.
        """
        camera, least = self.camera, MIN_ANCHORS
        lost = bool(camera.lost or camera.adrift)
        if 2 * len(pairs) >= read:  # or else the few that are known may have been dealt again
            least = 1 if lost else MIN_DRIFT_ANCHORS if camera.is_moving else MIN_ANCHORS
        new = [outline for _, outline in pairs]
        found = anchor([warped(old, camera.warp) for old, _ in pairs], new, least=least)
        warp, self._anchors = found.warp @ camera.warp, found.anchors
        if found.jumped or (lost and found.anchors):
            camera.jump(thumbnail, warp, time)
            # The landmarks, found again, are more exact than a few cards.
            warp = anchor([warped(old, camera.warp) for old, _ in pairs], new, least=least).warp @ camera.warp
        return warp

    def inspect(
        self, glanced: Scene, tracks: Sequence[Track], read: Sequence[np.ndarray], time: float
    ) -> Places:
        """A closer look at a frame that has been located. The cards `read` there were read for sure."""
        thumbnail, comparison = glanced.thumbnail, glanced.comparison
        if comparison.warp is not self.camera.warp:
            comparison = self._background.compare(thumbnail, self.camera.warp)
        scene = Scene(comparison, stacked([*(track.outline for track in tracks), *read]))
        self.arms.observe(scene, time)
        self.arms.shift(self.camera.warp)
        unmoved = scene.is_familiar and scene.is_lit_alike and not self.camera.adrift
        enough = min(MIN_DRIFT_ANCHORS, len(tracks)) if self.camera.adrift else 1
        self.placed = self._anchors >= enough or not tracks or unmoved
        if self.placed and not scene.is_familiar:  # the cards say that it is the same table: start again
            self._background = Background(thumbnail, thumbnail.mask(read, SURROUND) & ~scene.places, time)
            scene = Scene(self._background.compare(thumbnail, STILL), scene.cards)
        return Places(
            scene, self._background.table_in(scene.comparison), read, fresh=scene.comparison is not comparison
        )

    def learn(self, scene: Scene, tracks: Sequence[Track], stirring: np.ndarray, time: float) -> None:
        """Take in a frame that has been read, now that it is known what lies where."""
        now = scene.thumbnail
        lying, covered, gone = (
            [
                track.outline
                for track in tracks
                if track.seen is seen and (track.disturbed or seen is Seen.LYING)
            ]
            for seen in (Seen.LYING, Seen.COVERED, Seen.GONE)
        )
        hidden, lasted = now.mask(covered), self._background.has_lasted(scene.comparison)
        passing = scene.changed & widened(stirring, HALO) & ~scene.places
        restless = np.zeros_like(passing)
        for thing in scene.intruders:
            restless |= thing & (stirring[thing].mean() > MIN_RESTLESS_SHARE)
            if (thing & hidden).any() or lasted[thing].mean() < MIN_STAYED_SHARE:
                passing |= thing
        settled = (now.mask(lying + gone, CARD_MARGIN) | scene.ghosts) & ~hidden
        held = (now.mask(covered, HELD_GROWTH) & ~settled) | widened(passing, HALO)
        table = now.mask(lying, SURROUND) & ~scene.places
        if self.placed:
            self._background.learn(scene.comparison, held & self.is_steady, table, time, restless=restless)
        else:
            self._background.carry_on(scene.comparison)
        self.camera.start_from(now, [track.outline for track in tracks], widened(scene.intruded, HALO))
        self.camera.adrift &= not self.placed
