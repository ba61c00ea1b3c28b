"""Cameras are stand-ins for OpenCV's capture: no physical one is needed or tried."""

import threading

import cv2
import numpy as np
import pytest

from tests.live.film import Film, deal
from vision.capture import feed
from vision.capture.feed import Feed
from vision.capture.video import Frame, LiveError
from vision.window.background import BackgroundReferee


class Camera:
    """Opens at 640x480, knows some sizes, and gives some frames before it fails or hangs."""

    def __init__(self, count, sizes=((1280, 720),), hangs=False):
        self.count, self.sizes, self.hangs = count, sizes, hangs
        self.size, self.asked, self.spent, self.freed = (640, 480), {}, threading.Event(), threading.Event()

    def isOpened(self):
        return True

    def set(self, key, value):
        self.asked[key] = value
        size = self.asked.get(cv2.CAP_PROP_FRAME_WIDTH), self.asked.get(cv2.CAP_PROP_FRAME_HEIGHT)
        self.size = size if size in self.sizes else self.size

    def get(self, key):
        return {cv2.CAP_PROP_FRAME_HEIGHT: self.size[1]}.get(key, 0)

    def read(self):
        self.count -= 1
        if self.count >= 0:
            return True, np.zeros((*self.size[::-1], 3), np.uint8)
        self.spent.set()
        if self.hangs:
            self.freed.wait(60)
        return False, None

    def release(self):
        pass


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(camera):
        monkeypatch.setattr(cv2, "VideoCapture", lambda device: camera)
        monkeypatch.setattr(feed, "CAMERA_RETRIES", 2)
        return Feed.of_camera(0)

    return plug_in


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_camera_is_asked_for_720p_or_more(plug_in, size):
    frame = next(filter(None, plug_in(Camera(1, [size])).frames()))
    assert frame.pixels.shape[1::-1] == size


def test_stale_frames_are_dropped_and_unplugging_is_named(plug_in):
    frames = plug_in(camera := Camera(50)).frames()
    assert camera.spent.wait(60)
    assert next(frames).index == 49
    with pytest.raises(LiveError, match="unplugged"):
        list(frames)


def test_a_camera_that_gives_nothing_is_called_busy(plug_in):
    with pytest.raises(LiveError, match="busy"):
        list(plug_in(Camera(0)).frames())


def test_a_driver_that_hangs_does_not_hang_the_program(plug_in, monkeypatch):
    monkeypatch.setattr(feed, "MAX_STALL_SECONDS", 0.1)
    monkeypatch.setattr(feed, "MAX_CLOSE_SECONDS", 0.01)
    source = plug_in(camera := Camera(1, hangs=True))
    with pytest.raises(LiveError, match="stopped sending"):
        list(source.frames())
    source.close()
    assert source.stuck
    camera.freed.set()


def test_a_missing_camera_is_named(tmp_path):
    with pytest.raises(LiveError, match=r"no camera|is missing"):
        list(Feed.of_camera(str(tmp_path / "video0")).frames())


def test_the_picture_and_its_outlines_go_on_while_a_reading_takes_its_time():
    film, go_on = Film(shake=0).lay(deal()[0]).hold(0.5), threading.Event()
    go_on.set()
    referee, _ = film.watch(read=lambda frame: go_on.wait(60) and film.truth(frame))
    pixels, x = next(film.frames()), referee.table.card(1).centre[0]
    background = BackgroundReferee(referee, drops_frames=True)
    go_on.clear()
    background.watch(Frame(pixels, 5, 1.0))
    shifted = Frame(np.roll(pixels, 9, axis=1), 6, 1.1)
    background.watch(shifted)
    view = background.refereed(shifted)
    go_on.set()
    background.close()
    assert view.frame is shifted
    assert view.table.card(1).centre[0] == pytest.approx(x + 9, abs=1)
