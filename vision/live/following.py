"""Follows each card of one game from sight to sight: its state, and when and by whose arm that changed."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection
from dataclasses import replace

from vision.core.message import Message
from vision.core.table import Gap, Reading, Table, reading_order
from vision.live.history import Absence, History, State, Step
from vision.live.layout import Layout
from vision.live.reaches import Reaches
from vision.live.readings import could_be, differences
from vision.live.sight import SAME_PLACE, PlaceSight, Shows, Sight

MAX_PILE_STEP = 0.75  # card sizes between two cards of a pile
MAX_ROW_STEP = 1.7  # and of a row
MAX_DEAL_PAUSE = 4.0  # seconds between two cards of the first deal
MAX_LOOK_GAP = 0.25  # seconds; a card may have lain through the rest of a longer one, and is credited with it
MAX_UNSEEN_SECONDS = 1.4  # for which a card may be hidden on a table that is called sure: one reach


class Game:
    """The cards that have been seen in one game."""

    def __init__(self, *, complete: bool = False) -> None:
        self.complete = complete  # whether every card that was dealt has been seen
        self.cards: list[History] = []
        self.layout = Layout()
        self._time, self._dealt_at = 0.0, -math.inf
        self._reaches = Reaches()

    def follow(self, sight: Sight, before: Table) -> list[Absence]:
        """Bring every card up to date, and return the absences that have begun."""
        earlier = {history: history.absence for history in self.cards}
        self.layout.update(sight, (history.place for history in self.in_layout if not history.is_fleeting))
        self._reaches.note(sight)
        for history in [history for history in self.cards if history.place]:
            self._watch(history, sight, before)
        taken = {history.place for history in self.cards}
        new = [place for place in sight.places if place.shows is Shows.CARD and place.id not in taken]
        new = [new[k] for k in reading_order([place.reading.corners for place in new])]
        for place in sorted(new, key=lambda place: self._history_of(place.reading) is None):
            self._arrive(place, sight.time, before)
        self._time = sight.time
        return [h.absence for h in self.cards if h.absence and h.absence is not earlier.get(h)]

    @property
    def in_layout(self) -> list[History]:
        return [history for history in self.cards if history.is_in_layout]

    @property
    def seen(self) -> int:
        return len({history.card for history in self.cards})

    def left(self, deck_size: int) -> int | None:
        """How many cards the deck still holds, or None if that cannot be known."""
        known = self.seen == deck_size or (self.complete and self.seen < deck_size)
        lost = any(history.state is State.UNKNOWN for history in self.cards)
        return deck_size - self.seen if known and not lost else None

    def has_gaps_for(self, absences: Collection[Absence]) -> bool:
        """Whether these cards may be on their way to close gaps."""
        gaps = self._gaps(min(absence.left_at for absence in absences))
        gaps = sorted(gaps, key=lambda gap: self.layout.spread([gap]))[: len(absences)]
        return len(gaps) == len(absences) and self._closes_up([absence.place for absence in absences], gaps)

    def renumber(self) -> None:
        """Number the cards from 1, in reading order."""
        cards = self.in_layout
        for number, k in enumerate(reading_order([history.reading.corners for history in cards]), 1):
            cards[k].reading = replace(cards[k].reading, id=number)

    def table(self, sight: Sight, width: int, height: int) -> Table:
        """The cards in play, and where the referee cannot be sure of them."""
        cards = sorted(filter(_is_in_play, self.cards), key=lambda history: history.reading.id)
        won = [history.reading for history in self.cards if history.place and history not in cards]
        gaps = [gap for gap in sight.gaps if not any(_is_near(gap, reading) for reading in won)]
        for history in cards:
            if sight.time - history.seen_at > MAX_UNSEEN_SECONDS and history.state is State.COVERED:
                away = self.layout.places[history.place].shows is Shows.OUT_OF_VIEW
                gaps.append(Gap(history.reading.corners, Message("out_of_view" if away else "hidden_place")))
        gaps += [
            Gap(reading.corners, Message("unsettled"))
            for reading in sight.loose
            if self._is_unlisted(reading, sight) and not any(_is_near(reading, other) for other in won)
        ]
        numbers = itertools.count(max((history.reading.id for history in cards), default=0) + 1)
        left_out = tuple(replace(r, id=next(numbers), doubt=Message("won_at_the_edge")) for r in won)
        readings = tuple(history.reading for history in cards)
        return Table(width, height, readings, tuple(gaps), sight.flaws, sight.blue, left_out=left_out)

    def _is_unlisted(self, loose: Reading, sight: Sight) -> bool:
        """Whether it is new, or was in a hand and seems to be at rest again."""
        history = self._history_of(loose)
        return not history or (history.state is State.IN_HAND and sight.settled)

    def _watch(self, history: History, sight: Sight, before: Table) -> None:
        """Take in what a card's own place shows."""
        if (place := self.layout.places.get(history.place)) is None:
            self._forget(history)
            return
        history.point = place.point
        if history.seen_at == self._time:
            history.came_at -= max(0, sight.time - self._time - MAX_LOOK_GAP)
        if history.is_in_layout:
            history.reading = replace(place.reading, id=history.reading.id)
        else:
            history.reading = replace(history.reading, corners=place.reading.corners)
        if place.shows is not Shows.CARD and sight.time - history.seen_at > MAX_UNSEEN_SECONDS:
            history.hidden = history.seen_at, sight.time
        if place.shows is Shows.CARD:
            history.seen_at = sight.time
        glimpsed = history.is_glimpsed(sight.time) and not sight.arms
        if history.is_in_layout and (glimpsed or (place.shows is Shows.NO_CARD and history.is_fleeting)):
            self.cards.remove(history)  # it was read in a passing hand
        elif place.shows is Shows.NO_CARD:
            self._leave(history, sight.time, before)
        elif history.is_in_layout:
            history.step(Step.SEEN if place.shows is Shows.CARD else Step.HIDDEN)

    def _forget(self, history: History) -> None:
        """Its place is watched no more. A doubtful card that lay there may never have been one."""
        if history.is_in_layout and not history.reading.sure:
            self.cards.remove(history)
        history.step(Step.GIVEN_UP if history.is_in_layout else Step.GONE)
        history.place = 0

    def _leave(self, history: History, time: float, before: Table) -> None:
        if history.is_in_layout:
            earlier = history.absence
            if earlier and time - earlier.back_at < MAX_UNSEEN_SECONDS and not history.reading.sure:
                # It seemed to be back, and was only read behind the fingers that held it.
                history.reading = replace(earlier.reading, corners=history.reading.corners)
            side, rivalled = self._reaches.taking(history.point, history.seen_at)
            history.absence = Absence(
                history,
                history.reading,
                history.place,
                side,
                history.seen_at,
                time,
                before,
                rivalled=rivalled,
            )
        history.step(Step.GONE)
        history.place = 0

    def _arrive(self, place: PlaceSight, time: float, before: Table) -> None:
        dealing = time - self._dealt_at < MAX_DEAL_PAUSE and not self.layout.has_been_full
        outside = self.layout.is_outside(place) and not dealing
        history = self._history_of(place.reading) or (self._shown_with(place) if outside else None)
        if (
            history
            and history.card != place.reading.card
            and not outside
            and self._is_judged_away(history, place)
        ):
            history = None  # a new card, though the doubt about that one leaves room for it
        if history is None and outside and self._lies_by(place, MAX_PILE_STEP, State.WON):
            return  # a won card that the others of its pile hide in part
        if history is None:
            history = History(replace(place.reading, id=0), came_at=time if place.dealt else -math.inf)
            self.cards.append(history)
            if outside and self._lies_by(place, MAX_ROW_STEP, State.SHOWN):  # it was never read in the layout
                history.reading = replace(place.reading, id=self._number_for(history, place))
                history.state, history.seen_at = State.LYING, self._time
            else:
                self._note_dealt(place)
                self._dealt_at = time if place.dealt else self._dealt_at
        self._leave(history, time, before)
        absence = history.absence
        if outside and history.state in (State.IN_HAND, State.WON):
            history.step(Step.SEEN_BESIDE)
            if absence and history.state is State.SHOWN:
                absence.reading, absence.shown = _reread(absence.reading, place.reading), True
                history.reading = replace(absence.reading, corners=place.reading.corners)
        else:
            if absence and not absence.is_back:
                self._note_back(absence, place, time)
            history.reading = replace(place.reading, id=self._number_for(history, place))
            history.step(Step.SEEN)
        history.place, history.point, history.seen_at = place.id, place.point, time

    def _is_judged_away(self, history: History, place: PlaceSight) -> bool:
        """Whether it has its verdict, and left from another place than this."""
        absence = history.absence
        return bool(absence and absence.is_judged and absence.place != self.layout.last_at(place))

    def _note_back(self, absence: Absence, place: PlaceSight, time: float) -> None:
        absence.off_until, absence.back_at = min(time, place.bare_at), time
        absence.back_side = self._reaches.laying(place.point, time - MAX_UNSEEN_SECONDS)
        gap = self.layout.last_at(place)
        absence.to_a_gap = gap in self._gaps(absence.left_at) and self._closes_up([absence.place], [gap])

    def _gaps(self, time: float) -> list[int]:
        """The places that calls had left empty by that time, and that still are."""
        gone = (h.absence for h in self.cards if h.absence and not h.absence.successor)
        return [a.place for a in gone if a.judged_at < time and not a.is_back and self.layout.is_gap(a.place)]

    def _closes_up(self, places: list[int], gaps: list[int]) -> bool:
        return self.layout.spread(gaps) < self.layout.spread(places) + SAME_PLACE

    def _note_dealt(self, place: PlaceSight) -> None:
        for absence in self._gone_from(place):
            absence.successor = place.reading.card

    def _gone_from(self, place: PlaceSight) -> list[Absence]:
        earlier = self.layout.last_at(place)
        return [h.absence for h in self.cards if h.absence and h.absence.place == earlier]

    def _history_of(self, reading: Reading) -> History | None:
        """The card that this is, unless that one lies in sight elsewhere, or it is new."""
        away = [history for history in self.cards if history.state is not State.LYING]
        lifted = [history for history in away if history.state in (State.IN_HAND, State.SHOWN)]
        same = [history for history in away if history.card == reading.card]
        return next(iter(same or [history for history in lifted if could_be(history.reading, reading)]), None)

    def _shown_with(self, place: PlaceSight) -> History | None:
        """The card in a hand that this one must be, though read otherwise, as it completes a shown row."""
        held = [history for history in self.cards if history.state is State.IN_HAND]
        alike = [history for history in held if len(differences(history.card, place.reading.card)) == 1]
        return alike[0] if alike and self._lies_by(place, MAX_ROW_STEP, State.SHOWN) else None

    def _lies_by(self, place: PlaceSight, reach: float, state: State) -> bool:
        """Whether a card in this state lies within reach of a place."""
        others = (self.layout.places.get(history.place) for history in self.cards if history.state is state)
        return any(other and abs(other.point - place.point) < reach for other in others)

    def _number_for(self, history: History, place: PlaceSight) -> int:
        """A card keeps its number. A new one gets that of the last card there, or the lowest that is free."""
        used = {other.reading.id for other in self.cards if other is not history and _is_in_play(other)}
        own = [history.reading.id, *(absence.reading.id for absence in self._gone_from(place))]
        reserved = {other.reading.id for other in self.cards if other.state is State.IN_HAND}
        free = (number for number in itertools.count(1) if number not in reserved)
        return next(number for number in itertools.chain(own, free) if number and number not in used)


def _is_in_play(history: History) -> bool:
    """A card beside the layout may only have been moved, until there is a verdict on it."""
    absence = history.absence
    return history.is_in_layout or (history.state is State.SHOWN and not (absence and absence.is_judged))


def _reread(remembered: Reading, shown: Reading) -> Reading:
    """What a card is, from how it was read in the layout and how it is read beside it."""
    if not shown.sure or (remembered.sure and remembered.card == shown.card):
        return remembered
    if remembered.sure:
        return replace(remembered, doubt=Message("wavering"), alternatives=(shown.card,))
    return replace(shown, id=remembered.id, corners=remembered.corners)


def _is_near(mark: Gap | Reading, card: Reading) -> bool:
    return math.dist(mark.centre, card.centre) < math.dist(card.corners[0], card.corners[2]) * MAX_PILE_STEP
