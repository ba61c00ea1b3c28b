"""Referees a game from a stream of frames."""

from vision.live.calls import Call
from vision.live.events import Event
from vision.live.referee import Referee

__all__ = ["Call", "Event", "Referee"]
