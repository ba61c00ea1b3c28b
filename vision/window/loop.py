"""Takes each frame from the source, past the referee, to the window and the recording."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from vision.app.sitting import Sitting
from vision.capture.recorder import Recorder
from vision.capture.sources import Source
from vision.capture.video import Frame
from vision.live.events import Event
from vision.live.referee import Referee
from vision.window.background import BackgroundReferee, RefereedFrame
from vision.window.controls import Controls
from vision.window.evidence import EvidenceFolder
from vision.window.screen import Screen
from vision.window.window import Window

NOTICE_SECONDS = 6.0
SCORE_REFRESH_SECONDS = 1.0
PAUSE_POLL_SECONDS = 0.03


class Listener(Protocol):
    def event(self, event: Event, view: RefereedFrame, reveal: str, evidence: str | None) -> None: ...

    def scored(self, time: float, line: str) -> None: ...

    def warnings(self, warnings: list[str]) -> None: ...

    def save(self, picture: np.ndarray) -> str: ...


@dataclass(frozen=True)
class Settings:
    headless: bool = False
    realtime: bool = False  # play a file at its own pace


class FrameLoop:
    def __init__(
        self,
        source: Source,
        referee: Referee,
        listener: Listener,
        settings: Settings,
        sitting: Sitting | None = None,
        recorder: Recorder | None = None,
        evidence: EvidenceFolder | None = None,
    ) -> None:
        self.last: Frame | None = None
        self.seconds = 0.0
        self._source, self._listener, self._settings, self._recorder = source, listener, settings, recorder
        self._evidence = evidence
        self._background = BackgroundReferee(referee, drops_frames=source.live)
        self._controls = Controls(sitting or Sitting(), self._background.order, self._save)
        self._screen = Screen(with_keys=not settings.headless)
        self._window: Window | None = None
        self._shown: RefereedFrame | None = None
        self._noticed_at = self._refreshed_at = self._due = 0.0

    def stop(self) -> None:
        """End after the present frame. Safe to call from a signal handler."""
        self._controls.done = True

    def run(self) -> None:
        """Go on until the source ends or the user quits. Whatever happens, all is closed in good order."""
        started = time.perf_counter()
        try:
            for frame in self._source.frames():
                if frame:
                    self._take(frame)
                elif self._source.notice and self._window and self._shown:
                    self._show()
                self._attend()
                if self._controls.done:
                    break
        finally:
            self.seconds = time.perf_counter() - started
            for part in (self._recorder, self._window, self._source):
                if part:
                    part.close()
            self._report(self._background.close())
            self._keep_record()

    def _take(self, frame: Frame) -> None:
        if not self._window and not self._settings.headless:
            self._window = Window(self._point)
        if self._settings.realtime and self.last and not self._source.live:
            self._due = max(self._due + frame.time - self.last.time, time.monotonic() - 1)
        else:
            self._due = time.monotonic()
        self.last = frame
        self._report(self._background.watch(frame))
        self._listener.warnings(self._background.latest.warnings)
        if not self._window and not self._recorder:
            return
        if not self._controls.frozen:
            self._shown = self._background.refereed(frame)
        picture = self._show()
        if self._recorder:
            self._recorder.write(picture, self._source.fps, frame.time if self._source.live else None)

    def _report(self, events: list[Event]) -> None:
        for event in events:
            line, call, picture = self._controls.hear(event), event.call, None
            if self._evidence and call and event.kind == "taken":
                picture = self._evidence.add(call, self._controls.proofs.of(call.number))
            if call:
                self._keep_record()
            self._listener.event(event, self._background.latest, self._controls.sitting.reveal, picture)
            if line:
                self._listener.scored(event.time, line)
                self._noticed_at = time.monotonic()

    def _keep_record(self) -> None:
        """Picked cards make no event, so their evidence is written once somebody has been given them."""
        if self._evidence and self.last:
            controls = self._controls
            for claim in controls.sitting.claims:
                if claim.call and claim.player and claim.number not in self._evidence:
                    self._evidence.add(claim.call, controls.proofs.of(claim.number))
            self._evidence.update(controls.sitting)

    def _attend(self) -> None:
        """See to the keys. A file waits here while it is frozen or ahead of its clock."""
        controls = self._controls
        while not controls.done:
            paused = controls.frozen and not self._source.live
            wait = PAUSE_POLL_SECONDS if paused else min(PAUSE_POLL_SECONDS, self._due - time.monotonic())
            if self._window and self._shown:
                if key := self._window.key(wait):
                    self._press(key)
                self._keep_fresh()
                if paused and controls.frozen and self.last:
                    self._shown = self._background.refereed(self.last)
                    self._show()
            elif wait > 0:
                time.sleep(wait)
            if (self._source.live or not controls.frozen) and time.monotonic() >= self._due:
                return

    def _press(self, key: str) -> None:
        assert self._shown
        self._controls.press(key, self._shown)
        self._noticed_at = time.monotonic()

    def _keep_fresh(self) -> None:
        now = time.monotonic()
        if now - self._noticed_at > NOTICE_SECONDS:
            self._controls.notice = ""
        if now - self._refreshed_at > SCORE_REFRESH_SECONDS:
            self._refreshed_at = now
            self._controls.sitting.refresh()
            self._keep_record()

    def _point(self, action: str, x: int, y: int) -> None:
        if self._shown and action == "press" and (key := self._screen.key_at(x, y)):
            self._press(key)
        elif self._shown:
            self._controls.point(action, self._screen.fraction(x, y), self._shown)
            self._noticed_at = time.monotonic() if action == "release" else self._noticed_at

    def _show(self) -> np.ndarray:
        assert self._shown
        picture = self._screen.draw(self._shown, self._controls, self._source.notice)
        if self._window:
            self._window.show(picture)
        return picture

    def _save(self) -> str:
        return self._listener.save(self._show())
