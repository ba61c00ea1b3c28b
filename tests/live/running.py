"""Runs `setfinder live` as a process, and serves it a stream on loopback."""

import contextlib
import http.server
import json
import os
import subprocess
import sys
import threading
import time

import cv2

PATIENCE = 120  # seconds; only a failing test waits so long


@contextlib.contextmanager
def live(*args, **environment):
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    command = [sys.executable, "-m", "vision", "live", *map(str, args)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=env | environment, text=True, **pipes) as process:
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def next_event(process, kind):
    return next(event for event in map(json.loads, process.stdout) if event["event"] == kind)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def frames_of(path):
    capture = cv2.VideoCapture(str(path))
    while (frame := capture.read()[1]) is not None:
        yield frame


class Stream(http.server.ThreadingHTTPServer):
    """An MJPEG camera that shows `picture`, until that is set to None."""

    def __init__(self, picture):
        super().__init__(("127.0.0.1", 0), _Pictures)
        self.picture, self.url = picture, f"http://127.0.0.1:{self.server_port}/camera"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *error):
        self.picture = None
        self.shutdown()
        self.server_close()


class _Pictures(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=next")
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            for _ in range(10 * PATIENCE):
                if (picture := self.server.picture) is None:
                    return
                jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
                head = f"--next\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(0.1)

    def log_message(self, *_):
        pass
