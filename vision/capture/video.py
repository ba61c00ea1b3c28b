"""A video file as a source of frames: every frame, upright, on the video's own clock."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import cv2
import numpy as np

USUAL_FPS = 30.0  # for a source that does not say
MAX_FPS = 480.0  # some containers give their clock rate in place of a frame rate
MAX_BAD_FRAMES = 30  # in a row, before a file counts as ended
MIN_WHOLE_SHARE = 0.9  # of the stated length; it is only an estimate in some containers
TEXT_CODECS = (b"ansi", b"bint")  # FFmpeg plays a text file as a film of a terminal


class LiveError(Exception):
    """A source, window or recording has failed. The message gives the cause and what to do."""


@dataclass(frozen=True)
class Frame:
    pixels: np.ndarray  # BGR
    index: int  # counted from 0, dropped frames included
    time: float  # seconds


def frame_rate(capture: cv2.VideoCapture) -> float:
    fps = capture.get(cv2.CAP_PROP_FPS)
    return fps if 0 < fps <= MAX_FPS else USUAL_FPS


def stated_seconds(capture: cv2.VideoCapture) -> float:
    """The length that a source claims, or 0 if it claims none."""
    frames, fps = capture.get(cv2.CAP_PROP_FRAME_COUNT), capture.get(cv2.CAP_PROP_FPS)
    return frames / fps if frames > 0 and fps > 0 else 0.0


def ends_early(last: Frame, seconds: float, fps: float) -> bool:
    return max(last.time, last.index / fps) + 2 / fps < MIN_WHOLE_SHARE * seconds - 0.5


class VideoFile:
    live = False
    stuck = False

    def __init__(self, path: str) -> None:
        self.name = path
        try:
            self._file = open(path, "rb")  # noqa: SIM115  (closed by `close`)
        except OSError as error:
            raise LiveError(f"{path}: {str(error.strerror).lower()}") from None
        # Given as a file, so that no name can be taken for a pattern or a protocol.
        self._capture = cv2.VideoCapture(self._file, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        self.fps, self._seconds = frame_rate(self._capture), stated_seconds(self._capture)
        self._decoder = ThreadPoolExecutor(1)
        self._last: Frame | None = None
        codec = (int(self._capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
        self._first = None if codec in TEXT_CODECS else self._decode()
        if self._first is None:
            self.close()
            cause = (
                "not a video that can be played, or it is damaged" if os.path.getsize(path) else "it is empty"
            )
            raise LiveError(f"{path}: {cause}")

    def frames(self) -> Iterator[Frame | None]:
        frame = last = self._first
        while frame:
            following = self._decoder.submit(self._decode)  # decoded while this one is studied
            yield frame
            last, frame = frame, following.result()
        if last and ends_early(last, self._seconds, self.fps):
            where = f"{last.time:.1f} of {self._seconds:.1f} seconds"
            raise LiveError(f"{self.name}: the video is damaged or cut short at {where}")
        if last and not last.index:
            raise LiveError(f"{self.name} is a single picture: read it with 'setfinder analyse'")

    def close(self) -> None:
        self._decoder.shutdown()
        self._capture.release()
        self._file.close()

    def _decode(self) -> Frame | None:
        for _ in range(MAX_BAD_FRAMES):
            ok, pixels = self._capture.read()
            if ok:
                time, last = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, self._last
                if not math.isfinite(time) or time <= (last.time if last else 0):
                    time = last.time + 1 / self.fps if last else 0.0
                self._last = Frame(pixels, last.index + 1 if last else 0, time)
                return self._last
        return None
