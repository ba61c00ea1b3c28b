"""The real server and page round a scripted referee, with stand-ins for a phone's camera and its ways."""

import asyncio
import base64
import contextlib
import socket
import threading
from unittest import mock

import uvicorn
from playwright.sync_api import expect

from tests.app.scripted import ScriptedReferee
from tests.web.page.steps import cards, press
from vision.app import live
from vision.app.store import Store
from vision.web.app import create_app
from vision.web.guards import Access

FRAME_SECONDS = 0.12  # a slow referee, which spares the processor

# Two cameras that are blank until `show(url)`. `turn()` swaps their sides, as turning a phone does.
CAMERAS = """
const canvas = Object.assign(document.createElement("canvas"), {width: 160, height: 90});
window.cameras = ["back", "wide"];
window.turn = () => ([canvas.width, canvas.height] = [canvas.height, canvas.width]);
const picture = new Image();
picture.onload = () => {
  if (canvas.width !== picture.width) Object.assign(canvas, {width: picture.width, height: picture.height});
};
window.show = (src) => (picture.src = src);
setInterval(() => {
  canvas.getContext("2d").fillRect(0, 0, 1, 1);
  canvas.getContext("2d").drawImage(picture, 0, 0);
}, 100);
navigator.mediaDevices.enumerateDevices = async () =>
  cameras.map((deviceId) => ({kind: "videoinput", deviceId}));
navigator.mediaDevices.getUserMedia = async ({video}) => {
  const deviceId = video.deviceId?.exact ?? cameras[0];
  if (!cameras.includes(deviceId)) throw new DOMException("", "OverconstrainedError");
  const stream = canvas.captureStream();
  window.track = Object.defineProperty(stream.getTracks()[0], "label", {value: deviceId});
  track.getSettings = () => ({deviceId});
  return stream;
};
"""


class Evening:
    def __init__(self, url):
        self.url, self.store, self.referees = url, Store(), []
        self.restart()

    def restart(self):
        self.app = create_app(Access(), self.store)

    async def serve(self, scope, receive, send):
        if scope["path"] == "/api/frame":
            await asyncio.sleep(FRAME_SECONDS)
        await self.app(scope, receive, send)

    def new_referee(self, **how):
        self.referees.append(ScriptedReferee(**how))
        return self.referees[-1]

    @property
    def referee(self):
        return self.referees[-1]

    @property
    def totals(self):
        return list(self.store.latest().totals.values())

    def change(self, change):
        """As another phone would."""
        self.store.update(self.store.latest().id, change)


@contextlib.contextmanager
def evening_served():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        evening = Evening(f"http://127.0.0.1:{listener.getsockname()[1]}/")
        config = uvicorn.Config(evening.serve, interface="asgi3", lifespan="off", log_config=None, ws="none")
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],))
        with mock.patch.object(live, "Referee", evening.new_referee):
            thread.start()
            try:
                yield evening
            finally:
                server.should_exit = server.force_exit = True
                thread.join()


def show(page, jpeg):
    page.evaluate("show", f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}")


def start_camera(page):
    press(page, "Start the camera")
    expect(cards(page)).to_have_count(12)
    return page


def until(page, condition):
    """Wait for something on the server's side, while the browser goes on."""
    for _ in range(800):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("it never happened")


def lose_answer(page, request):
    """The next change reaches the server, but its answer does not come back."""

    def lose(route):
        if route.request.method != "POST" or "look" in route.request.post_data:
            return route.fallback()
        route.fetch()
        route.abort()
        page.unroute(f"**/api/{request}", lose)

    page.route(f"**/api/{request}", lose)
