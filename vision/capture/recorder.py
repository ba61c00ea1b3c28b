"""Writes what is shown to a video file."""

from __future__ import annotations

import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np

from vision.capture.video import LiveError

MAX_LIVE_FPS = 30.0
MAX_REPEATS = 30  # of one picture, so that a slow encoder can always be stopped soon
CODECS = {".mp4": "mp4v", ".m4v": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG", ".webm": "VP80"}


class Recorder:
    def __init__(self, path: str) -> None:
        self._path = Path(os.path.abspath(path))
        if self._path.suffix.lower() not in CODECS:
            raise LiveError(f"cannot record to {path}: end the name with .mp4, .avi or .webm")
        if not path.isprintable():
            raise LiveError(f"cannot record to {path}: choose a name of plain text")
        self._writer: cv2.VideoWriter | None = None
        self._encoder = ThreadPoolExecutor(1)
        self._writing: Future[bool] | None = None
        self._size, self._written = (0, 0), 0

    def write(self, picture: np.ndarray, fps: float, time: float | None = None) -> None:
        """Add one frame. The picture must not be drawn on afterwards.

        Given its time, it is repeated or left out to keep in step with the clock, and never waited for.
        """
        fps = fps if time is None else min(fps, MAX_LIVE_FPS)
        writer = self._writer or self._open(picture, fps)
        if self._writing and time is not None and not self._writing.done():
            return
        if self._writing and not self._writing.result():
            raise LiveError(f"cannot go on recording to {self._path}: is the disk full?")
        count = 1 if time is None else min(max(0, int(time * fps) + 1 - self._written), MAX_REPEATS)
        self._writing, self._written = (
            self._encoder.submit(self._encode, writer, picture, count),
            self._written + count,
        )

    def close(self) -> None:
        self._encoder.shutdown()
        if self._writer:
            self._writer.release()

    def _encode(self, writer: cv2.VideoWriter, picture: np.ndarray, count: int) -> bool:
        if picture.shape[1::-1] != self._size:
            picture = cv2.resize(picture, self._size)
        return all(writer.write(picture) is not False for _ in range(count))

    def _open(self, picture: np.ndarray, fps: float) -> cv2.VideoWriter:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.open("ab").close()  # the writer fails without saying why
        except OSError as error:
            raise LiveError(f"cannot record to {self._path}: {str(error.strerror).lower()}") from None
        self._size = picture.shape[1], picture.shape[0]
        codec = cv2.VideoWriter.fourcc(*CODECS[self._path.suffix.lower()])
        writer = cv2.VideoWriter(str(self._path), cv2.CAP_FFMPEG, codec, round(fps, 2), self._size)
        if not writer.isOpened():
            raise LiveError(f"cannot record to {self._path}: try a name that ends with .avi")
        self._writer = writer
        return writer
