"""Frames, and a video file as their source: every frame, upright, on the video's own clock."""

from __future__ import annotations

import math
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from vision.capture.ffmpeg import ProgramCapture, opencv_has_ffmpeg

USUAL_FPS = 30.0  # for a source that does not say
MAX_FPS = 480.0  # some containers give their clock rate in place of a frame rate
MIN_WHOLE_SHARE = 0.9  # of the stated length; it is only an estimate in some containers
MAX_BAD_FRAMES = 30  # in a row, before a file counts as ended
MAX_AHEAD_FRAMES, MAX_AHEAD_BYTES = 12, 32_000_000
TEXT_CODECS = (b"ansi", b"bint")  # FFmpeg plays a text file as a film of a terminal
TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


class LiveError(Exception):
    """A source, window or recording has failed. The message gives the cause and what to do."""


@dataclass(frozen=True)
class Frame:
    pixels: np.ndarray  # BGR
    index: int  # counted from 0, dropped frames included
    time: float  # seconds


class Capture(Protocol):
    """The part of `cv2.VideoCapture` that reading needs."""

    def isOpened(self) -> bool: ...

    def get(self, key: int, /) -> float: ...

    def read(self) -> tuple[bool, np.ndarray | None]: ...

    def release(self) -> None: ...


def turned(pixels: np.ndarray, degrees: int) -> np.ndarray:
    return cv2.rotate(pixels, TURNS[degrees]) if degrees else pixels


def frame_rate(capture: Capture) -> float:
    fps = capture.get(cv2.CAP_PROP_FPS)
    return fps if 0 < fps <= MAX_FPS else USUAL_FPS


def stated_seconds(capture: Capture) -> float:
    """The length that a source claims, or 0 if it claims none."""
    frames, fps = capture.get(cv2.CAP_PROP_FRAME_COUNT), capture.get(cv2.CAP_PROP_FPS)
    return frames / fps if frames > 0 and fps > 0 else 0.0


def ends_early(played: float, stated: float) -> bool:
    """Both in seconds."""
    return played < MIN_WHOLE_SHARE * stated - 0.5


class VideoFile:
    live = False
    notice = ""

    def __init__(self, path: str, rotate: int = 0) -> None:
        self.name, self._rotate = path, rotate
        try:
            self._file = open(path, "rb")  # noqa: SIM115  (closed by `close`)
        except OSError as error:
            raise LiveError(f"{path}: {str(error.strerror).lower()}") from None
        self._decoder = ThreadPoolExecutor(1)
        self._last: Frame | None = None
        self._first = self._start(self._through_opencv()) if opencv_has_ffmpeg() else None
        # The program also knows codecs that OpenCV's own FFmpeg lacks.
        self._first = self._first or self._start(ProgramCapture(f"file:{os.path.abspath(path)}", []))
        self._second = self._first and self._decode()
        if not self._second:
            self.close()
            raise self._refusal()

    def frames(self) -> Iterator[Frame | None]:
        yield self._first
        frame = self._second
        ahead = deque(self._decoder.submit(self._decode) for _ in range(self._read_ahead))
        while frame:
            yield frame
            ahead.append(self._decoder.submit(self._decode))
            frame = ahead.popleft().result()
        if damage := self._damage():
            raise damage

    def close(self) -> None:
        self._decoder.shutdown(cancel_futures=True)
        self._capture.release()
        self._file.close()

    @property
    def _read_ahead(self) -> int:
        """Frames to decode while one is studied, which may take as long as many others."""
        size = self._last.pixels.nbytes if self._last else MAX_AHEAD_BYTES
        return min(MAX_AHEAD_FRAMES, 1 + MAX_AHEAD_BYTES // size)

    def _through_opencv(self) -> Capture:
        # Given as a file, so that no name can be taken for a pattern or a protocol.
        capture = cv2.VideoCapture(self._file, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        return capture

    def _start(self, capture: Capture) -> Frame | None:
        self._capture, self.fps, self._seconds = capture, frame_rate(capture), stated_seconds(capture)
        codec = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
        return None if codec in TEXT_CODECS else self._decode()

    def _decode(self) -> Frame | None:
        for _ in range(MAX_BAD_FRAMES):
            if (pixels := self._capture.read()[1]) is not None:
                time, last = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, self._last
                if not math.isfinite(time) or time <= (last.time if last else 0):
                    time = last.time + 1 / self.fps if last else 0.0
                self._last = Frame(turned(pixels, self._rotate), last.index + 1 if last else 0, time)
                return self._last
        return None

    def _damage(self) -> LiveError | None:
        last = self._last
        if not last or not ends_early(max(last.time, last.index / self.fps) + 2 / self.fps, self._seconds):
            return None
        where = f"{last.time:.1f} of {self._seconds:.1f} seconds"
        return LiveError(f"{self.name}: the video is damaged or cut short at {where}")

    def _refusal(self) -> LiveError:
        """Why there are not even two frames."""
        if self._first:
            return self._damage() or LiveError(
                f"{self.name} is a single picture: read it with 'setfinder analyse'"
            )
        if not os.path.getsize(self.name):
            return LiveError(f"{self.name}: it is empty")
        return LiveError(f"{self.name}: not a video that can be played, or it is damaged")
