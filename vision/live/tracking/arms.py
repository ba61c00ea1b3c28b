"""Follows each arm over the table, and tells which of them had its hand on a card."""

from __future__ import annotations

import itertools
import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from vision.live.tracking.geometry import size_of, warped
from vision.live.tracking.limbs import Limb, limbs_in
from vision.live.tracking.scene import Scene
from vision.live.tracking.update import Arm

# Lengths are in card sizes.
MAX_ENTRY_STEP = 1.6  # between two glances, of the point where one arm comes in
MAX_UNSEEN_SECONDS = 0.15  # after which the next arm there is another reach
MAX_TREMOR = 0.25  # of a hand at rest
SHOULDER_DISTANCE = 12  # from the hand: a long arm, as where it points says more than where it happens to be
GRIP = 0.3  # from the fingertips back to the middle of a card that they take
MAX_MISS = 1.6  # between a hand and a card that it may have taken
MAX_FOREARM_MISS = 0.7  # between a card and the axis of an arm that passed over it
SHORTFALL_WEIGHT = 0.5  # a hand seen short of a card may have reached it between two glances
MAX_HASTE_COST = 0.8  # for a hand that did not stop there
EARLY_COST = 2.0  # card sizes a second, for a hand that was there while the card still lay untouched
LATE_COST = 0.2  # and for one that came when the card may have gone already
MAX_NOTED_REST = 1.0  # seconds, after which the poses of a resting arm would only crowd out the others
MAX_STILL_GLANCES = 2
MAX_POSES = 150


@dataclass
class _Reach:
    id: int
    limb: Limb  # at the last glance
    seen_at: float
    moved_at: float
    rested_at: np.ndarray  # where its tip was then
    travelled: bool = False  # whether it has ever moved
    glances: int = 0
    side: float | None = None
    length: float = 0.0  # of the longest view of it, which gave the side

    @property
    def is_alive(self) -> bool:
        """A new shadow, or a card dealt on the picture's edge, comes in as an arm does, but keeps still."""
        return self.travelled or self.glances <= MAX_STILL_GLANCES


@dataclass
class _Pose:
    reach: _Reach
    time: float
    ends: np.ndarray  # its entry and its tip, in the frame last read
    tip_hidden: bool
    step: np.ndarray  # of its tip since the glance before
    haste: float = 0.0  # card sizes a glance, at which it was on its way somewhere else


class Arms:
    def __init__(self) -> None:
        self._reaches: list[_Reach] = []
        self._poses: deque[_Pose] = deque(maxlen=MAX_POSES)
        self._ids = itertools.count(1)

    @property
    def in_view(self) -> tuple[Arm, ...]:
        return tuple(Arm(reach.id, reach.side) for reach in self._reaches if reach.is_alive)

    def observe(self, scene: Scene, time: float) -> None:
        earlier, self._reaches = self._reaches, []
        to_read = np.linalg.inv(scene.comparison.warp) @ scene.thumbnail.enlarge
        size = scene.card_size / scene.thumbnail.shrink[0, 0]
        for limb in limbs_in(scene, [reach.limb for reach in earlier]) if scene.is_familiar else []:
            steps = [math.dist(reach.limb.entry, limb.entry) for reach in earlier]
            if steps and min(steps) < MAX_ENTRY_STEP * scene.card_size:
                reach = earlier.pop(steps.index(min(steps)))
            else:
                reach = _Reach(next(self._ids), limb, time, time, limb.tip)
            self._extend(reach, limb, scene, time)
            if time - reach.moved_at < MAX_NOTED_REST:
                self._note(reach, warped(np.array([limb.entry, limb.tip]), to_read), size, time)
        self._reaches += [reach for reach in earlier if time - reach.seen_at < MAX_UNSEEN_SECONDS]

    def shift(self, warp: np.ndarray) -> None:
        for pose in self._poses:
            pose.ends = warped(pose.ends, warp)

    def at(self, place: np.ndarray, earliest: float, likeliest: float, latest: float) -> tuple[Arm, ...]:
        """The arms that came to a place between two times, first the one whose hand was nearest."""
        costs: dict[int, tuple[float, _Reach]] = {}
        centre, size = place.mean(0), size_of(place)
        for pose in self._poses:
            if (
                earliest <= pose.time <= latest
                and pose.reach.is_alive
                and (miss := _miss(pose, centre, size)) is not None
            ):
                delay = pose.time - likeliest
                cost = (
                    miss
                    + min(pose.haste, MAX_HASTE_COST)
                    + max(-EARLY_COST * delay, min(LATE_COST * delay, LATE_COST))
                )
                if cost < costs.get(pose.reach.id, (math.inf,))[0]:
                    costs[pose.reach.id] = cost, pose.reach
        return tuple(Arm(reach.id, reach.side) for _, reach in sorted(costs.values(), key=lambda c: c[0]))

    def _note(self, reach: _Reach, ends: np.ndarray, size: float, time: float) -> None:
        last = next((pose for pose in reversed(self._poses) if pose.reach is reach), None)
        step = (ends[1] - (last.ends[1] if last else ends[0])) / size
        if last and last.step @ step > 0:
            last.haste = min(math.hypot(*last.step), math.hypot(*step))
        self._poses.append(_Pose(reach, time, ends, reach.limb.crossed, step))

    def _extend(self, reach: _Reach, limb: Limb, scene: Scene, time: float) -> None:
        reach.limb, reach.seen_at, reach.glances = limb, time, reach.glances + 1
        if math.dist(limb.tip, reach.rested_at) > MAX_TREMOR * scene.card_size:
            reach.moved_at, reach.rested_at, reach.travelled = time, limb.tip, True
        length = math.dist(limb.entry, limb.tip) / (2 if limb.crossed else 1)
        if length > reach.length:
            shoulder = limb.tip - limb.direction * SHOULDER_DISTANCE * scene.card_size
            right, down = shoulder - np.array(scene.thumbnail.size) / 2
            reach.side, reach.length = math.degrees(math.atan2(right, -down)) % 360, length
        self._reaches.append(reach)


def _miss(pose: _Pose, centre: np.ndarray, size: float) -> float | None:
    """How far a hand was from a card, in card sizes, or None if this arm was nowhere near."""
    entry, tip, card = (complex(*point) / size for point in (*pose.ends, centre))
    axis = (tip - entry) / (abs(tip - entry) or 1)
    offset = (card - tip) * axis.conjugate() + GRIP
    beyond, aside = offset.real, abs(offset.imag)
    if beyond > 0:
        beyond *= SHORTFALL_WEIGHT**2 if pose.tip_hidden else SHORTFALL_WEIGHT
    miss = math.hypot(beyond, aside)
    return miss if miss < MAX_MISS or (beyond < 0 and aside < MAX_FOREARM_MISS) else None
