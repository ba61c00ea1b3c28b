"""Stands in for the tracking: it reads the script instead of the frames, and errs on arms now and then."""

import itertools
import random
from dataclasses import replace

import numpy as np

from vision.core.table import Reading, Table
from vision.live.tracking.update import Arm, Arrival, Departure, Shift, Update
from vision.training.scene import project

TICK = 0.2  # seconds between readings; a change is proven by two
COVERING = 75  # millimetres from the middle of a card to an arm, or half of that to a card on top of it
CORNERS = np.array([(-44, -28), (44, -28), (44, 28), (-44, 28)])


class Told:
    blind, whole, warnings, area = False, True, (), None

    def __init__(self, footage, unseen_arms=0.0, mistaken_arms=0.0):
        self.table, self.covered = Table(*footage.size), []
        self._footage, self._script, self._chance = footage, footage.script, random.Random(footage.seed)
        self._unseen, self._mistaken = unseen_arms, mistaken_arms
        self._known, self._visible = (
            {},
            [],
        )  # id -> (stay, when it was last seen); the stays in the last reading

    def frames(self):
        blank = np.zeros((*self._footage.size[::-1], 3), np.uint8)
        return ((TICK * k, blank) for k in range(round(self._script.now / TICK)))

    def renumber(self):
        pass

    def feed(self, frame, time, urgent=False):
        self._view, reaches = self._footage.view(time), self._reaching(time)
        lying = self._footage.lying(time)
        visible = [s for s in lying if not self._is_covered(s, time) and not _is_under(s, lying)]
        proven, self._visible = [stay for stay in visible if stay in self._visible], visible
        left, arrived, shifted = [], [], []
        for id, (stay, seen_at) in list(self._known.items()):
            moved = next((s for s in proven if s.placement.card == stay.placement.card), None)
            if stay in visible:
                self._known[id] = stay, time
            elif moved:
                self._known[id] = moved, time
                shifted.append(
                    Shift(self._read(id, stay), self._read(id, moved), seen_at, self._arms(stay.end))
                )
            elif not any(self._is_covered(stay, time - back) for back in (0, TICK)) and time - seen_at > TICK:
                del self._known[id]
                left.append(Departure(self._read(id, stay), seen_at, self._arms(min(time, stay.end))))
        for stay in proven:
            if all(stay.placement.card != known.placement.card for known, _ in self._known.values()):
                id = next(id for id in itertools.count(1) if id not in self._known)
                self._known[id] = stay, time
                arrived.append(Arrival(self._read(id, stay), self._arms(stay.start)))
        self.table = replace(self.table, cards=tuple(self._read(id, s) for id, (s, _) in self._known.items()))
        self.covered = [id for id, (stay, _) in self._known.items() if stay not in visible]
        return Update(
            time,
            *map(tuple, (left, arrived, shifted)),
            dealt_in_view=time > 2 * TICK,
            hidden=tuple(self.covered),
            arms=tuple(Arm(0, reach.player.side % 360) for reach in reaches),
            calm=not reaches and not self.covered and proven == visible,
        )

    def _read(self, id, stay):
        corners = project(self._view, CORNERS + _centre(stay))
        return Reading(id, stay.placement.card, tuple(map(tuple, corners.tolist())))

    def _reaching(self, time):
        return [reach for reach in self._script.reaches if reach.path[0][0] <= time < reach.path[-1][0]]

    def _is_covered(self, stay, time):
        for reach in self._reaching(time):
            hand = reach.point(time)
            arm, to_card = reach.shoulder - hand, _centre(stay) - hand
            if np.linalg.norm(to_card - np.clip(to_card @ arm / (arm @ arm), 0, 1) * arm) < COVERING:
                return True
        return False

    def _arms(self, time):
        """The arm that moved a card at this time, unless it goes unseen or is taken for another."""
        reaches, luck = self._reaching(time), self._chance.random()
        reaches.sort(key=lambda reach: not any(time in load[1:] for load in reach.loads))
        if luck < self._unseen:
            return ()
        if luck < self._unseen + self._mistaken:
            reaches = reaches[::-1][: self._chance.choice([1, 2])]
        else:
            reaches = reaches[:1]
        return tuple(Arm(0, (reach.player.side + self._chance.gauss(0, 12)) % 360) for reach in reaches)


def _centre(stay):
    return np.array([stay.placement.x, stay.placement.y])


def _is_under(stay, lying):
    later = (other for other in lying if other.start > stay.start and other.place is None)
    return any(np.linalg.norm(_centre(other) - _centre(stay)) < COVERING * 0.6 for other in later)
