"""Live refereeing for the page: each device has a referee for its frames and a sitting for its calls."""

from __future__ import annotations

import math
from collections.abc import Callable

from vision.app.dispute import verdict_view
from vision.app.messages import Handler, Json, Refusal, area_in, field, items
from vision.app.score import Store
from vision.app.sitting import REVEALS, Claim, Sitting
from vision.app.tables import table_view
from vision.live import Referee
from vision.load.photo import Photo

MAX_DEVICES = 16  # past this, the one that has been silent longest is forgotten
SCORE_REFRESH_SECONDS = 1.0


class Station:
    """What is kept for one device."""

    def __init__(self, store: Store) -> None:
        self.referee, self.sitting = Referee(), Sitting(store)
        self._time = self._refreshed_at = -math.inf  # on the device's own clock

    def frame(self, message: Json) -> Json:
        """Referee one frame, unless a later one has overtaken it."""
        time, referee, sitting = _seconds(message), self.referee, self.sitting
        if time < self._time:
            return {"dropped": True}
        self._time = time
        if time - self._refreshed_at > SCORE_REFRESH_SECONDS:
            self._refreshed_at = time
            sitting.refresh()
        match = sitting.ongoing
        referee.beginners = match.options.beginners if match else field(message, "beginners", bool, False)
        referee.area = area_in(message)
        for event in referee.feed(field(message, "photo", Photo).pixels, time):
            sitting.hear(event)
        return {
            "table": table_view(referee.table, referee.slots),
            "advice": referee.advice.to_dict(),
            "seen": referee.seen,
            "left": referee.left,
            "warnings": referee.warnings,
            "sitting": self._view(),
        }

    def act(self, message: Json) -> Json:
        actions: dict[str, Callable[[Json], str | None]] = {
            "look": lambda message: None,
            "pick": self._pick,
            "give": lambda message: self.sitting.give(self._claim(message), field(message, "player", str)),
            "dismiss": lambda message: self.sitting.dismiss(self._claim(message)),
            "reveal": self._reveal,
            "new game": self._new_game,
        }
        if (action := field(message, "action", str)) not in actions:
            raise Refusal(f"Unknown action: use {', '.join(actions)}.")
        self.sitting.refresh()
        return {"said": actions[action](message), "sitting": self._view()}

    def _pick(self, message: Json) -> None:
        table, advice = self.referee.table, self.referee.advice
        self.sitting.pick(table, items(message, "ids", int), self._time, fully_dealt=advice.fully_dealt)

    def _reveal(self, message: Json) -> None:
        if (level := field(message, "level", str)) not in REVEALS:
            raise Refusal(f"Give the level as one of {', '.join(REVEALS)}.")
        self.sitting.reveal = level

    def _new_game(self, message: Json) -> str:
        line = self.sitting.new_game()
        self.referee.new_game()
        return line

    def _claim(self, message: Json) -> Claim:
        return self.sitting.claim(field(message, "claim", int))

    def _view(self) -> Json:
        sitting = self.sitting
        claims = [
            {
                "number": claim.number,
                "verdict": verdict_view(claim.call.verdict),
                "returned": claim.call.returned,
                "question": claim.question if claim in sitting.waiting else "",
                "outcome": sitting.outcome(claim),
            }
            for claim in sitting.shown(self._time)
        ]
        return {"reveal": sitting.reveal, "claims": claims}


def requests(store: Store) -> dict[str, Handler]:
    stations: dict[str, Station] = {}

    def station(message: Json) -> Station:
        device = field(message, "device", str)
        found = stations[device] = stations.pop(device) if device in stations else Station(store)
        if len(stations) > MAX_DEVICES:
            del stations[next(iter(stations))]
        return found

    return {
        "frame": lambda message: station(message).frame(message),
        "sitting": lambda message: station(message).act(message),
    }


def _seconds(message: Json) -> float:
    time = message.get("time")
    if not isinstance(time, int | float) or not abs(time) < 1e12:
        raise Refusal("A frame needs its 'time' in seconds.")
    return time
