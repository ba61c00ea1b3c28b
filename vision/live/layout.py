"""Where cards lie in play, and so which of those in view are won cards at the edge."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from vision.core.cards import Card
from vision.core.message import Message
from vision.core.table import Gap, Point, Reading, Table
from vision.core.verdict import possibilities
from vision.live.census import Census, State
from vision.live.change import Change, Lay, Lift, Sides
from vision.live.tracking.update import Arm, Departure, Update

# In card sizes: the side of a square of a card's area.
SAME_PLACE = 0.5
ON_A_PILE = 0.85
MIN_OUTSIDE = 0.5  # from the layout, for a card in a new place
MIN_OUTSIDE_IF_USED = 0.95  # and in a place where one has lain: a corner of the rows sticks out by 0.8
MIN_MARGIN = 0.8  # to the picture's edge: the breadth of a card
FAR_OUTSIDE = 1.9  # further than a new row or column

MIN_REAL_SECONDS = 1.0  # for which a doubtful card lies there, if it is one
LIKELY_ARMS = 2  # a hand-held camera sees many more than there are
MAX_PLACES = 30
WON = Message("won_at_the_edge")


class Layout:
    def __init__(self) -> None:
        self.most_in_view = 0  # cards in play at one time
        self._places: dict[int, Point] = {}  # by number, the one last used at the end
        self._homes: dict[Card, int] = {}  # where each card last lay in play
        self._since: dict[int, float] = {}  # when each id arrived
        self._piles: list[Point] = []
        self._aside: set[int] = set()  # ids of the cards that were set down outside the layout
        self._near: set[int] = set()  # those of them that may only have been moved
        self._seen = Table(1, 1)  # at the last update
        self._size = 1.0

    @property
    def has_a_margin(self) -> bool:
        """Whether the picture has room for another row of cards on every side."""
        seen, margin = self._seen, MIN_MARGIN * self._size
        corners = [
            point for reading in seen.cards if reading.id not in self._aside for point in reading.corners
        ]
        return all(margin < min(x, y, seen.width - x, seen.height - y) for x, y in corners)

    def in_play(self, seen: Table) -> Table:
        """The table without the won cards, which it lists as left out, and without the doubts about them."""
        if not self._aside and not self._piles:
            return seen
        won = [r for r in seen.cards if r.id in self._aside - self._near]
        piles = _carried(self._piles, self._seen, seen) if seen.gaps else []
        return replace(
            seen,
            cards=tuple(reading for reading in seen.cards if reading not in won),
            gaps=tuple(gap for gap in seen.gaps if not self._is_about_a_pile(gap, piles)),
            left_out=(*seen.left_out, *(replace(reading, doubt=WON) for reading in won)),
        )

    def read(self, update: Update, seen: Table, census: Census) -> Change:
        """What an update of all the cards in view means for those in play."""
        self._follow(seen, update)
        lifted = self._lifts(update)
        judged = census.cards(State.REFUSED, State.WON)
        taken = {lift.reading.card for lift in lifted} | judged | census.cards(State.HELD)
        come = [(a.reading, a.arms) for a in update.arrived] + [(s.after, s.arms) for s in update.shifted]
        laid, buried = [], set()
        for reading, arms in come:
            if all(reading.card != lying.card for lying in seen.cards):
                continue  # dealt, and taken at once
            if self._is_outside(reading, taken):
                buried |= self._set_aside(reading, judged=reading.card in judged)
            else:
                laid.append(Lay(reading.card, self._place_of(reading), _sides(arms)))
        laid += self._put_back_outside(census.cards(State.REFUSED))
        table = self.in_play(seen)
        self.most_in_view = max(self.most_in_view, sum(r.id not in update.hidden for r in table.cards))
        return Change(
            update.time,
            table,
            tuple(lifted),
            tuple(laid),
            beside=frozenset(r.card for r in table.cards if r.id in self._aside),
            buried=frozenset(buried),
            hidden=frozenset(r.card for r in table.cards if r.id in update.hidden),
            reaching=_sides(update.arms),
            calm=update.calm,
        )

    def settle(self, census: Census) -> None:
        """Learn what became of the cards outside: won, or only moved and so in play."""
        self._aside &= {reading.id for reading in self._seen.cards}
        for reading in (reading for reading in self._seen.cards if reading.id in self._aside):
            state = census.state(reading.card)
            if reading.id in self._near and state is State.IN_PLAY:
                self._aside.remove(reading.id)
            elif reading.id not in self._near or state is not State.HELD:
                self._near.discard(reading.id)
                if not self._is_among(reading.centre, self._piles, SAME_PLACE):
                    self._piles = [*self._piles, reading.centre][-MAX_PLACES:]

    def _lifts(self, update: Update) -> list[Lift]:
        """The cards that have left a place in play. A doubtful one that soon went by itself was no card."""
        lifts = []
        for gone in (*update.left, *(Departure(s.before, s.seen_at, s.arms) for s in update.shifted)):
            reading, sides = gone.reading, _sides(gone.arms)[:LIKELY_ARMS]
            brief = gone.seen_at - self._since.get(reading.id, gone.seen_at) < MIN_REAL_SECONDS
            flimsy = gone.lookalike or (brief and not reading.sure and not gone.arms)
            if reading.id not in self._aside:
                lifts.append(Lift(reading, self._place_of(reading), gone.seen_at, sides, flimsy))
            self._aside.discard(reading.id)
        self._since |= {arrival.reading.id: update.time for arrival in update.arrived}
        return lifts

    def _put_back_outside(self, refused: set[Card]) -> list[Lay]:
        """A false call whose cards all lie in view again is back in play, even in a new row."""
        lying = [reading for reading in self._seen.cards if reading.card in refused]
        if len(lying) < len(refused) or any(self._outside(r.centre) >= FAR_OUTSIDE for r in lying):
            return []
        back = [reading for reading in lying if reading.id in self._aside]
        self._aside -= {reading.id for reading in back}
        return [Lay(reading.card, self._place_of(reading)) for reading in back]

    def _follow(self, seen: Table, update: Update) -> None:
        """Carry the places along with the camera, by the cards that have not moved."""
        moved = {shift.after.id for shift in update.shifted} | {a.reading.id for a in update.arrived}
        still = replace(seen, cards=tuple(reading for reading in seen.cards if reading.id not in moved))
        points = _carried([*self._places.values(), *self._piles], self._seen, still)
        self._places, self._piles = dict(zip(self._places, points, strict=False)), points[len(self._places) :]
        self._seen = seen
        if seen.cards:
            self._size = median(
                math.sqrt(cv2.contourArea(np.array(r.corners, np.float32))) for r in seen.cards
            )
        for reading in still.cards:
            if reading.id not in self._aside:
                self._place_of(reading)

    def _place_of(self, reading: Reading) -> int:
        """The number of the place where this card lies in play, which is centred on it from now on."""
        place = self._place_at(reading.centre)
        place = max(self._places, default=0) + 1 if place is None else place
        self._places.pop(place, None)
        self._places[place], self._homes[reading.card] = reading.centre, place
        if len(self._places) > max(MAX_PLACES, len(self._seen.cards) + 6):
            del self._places[next(iter(self._places))]
        return place

    def _place_at(self, point: Point) -> int | None:
        distance, place = min(
            ((math.dist(point, at), k) for k, at in self._places.items()), default=(0, None)
        )
        return place if distance < SAME_PLACE * self._size else None

    def _is_outside(self, reading: Reading, taken: set[Card]) -> bool:
        """Whether a card that has come to lie is one that was taken, or tops a pile, outside the layout."""
        place = self._place_at(reading.centre)
        if place is not None and place == self._homes.get(reading.card):
            return False
        piled = [r.centre for r in self._seen.cards if r.id in self._aside]
        on_a_pile = self._is_among(
            reading.centre, piled if reading.sure else [*piled, *self._piles], ON_A_PILE
        )
        if not on_a_pile and taken.isdisjoint(possibilities(reading)):
            return False
        return self._outside(reading.centre) > (MIN_OUTSIDE if place is None else MIN_OUTSIDE_IF_USED)

    def _set_aside(self, reading: Reading, *, judged: bool) -> set[Card]:
        """Note a card outside the layout, and give the cards that were thought to be in play under it."""
        piled = self._is_among(reading.centre, self._piles, ON_A_PILE)
        near = not (piled or judged) and self._outside(reading.centre) < FAR_OUTSIDE
        self._near = self._near | {reading.id} if near else self._near - {reading.id}
        self._aside.add(reading.id)
        place = self._place_at(reading.centre)
        if place is not None:
            del self._places[place]
        return {card for card, home in self._homes.items() if home == place}

    def _outside(self, point: Point) -> float:
        """How far a point lies outside the other places, in card sizes."""
        own = self._place_at(point)
        others = [at for place, at in self._places.items() if place != own]
        if len(others) < 3:
            return 0.0
        return -cv2.pointPolygonTest(cv2.convexHull(np.array(others, np.float32)), point, True) / self._size

    def _is_about_a_pile(self, gap: Gap, piles: Sequence[Point]) -> bool:
        """Whether an unread place is a pile, or only a seat in the row that the pile seems to begin."""
        seat = (
            Message.of(gap.doubt).code == "unread_covered" and self._outside(gap.centre) > MIN_OUTSIDE_IF_USED
        )
        return self._is_among(gap.centre, piles, FAR_OUTSIDE if seat else ON_A_PILE)

    def _is_among(self, point: Point, others: Iterable[Point], reach: float) -> bool:
        return any(math.dist(point, other) < reach * self._size for other in others)


def _sides(arms: Iterable[Arm]) -> Sides:
    return tuple(arm.side for arm in arms if arm.side is not None)


def _carried(points: Sequence[Point], then: Table, now: Table) -> list[Point]:
    """Where points of one frame lie in a later one: turned, scaled and shifted as the cards of both are."""
    earlier = {reading.card: reading for reading in then.cards}
    pairs = [(complex(*earlier[r.card].centre), complex(*r.centre)) for r in now.cards if r.card in earlier]
    if not pairs:
        return list(points)
    old, new = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
    spread = sum(abs(z - old) ** 2 for z, _ in pairs)
    turn = sum((w - new) * (z - old).conjugate() for z, w in pairs) / spread if spread else 1
    return [(z.real, z.imag) for z in (new + turn * (complex(*point) - old) for point in points)]
