import contextlib

import cv2
import pytest

from vision.capture import cameras, connection, feed
from vision.capture.sources import open_source


@pytest.fixture
def said():
    return []


@pytest.fixture
def watch(monkeypatch, said):
    """Opens a source, with every pause cut short. `opener` stands in for `cv2.VideoCapture`."""
    monkeypatch.setattr(cameras, "named_cameras", lambda: None)
    monkeypatch.setattr(cameras, "PERMISSION_POLL_SECONDS", 0.001)
    monkeypatch.setattr(connection, "RETRY_SECONDS", 0.001)
    monkeypatch.setattr(feed, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(feed, "POLL_SECONDS", 0.005)
    with contextlib.ExitStack() as stack:

        def watch(opener=None, name="0", rotate=0):
            if opener:
                monkeypatch.setattr(cv2, "VideoCapture", opener)
            return stack.enter_context(contextlib.closing(open_source(str(name), rotate, said.append)))

        yield watch
