from concurrent.futures import ThreadPoolExecutor


def act(client, action, **details):
    return client.post("/api/score", json={"action": action, "match": 1, **details})


def test_points_given_by_several_phones_at_once_all_count(client):
    act(client, "begin", players=["Ann", "Bo"])
    with ThreadPoolExecutor(8) as pool:
        pool.map(lambda player: act(client, "set", player=player), ["Ann", "Bo"] * 4)
    assert client.get("/api/score").json()["match"]["totals"] == {"Ann": 4, "Bo": 4}


def test_a_phone_that_shows_an_old_match_changes_nothing(client):
    act(client, "begin", players=["Ann"])
    second = act(client, "begin", players=["Ann", "Bo"]).json()
    assert act(client, "set", player="Ann").status_code == 409
    assert client.get("/api/score").json()["match"] == second["match"]


def test_a_damaged_score_file_is_named_and_left_alone(client, server_folder):
    path = server_folder / "scores.json"
    path.write_text("{")
    assert "scores.json" in act(client, "begin", players=["Ann"]).json()["error"]
    assert path.read_text() == "{"
