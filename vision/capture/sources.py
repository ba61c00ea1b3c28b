"""Opens whatever the user names as a source of frames."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

import cv2

from vision.capture.feed import Feed, camera_origin, pipe_origin, stream_origin
from vision.capture.video import LiveError, VideoFile

MAX_CAMERA = 99  # OpenCV takes the hundreds of an index for the name of a driver

Source = Feed | VideoFile


def open_source(name: str, rotate: int = 0, say: Callable[[str], None] = lambda _: None) -> Source:
    """A camera's number or device, a stream's URL or a video file, once it has given its first picture.

    The pictures are turned clockwise by `rotate` degrees. `say` is told of every long wait.
    """
    hush_opencv()
    if re.fullmatch(r"[0-9]{1,9}", name) and not os.path.isfile(name):
        if int(name) > MAX_CAMERA:
            raise LiveError(f"there is no camera {name}: they are numbered from 0 to {MAX_CAMERA}")
        return Feed(camera_origin(int(name), say), rotate, say)
    if re.match(r"[a-zA-Z][a-zA-Z0-9+.-]+://", name):
        return Feed(stream_origin(name), rotate, say)
    if Path(name).is_char_device():
        return Feed(camera_origin(name, say), rotate, say)
    if Path(name).is_fifo():
        return Feed(pipe_origin(os.path.abspath(name)), rotate, say)
    return VideoFile(name, rotate)


def hush_opencv() -> None:
    """Its own messages name no cause that a player could act on."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # OpenCV 4.11 has it at the top
