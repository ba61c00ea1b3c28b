"""Reads video through the FFmpeg program, for the builds of OpenCV that cannot."""

from __future__ import annotations

import logging
from typing import Any

import cv2
import numpy as np


def opencv_has_ffmpeg() -> bool:
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


class ProgramCapture:
    """As much of `cv2.VideoCapture` as the sources use. The pictures come upright and evenly spaced."""

    def __init__(self, address: str, options: list[str]) -> None:
        import imageio_ffmpeg

        logging.getLogger("imageio_ffmpeg").setLevel(logging.ERROR)  # it warns of every portrait video
        self._pictures = imageio_ffmpeg.read_frames(address, "bgr24", input_params=options)
        self._facts: dict[str, Any] = {}
        try:
            self._facts = next(self._pictures)
        except (OSError, RuntimeError, IndexError, AttributeError):  # the last two: it found no video
            self.release()

    def isOpened(self) -> bool:
        return bool(self._facts)

    def get(self, key: int, /) -> float:
        fps, codec = self._facts.get("fps", 0), self._facts.get("codec", "")
        return {
            cv2.CAP_PROP_FPS: fps,
            cv2.CAP_PROP_FRAME_COUNT: fps * self._facts.get("duration", 0),
            cv2.CAP_PROP_FOURCC: int.from_bytes(codec[:4].encode(), "little"),
        }.get(key, 0)

    def read(self) -> tuple[bool, np.ndarray | None]:
        try:
            data = next(self._pictures)
        except (StopIteration, RuntimeError):
            return False, None
        width, height = self._facts["size"]
        return True, np.frombuffer(data, np.uint8).reshape(height, width, 3)

    def release(self) -> None:
        self._pictures.close()
