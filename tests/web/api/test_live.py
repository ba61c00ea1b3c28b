import pytest

from tests.web.harness import SETS, table_jpeg
from vision.web.api.live import MAX_DEVICES


def film(client, device, start, without=(), seconds=1.6, **settings):
    """Post a still scene at five frames a second, and give the last reading."""
    for k in range(round(seconds * 5)):
        params = {"time": start + k / 5, **settings}
        reading = client.post(f"/api/live/{device}", params=params, content=table_jpeg(without)).json()
    return reading


def test_two_devices_do_not_share_a_tracker(client):
    assert [found["ids"] for found in film(client, "left", 0)["table"]["sets"]] == SETS
    other = film(client, "right", 0, without=(1, 2, 3))
    assert (len(other["table"]["cards"]), other["seen"], other["calls"]) == (9, 9, [])
    assert film(client, "left", 2)["calls"] == []
    [call] = film(client, "left", 4, without=(1, 2, 3))["calls"]
    assert (call["verdict"]["verdict"], call["returned"]) == ("set", False)


def test_a_new_game_forgets_the_call_and_counts_the_deck(client):
    film(client, "dealer", 0)
    assert film(client, "dealer", 2, without=(1, 2, 3))["seen"] == 12
    reading = film(client, "dealer", 4, without=(1, 2, 3), seconds=0.2, game=1)
    assert (reading["calls"], reading["seen"], reading["left"]) == ([], 9, 72)


def test_a_stale_frame_is_dropped_and_a_silent_device_is_forgotten(client):
    film(client, "late", 10, seconds=0.2)
    assert film(client, "late", 9, seconds=0.2) == {"dropped": True}
    for device in range(MAX_DEVICES):
        client.post(f"/api/live/{device}?time=0")
    assert "table" in film(client, "late", 9, seconds=0.2)


@pytest.mark.parametrize("query", ["", "?time=soon", "?time=nan", "?time=1&area=0,0,0,0"])
def test_a_frame_with_bad_settings_is_refused(client, query):
    assert client.post(f"/api/live/odd{query}", content=table_jpeg()).status_code == 400
