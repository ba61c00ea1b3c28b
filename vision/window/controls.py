"""What the keys and the mouse do, and the choices that they leave behind. It needs no window."""

from __future__ import annotations

import math
from collections.abc import Callable

import cv2
import numpy as np

from vision.app.claim import SCORED, Claim
from vision.app.sitting import REVEALS, Sitting
from vision.app.store import StoreError
from vision.capture.video import LiveError
from vision.core.game import GameError
from vision.core.marks import REVEALED_CARDS, Mark, marks_for
from vision.core.table import Area, Point, Reading, Table
from vision.core.wording.grammar import sentence
from vision.live import Event, Referee
from vision.window.background import RefereedFrame
from vision.window.keys import DELETE, ENTER, ESCAPE, LEFT, RIGHT
from vision.window.proofs import Proofs

VIEW_KEYS = {"R": "reveal", "N": "next set", "F": "freeze", "S": "save picture", "Left, Right": "past calls"}
SCORE_KEYS = {
    "1-9": "give call",
    "Enter": "confirm",
    "X": "dismiss",
    "H": "hands-free",
    "P": "penalise",
    "A": "add point",
    "U": "undo",
}
OTHER_KEYS = {"G": "new game", "Q": "quit", "Click 3 cards": "judge", "Drag": "play area", "C": "clear area"}
SCORING = {*"123456789pauhx", ENTER, DELETE}
REVEAL_NAMES = {
    "none": "nothing",
    "count": "the count",
    "card": "one card",
    "pair": "a pair",
    "all": "all sets",
}
HANDS_FREE = {
    True: "Hands-free: a set from a known side scores by itself.",
    False: "Hands-free is off: every call waits for a key.",
}
MIN_DRAG = 0.04  # of the picture; a shorter one is a click
MIN_AREA_SIDE = 0.1  # of the picture


class Controls:
    def __init__(
        self, sitting: Sitting, order: Callable[[Callable[[Referee], object]], None], save: Callable[[], str]
    ) -> None:
        self.sitting, self._order, self._save = sitting, order, save
        self.frozen = self.done = False
        self.picked: list[Reading] = []
        self.notice = ""  # the answer to the last key or click
        self.dragged: Area | None = None
        self.proofs = Proofs()
        self.reviewed: Claim | None = None  # the past call that is shown in place of the live picture
        self._focus: int | None = None  # the slot of the one set that is shown
        self._asking = ""  # the key that waits for a player's number
        self._pressed: Point | None = None

    @property
    def keys(self) -> dict[str, str]:
        return VIEW_KEYS | (SCORE_KEYS if self.sitting.match else {}) | OTHER_KEYS

    def hear(self, event: Event) -> str:
        """Returns a line if the event has changed the score."""
        line = self.sitting.hear(event) or ""
        if event.kind == "taken" and event.call:
            self.proofs.keep(event.call)
        if event.kind == "taken" or not self._is_pick_current(event.table):
            self.picked = []
        self.notice = line or self.notice
        return line

    def claim(self, time: float) -> Claim | None:
        """The one call that the window shows, and that the keys are about."""
        return self.reviewed or self.sitting.shown(time)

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
            self.notice = self._score(key, asking, view) if key in SCORING else self._steer(key, view)
        except (GameError, StoreError, LiveError) as error:
            self.notice = sentence(str(error))

    def point(self, action: str, at: Point, view: RefereedFrame) -> None:
        """The mouse, in fractions of the picture. `action` is "press", "move" or "release"."""
        if action == "press":
            self._pressed = at if max(at) <= 1 and not self.reviewed else None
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
        if key in (LEFT, RIGHT):
            return self._step(-1 if key == LEFT else 1)
        if key == ESCAPE and self.reviewed:
            self.reviewed = None
        elif key in ("q", ESCAPE):
            self.done = True
        elif key in ("f", " "):
            self.frozen = not self.frozen
        elif key == "s":
            return f"Saved {self._save()}"
        elif key == "g":
            line, self.reviewed = self.sitting.new_game(), None
            self._order(Referee.new_game)
            return line
        elif key == "c":
            self.picked = []
            return self._set_area(None)
        return ""

    def _score(self, key: str, asking: str, view: RefereedFrame) -> str:
        sitting = self.sitting
        if not sitting.match:
            return "To keep score, start with --players, such as --players Ann,Bob."
        if key == "u":
            return sitting.undo()
        if key == "h":
            sitting.hands_free = not sitting.hands_free
            return HANDS_FREE[sitting.hands_free]
        if key in ("p", "a"):
            self._asking = key
            return f"{'Penalise' if key == 'p' else 'A point for'} whom? Press the player's number."
        if key.isdigit() and int(key) > len(sitting.match.players):
            return f"There is no player {key}."
        player = sitting.match.players[int(key) - 1] if key.isdigit() else ""
        if asking and player:
            return sitting.award(player) if asking == "a" else sitting.penalise(player)
        return self._settle(self.claim(view.frame.time), key, player)

    def _settle(self, claim: Claim | None, key: str, player: str) -> str:
        """A scored call changes only under review, so that a key pressed twice does no harm."""
        sitting, correcting = self.sitting, bool(self.reviewed)
        if not claim or not (claim.question or claim.automatic or (correcting and claim.player)):
            return "There is no call to give: A and a number gives a point without one."
        if player:
            return sitting.give(claim, player, correcting=correcting)
        if key == ENTER:
            return claim.outcome if claim.state == SCORED else sitting.confirm(claim)
        return sitting.take_back(claim) if claim.state == SCORED else sitting.dismiss(claim)

    def _step(self, by: int) -> str:
        """Through the calls; after the last comes the live picture."""
        claims = self.sitting.claims
        place = claims.index(self.reviewed) if self.reviewed and self.reviewed in claims else len(claims)
        place = max(0, place + by)
        self.reviewed = claims[place] if place < len(claims) else None
        return "" if claims else "There has been no call yet."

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
            r for r in table.cards if cv2.pointPolygonTest(np.array(r.corners, np.float32), spot, False) >= 0
        ]
        earlier = self.picked if len(self.picked) < 3 and hit else []
        others = [reading for reading in earlier if reading.id != hit[0].id]
        self.picked = others + hit[:1] * (len(others) == len(earlier))
        if len(self.picked) < 3:
            return f"Click {3 - len(self.picked)} more to judge them." if self.picked else ""
        self.notice = ""
        self._order(self._judge_pick)
        return self.notice

    def _judge_pick(self, referee: Referee) -> None:
        if len(self.picked) == 3 and self._is_pick_current(referee.table):
            call = referee.pick([reading.id for reading in self.picked])
            self.sitting.add(call)
            self.proofs.keep(call)
        else:  # the picture is frozen, and the game has gone on
            self.picked, self.notice = [], "Those cards are no longer all on the table."

    def _is_pick_current(self, table: Table) -> bool:
        lying = {(reading.id, reading.card) for reading in table.cards}
        return all((reading.id, reading.card) in lying for reading in self.picked)
