"""Tells a referee what is seen, in a shorthand with no pictures.

The cards A to L lie in three rows of four, and M to R are in the deck. The only sets are ABC, DEF and AGH.
A story is steps apart by commas. Each is a pause in seconds, or things that happen in one moment:

    -AB      these cards leave            -AB@180     taken by an arm from the bottom
    +AB      they are laid in their own places, or new ones in the first free places
    -A@0/90  an arm from the top more likely took it than one from the right
    +A#12    it is laid in place 12       +A?         and read with doubt
    >A       it now lies beside the layout            ~AB   out of sight from now on; a bare ~ ends that
    !A       it lies there unread from now on         =A#12 a place in which something lies unread
    ^180     an arm from there stays over the table; a bare ^ ends that
"""

import itertools
import re
from dataclasses import replace

from tests.tables import from_digits, place
from vision.core.dealer import Advice
from vision.core.message import Message
from vision.core.table import Gap, Reading, Table
from vision.live.games import Games
from vision.live.sides import Side
from vision.live.sight import Arm, PlaceSight, Shows, Sight

DIGITS = "2100 2010 2220 2020 1210 0100 0222 1011 2022 0010 1021 1002 1111 0001 0112 2102 1110 2202"
CARDS = dict(zip("ABCDEFGHIJKLMNOPQR", from_digits(DIGITS), strict=True))
LETTERS = {card: letter for letter, card in CARDS.items()}
TICK = 0.2  # seconds between two steps
CARD_SIZE = 142  # pixels
LOOKS_AT_A_CARD = 3  # in which a hand is seen to rest on it
BESIDE = (16, 17, 18, 19)  # the places of a row outside the layout


class Story:
    def __init__(self, story, advice="play"):
        self.games, self.table, self.advice = Games(), Table(1100, 900), Advice(advice, "")
        self.time, self.rulings, self.gaps, self.resting = 0.0, [], (), ()
        self.places, self.lying, self.homes, self._ids = {}, {}, {}, itertools.count(1)
        self.tell(["+ABCDEFGHIJKL"])
        for step in ["1", *story.split(", ")]:
            if re.fullmatch(r"[\d.]+", step):
                for _ in range(round(float(step) / TICK)):
                    self.tell([])
            else:
                self.tell(step.split())

    @property
    def said(self):
        def words(ruling):
            verdict = ruling.call.verdict
            what = {"not a set": "false"}.get(verdict.verdict, verdict.verdict)
            letters = "".join(sorted(LETTERS[card] for card in verdict.cards))
            return f"{what if ruling.kind == 'taken' else ruling.kind} {letters}"

        return ", ".join(map(words, self.rulings))

    def tell(self, words, last=False):
        """Each card that leaves gets a look of its own, with the arms at it. The judge hears them at once."""
        self.time, absences = self.time + TICK, []
        for word in words:
            verb, letters, doubt, sides, at = re.fullmatch(
                r"(.)([A-R]*)(\??)@?([\d/]*)#?(\d*)", word
            ).groups()
            cards, sides = (
                [CARDS[letter] for letter in letters],
                [Side(int(s), 1) for s in re.findall(r"\d+", sides)],
            )
            if verb == "^":
                self.resting = tuple(Arm(-9, side) for side in sides)
            for card in self.lying if verb == "~" else ():
                self._show(card, Shows.COVER if card in cards else Shows.CARD)
            for card in cards:
                if verb in "->" and card in self.lying:
                    hand = self._show(card, Shows.NO_CARD).point
                    del self.lying[card]
                    arms = tuple(Arm(hand, side._replace(certainty=0.65**k)) for k, side in enumerate(sides))
                    absences += self.games.follow(self._sight(arms), self.table, False)
                if verb in "+>":
                    self._lay(
                        card,
                        [int(at)] if at else BESIDE if verb == ">" else [self.homes.get(card, 0), *range(16)],
                        doubt,
                    )
                    if verb == "+" and sides:
                        arm = Arm(self.places[self.lying[card]].point, sides[0])
                        absences += self.games.follow(self._sight((arm,)), self.table, False)
                if verb == "!":
                    self.gaps += (
                        Gap(self.places.pop(self.lying.pop(card)).reading.corners, Message("unread")),
                    )
                    self.games.game.cards = [each for each in self.games.game.cards if each.card != card]
                    self.table = self.games.game.table(self._sight(), 1100, 900)
            self.gaps += (Gap(place(int(at)), Message("unread")),) if verb == "=" else ()
        absences += self.games.follow(sight := self._sight(), self.table, False)
        self.rulings += self.games.judge.hear(absences, sight, self.advice, last=last)
        self.table = self.games.game.table(sight, 1100, 900)

    def _sight(self, arms=()):
        self.places = {
            id: replace(p, bare_at=self.time) if self._is_bare(p) else p for id, p in self.places.items()
        }
        seen = Sight(
            self.time, tuple(self.places.values()), arms or self.resting, hands=arms * LOOKS_AT_A_CARD
        )
        return replace(seen, gaps=self.gaps, read_at=self.time, settled=not self.resting)

    def _is_bare(self, seen):
        return all(self.places[id].point != seen.point for id in self.lying.values())

    def _show(self, card, shows):
        self.places[self.lying[card]] = seen = replace(self.places[self.lying[card]], shows=shows)
        return seen

    def _lay(self, card, choices, doubt):
        taken = {self.places[id].reading.corners for id in self.lying.values()}
        k, id = next((k for k in choices if place(k) not in taken), choices[0]), next(self._ids)
        reading = Reading(id, card, place(k), doubt=doubt and Message("wavering"))
        self.places[id] = PlaceSight(
            id, reading, complex(*reading.centre) / CARD_SIZE, Shows.CARD, self.time - TICK, True
        )
        self.lying[card] = id
        if k not in BESIDE:
            self.homes[card] = k
