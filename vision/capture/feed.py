"""A camera or a stream as a source of frames: only ever the newest, on the wall clock."""

from __future__ import annotations

import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator

import cv2

from vision.capture.video import USUAL_FPS, Frame, LiveError, ends_early, frame_rate, stated_seconds

WANTED_SIZES = ((1280, 720), (1920, 1080))  # tried in turn until a camera gives 720 lines
MIN_LINES = 720
MAX_OPEN_SECONDS = 10.0
MAX_STALL_SECONDS = 5.0
MAX_CLOSE_SECONDS = 1.0
POLL_SECONDS = 0.05  # how soon a key or Ctrl-C is noticed while no frame comes
CAMERA_RETRIES = 20  # failed reads in a row, one for each poll: cameras start with a few


class Feed:
    """Reads in a thread of its own, since a driver queues frames and may block for good."""

    live = True

    def __init__(self, open_capture: Callable[[], cv2.VideoCapture], name: str, *, camera: bool) -> None:
        self.name, self.fps, self._camera = name, USUAL_FPS, camera
        self._newest: Frame | None = None
        self._failure: Exception | None = None
        self._arrived, self._closing = threading.Event(), threading.Event()
        self._reader = threading.Thread(target=self._run, args=(open_capture,), daemon=True)
        self._reader.start()

    @classmethod
    def of_camera(cls, device: int | str) -> Feed:
        return cls(lambda: _open_camera(device), f"camera {device}", camera=True)

    @classmethod
    def of_stream(cls, url: str) -> Feed:
        name = "the stream " + re.sub(r"(?<=://)[^/]*@", "", url)  # without its password
        return cls(lambda: _open_stream(url, name), name, camera=False)

    @property
    def stuck(self) -> bool:
        """Whether the reader is still inside the driver, after `close`."""
        return self._reader.is_alive()

    def frames(self) -> Iterator[Frame | None]:
        """The newest frame each time, and None now and then while there is no new one."""
        given, deadline = None, time.monotonic() + MAX_OPEN_SECONDS
        while True:
            self._arrived.wait(POLL_SECONDS)
            self._arrived.clear()
            running, newest = self._reader.is_alive(), self._newest
            if newest is not given:
                given, deadline = newest, time.monotonic() + MAX_STALL_SECONDS
                yield given
            elif self._failure:
                raise self._failure
            elif not running:
                return
            elif time.monotonic() > deadline:
                raise self._stopped()
            else:
                yield None

    def close(self) -> None:
        self._closing.set()
        self._reader.join(MAX_CLOSE_SECONDS)

    def _run(self, open_capture: Callable[[], cv2.VideoCapture]) -> None:
        try:
            capture = open_capture()
            try:
                self._read(capture)
            finally:
                capture.release()
        except cv2.error:
            self._failure = self._stopped()
        except Exception as error:
            self._failure = error

    def _read(self, capture: cv2.VideoCapture) -> None:
        self.fps = frame_rate(capture)
        seconds = 0.0 if self._camera else stated_seconds(capture)  # only a file behind a URL has a length
        start, index, failures = time.monotonic(), 0, 0
        while not self._closing.is_set():
            ok, pixels = capture.read()
            if ok:
                start = start if index else time.monotonic()
                if seconds:
                    self._closing.wait(start + index / self.fps - time.monotonic())
                self._newest, index, failures = Frame(pixels, index, time.monotonic() - start), index + 1, 0
                self._arrived.set()
            elif self._camera and failures < CAMERA_RETRIES:
                failures += 1
                self._closing.wait(POLL_SECONDS)
            elif seconds and self._newest and not ends_early(self._newest, seconds, self.fps):
                return
            else:
                raise self._stopped()

    def _stopped(self) -> LiveError:
        if self._camera and self._newest:
            return LiveError(f"{self.name} has stopped sending pictures: was it unplugged?")
        if self._camera:
            return LiveError(
                f"{self.name} sends no picture and may be busy: close other programs that use it"
            )
        if self._newest:
            return LiveError(f"{self.name} has dropped: check its sender and the network, then start again")
        return LiveError(f"{self.name} sends no video: check the address, and that its sender is running")


def _open_camera(device: int | str) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(device)
    if not capture.isOpened():
        raise LiveError(_why_no_camera(device))
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw 720p is slow over USB 2
    for width, height in WANTED_SIZES:
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        if capture.get(cv2.CAP_PROP_FRAME_HEIGHT) >= MIN_LINES:
            break
    return capture


def _why_no_camera(device: int | str) -> str:
    path = device if isinstance(device, str) else f"/dev/video{device}"
    others = "give another number, a video file or a stream URL"
    if sys.platform != "linux":
        return f"camera {device} is missing, busy or not allowed: check the privacy settings, or {others}"
    if not os.path.exists(path):
        return f"no camera {device} was found: plug one in, or {others}"
    if not os.access(path, os.R_OK | os.W_OK):
        return f"no permission to use camera {device}: join the group that owns {path}"
    return f"camera {device} cannot be opened and may be busy: close other programs that use it, or {others}"


def _open_stream(url: str, name: str) -> cv2.VideoCapture:
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(1000 * MAX_OPEN_SECONDS)]
    limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(1000 * MAX_STALL_SECONDS)]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, limits)
    if not capture.isOpened():
        raise LiveError(f"cannot open {name}: check the address, and that its sender is running")
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture
