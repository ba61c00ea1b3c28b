"""Live refereeing: each device posts its camera's frames to a referee of its own."""

from __future__ import annotations

import math
import threading
from collections import OrderedDict
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from vision.core.table import Area
from vision.live import Call, Referee
from vision.load import load_photo
from vision.web.api.disputes import verdict_view
from vision.web.api.messages import Json, answer, area_of
from vision.web.api.tables import table_view
from vision.web.refusal import Refusal

MAX_DEVICES = 16  # past this, the one that has been silent longest is forgotten
DROPPED = {"dropped": True}


@dataclass(frozen=True)
class Settings:
    """What a device says with every frame, so that a restarted server needs no telling again."""

    seconds: float  # on the device's own clock
    area: Area | None
    beginners: bool
    game: str  # changes when a new game begins


class Device:
    def __init__(self) -> None:
        self._referee = Referee()
        self._lock = threading.Lock()
        self._newest = -math.inf
        self._game = ""
        self._calls: list[Call] = []  # the last one, or the last two if they came together

    def read(self, frame: bytes, settings: Settings) -> Json:
        """Referee one frame, unless a later one has overtaken it."""
        self._newest = max(self._newest, settings.seconds)
        with self._lock:
            if settings.seconds < self._newest:
                return DROPPED
            referee = self._referee
            if settings.game != self._game:
                referee.new_game()
                self._game, self._calls = settings.game, []
            referee.area, referee.beginners = settings.area, settings.beginners
            events = referee.feed(load_photo(frame).pixels, settings.seconds)
            taken = [event.call for event in events if event.kind == "taken" and event.call]
            self._calls = taken or (self._calls if referee.call else [])
            return self._view()

    def _view(self) -> Json:
        referee = self._referee
        return {
            "table": table_view(referee.table, referee.slots),
            "advice": referee.advice.to_dict(),
            "seen": referee.seen,
            "left": referee.left,
            "warnings": referee.warnings,
            "calls": [
                {
                    "id": f"{call.time}-{k}",
                    "verdict": verdict_view(call.verdict),
                    "fully_dealt": call.fully_dealt,
                    "returned": call.returned,
                }
                for k, call in enumerate(self._calls)
            ],
        }


def routes() -> list[Route]:
    devices: OrderedDict[str, Device] = OrderedDict()

    async def frame(request: Request) -> Response:
        name, query = request.path_params["device"], request.query_params
        beginners, game = query.get("beginners") == "true", query.get("game", "")
        settings = Settings(_seconds(request), area_of(request), beginners, game)
        device = devices[name] = devices.pop(name) if name in devices else Device()
        if len(devices) > MAX_DEVICES:
            devices.popitem(last=False)
        workers = request.app.state.workers
        return answer(await workers.process(request, lambda body: device.read(body, settings)))

    return [Route("/live/{device}", frame, methods=["POST"])]


def _seconds(request: Request) -> float:
    try:
        seconds = float(request.query_params["time"])
    except (KeyError, ValueError):
        seconds = math.nan
    if not math.isfinite(seconds):
        raise Refusal("A frame needs its time in seconds, as ?time=12.5.")
    return seconds
