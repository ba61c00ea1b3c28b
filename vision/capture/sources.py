"""Opens whatever the user names as a source of frames."""

from __future__ import annotations

import os
import re
from pathlib import Path

import cv2

from vision.capture.feed import Feed
from vision.capture.video import LiveError, VideoFile

MAX_CAMERA = 99  # OpenCV takes the hundreds of an index for the name of a driver

Source = Feed | VideoFile


def open_source(name: str) -> Source:
    """A camera's number or device, a stream's URL or a video file."""
    _hush_opencv()
    if re.fullmatch(r"[0-9]{1,9}", name) and not os.path.isfile(name):
        if int(name) > MAX_CAMERA:
            raise LiveError(f"there is no camera {name}: they are numbered from 0 to {MAX_CAMERA}")
        return Feed.of_camera(int(name))
    if re.match(r"[a-zA-Z][a-zA-Z0-9+.-]+://", name):
        return Feed.of_stream(name)
    if Path(name).is_char_device():
        return Feed.of_camera(name)
    if Path(name).is_fifo():
        return Feed.of_stream(os.path.abspath(name))
    return VideoFile(name)


def _hush_opencv() -> None:
    """Its own messages name no cause that a player could act on."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
