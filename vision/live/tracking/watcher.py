"""Frames in, sights out. Each look compares a frame with the background, and a few read its cards too."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from vision.core.table import Area, Point, Reading, Table, in_area
from vision.live.sight import SAME_PLACE, PlaceSight, Shows, Sight
from vision.live.tracking.arms import arms_in
from vision.live.tracking.camera import Camera
from vision.live.tracking.doubts import Doubts
from vision.live.tracking.geometry import STILL, apart, as_corners, grown, stacked, widened
from vision.live.tracking.hands import hands_at
from vision.live.tracking.pace import LOOK_GAP, NEWS_GAP, Pace
from vision.live.tracking.places import MAX_INTACT_SHARE, Find, Place, Places
from vision.live.tracking.plane import plane_of, points_on
from vision.live.tracking.scene import MIN_MOTION_LEVELS, Scene, motion
from vision.live.tracking.thumbnail import Thumbnail
from vision.recognise.table.plane import Plane

MAX_REST_SECONDS = 2.0  # after which a thing that lies still, and hides no card, is part of the table
MIN_SHADOW_SECONDS = 0.45  # of stillness, before a shadow is the table's and not a passing arm's
MAX_BLIND_SECONDS = 0.95  # for which the cards stay listed while the camera shows something else


class Watcher:
    """Watches one table in 8-bit BGR frames of one size, on a clock that never runs back."""

    def __init__(self, read: Callable[[np.ndarray], Table], first: np.ndarray, time: float) -> None:
        self.area: Area | None = None
        self.places, thumbnail = Places(), Thumbnail(first)
        self._read, self._size, self._doubts, self._pace = read, first.shape[1::-1], Doubts(), Pace()
        self._camera, self._background = Camera(thumbnail, time), thumbnail.soft
        self.arms = np.zeros(thumbnail.shape, bool)  # a mask of them in the last look
        self.scene = Scene(thumbnail, self._background, STILL, stacked([]), self.arms)
        self._warp = STILL  # from the background to the last look
        self._moved_at = np.full(thumbnail.shape, -math.inf)
        self._plane = Plane(np.zeros(2), np.zeros(2), np.eye(2) * 8 / max(self._size))
        self._placed_at = time  # when the table was last recognised

    @property
    def since_look(self) -> np.ndarray:
        """The warp from the frame of the last sight to the last frame."""
        return STILL if self._camera.warp is self._warp else self._camera.warp @ np.linalg.inv(self._warp)

    def feed(self, frame: np.ndarray, time: float, *, urgent: bool = False) -> Sight | None:
        """Take the next frame; not all are looked at. Its cards are read sooner if that is `urgent`."""
        camera, step = self._camera, time - self._pace.looked_at
        if step < LOOK_GAP and not camera.is_moving:
            return None
        thumbnail = Thumbnail(frame)
        if not self._is_as_before(thumbnail):
            camera.follow(thumbnail, time, self.arms)
            if step < LOOK_GAP:
                return None
            self._compare(thumbnail, time)
        placed = not (camera.lost or camera.adrift) and self.scene.is_familiar
        self.places.look(frame, self.scene, time, min(step, NEWS_GAP), placed=placed)
        things = self._things()
        self._pace.look(self.scene, self.arms, time)
        unlisted = ~thumbnail.mask(self.places.outlines(Shows.CARD)) if things else self.arms
        news = self._pace.has_news(self.scene, things, unlisted) or self._has_changed_cards()
        astray = camera.lost == 2 or (camera.adrift and time - self._placed_at < MAX_BLIND_SECONDS)
        let_go = bool(self.places.loose) and not (self.arms.any() or self.scene.moves(self.scene.zone))
        urgent = urgent or news or astray or let_go or bool(self.places.pending)
        if self._pace.wants_reading(time, urgent=urgent, unsettled=not placed or self._is_unsettled()):
            placed, news = self._read_cards(frame, thumbnail, time), False
            things = self._things()
        if placed and (not self.places.occupied or self.places.showing(Shows.CARD, Shows.COVER)):
            self._placed_at = time
        return self._sight(things, time, settled=not news)

    def confine(self, area: Area | None) -> None:
        """Cards that a new area leaves out are forgotten, and have not left."""
        self.area, self._pace.read_at = area, -math.inf
        self.places.keep(lambda place: self._in_area(tuple(place.outline.mean(0))))

    def _is_as_before(self, thumbnail: Thumbnail) -> bool:
        """Whether nothing has moved since a look in which nothing moved, which is most of the time."""
        scene = self.scene
        if self._camera.is_moving or self._camera.lost or scene.moves(scene.zone):
            return False
        unlike = cv2.absdiff(thumbnail.soft, scene.thumbnail.soft) > MIN_MOTION_LEVELS
        return bool(np.count_nonzero(unlike) < MAX_INTACT_SHARE * scene.card_size**2)

    def _compare(self, thumbnail: Thumbnail, time: float) -> None:
        moving = motion(thumbnail, self.scene.thumbnail, self.since_look)
        self._moved_at[moving] = time
        self._catch_up()
        self.scene = Scene(thumbnail, self._background, self._warp, self.places.outlines(), moving)

    def _catch_up(self) -> None:
        """Carry all that lies on the table along with the camera."""
        self.places.shift(self.since_look)
        self._doubts.shift(self.since_look)
        self._warp = self._camera.warp

    def _things(self, read: tuple[Reading, ...] = ()) -> list[np.ndarray]:
        """What has come over the table, but for emptied places and cards that were `read`. Notes the arms."""
        scene = self.scene
        explained = [place.outline for place in self.places.known if place.looks_bare]
        things = scene.things_but([*explained, *(np.array(reading.corners) for reading in read)])
        self.arms = scene.union([t for t in things if (t & scene.border).any() or scene.moves(t)])
        return things

    def _has_changed_cards(self) -> bool:
        """Whether a place has changed in a way that only a reading can explain, and nothing touches it."""
        scene, in_the_way = self.scene, self.arms | self.scene.moving
        changed = [p for p in self.places.occupied if p.disturbed and not p.missed and not p.looks_bare]
        return any(
            place.shows is Shows.COVER and not scene.share(in_the_way, grown(place.outline, 1.3))
            for place in changed
        )

    def _is_unsettled(self) -> bool:
        """Whether the view has moved on, or the table lies still with a question open."""
        scene, places = self.scene, self.places
        if scene.thumbnail.travel(self._warp) > scene.card_size / 2:
            return True
        doubtful = (
            len(place.pool) < 2
            or place.pool[-1].card != place.reading.card
            or (place.disturbed and not place.missed)
            for place in places.showing(Shows.CARD)
        )
        asks = any(doubtful) or self._doubts.pending or bool(places.loose) or self._pace.has_moved(scene)
        return asks and not scene.moves(scene.zone)

    def _read_cards(self, frame: np.ndarray, thumbnail: Thumbnail, time: float) -> bool:
        """Take in a reading, and say whether it is of the known table."""
        table, places = self._read(frame), self.places
        self._pace.note_reading(self.scene, time)
        readings = self._readings_of(table)
        if not self._locate(thumbnail, readings):
            self._doubts.observe(table, ())
            return False
        scene = self.scene
        self._things(readings)
        finds = [Find(reading, scene, self.arms) for reading in readings]
        found = places.find_again(finds, frame, time, moving=self._camera.is_moving)
        places.look(frame, scene, time, 0, placed=True, skip=found)
        places.add(finds, frame, scene, time)
        gaps = [gap for gap in table.gaps if self._in_area(gap.centre)]
        self._doubts.observe(table, [g for g in gaps if not scene.share(self.arms, np.array(g.corners))])
        self._learn(found, time)
        return True

    def _readings_of(self, table: Table) -> tuple[Reading, ...]:
        """The cards in the area, and known ones that recognition leaves out, such as a row that is shown."""
        known = {place.reading.card for place in self.places.known}
        cards = [reading for reading in table.cards if self._in_area(reading.centre)]
        cards += [
            replace(reading, doubt=reading.doubt if reading.alternatives else "")
            for reading in table.left_out
            if reading.card in known - {card.card for card in cards} and self._in_area(reading.centre)
        ]
        return tuple(cards)

    def _locate(self, thumbnail: Thumbnail, readings: tuple[Reading, ...]) -> bool:
        """Place the known table in a frame by its cards, which undoes both drift and a knock."""
        camera, places = self._camera, self.places
        correction, anchors = camera.anchor(*places.pairs(readings))
        if correction is not STILL or thumbnail is not self.scene.thumbnail:
            self._catch_up()
            self.scene = Scene(thumbnail, self._background, self._warp, places.outlines(), self.scene.moving)
        anchored = anchors >= min(len(places.occupied), 2 if camera.adrift else 1)
        if not anchored and (camera.adrift or not self.scene.is_familiar or not self.scene.is_lit_alike):
            if sum(reading.sure for reading in readings) < 3 or self.scene.moves(self.scene.zone):
                return False
            places.keep(lambda place: False)  # this is another table
        if not self.scene.is_familiar:  # only the cards are the same
            self._background, self._warp = thumbnail.soft, STILL
            self.scene = Scene(thumbnail, thumbnail.soft, STILL, places.outlines(), np.zeros_like(self.arms))
        return True

    def _learn(self, found: list[Place], time: float) -> None:
        """Make this frame the background, but for the things that move or hide a card."""
        scene, places = self.scene, self.places
        hidden = [place.outline for place in places.showing(Shows.COVER)]
        lately, cards = self._moved_at > time - MAX_REST_SECONDS, scene.thumbnail.mask(hidden)
        settled = [place.outline for place in places.known if place.looks_bare or not place.disturbed]
        things = [
            thing for thing in scene.things_but(settled) if (thing & self.arms).any() or (thing & cards).any()
        ]
        passing = scene.union([t for t in things if scene.is_large(t & lately) or (t & cards).any()])
        if passing.any() and not scene.is_large(passing & (self._moved_at > time - MIN_SHADOW_SECONDS)):
            passing &= ~scene.light_on([place.outline for place in found])
        self._background = scene.background(widened(passing, 3) | cards)
        self._camera.start_from(scene.thumbnail, stacked([p.outline for p in places.occupied]), passing)
        self._warp = STILL
        self.scene = Scene(scene.thumbnail, self._background, STILL, places.outlines(), scene.moving)
        if len(outlines := places.outlines(Shows.CARD, Shows.COVER)):
            self._plane = plane_of(outlines, max(self._size))

    def _sight(self, things: list[np.ndarray], time: float, *, settled: bool) -> Sight:
        scene, places, doubts = self.scene, self.places, self._doubts
        points = points_on(self._plane, places.outlines().mean(1))
        occupied = places.outlines(Shows.CARD, Shows.COVER, Shows.OUT_OF_VIEW)
        busy = scene.moves(scene.thumbnail.layout(scene.cards, 1.5)) if scene.moving.any() else False
        arms = arms_in(scene, things, self._plane) if scene.is_familiar else []
        touched = [bool(things) and not place.intact for place in places.known]
        return Sight(
            time,
            tuple(
                _sight_of(place, complex(point)) for place, point in zip(places.known, points, strict=True)
            ),
            tuple(arms),
            tuple(places.loose),
            tuple(
                g
                for g in doubts.gaps
                if not any(apart(card, np.array(g.corners)) < SAME_PLACE for card in occupied)
            ),
            doubts.flaws,
            doubts.blue,
            self._pace.read_at,
            settled=settled and not busy and not places.pending,
            hurried=self._pace.is_too_slow,
            blind=bool(places.occupied) and time - self._placed_at > MAX_BLIND_SECONDS,
            hands=tuple(hands_at(scene, self._plane, points[touched]) if scene.is_familiar else ()),
        )

    def _in_area(self, point: Point) -> bool:
        return in_area(point, self.area, *self._size)


def _sight_of(place: Place, point: complex) -> PlaceSight:
    reading = replace(place.reading, corners=as_corners(place.outline))
    return PlaceSight(place.id, reading, point, place.shows, place.bare_at, place.dealt, place.looks_bare)
