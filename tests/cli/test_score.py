import csv
import io
import shutil

from tests.cli.running import setfinder
from tests.tables import ROOT, SPARE
from vision.store import ScoreStore


def test_old_and_new_entries_are_listed_and_exported():
    store = ScoreStore()
    shutil.copy(ROOT / "tests" / "scores-version-1.json", store.path)
    time = store.update(3, lambda match: match.award("Cy", cards=SPARE)).entries[0].time
    lines = setfinder("score").stdout.splitlines()
    assert lines[0].endswith("Ann 1, Zoë 1. Match over: Ann and Zoë tie.")
    assert lines[2].endswith(f"{time[:10]} {time[11:16]}  Cy 1. Game 1 of 1: Cy deals.")
    rows = list(csv.reader(io.StringIO(setfinder("score", "--csv").stdout)))
    assert rows[0] == ["match", "game", "time", "player", "kind", "points", "cards"]
    assert len(rows) == 1 + 7 + 3 + 1
    assert rows[6] == ["1", "2", "", "Ann", "set", "1", ""]
    assert rows[8][3] == "'=1+1"
    assert rows[-1] == ["3", "1", time, "Cy", "set", "1", " / ".join(map(str, SPARE))]


def test_no_score_and_a_damaged_one_are_said():
    assert "No match is saved" in setfinder("score").stdout
    ScoreStore().path.write_text("{")
    result = setfinder("score")
    assert (result.exit_code, "is damaged" in result.stderr) == (2, True)
