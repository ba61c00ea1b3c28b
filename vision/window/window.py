"""The window: pictures out, keys and mouse in."""

from __future__ import annotations

import contextlib
import functools
import os
import subprocess
import sys
from collections.abc import Callable

import cv2
import numpy as np

from vision.capture.video import LiveError
from vision.window.keys import key_named

TITLE = "setfinder"
MAX_START_SIZE = (1360, 860)  # pixels: fits a small laptop
MAX_PROBE_SECONDS = 30
MOUSE_ACTIONS = {cv2.EVENT_LBUTTONDOWN: "press", cv2.EVENT_MOUSEMOVE: "move", cv2.EVENT_LBUTTONUP: "release"}
WAY_OUT = "use --headless, with --record FILE to keep the picture"


class Window:
    def __init__(self, on_mouse: Callable[[str, int, int], None]) -> None:
        check_display()
        try:
            cv2.namedWindow(TITLE, cv2.WINDOW_NORMAL | cv2.WINDOW_KEEPRATIO | cv2.WINDOW_GUI_NORMAL)
        except cv2.error:
            raise LiveError(f"this OpenCV has no windows: install opencv-python, or {WAY_OUT}") from None
        self._on_mouse, self._shape, self._was_visible = on_mouse, (0, 0), False
        cv2.setMouseCallback(TITLE, self._mouse)

    def show(self, picture: np.ndarray) -> None:
        cv2.imshow(TITLE, picture)
        if picture.shape[:2] != self._shape:
            height, width = self._shape = picture.shape[:2]
            scale = min(1, MAX_START_SIZE[0] / width, MAX_START_SIZE[1] / height)
            cv2.resizeWindow(TITLE, round(width * scale), round(height * scale))

    def key(self, seconds: float = 0.0) -> str:
        """The key pressed within this time, as `key_named` has it. Closing the window is "q"."""
        code = cv2.waitKeyEx(max(1, round(1000 * seconds)))
        return "q" if self._is_closed() else key_named(code)

    def close(self) -> None:
        with contextlib.suppress(cv2.error):
            cv2.destroyAllWindows()

    def _is_closed(self) -> bool:
        try:
            visible = cv2.getWindowProperty(TITLE, cv2.WND_PROP_VISIBLE) >= 1
        except cv2.error:
            visible = False
        self._was_visible |= visible
        return self._was_visible and not visible

    def _mouse(self, event: int, x: int, y: int, flags: int, _: object) -> None:
        if event in MOUSE_ACTIONS:
            self._on_mouse(MOUSE_ACTIONS[event], x, y)


@functools.cache
def check_display() -> None:
    """Without a display that works, opening a window aborts the process. So another one tries first."""
    if sys.platform in ("win32", "darwin"):
        return
    if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")):
        raise LiveError(f"there is no display to open a window on: {WAY_OUT}")
    probe = "import contextlib, cv2\nwith contextlib.suppress(cv2.error): cv2.namedWindow('probe')"
    try:
        subprocess.run(
            [sys.executable, "-P", "-c", probe], capture_output=True, check=True, timeout=MAX_PROBE_SECONDS
        )
    except subprocess.SubprocessError:
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        raise LiveError(f"cannot open a window on the display {display}: {WAY_OUT}") from None
