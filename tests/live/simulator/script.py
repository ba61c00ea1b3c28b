"""What happens on a simulated table, and when, with no pictures. Lengths are millimetres, times seconds."""

import itertools
import math
import random
from dataclasses import dataclass, field

import numpy as np

from tests.live.simulator.players import Player
from vision.core import DECK, find_sets, is_set
from vision.training.scene import Placement

PLACES = [(102 * (x - 1.5), 71 * y) for y in (-1, 0, 1) for x in range(4)] + [
    (255, 71 * y) for y in (-1, 0, 1)
]
WITHDRAWN = 0.74  # of the way from the table's centre to the shoulder: where a hand rests, out of view


@dataclass
class Stay:
    """A card lying in one place."""

    placement: Placement
    place: int | None  # None for a won card at the edge
    start: float
    end: float = math.inf


@dataclass
class Reach:
    player: Player
    shoulder: np.ndarray
    path: list  # (time, x, y)
    loads: list = field(default_factory=list)  # (placement, from, until): cards in the hand

    def point(self, time):
        for (start, *here), (end, *there) in itertools.pairwise(self.path):
            if start <= time < end:
                eased = (1 - math.cos(math.pi * (time - start) / (end - start))) / 2
                return np.array(here) + eased * (np.array(there) - here)
        return None


@dataclass(frozen=True)
class TrueCall:
    kind: str
    cards: frozenset
    side: float
    start: float
    end: float  # when the last arm has withdrawn

    @property
    def verdict(self):
        return "set" if is_set(*self.cards) else "not a set"


class Script:
    """Acts out a game. Each action starts at `now` unless told otherwise, and moves `now` to its end."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.players = [Player.at(side, chance) for side in (0, 90, 180, 270)]
        self.dealer = chance.choice(self.players)
        self.deck = chance.sample(DECK, len(DECK))
        self.stays, self.reaches, self.calls = [], [], []
        self.lamps, self.knocks = [], []  # the times at which a lamp is switched, and the camera knocked
        self.quiet = []  # (time, cards in the deck) when the table has lain still for a while
        self.now = 0.0

    @property
    def table(self):
        """The cards in play after all that has been acted, by place."""
        return {s.place: s.placement.card for s in self.stays if s.end == math.inf and s.place is not None}

    @property
    def cards(self):
        return list(self.table.values())

    def place_of(self, card):
        return next(place for place, lying in self.table.items() if lying == card)

    def wait(self, least, most=None):
        self.now += self.chance.uniform(least, most or least)

    def settle(self):
        self.wait(1.8, 2.6)
        self.quiet.append((self.now - 0.1, len(self.deck)))

    def placed(self, card, place):
        x, y = (value + self.chance.uniform(-3, 3) for value in PLACES[place])
        return Stay(Placement(card, x, y, self.chance.uniform(-4, 4)), place, 0)

    def draw(self, count):
        """Cards from the deck, stacked so that the table will hold a set."""
        for _ in range(50):
            if find_sets([*self.cards, *self.deck[:count]]):
                break
            self.chance.shuffle(self.deck)
        drawn, self.deck = self.deck[:count], self.deck[count:]
        return drawn

    def deal(self, count, *, at_once=False):
        free = [place for place in range(len(PLACES)) if place not in self.table]
        stays = [self.placed(card, place) for card, place in zip(self.draw(count), free, strict=False)]
        if at_once:
            self.stays += stays
        else:
            each = self.chance.choice([1, 3])
            for first in range(0, len(stays), each):
                self.reach(self.dealer, lay=stays[first : first + each])
        return [stay.placement.card for stay in stays]

    def reach(self, player, *, lift=(), lay=(), touch=(), rest=0.0, hand=1, start=None):
        """One arm comes in, rests on each place to `touch`, lifts cards, lays `Stay`s, and withdraws."""
        shoulder, time = player.shoulder(hand), self.now if start is None else start
        reach = Reach(player, shoulder, [(time, *WITHDRAWN * shoulder)])

        def go(x, y, dwell):
            earlier, *here = reach.path[-1]
            there = earlier + 0.1 + math.dist(here, (x, y)) / player.speed
            reach.path += [(there, x, y), (there + dwell + 1e-6, x, y)]
            return there + dwell / 2

        for place in touch:
            go(*PLACES[place], rest)
        held = {}
        for card in lift:
            stay = next(s for s in self.stays if s.placement.card == card and s.end == math.inf)
            stay.end = go(stay.placement.x, stay.placement.y, player.dwell)
            held[card] = stay.placement, stay.end
        for stay in lay:
            stay.start = go(stay.placement.x, stay.placement.y, player.dwell)
            reach.loads.insert(0, (stay.placement, held.pop(stay.placement.card, (0, time))[1], stay.start))
            self.stays.append(stay)
        end = go(*WITHDRAWN * shoulder, 0)
        reach.loads += [(placement, since, end) for placement, since in held.values()]
        self.reaches.append(reach)
        self.now = max(self.now, end)
        return end

    def note(self, kind, player, cards, start, end=None):
        self.calls.append(TrueCall(kind, frozenset(cards), player.side, start, end or self.now))
