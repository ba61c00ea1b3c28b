"""Live refereeing for the page: each device has a referee for its frames and a sitting for its calls.

The page keeps the sitting's last view and names its `revision` in every message. A server or a worker that
has been restarted answers `{"lost": true}`, and the page hands the view back with the action "resume".
"""

from __future__ import annotations

import math
from collections.abc import Callable

from vision.app.claim import QUESTIONS, Claim
from vision.app.dispute import verdict_view
from vision.app.messages import Handler, Refusal, area_in
from vision.app.sitting import REVEALS, Sitting
from vision.app.store import Store
from vision.app.tables import table_view
from vision.core.cards import Card
from vision.core.fields import Json, field, items
from vision.core.game import GameError
from vision.core.message import Message
from vision.live import Event, Referee
from vision.load.photo import Photo

MAX_DEVICES = 16  # past this, the one that has been silent longest is forgotten
MAX_PROOFS = 4  # pictures held for a page to fetch, at some 3 MB each
MAX_UNWATCHED_SECONDS = 10.0  # in a longer gap between frames, cards may have come and gone unseen
SCORE_REFRESH_SECONDS = 1.0


class Station:
    """What is kept for one device. Times are on the device's own clock."""

    def __init__(self, store: Store) -> None:
        self.referee, self.sitting, self._store = Referee(), Sitting(store), store
        self.revision = 0
        self._view: Json = {}
        self._match = self.sitting.match  # as it stood when the view was made
        self._time = self._refreshed_at = -math.inf

    def frame(self, message: Json) -> Json:
        """Referee one frame, unless a later one has overtaken it."""
        time, pixels, sitting = _seconds(message), field(message, "photo", Photo).pixels, self.sitting
        said = []
        if abs(time - self._time) > MAX_UNWATCHED_SECONDS:
            said = [self._finish(), Message("unwatched") if field(message, "watching", bool, False) else ""]
            self.referee = Referee(first_call=sitting.last_number + 1)
        elif time < self._time:
            return {"dropped": True}
        self._time, referee, match = time, self.referee, sitting.ongoing
        referee.beginners = match.options.beginners if match else field(message, "beginners", bool, False)
        referee.area = area_in(message)
        viewpoint = f"{field(message, 'camera', str, '')} {pixels.shape[1] / len(pixels):.1f}"
        sitting.look_from(viewpoint)
        events = referee.feed(pixels, time)
        said.append(self._hear(events))
        if abs(time - self._refreshed_at) > SCORE_REFRESH_SECONDS:
            self._refreshed_at = time
            sitting.refresh()
        if (
            events
            or any(said)
            or viewpoint != self._view.get("viewpoint")
            or sitting.match is not self._match
        ):
            self._publish()
        return {
            "table": table_view(referee.table, referee.slots),
            "advice": referee.advice.to_dict(),
            "seen": referee.seen,
            "left": referee.left,
            "warnings": referee.warnings,
            **self._news(message, " ".join(filter(None, said))),
        }

    def act(self, message: Json) -> Json:
        sitting = self.sitting
        actions: dict[str, Callable[[Json], str | None]] = {
            "look": lambda message: None,
            "resume": self._resume,
            "choose": self._choose,
            "pick": self._pick,
            "give": lambda message: sitting.give(self._claim(message), field(message, "player", str)),
            "confirm": lambda message: sitting.confirm(self._claim(message)),
            "dismiss": lambda message: sitting.dismiss(self._claim(message)),
            "new game": self._new_game,
            "finish": lambda message: self._finish(),
            "forget pictures": lambda message: self._keep_proofs(0),
        }
        if (action := field(message, "action", str)) not in actions:
            raise Refusal(f"Unknown action: use {', '.join(actions)}.")
        sitting.refresh()
        said = actions[action](message)
        self._publish()
        return self._news(message, said or "")

    def evidence(self, message: Json) -> Json:
        """The table just before a call, and where its cards lay. The transport encodes the picture."""
        call = self._claim(message).call
        if not call or not call.proof:
            return {"picture": None}
        height, width = call.proof.picture.shape[:2]
        cards = [reading.to_dict() for reading in call.proof.cards]
        return {"picture": call.proof.picture, "width": width, "height": height, "cards": cards}

    def _hear(self, events: list[Event]) -> str:
        return " ".join(line for event in events if (line := self.sitting.hear(event)))

    def _finish(self) -> str:
        """The frames have stopped, so a verdict that waits for more of them is given now."""
        return self._hear(self.referee.finish()) if math.isfinite(self._time) else ""

    def _resume(self, message: Json) -> None:
        record = field(message, "sitting", dict)
        if (revision := field(record, "revision", int)) > self.revision:
            self.sitting, self.revision = Sitting.from_record(self._store, record), revision
            self.referee, self._view = Referee(first_call=self.sitting.last_number + 1), {}

    def _choose(self, message: Json) -> None:
        sitting = self.sitting
        if (reveal := field(message, "reveal", str, sitting.reveal)) not in REVEALS:
            raise Refusal(f"Give 'reveal' as one of {', '.join(REVEALS)}.")
        sitting.reveal, sitting.hands_free = reveal, field(message, "hands_free", bool, sitting.hands_free)

    def _pick(self, message: Json) -> None:
        self.sitting.add(self.referee.pick(items(message, "ids", int)))

    def _new_game(self, message: Json) -> str:
        line = self.sitting.new_game((field(message, "match", int, 0), field(message, "played", int, 0)))
        self.referee.new_game()
        return line

    def _claim(self, message: Json) -> Claim:
        for claim in self.sitting.claims:
            if claim.number == field(message, "claim", int):
                return claim
        raise GameError(Message("call_not_waiting"))

    def _keep_proofs(self, count: int) -> None:
        for claim in self.sitting.claims[::-1][count:]:
            if claim.call:
                claim.call.proof = None

    def _publish(self) -> None:
        self._keep_proofs(MAX_PROOFS)
        sitting, shown = self.sitting, self.sitting.shown()
        claims = [_claim_view(claim, sitting) for claim in sitting.claims]
        view = {**sitting.to_record(), "claims": claims, "shown": shown and shown.number}
        self._match = sitting.match
        if view != self._view:
            self._view, self.revision = view, self.revision + 1

    def _news(self, message: Json, said: str) -> Json:
        """The view if the page lacks it, with the verdicts of the calls that it has not heard."""
        if field(message, "revision", int, 0) == self.revision:
            return {"said": said}
        unheard = [c for c in self.sitting.claims if c.number > field(message, "last_number", int, 0)]
        verdicts = {str(claim.number): verdict_view(claim.call.verdict) for claim in unheard if claim.call}
        return {"said": said, "sitting": {**self._view, "revision": self.revision}, "verdicts": verdicts}


def score_verdict(store: Store, message: Json) -> Json:
    """How a verdict from another screen stands in the game that it names. With a `player`, give it."""
    if (verdict := field(message, "verdict", str)) not in QUESTIONS:
        raise Refusal(f"Give 'verdict' as one of {', '.join(QUESTIONS)}.")
    cards = tuple(map(Card.from_dict, items(message, "cards", dict)))
    claim = Claim(0, verdict, cards, fully_dealt=field(message, "fully_dealt", bool, True))
    sitting, player = Sitting(store), field(message, "player", str, "")
    sitting.place(claim, field(message, "match", int), field(message, "game", int))
    return {"said": player and sitting.give(claim, player), "claim": _claim_view(claim, sitting)}


def requests(store: Store) -> dict[str, Handler]:
    stations: dict[str, Station] = {}

    def of_device(handle: Callable[[Station, Json], Json]) -> Handler:
        def handler(message: Json) -> Json:
            device = field(message, "device", str)
            station = stations[device] = stations.pop(device) if device in stations else Station(store)
            if len(stations) > MAX_DEVICES:
                del stations[next(iter(stations))]
            behind = station.revision < field(message, "revision", int, 0)
            return {"lost": True} if behind and "sitting" not in message else handle(station, message)

        return handler

    return {
        "frame": of_device(Station.frame),
        "sitting": of_device(Station.act),
        "evidence": of_device(Station.evidence),
        "claim": lambda message: score_verdict(store, message),
    }


def _claim_view(claim: Claim, sitting: Sitting) -> Json:
    derived = {name: getattr(claim, name) for name in ("state", "givable", "question", "outcome")}
    return {**claim.to_record(), **derived, "proposed": sitting.proposed(claim), "hint": sitting.hint(claim)}


def _seconds(message: Json) -> float:
    if not math.isfinite(time := field(message, "time", float)):
        raise Refusal("A frame needs its 'time' in seconds.")
    return time
