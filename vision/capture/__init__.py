"""Cameras, streams and video files in; recordings out."""

import os
import threading

THREAD_NAME = "capture"

# With these transforms a camera on Windows can take many seconds over each request. OpenCV may not see
# a variable that is set after its import, so import this package first.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")


def any_stuck() -> bool:
    """Whether a reader is still inside a driver. Python would abort on its way out, in ending that thread."""
    return any(thread.name == THREAD_NAME for thread in threading.enumerate())
