import os
import subprocess
import sys

import cv2
import numpy as np
import pytest

from tests.live.running import frames_of, until
from vision.capture.encoder import FORMATS
from vision.capture.recorder import Recorder
from vision.capture.video import LiveError

PICTURE = np.repeat(np.array([[(40, 40, 200), (60, 160, 40), (140, 40, 110)]], np.uint8), 33, 1).repeat(51, 0)


def record(path, count, say=print):
    recorder = Recorder(str(path), say)
    for _ in range(count):
        recorder.write(PICTURE, 10)
    recorder.close()
    return recorder


def length(path):
    return sum(1 for _ in frames_of(path))


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_holds_every_frame_in_its_colours(tmp_path, suffix):
    path = tmp_path / "new" / f"-игра %03d{suffix}"
    assert record(path, 12).failure is None
    frames = list(frames_of(path.rename(tmp_path / f"plain{suffix}")))
    assert len(frames) == 12
    assert cv2.absdiff(frames[-1][25, 16::33], PICTURE[25, 16::33]).max() <= 6


def test_an_mp4_is_h264_that_any_phone_plays(tmp_path):
    record(tmp_path / "game.mp4", 3)
    data = (tmp_path / "game.mp4").read_bytes()
    assert data[data.index(b"avcC") + 5] in (66, 77, 100)  # the profiles of 8 bits and halved colour


def test_an_earlier_recording_is_moved_aside_but_not_before_the_first_frame(tmp_path):
    said, path = [], tmp_path / "evening.mp4"
    for count in (3, 4, 0, 5):
        record(path, count, said.append)
    earlier = [tmp_path / line.split()[-1] for line in said]
    assert [length(each) for each in [*earlier, path]] == [3, 4, 5]


def test_a_camera_is_recorded_on_the_clock_however_few_its_frames(tmp_path):
    recorder = Recorder(str(tmp_path / "game.mp4"))
    for time in (0, 0.1, 0.5, 60, 60.1):
        recorder.write(PICTURE, 30, time)
        recorder._sending.result()
    recorder.close()
    capture = cv2.VideoCapture(str(tmp_path / "game.mp4"))
    times = [capture.grab() and capture.get(cv2.CAP_PROP_POS_MSEC) for _ in range(5)]
    assert times == pytest.approx([0, 100, 500, 60_000, 60_100])


@pytest.mark.parametrize("encoder_too", [False, True])
def test_a_killed_recording_plays(tmp_path, encoder_too):
    code = (
        "import sys, numpy; from vision.capture.recorder import Recorder; recorder = Recorder(sys.argv[1])\n"
        "for k in range(60): recorder.write(numpy.full((480, 640, 3), k, 'uint8'), 10)\n"
        "recorder._sending.result(); print(recorder._encoder._process.pid, flush=True); input()"
    )
    path, pipes = tmp_path / "game.mp4", {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, path], **pipes) as process:
        encoder = int(process.stdout.readline())
        if encoder_too:  # as in a power cut: only the last second's piece is lost
            until(lambda: path.read_bytes().count(b"moof") == 5)
            os.kill(encoder, 9)
        process.kill()
    assert until(lambda: length(path) >= (40 if encoder_too else 60))


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full disk")
def test_a_full_disk_is_named(tmp_path):
    (tmp_path / "game.mp4").symlink_to("/dev/full")
    assert "disk full" in str(record(tmp_path / "game.mp4", 2).failure)
    with pytest.raises(LiveError, match="disk full"):
        record(tmp_path / "game.mp4", 10_000)
