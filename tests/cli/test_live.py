import json
import os
import re
import shutil
import signal
import struct
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.cli.running import json_lines, setfinder
from tests.live.film import Film, deal, disjoint_sets, save_clip
from tests.live.running import Stream, frames_of, live, next_event, until
from vision.core import Card
from vision.core.cards import FEATURES
from vision.store import ScoreStore

TABLE, REST = deal()
FIRST, SECOND = disjoint_sets(TABLE)[:2]
NO_SET = (*SECOND[:2], REST[0])
HD = (1280, 720)


@pytest.fixture(scope="module")
def film():
    return Film(size=HD).lay(TABLE).hold(0.6).take(FIRST, lay=REST[:3]).take(NO_SET).put_back(NO_SET)


@pytest.fixture(scope="module")
def clip(film, tmp_path_factory):
    return film.save(tmp_path_factory.mktemp("clip") / "game.mp4")


@pytest.fixture(scope="module")
def stills(film):
    """The table before and after the first set is taken."""
    return [film.stage.photograph(film.shots[k][0]) for k in (0, 15)]


def cards_of(event):
    return {Card(*(card[feature] for feature in FEATURES)) for card in event["cards"]}


def test_a_video_gives_its_events_the_same_each_time_and_a_whole_recording(film, clip):
    result = setfinder("live", clip, "--headless", "--json", "--record", "out/refereed.mp4")
    *events, end = json_lines(result)
    assert (result.exit_code, result.stderr) == (0, "")
    assert [event["event"] for event in events] == [
        "table",
        "taken",
        "table",
        "table",
        "taken",
        "returned",
        "table",
    ]
    table, won, _, _, lost, back, _ = events
    assert (cards_of(table), table["sure"], table["left"]) == (set(TABLE), True, None)
    assert sorted(TABLE.index(card) + 1 for card in FIRST) in table["sets"]
    assert (cards_of(won), won["verdict"], won["broken"]) == (set(FIRST), "set", [])
    assert (cards_of(lost), lost["verdict"], cards_of(back)) == (set(NO_SET), "not a set", set(NO_SET))
    assert len(lost["broken"]) == len(lost["reasons"]) > 0
    assert all(event["schema"] == 1 and event["time"] == event["frame"] / 10 for event in [*events, end])
    assert (end["event"], end["frames"]) == ("end", len(film.shots))
    assert sum(1 for _ in frames_of("out/refereed.mp4")) == len(film.shots)
    assert json_lines(setfinder("live", clip, "--headless", "--json"))[:-1] == events


def test_players_are_not_spoiled_or_docked_and_their_match_resumes(clip):
    store = ScoreStore()
    store.update(store.begin(["Ann", "Bob"]).id, lambda match: match.award("Bob"))
    shutil.copy(clip, name := "игра %03d: one")
    text = setfinder("live", name, "--headless", "--players", "Ann, Bob", "--penalty", "set").stdout
    assert "12 cards. Play on." in text
    assert "Not a set: " in text and "Put the three cards back." in text
    assert text.endswith("Score: Ann 0, Bob 1.\n")
    assert store.latest().options.penalty == "set"


def test_a_portrait_video_plays_upright_and_the_area_counts_on_the_upright_picture(stills):
    path = save_clip(Path("phone.mp4"), stills[:1] * 5, 10, HD)
    level, turned = (struct.pack(">5i", *(v << 16 for v in m)) for m in ((1, 0, 0, 0, 1), (0, 1, 0, -1, 0)))
    head, track = path.read_bytes().split(b"tkhd")
    path.write_bytes(head + b"tkhd" + track.replace(level, turned, 1))
    table = json_lines(setfinder("live", path, "--headless", "--json", "--area", "0,0.26,1,1"))[0]
    assert (table["width"], table["height"]) == HD[::-1]
    assert cards_of(table) == set(TABLE) - set(TABLE[::4])


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["missing.mp4"], "missing.mp4: no such file"),
        (["."], "is a directory"),
        (["empty.mp4"], "it is empty"),
        (["notes.txt"], "not a video"),
        (["cut.mp4"], "damaged"),
        (["cut.avi"], "cut short"),
        (["photo.jpg"], "setfinder analyse"),
        (["100"], "no camera 100"),
        (["cut.avi", "--record", "cut.avi"], "would overwrite"),
        (["cut.avi", "--record", "out.gif"], "end the name with"),
        (["cut.avi", "--record", "notes.txt/out.mp4"], "cannot record"),
        (["cut.avi", "--players", "Ann,ann"], "two players"),
        (["cut.avi", "--penalty", "none"], "need --players"),
    ],
)
def test_bad_input_gets_one_line(args, cause, clip):
    Path("empty.mp4").touch()
    Path("notes.txt").write_text("Ann won.\n" * 500)
    Path("cut.mp4").write_bytes(clip.read_bytes()[:50_000])
    bare = np.full((480, 480, 3), (40, 80, 120), np.uint8)
    cv2.imwrite("photo.jpg", bare)
    whole = save_clip(Path("whole.avi"), [bare + k for k in range(25)], 10, (480, 480)).read_bytes()
    Path("cut.avi").write_bytes(whole[: (whole.index(b"movi") + whole.index(b"idx1")) // 2])
    result = setfinder("live", *args, "--headless")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


def test_a_damaged_score_file_stops_the_start_and_is_kept(clip):
    ScoreStore().path.write_text("{")
    result = setfinder("live", clip, "--headless", "--players", "Ann")
    assert (result.exit_code, ScoreStore().path.read_text()) == (2, "{")
    assert "damaged" in result.stderr


@pytest.mark.skipif(os.name != "posix" or os.uname().sysname == "Darwin", reason="there is always a display")
@pytest.mark.parametrize("display", ["", "no display of this name"])
def test_no_display_is_a_message_and_no_abort(clip, display):
    with live(clip, DISPLAY=display, WAYLAND_DISPLAY="", QT_QPA_PLATFORM="") as process:
        out, errors = process.communicate()
    assert (process.returncode, out, errors.count("\n")) == (2, "", 1)
    assert "--headless" in errors


def test_a_dropped_stream_is_named_without_its_password(stills):
    with (
        Stream(stills[0]) as stream,
        live(stream.url.replace("//", "//me:secret@"), "--headless", "--json") as process,
    ):
        assert cards_of(next_event(process, "table")) == set(TABLE)
        stream.picture = None
        assert next_event(process, "end")["frames"] > 1
        errors = process.stderr.read()
        assert (process.wait(), errors.count("\n")) == (2, 1)
    assert "has dropped" in errors and "secret" not in errors


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_leaves_a_playable_recording_and_the_score(stills):
    args = "--headless", "--json", "--record", "game.mp4", "--players", "Ann"
    with Stream(stills[0]) as stream, live(stream.url, *args) as process:
        next_event(process, "table")
        process.send_signal(signal.SIGINT)
        end = next_event(process, "end")
        assert (process.wait(), process.stderr.read(), end["score"]) == (0, "", {"Ann": 0})
    recorded = list(frames_of("game.mp4"))
    assert 0 < len(recorded) <= end["time"] * cv2.VideoCapture("game.mp4").get(cv2.CAP_PROP_FPS) + 2
    assert recorded[-1].shape[1] == 1680


@pytest.fixture
def display():
    missing = pytest.fail if os.environ.get("CI") else pytest.skip
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        missing("Xvfb and xdotool are not installed")
    if re.search(r"GUI: +NONE", cv2.getBuildInformation()):
        missing("this OpenCV has no windows")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1500x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_the_real_window_takes_keys_clicks_and_a_drag(display, stills):
    def xdotool(*args):
        command, env = ["xdotool", *map(str, args)], os.environ | {"DISPLAY": display}
        return subprocess.run(command, env=env, capture_output=True, text=True).stdout

    def point(x, y, *then):
        """At a pixel of the picture, which fills the window's width less that of the sidebar."""
        xdotool("mousemove", "--window", window, round(x * scale), round(y * scale), *then, "sleep", 0.3)

    def totals():
        return list(ScoreStore().latest().totals.values())

    with (
        Stream(stills[0]) as stream,
        live(stream.url, "--json", "--players", "Ann,Bob", DISPLAY=display) as process,
    ):
        next_event(process, "table")
        window = until(lambda: xdotool("search", "--onlyvisible", "--name", "^setfinder$")).split()[0]
        scale = int(xdotool("getwindowgeometry", "--shell", window).split("WIDTH=")[1].split()[0]) / 1680
        stream.picture = stills[1]
        assert next_event(process, "taken")["verdict"] == "set"
        table = next_event(process, "table")
        point(1200, 100, "windowfocus", window, "key", "2")
        until(lambda: totals() == [0, 1])
        for card in table["cards"]:
            if cards_of({"cards": [card]}) <= set(NO_SET):
                point(*(sum(axis) / 4 for axis in zip(*card["corners"], strict=True)), "click", 1)
        xdotool("key", "1")
        until(lambda: totals() == [-1, 1])
        point(330, 20, "mousedown", 1)
        point(1250, 700, "mouseup", 1)
        assert len(next_event(process, "table")["cards"]) == 9
        xdotool("key", "--delay", 300, "f", "s", "q")
        assert (json.loads(process.stdout.readlines()[-1])["score"], process.wait()) == (
            {"Ann": -1, "Bob": 1},
            0,
        )
    (saved,) = Path().glob("live-*.jpg")
    assert cv2.imread(str(saved)).shape[1] == 1680
