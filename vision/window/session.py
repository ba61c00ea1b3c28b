"""The former name of `vision.window.loop`."""

from vision.window.loop import FrameLoop as FrameLoop
