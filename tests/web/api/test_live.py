import json

import pytest

from tests.web.harness import SETS, table_jpeg
from vision.app.live import MAX_DEVICES


def send(client, **message):
    return client.post(
        "/api/frame", params={"message": json.dumps(message)}, content=table_jpeg(message.get("without", ()))
    )


def film(client, device, start, without=(), seconds=1.6, **settings):
    """Post a still scene at five frames a second, and give the last reading."""
    for k in range(round(seconds * 5)):
        reading = send(client, device=device, time=start + k / 5, without=without, **settings).json()
    return reading


def test_two_devices_do_not_share_a_tracker(client):
    assert [found["ids"] for found in film(client, "left", 0)["table"]["sets"]] == SETS
    other = film(client, "right", 0, without=(1, 2, 3))
    assert (len(other["table"]["cards"]), other["seen"], other["sitting"]["claims"]) == (9, 9, [])
    assert film(client, "left", 2)["sitting"]["claims"] == []
    [call] = film(client, "left", 4, without=(1, 2, 3))["sitting"]["claims"]
    assert (call["verdict"]["verdict"], call["returned"]) == ("set", False)


def test_a_new_game_forgets_the_call_and_counts_the_deck(client):
    film(client, "dealer", 0)
    assert film(client, "dealer", 2, without=(1, 2, 3))["seen"] == 12
    client.post("/api/sitting", json={"device": "dealer", "action": "new game"})
    reading = film(client, "dealer", 4, without=(1, 2, 3), seconds=0.2)
    assert (reading["sitting"]["claims"], reading["seen"], reading["left"]) == ([], 9, 72)


def test_a_stale_frame_is_dropped_and_a_silent_device_is_forgotten(client):
    film(client, "late", 10, seconds=0.2)
    assert film(client, "late", 9, seconds=0.2) == {"dropped": True}
    for device in range(MAX_DEVICES):
        client.post("/api/sitting", json={"device": str(device), "action": "look"})
    assert "table" in film(client, "late", 9, seconds=0.2)


@pytest.mark.parametrize(
    "settings", [{}, {"time": "soon"}, {"time": float("nan")}, {"time": 1, "area": [0] * 4}]
)
def test_a_frame_with_bad_settings_is_refused(client, settings):
    assert send(client, device="odd", **settings).status_code == 400
