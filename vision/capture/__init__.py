"""Cameras, streams and video files in; recordings out."""

import os

# With these transforms a camera on Windows can take many seconds over each request. OpenCV may not see
# a variable that is set after its import, so import this package first.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
