"""The server within the test's process, so that its patience can be shortened."""

import asyncio
import contextlib
import http.client
import mimetypes
import threading

import pytest

from vision.store import ScoreStore
from vision.web import connections, server
from vision.web.app import create_app
from vision.web.guards import Access

HALF_A_HEADER = b"GET / HTTP/1.1\r\nHost: 127."


@pytest.fixture
def start(monkeypatch):
    running, make = [], server._server
    monkeypatch.setattr(server, "_server", lambda *args: running.append(make(*args)) or running[-1])
    listener = server.listen(0)
    with contextlib.ExitStack() as stack:

        def stop(thread):
            running[0].should_exit = True
            thread.join()

        def connect():
            connection = http.client.HTTPConnection("127.0.0.1", listener.port, timeout=40)
            connection.connect()
            return stack.enter_context(contextlib.closing(connection))

        def start(app=None):
            app = app or create_app(Access(), ScoreStore())
            thread = threading.Thread(target=server.run, args=(app, [listener]), daemon=True)
            thread.start()
            stack.callback(stop, thread)
            return connect

        yield start


def get(connection, path="/"):
    connection.request("GET", path)
    response = connection.getresponse()
    response.read()
    return response


def is_dropped(connection: http.client.HTTPConnection):
    with contextlib.suppress(ConnectionError):
        return connection.sock.recv(1) == b""
    return True


@pytest.mark.parametrize("answered_before", [False, True])
def test_half_a_header_is_dropped(start, monkeypatch, answered_before):
    monkeypatch.setattr(connections, "HEADER_SECONDS", 0.5)
    connection = start()()
    if answered_before:
        get(connection)
    connection.send(HALF_A_HEADER)
    assert is_dropped(connection)


def test_past_the_limit_the_connection_that_has_dawdled_longest_makes_way(start, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 3)
    monkeypatch.setattr(connections, "HEADER_SECONDS", 99)
    connect = start()
    idle = [connect() for _ in range(3)]
    assert get(connect()).status == 200
    assert is_dropped(idle[0])
    assert get(idle[1]).status == 200


def test_the_loop_is_never_the_default_of_windows(start, monkeypatch):
    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})

    monkeypatch.setattr(asyncio.events, "new_event_loop", None)  # which makes the system's default
    assert get(start(app)()).status == 200


def test_wrong_types_in_the_registry_of_windows_do_not_reach_the_browser(start):
    for suffix in (".css", ".svg", ".js"):
        mimetypes.add_type("text/plain", suffix)
    connection = start()()
    paths = "/css/theme.css", "/icon.svg", "/js/main.js"
    types = [get(connection, path).headers.get_content_type() for path in paths]
    assert types == ["text/css", "image/svg+xml", "text/javascript"]
