"""What the keys and the mouse do, and the choices that they leave behind. It needs no window."""

from __future__ import annotations

import math
from collections.abc import Callable

import cv2
import numpy as np

from vision.app.claim import Claim
from vision.app.score import StoreError
from vision.app.sitting import REVEALS, Sitting
from vision.capture.video import LiveError
from vision.core.game import GameError
from vision.core.marks import REVEALED_CARDS, Mark, marks_for
from vision.core.table import Area, Point
from vision.core.wording.grammar import sentence
from vision.live import Event, Referee
from vision.window.background import RefereedFrame

VIEW_KEYS = {"R": "reveal", "N": "next set", "F": "freeze", "S": "save picture"}
SCORE_KEYS = {"1-9": "give call", "P": "penalise", "A": "add point", "U": "undo"}
OTHER_KEYS = {"G": "new game", "Q": "quit", "Click 3 cards": "judge", "Drag": "play area", "C": "clear area"}
KEYS = VIEW_KEYS | SCORE_KEYS | OTHER_KEYS
REVEAL_NAMES = {
    "none": "nothing",
    "count": "the count",
    "card": "one card",
    "pair": "a pair",
    "all": "all sets",
}
MIN_DRAG = 0.04  # of the picture; a shorter one is a click
MIN_AREA_SIDE = 0.1  # of the picture


class Controls:
    def __init__(
        self, sitting: Sitting, order: Callable[[Callable[[Referee], object]], None], save: Callable[[], str]
    ) -> None:
        self.sitting, self._order, self._save = sitting, order, save
        self.frozen = self.done = False
        self.picked: list[int] = []
        self.notice = ""  # the answer to the last key or click
        self.dragged: Area | None = None
        self._focus: int | None = None  # the slot of the one set that is shown
        self._asking = ""  # the key that waits for a player's number
        self._pressed: Point | None = None

    def hear(self, event: Event) -> None:
        self.sitting.hear(event)
        if event.kind == "taken":
            self.picked = []

    def claim(self, time: float) -> Claim | None:
        """The one call that the window has room for."""
        return self.sitting.shown(time)

    def marks(self, view: RefereedFrame) -> list[Mark]:
        """The sets to draw, in their steady colours."""
        table, shown = view.table, REVEALED_CARDS[self.sitting.reveal]
        chosen = [ids for ids, slot in view.slots.items() if slot == self._focus]
        if not chosen and self.sitting.reveal == "all":
            drawn = {mark.ids for mark in marks_for(table)}
            chosen = [ids for ids in view.slots if ids in drawn]
        elif not chosen:
            chosen = sorted(view.slots, key=lambda ids: (table.is_tentative(ids), view.slots[ids]))[:1]
        marks = [Mark(view.slots[ids], ids[:shown], table.is_tentative(ids)) for ids in chosen if shown]
        return sorted(marks, key=lambda mark: mark.slot)

    def press(self, key: str, view: RefereedFrame) -> None:
        asking, self._asking = self._asking, ""
        try:
            self.notice = self._score(key, asking) if key in "123456789pau" else self._steer(key, view)
        except (GameError, StoreError, LiveError) as error:
            self.notice = sentence(str(error))

    def point(self, action: str, at: Point, view: RefereedFrame) -> None:
        """The mouse, in fractions of the picture. `action` is "press", "move" or "release"."""
        if action == "press":
            self._pressed = at if max(at) <= 1 else None
        elif self._pressed:
            xs, ys = (sorted(min(1, max(0, v)) for v in pair) for pair in zip(self._pressed, at, strict=True))
            dragging = math.dist(self._pressed, at) >= MIN_DRAG
            self.dragged = area = (xs[0], ys[0], xs[1], ys[1]) if dragging else None
            if action == "release":
                self._pressed = self.dragged = None
                self.notice = self._set_area(area) if area else self._pick(at, view)

    def _steer(self, key: str, view: RefereedFrame) -> str:
        if key == "r":
            self.sitting.reveal = REVEALS[(REVEALS.index(self.sitting.reveal) + 1) % len(REVEALS)]
            return f"Revealing {REVEAL_NAMES[self.sitting.reveal]}."
        if key == "n":
            return self._next_set(view)
        if key in "f ":
            self.frozen = not self.frozen
        elif key == "s":
            return f"Saved {self._save()}"
        elif key == "g":
            line = self.sitting.new_game()
            self._order(Referee.new_game)
            return line
        elif key == "c":
            self.picked = []
            return self._set_area(None)
        self.done |= key == "q"
        return ""

    def _score(self, key: str, asking: str) -> str:
        sitting = self.sitting
        if not sitting.match:
            return "To keep score, start with --players, such as --players Ann,Bob."
        if key == "u":
            return sitting.undo()
        if key in "pa":
            self._asking = key
            return f"{'Penalise' if key == 'p' else 'A point for'} whom? Press the player's number."
        if int(key) > len(sitting.match.players):
            return f"There is no player {key}."
        player = sitting.match.players[int(key) - 1]
        if asking:
            return sitting.award(player) if asking == "a" else sitting.penalise(player)
        if not sitting.waiting:
            return "There is no call to give: A and a number gives a point without one."
        return sitting.give(sitting.waiting[-1], player)

    def _next_set(self, view: RefereedFrame) -> str:
        if not REVEALED_CARDS[self.sitting.reveal]:
            return "The sets are hidden: press R to reveal more."
        slots = sorted(view.slots.values())
        turns: list[int | None] = [None, *slots] if self.sitting.reveal == "all" or not slots else [*slots]
        self._focus = turns[((turns.index(self._focus) if self._focus in turns else 0) + 1) % len(turns)]
        if self._focus is None:
            return "Showing every set." if slots else "There is no set to show."
        return f"Set {slots.index(self._focus) + 1} of {len(slots)}."

    def _set_area(self, area: Area | None) -> str:
        if area and min(area[2] - area[0], area[3] - area[1]) < MIN_AREA_SIDE:
            return "That play area is too small: drag right round the cards."
        self._order(lambda referee: setattr(referee, "area", area))
        if area is None:
            return "The whole picture is in play."
        return f"Play area set. Next time: --area {','.join(f'{edge:.2f}' for edge in area)}"

    def _pick(self, at: Point, view: RefereedFrame) -> str:
        table = view.table
        spot = at[0] * table.width, at[1] * table.height
        hit = [
            r.id
            for r in table.cards
            if cv2.pointPolygonTest(np.array(r.corners, np.float32), spot, False) >= 0
        ]
        lying = {reading.id for reading in table.cards}
        earlier = [id for id in self.picked if id in lying] if len(self.picked) < 3 and hit else []
        self.picked = [id for id in earlier if id not in hit] + [id for id in hit[:1] if id not in earlier]
        if len(picked := self.picked) < 3:
            return f"Click {3 - len(picked)} more to judge them." if picked else ""
        self._order(lambda referee: self.sitting.add(referee.pick(picked)))
        return ""
