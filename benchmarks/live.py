"""`setfinder live` at 720p: `python -m benchmarks.live [speed] [hand-held] [memory]`. Exits 1 on a miss.

Speed is taken on a rendered game, beside plain decoding of the same file. Memory, on Linux, is taken over
`--minutes` of frames, with the game played again and again and its evidence kept. The hand-held camera
roams over still tables, rendered or from `--photos`, so that the true place of each card is known.
"""

from __future__ import annotations

import argparse
import itertools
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
from tests.live.tracking.roaming import Roaming, Score, rendered_table
from vision.capture.video import Frame, VideoFile
from vision.live import Referee
from vision.live.frames import read_frame
from vision.live.tracking.table_follower import TableFollower
from vision.load import load_photo
from vision.window.evidence import EvidenceFolder
from vision.window.loop import FrameLoop, Settings

FPS, SIZE = 30, (1280, 720)
MIN_FPS = 100
MAX_GROWTH = 1.1  # of memory, from the first third of the run to the last
MAX_OFF_SHARE = 0.03  # of the hand-held frames
ROAMS = [
    ("wood", 30),
    ("cloth", 15),
    ("plain", 10),
    ("pale", 5),
    ("check", 15),
    ("floral", 10),
    ("carpet", 5),
]
PARTS = ("speed", "hand-held", "memory")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--minutes", type=float, default=60, help="of frames for the memory run")
    parser.add_argument("--rounds", type=int, default=3, help="of the speed run")
    parser.add_argument("--photos", nargs="+", type=Path, default=[], help="real tables to roam over")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    parts = options.parts or PARTS
    met = "hand-held" not in parts or hand_held(options.photos)
    if "speed" in parts or "memory" in parts:
        with tempfile.TemporaryDirectory() as folder:
            film = Film(seed=3, size=SIZE, fps=FPS).play()
            clip = film.save(Path(folder) / "game.mp4")
            print(
                f"clip: {len(film.shots):,} frames, {len(film.expected)} calls, an arm every 2 seconds or so"
            )
            met &= "speed" not in parts or speed(clip, film, options.rounds)
            met &= "memory" not in parts or memory(clip, options.minutes)
    return 0 if met else 1


def hand_held(photos: list[Path]) -> bool:
    score = Score()
    for seed, (surface, fps) in zip(range(len(photos or ROAMS)), itertools.cycle(ROAMS)):
        picture = load_photo(photos[seed]).pixels if photos else rendered_table(seed, surface)
        score.add(Roaming(picture, seed, fps=fps), TableFollower(read_frame), read_frame)
    print(
        f"hand-held, {score.frames:,} frames: some outline over a quarter of a card off in {score.off}, "
        f"{score.off / score.frames:.1%} (target under {MAX_OFF_SHARE:.0%}); sure of the wrong cards in "
        f"{score.wrongly_sure}; {score.left} cards taken for gone"
    )
    return score.off < MAX_OFF_SHARE * score.frames and not score.left


def speed(clip: Path, film: Film, rounds: int) -> bool:
    options = {"live": [], "live --evidence": ["--evidence", str(clip.with_name("evidence"))]}
    rates: dict[str, list[float]] = {name: [] for name in ("decoding", *options)}
    expected, right = [(event, verdict) for event, verdict, _, _ in film.expected], True
    for _ in range(rounds):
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
    evidence = EvidenceFolder(str(clip.with_name("kept")), print)
    FrameLoop(source, Referee(), Sink(), Settings(headless=True), evidence=evidence).run()
    third = len(source.megabytes) // 3
    first, last = statistics.median(source.megabytes[:third]), statistics.median(source.megabytes[-third:])
    print(
        f"memory over {source.count:,} frames, evidence kept: {first:.0f} MB in the first third and "
        f"{last:.0f} MB in the last, {last / first:.2f} times (target {MAX_GROWTH})"
    )
    return last / first <= MAX_GROWTH


if __name__ == "__main__":
    sys.exit(main())
