import asyncio
import contextlib
import http.client
import json
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from select import select

import pytest
from starlette.requests import Request

from tests.web.harness import table_jpeg
from vision.web import uploads
from vision.web.refusal import Refusal
from vision.web.workers import PLACES

LIMIT = 50_000_000


def announce_upload(server, length):
    """A connection that has sent its headers and none of its body."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=40)
    connection.putrequest("POST", "/api/analyse")
    connection.putheader("Content-Length", str(length))
    connection.endheaders()
    return contextlib.closing(connection)


def test_an_oversize_upload_is_refused_before_it_is_sent(server):
    with announce_upload(server, LIMIT + 1) as connection:
        response = connection.getresponse()
        assert response.status == 413
        assert "50 MB" in json.load(response)["error"]


def test_a_client_that_sends_everything_first_still_sees_the_refusal(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="413"):
        direct.open(f"{server.url}/api/analyse", bytes(LIMIT + 1), timeout=40)


def test_an_upload_of_undeclared_length_is_cut_off_at_the_limit(client):
    assert client.post("/api/analyse", content=(bytes(10**6) for _ in range(51))).status_code == 413


def test_a_photo_of_exactly_the_limit_is_read_and_leaves_no_file(client, server_folder):
    before = set(server_folder.rglob("*"))
    assert len(client.post("/api/analyse", content=table_jpeg().ljust(LIMIT, b"\0")).json()["cards"]) == 12
    assert set(server_folder.rglob("*")) == before


def test_past_the_queue_the_answer_is_busy_and_afterwards_all_places_are_free(server, client):
    photo = table_jpeg()
    with contextlib.ExitStack() as stack:
        waiting = [stack.enter_context(announce_upload(server, len(photo))) for _ in range(PLACES + 1)]
        [answered], _, _ = select([connection.sock for connection in waiting], [], [], 15)
        response = next(connection for connection in waiting if connection.sock is answered).getresponse()
        assert (response.status, response.headers["retry-after"]) == (429, "1")
        assert "busy" in json.load(response)["error"]
        assert client.get("/api/score").status_code == 200
    client.get("/")  # by its answer, the server has seen the connections close
    with ThreadPoolExecutor(PLACES) as pool:
        statuses = pool.map(lambda _: client.post("/api/analyse", content=b"x").status_code, range(PLACES))
    assert set(statuses) == {400}


def test_a_stalled_upload_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(uploads, "STALL_SECONDS", 0.01)
    request = Request({"type": "http", "headers": []}, receive=lambda: asyncio.sleep(30))
    with (
        ThreadPoolExecutor() as pool,
        pytest.raises(Refusal, match="408"),
    ):  # Playwright may own this thread's loop
        pool.submit(asyncio.run, uploads.read_body(request)).result()
