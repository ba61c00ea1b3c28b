"""Stand-ins for OpenCV's capture and the system's list of cameras: no physical camera is tried."""

import threading
import time

import cv2
import numpy as np


class Device:
    """Opens at 640x480, knows some sizes, and gives some frames of one shade before it fails or hangs."""

    def __init__(self, count=10**9, sizes=((1280, 720),), hangs=False, shade=0, request_seconds=0.0):
        self.count, self.sizes, self.hangs, self.shade = count, sizes, hangs, shade
        self.size, self.asked, self.request_seconds = (640, 480), {}, request_seconds
        self.spent, self.freed = threading.Event(), threading.Event()

    def isOpened(self):
        return True

    def set(self, key, value):
        time.sleep(self.request_seconds)
        self.asked[key] = value
        size = self.asked.get(cv2.CAP_PROP_FRAME_WIDTH), self.asked.get(cv2.CAP_PROP_FRAME_HEIGHT)
        self.size = size if size in self.sizes else self.size

    def get(self, key):
        return {cv2.CAP_PROP_FRAME_HEIGHT: self.size[1]}.get(key, 0)

    def read(self):
        self.count -= 1
        if self.count >= 0:
            time.sleep(0.001)
            return True, np.broadcast_to(np.uint8(self.shade), (*self.size[::-1], 3))
        self.spent.set()
        if self.hangs:
            self.freed.wait(60)
        return False, None

    def release(self):
        pass


class Absent:
    def isOpened(self):
        return False
