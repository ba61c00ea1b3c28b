"""Referees a game from a stream of frames."""

from vision.live.call import Call, Proof
from vision.live.events import End, Event
from vision.live.referee import Referee

__all__ = ["Call", "End", "Event", "Proof", "Referee"]
