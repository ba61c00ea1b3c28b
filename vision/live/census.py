"""Where each card of one game is, as a table of states, and so how many the deck still holds."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto

from vision.core.cards import Card
from vision.core.table import Table


class State(Enum):
    UNSEEN = auto()  # in the deck, if the game was watched from its start
    IN_PLAY = auto()
    HELD = auto()  # off the table, with no verdict yet
    REFUSED = auto()  # judged and no set, so expected back
    WON = auto()
    ASTRAY = auto()  # gone, and nobody knows whether into the deck


class Step(Enum):
    LAY = auto()
    LIFT = auto()
    WIN = auto()
    REFUSE = auto()
    WITHDRAW = auto()  # its verdict
    GIVE_UP = auto()  # waiting for it
    UNREAD = auto()  # it was a misreading


# A step that a state does not list changes nothing.
TRANSITIONS = {
    State.UNSEEN: {Step.LAY: State.IN_PLAY, Step.LIFT: State.HELD},
    State.IN_PLAY: {Step.LIFT: State.HELD, Step.GIVE_UP: State.ASTRAY, Step.UNREAD: State.UNSEEN},
    State.HELD: {
        Step.LAY: State.IN_PLAY,
        Step.WIN: State.WON,
        Step.REFUSE: State.REFUSED,
        Step.GIVE_UP: State.ASTRAY,
        Step.UNREAD: State.UNSEEN,
    },
    State.REFUSED: {Step.LAY: State.IN_PLAY, Step.WITHDRAW: State.HELD, Step.GIVE_UP: State.ASTRAY},
    State.WON: {Step.LAY: State.IN_PLAY, Step.WITHDRAW: State.HELD},
    State.ASTRAY: {Step.LAY: State.IN_PLAY, Step.LIFT: State.HELD},
}


class Census:
    def __init__(self, *, complete: bool = False) -> None:
        self.complete = complete  # whether every card dealt in this game has been seen
        self._states: dict[Card, State] = {}
        self._lying: dict[int, Card] = {}

    def state(self, card: Card) -> State:
        return self._states.get(card, State.UNSEEN)

    def cards(self, *states: State) -> set[Card]:
        return {card for card, state in self._states.items() if state in states}

    def step(self, step: Step, cards: Iterable[Card]) -> None:
        for card in cards:
            self._states[card] = TRANSITIONS[self.state(card)].get(step, self.state(card))

    def see(self, table: Table) -> None:
        """Take in the cards in play. One that is missing unlifted was misread if its number lives on."""
        earlier, self._lying = self._lying, {reading.id: reading.card for reading in table.cards}
        for id, card in earlier.items():
            if self.state(card) is State.IN_PLAY and card not in self._lying.values():
                self.step(Step.UNREAD if id in self._lying else Step.GIVE_UP, [card])
        lifted = self.cards(
            State.HELD
        )  # one that was set down beside the layout is listed until it is judged
        self.step(Step.LAY, set(self._lying.values()) - lifted)

    @property
    def seen(self) -> int:
        return sum(state is not State.UNSEEN for state in self._states.values())

    def left(self, deck_size: int) -> int | None:
        """How many cards the deck still holds, or None if that cannot be known."""
        known = self.seen == deck_size or (self.complete and self.seen < deck_size)
        return deck_size - self.seen if known and not self.cards(State.ASTRAY) else None
