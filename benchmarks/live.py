"""`setfinder live` on a rendered 720p game: `python -m benchmarks.live`. Exits 1 if a target is missed.

Speed is taken beside plain decoding of the same file. Memory, on Linux, is taken over `--minutes` of
frames, with the game played again and again.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tests.live.film import Film
from tests.live.running import frames_of
from vision.capture.video import Frame, VideoFile
from vision.live import Referee
from vision.window.loop import FrameLoop, Settings

FPS, SIZE = 30, (1280, 720)
MIN_FPS = 60
MAX_GROWTH = 1.1  # of memory, from the first third of the run to the last
ROUNDS = 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60, help="of frames for the memory run; 0 skips it")
    minutes = parser.parse_args().minutes
    with tempfile.TemporaryDirectory() as folder:
        film = Film(seed=3, size=SIZE, fps=FPS).play()
        clip = film.save(Path(folder) / "game.mp4")
        print(f"clip: {len(film.shots):,} frames, {len(film.expected)} calls, an arm every two seconds or so")
        met = [speed(clip, film), not minutes or memory(clip, minutes)]
    return 0 if all(met) else 1


def speed(clip: Path, film: Film) -> bool:
    options = {"live": [], "live --record": ["--record", str(clip.with_name("recorded.mp4"))]}
    rates: dict[str, list[float]] = {name: [] for name in ("decoding", *options)}
    expected, right = [(event, verdict) for event, verdict, _, _ in film.expected], True
    for _ in range(ROUNDS):
        started = time.perf_counter()
        rates["decoding"].append(sum(1 for _ in frames_of(clip)) / (time.perf_counter() - started))
        for name, more in options.items():
            command = [sys.executable, "-m", "vision", "live", str(clip), "--headless", "--json", *more]
            started = time.perf_counter()
            *events, end = map(json.loads, subprocess.check_output(command).splitlines())
            rates[name].append(end["frames"] / (time.perf_counter() - started))
            right &= [(e["event"], e.get("verdict")) for e in events if e["event"] != "table"] == expected
    for name, each in rates.items():
        ratio = statistics.median(plain / rate for plain, rate in zip(rates["decoding"], each, strict=True))
        print(
            f"{name}: {statistics.median(each):.0f} frames a second, {ratio:.1f} times the time of decoding"
        )
    print(
        f"target: {MIN_FPS} for live, start-up included; the calls were {'all' if right else 'NOT all'} right"
    )
    return right and statistics.median(rates["live"]) >= MIN_FPS


class Endless:
    """A source that plays one clip until it has given enough frames, and notes the memory in use."""

    live, fps = False, FPS

    def __init__(self, clip: Path, count: int) -> None:
        self.clip, self.count, self.megabytes = clip, count, []

    def frames(self) -> Iterator[Frame]:
        index = 0
        while index < self.count:
            video = VideoFile(str(self.clip))
            for frame, _ in zip(video.frames(), range(self.count - index), strict=False):
                yield Frame(frame.pixels, index, index / FPS)
                index += 1
                if index % FPS == 0:
                    pages = int(Path("/proc/self/statm").read_text().split()[1])
                    self.megabytes.append(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)
            video.close()

    def close(self) -> None:
        pass


class Sink:
    """Takes the session's events and pictures, and keeps none."""

    def __getattr__(self, name: str) -> object:
        return lambda *_: None


def memory(clip: Path, minutes: float) -> bool:
    source = Endless(clip, round(minutes * 60 * FPS))
    FrameLoop(source, Referee(), Sink(), Settings(headless=True), recorder=Sink()).run()
    third = len(source.megabytes) // 3
    first, last = statistics.median(source.megabytes[:third]), statistics.median(source.megabytes[-third:])
    print(
        f"memory over {source.count:,} frames, overlay drawn: {first:.0f} MB in the first third and "
        f"{last:.0f} MB in the last, {last / first:.2f} times (target {MAX_GROWTH})"
    )
    return last / first <= MAX_GROWTH


if __name__ == "__main__":
    sys.exit(main())
