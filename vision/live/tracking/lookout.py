"""Keeps watch on the picture between readings: the camera, the background and the arms."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.live.tracking.anchoring import MIN_ANCHORS, MIN_DRIFT_ANCHORS, anchor
from vision.live.tracking.arms import Arms
from vision.live.tracking.background import Background
from vision.live.tracking.camera import Camera
from vision.live.tracking.geometry import STILL, stacked, warped, widened
from vision.live.tracking.light import lit_like
from vision.live.tracking.matching import Find, pairs_of
from vision.live.tracking.places import Footing, Places
from vision.live.tracking.scene import CARD_MARGIN, SURROUND, Scene
from vision.live.tracking.thumbnail import Thumbnail
from vision.live.tracking.track import Seen, Track

MAX_SHARP_SPEED = 220  # thumbnail pixels a second: the whole view in a second and a half
EXACT_ANCHORS = 4  # cards that fix a tilt
HELD_GROWTH = 2.6  # of a covered card's place, for the part of the background that must not learn the arm
HALO = 3  # thumbnail pixels round an arm, for its blurred edge
MIN_LIT_SHARE = 0.5  # of a card that is read as before, changed
MIN_LIGHT_SECONDS = 0.1  # for which such a light has been held back, so that it is no passing shadow
MAX_STAY_SECONDS = 3.0
MIN_STAYED_SHARE = 0.75  # of a thing that hides no card, which must have lasted to be part of the table
MIN_RESTLESS_SHARE = 0.02  # of a thing


class Lookout:
    def __init__(self, thumbnail: Thumbnail, time: float) -> None:
        self.camera, self.arms = Camera(thumbnail, time), Arms()
        self.footing = Footing.EXACT  # of the frame last read
        self._background = Background(thumbnail, np.zeros(thumbnail.shape, bool), time)
        self._anchors = 0

    def glance(self, thumbnail: Thumbnail, tracks: Sequence[Track]) -> Scene:
        warp = self.camera.warp
        return Scene(self._background.compare(thumbnail, warp), warped(_outlines(tracks), warp))

    def watch_arms(self, scene: Scene, time: float) -> None:
        self.arms.observe(scene, time)
        self.camera.moving = widened(scene.intruded, HALO) if scene.intruders and scene.is_familiar else None

    def locate(
        self, now: Thumbnail, tracks: Sequence[Track], finds: Sequence[Find], time: float
    ) -> np.ndarray:
        """The warp that carries the tracks into a frame that has been read."""
        camera, least = self.camera, MIN_ANCHORS
        lost = bool(camera.lost or camera.adrift)
        old, new = pairs_of(tracks, finds, doubtful_too=bool(camera.lost))
        if 2 * len(old) >= sum(find.reading.sure for find in finds):  # or they may have been dealt again
            least = 1 if lost else MIN_DRIFT_ANCHORS if camera.is_moving else MIN_ANCHORS
        found = anchor(warped(old, camera.warp), new, least=least)
        camera.adrift &= not (self._anchors and found.anchors and not found.jumped)  # borne out twice
        self._anchors = found.anchors
        if found.jumped or (lost and found.anchors):
            camera.jump(now, found.warp @ camera.warp, time)
            found = anchor(warped(old, camera.warp), new, least=least)
        return found.warp @ camera.warp

    def inspect(self, glanced: Scene, tracks: Sequence[Track], finds: Sequence[Find], time: float) -> Places:
        """A closer look at a frame that has been located."""
        now, comparison = glanced.thumbnail, glanced.comparison
        read, sure = [find.outline for find in finds], [find.outline for find in finds if find.reading.sure]
        if comparison.warp is not self.camera.warp:
            comparison = self._background.compare(now, self.camera.warp)
        scene = Scene(comparison, _outlines(tracks), read)
        self.watch_arms(scene, time)
        self.arms.shift(self.camera.warp)
        self.footing = self._footing(scene, sum(bool(track.id) for track in tracks))
        if fresh := self.footing > Footing.LOST and not scene.is_familiar:  # only the cards are the same
            self._background = Background(now, now.mask(sure, SURROUND) & ~scene.places, time)
            scene = Scene(self._background.compare(now, STILL), _outlines(tracks), read)
        return Places(scene, self._background.table_in(scene.comparison), sure, self.footing, fresh=fresh)

    def learn(self, scene: Scene, tracks: Sequence[Track], stirring: np.ndarray, time: float) -> None:
        """Take in a frame that has been read, now that it is known what lies where."""
        now = scene.thumbnail
        if self.footing is Footing.LOST:
            self._background.carry_on(scene.comparison)
        else:
            held, restless = self._passing(scene, tracks, stirring)
            held &= self.footing > Footing.SMEARED  # nothing can be carried across a swing
            known = _outlines([track for track in tracks if track.id], Seen.LYING)
            light = self._lasting_light(scene, known) & ~widened(stirring, HALO)
            table = now.mask(_outlines(tracks, Seen.LYING), SURROUND) & ~scene.places
            comparison = replace(scene.comparison, changed=scene.changed & ~light)
            self._background.learn(comparison, held & ~light, table, time, restless=restless)
            self.camera.adrift = False
        self.camera.start_from(now, _outlines(tracks))

    def _lasting_light(self, scene: Scene, lying: np.ndarray) -> np.ndarray:
        """A mask of a spotlight or a hard shadow, known by the cards in it that are read as before."""
        light = np.zeros_like(scene.changed)
        if not scene.intruders:
            return light
        lit = [card for card in lying if scene.changed_share(scene.thumbnail.small(card)) > MIN_LIT_SHARE]
        if lit:
            cards = [scene.thumbnail.mask([card]) & scene.changed for card in lit]
            light = lit_like(scene.comparison.expected, scene.thumbnail.soft, cards)
            light &= self._background.has_lasted(scene.comparison, MIN_LIGHT_SECONDS) | ~scene.changed
        return light

    def _footing(self, scene: Scene, cards: int) -> Footing:
        camera = self.camera
        anchored = self._anchors >= min(cards, MIN_DRIFT_ANCHORS if camera.adrift else 1)
        if not anchored and (camera.adrift or not scene.is_familiar or not scene.is_lit_alike):
            return Footing.LOST
        if camera.speed > MAX_SHARP_SPEED:
            return Footing.SMEARED
        loose = camera.is_moving and self._anchors < min(cards, EXACT_ANCHORS)
        return Footing.ROUGH if loose else Footing.EXACT

    def _passing(
        self, scene: Scene, tracks: Sequence[Track], stirring: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Masks of what the background must not learn, and of the part of that which still moves."""
        mask, lasted = scene.thumbnail.mask, self._background.has_lasted(scene.comparison, MAX_STAY_SECONDS)
        covered = _outlines([track for track in tracks if track.disturbed], Seen.COVERED)
        hidden = mask(covered)
        settled = mask(_outlines(tracks, Seen.LYING, Seen.GONE), CARD_MARGIN) & ~hidden
        passing, restless = scene.changed & widened(stirring, HALO) & ~scene.places, np.zeros_like(hidden)
        for thing in scene.intruders:
            moves = stirring[thing].mean() > MIN_RESTLESS_SHARE
            new = lasted[thing].mean() < MIN_STAYED_SHARE and (moves or scene.is_large(thing & ~settled))
            passing |= thing & (new or (thing & hidden).any())
            restless |= thing & moves
        return (mask(covered, HELD_GROWTH) & ~settled & ~scene.ghosts) | widened(passing, HALO), restless


def _outlines(tracks: Sequence[Track], *seen: Seen) -> np.ndarray:
    return stacked([track.outline for track in tracks if not seen or track.seen in seen])
