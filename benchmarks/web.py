"""The web server under load, all on loopback: `python -m benchmarks.web`. Exits 1 if a target is missed."""

from __future__ import annotations

import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import httpx
import numpy as np
from playwright.sync_api import sync_playwright

from tests.web.harness import CAMERA_FPS, Server, find_browser, launch, serving, table_jpeg, write_clip
from vision.web.workers import PLACES

LIVE_SECONDS = 15
MIN_READINGS_PER_SECOND = 10
CLIENTS, PHOTOS_EACH = 8, 5
FLOOD_CLIENTS, FLOOD_ROUNDS = 3 * PLACES, 12
MAX_GROWTH = 1.15  # of memory, from the first third of the flood to the last
PHOTO_SIZE = (4608, 2592)  # 12 MP
SHAKE_PX = 4

WATCH_LIVE = """async (seconds) => {
  const video = document.querySelector("video");
  const shown = (all = video.getVideoPlaybackQuality()) => all.totalVideoFrames - all.droppedVideoFrames;
  const [before, start, waits] = [shown(), performance.now(), []];
  const answered = (entry) => entry.name.includes("/api/frame") && entry.responseStatus === 200;
  const note = (list) => waits.push(...list.getEntries().filter(answered).map((entry) => entry.duration));
  new PerformanceObserver(note).observe({type: "resource"});
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  return {waits, frames: shown() - before, seconds: (performance.now() - start) / 1000};
}"""


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        limits = httpx.Limits(max_connections=FLOOD_CLIENTS, max_keepalive_connections=0)
        with httpx.Client(base_url=server.url, timeout=120, limits=limits, trust_env=False) as client:
            photo = jpeg(cv2.resize(pixels(table_jpeg()), PHOTO_SIZE))
            met = [live(server, Path(folder)), crowd(client, photo), flood(server, client, photo)]
    return 0 if all(met) else 1


def live(server: Server, folder: Path) -> bool:
    """A shaking 720p camera in Chromium, which shares the cores with the server."""
    if not find_browser():
        print("live: not measured, because there is no Chromium")
        return False
    scenes = [*shaken(table_jpeg()) * 3, *shaken(table_jpeg((1, 2, 3))) * 3]
    write_clip(folder / "camera.mjpeg", *((frame, 1 / CAMERA_FPS) for frame in scenes))
    with sync_playwright() as playwright, launch(playwright, folder / "camera.mjpeg") as browser:
        page = browser.new_page(viewport={"width": 360, "height": 700}, permissions=["camera"])
        page.goto(f"{server.url}/#live")
        page.get_by_role("button", name="Start the camera").click()
        page.get_by_role("button", name="Card 9:").wait_for()
        seen = page.evaluate(WATCH_LIVE, LIVE_SECONDS)
    rate = len(seen["waits"]) / seen["seconds"]
    print(
        f"live: {rate:.1f} frames refereed a second (target {MIN_READINGS_PER_SECOND}), "
        f"each answered in {statistics.median(seen['waits']):.0f} ms; "
        f"video at {seen['frames'] / seen['seconds']:.1f} of {CAMERA_FPS} frames a second"
    )
    return rate >= MIN_READINGS_PER_SECOND


def crowd(client: httpx.Client, photo: bytes) -> bool:
    """Eight clients at once against one alone."""
    expected = analyse(client, photo).json()
    frame = statistics.median(analyse(client, table_jpeg()).elapsed.total_seconds() for _ in range(20))
    alone = statistics.median(analyse(client, photo).elapsed.total_seconds() for _ in range(PHOTOS_EACH))
    start = time.perf_counter()
    answers = at_once(client, photo, CLIENTS, CLIENTS * PHOTOS_EACH)
    each = (time.perf_counter() - start) / len(answers)
    same = sum(answer.json() == expected for answer in answers)
    print(
        f"one client: {1 / frame:.1f} full readings of a 720p frame a second; {alone * 1000:.0f} ms for 12 MP"
    )
    print(
        f"{CLIENTS} clients: {same} of {len(answers)} answers the same, at {alone / each:.2f} times its rate"
    )
    return same == len(answers)


def flood(server: Server, client: httpx.Client, photo: bytes) -> bool:
    """Rounds of three times as many uploads as the queue holds."""
    answers, memory = [], []
    for _ in range(FLOOD_ROUNDS):
        answers += at_once(client, photo, FLOOD_CLIENTS, FLOOD_CLIENTS)
        memory.append(resident_mb(server))
    statuses = Counter(answer.status_code for answer in answers)
    waits = {
        status: statistics.median(a.elapsed.total_seconds() for a in answers if a.status_code == status)
        for status in sorted(statuses)
    }
    third = FLOOD_ROUNDS // 3
    early, late = max(memory[:third]), max(memory[-third:])
    print("flood:", "; ".join(f"{statuses[s]} x {s} in {wait * 1000:.0f} ms" for s, wait in waits.items()))
    print(
        f"memory: {early:.0f} MB early, {late:.0f} MB late, ratio {late / early:.2f} (at most {MAX_GROWTH})"
    )
    return set(statuses) == {200, 429} and late / early <= MAX_GROWTH


def analyse(client: httpx.Client, photo: bytes) -> httpx.Response:
    return client.post("/api/analyse", content=photo)


def at_once(client: httpx.Client, photo: bytes, clients: int, uploads: int) -> list[httpx.Response]:
    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(lambda _: analyse(client, photo), range(uploads)))


def resident_mb(server: Server) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024


def shaken(still: bytes) -> list[bytes]:
    """One second of a hand-held view."""
    turns = np.linspace(0, 2 * np.pi, CAMERA_FPS, endpoint=False)
    shifts = np.rint(SHAKE_PX * np.column_stack([np.cos(turns), np.sin(2 * turns)])).astype(int)
    return [jpeg(np.roll(pixels(still), tuple(shift), axis=(0, 1))) for shift in shifts]


def pixels(encoded: bytes) -> np.ndarray:
    return cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR)


def jpeg(picture: np.ndarray) -> bytes:
    return cv2.imencode(".jpg", picture)[1].tobytes()


if __name__ == "__main__":
    sys.exit(main())
