"""One spell of reading a camera or a stream, in a thread: a driver queues frames and may block for good."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable

import cv2
import numpy as np

from vision.capture import THREAD_NAME
from vision.capture.video import USUAL_FPS, Capture, LiveError, ends_early, frame_rate, stated_seconds

RETRY_SECONDS = 0.05  # between two reads of a camera that gave nothing


class Connection:
    """Hands on each picture until the source fails or ends, or until it is dropped."""

    def __init__(
        self,
        open_capture: Callable[[], Capture],
        on_picture: Callable[[np.ndarray], None],
        retries: int,
        seen: int,
    ) -> None:
        """`retries` is the failed reads allowed in a row. A file behind a URL resumes after `seen` frames."""
        self.fps = USUAL_FPS
        self.failure: Exception | None = None
        self.finished = False  # it was a file, and all of it has come
        self.flowing = False  # a picture has come
        self._on_picture, self._retries, self._seen = on_picture, retries, seen
        self._heard, self._dropped = time.monotonic(), threading.Event()
        self._thread = threading.Thread(target=self._run, args=(open_capture,), name=THREAD_NAME, daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def silent_seconds(self) -> float:
        return time.monotonic() - self._heard

    def drop(self, wait_seconds: float = 0.0) -> None:
        self._dropped.set()
        self._thread.join(wait_seconds)

    def _run(self, open_capture: Callable[[], Capture]) -> None:
        try:
            capture = open_capture()
            try:
                self._read(capture)
            finally:
                capture.release()
        except cv2.error:
            pass  # as good as a failed read
        except Exception as error:
            self.failure = error

    def _read(self, capture: Capture) -> None:
        self.fps, seconds = frame_rate(capture), 0.0 if self._retries else stated_seconds(capture)
        start, count, failures = 0.0, 0, 0
        while not self._dropped.is_set():
            pixels = capture.read()[1]
            if pixels is None:
                if (failures := failures + 1) > self._retries:
                    self.finished = bool(seconds and count) and not ends_early(count / self.fps, seconds)
                    return
                self._dropped.wait(RETRY_SECONDS)
                continue
            self._heard, count, failures = time.monotonic(), count + 1, 0
            if seconds:  # only a file has a length: play it at its own pace
                if count <= self._seen:
                    continue
                start = start or time.monotonic() - count / self.fps
                self._dropped.wait(start + count / self.fps - time.monotonic())
            if not self._dropped.is_set():
                self.flowing = True
                self._on_picture(pixels)

    def raise_any_bug(self) -> None:
        if self.failure and not isinstance(self.failure, LiveError):
            raise self.failure
