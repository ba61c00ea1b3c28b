"""The parts of benchmarks/site.py that play a clip as the site's camera."""

import contextlib
import json
import re
import sys
from pathlib import Path

import cv2
import numpy as np

import vision
from benchmarks.harness import CAMERA_FPS, table_jpeg, write_clip
from benchmarks.hosting import READY
from benchmarks.real_photos import SHARED
from benchmarks.web import jpeg, shaken

LIVE_SECONDS, MEMORY_MINUTES = 24, 10
MIN_UPDATES_PER_SECOND = 10
MIN_SHOWN_SHARE = 0.95  # of the camera's frames
MAX_OWN_MB = 246  # half of what release 3378f9c takes by this measure
MAX_GROWTH = 1.1  # of memory, from the first third to the last
HAND_HELD = ("roaming.mp4", "real-hand.mp4")
LEAD_SECONDS = 2  # that a clip's first and last frames are held

# Notes when the worker answers a frame, and the calls that it reports.
LISTEN = """localStorage.clear();
Object.assign(window, { updates: [], claims: {} });
Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data: { answer } }) => {
      if (answer?.table) updates.push(performance.now());
      for (const claim of answer?.sitting?.claims ?? []) claims[claim.number] = claim;
    });
  }
};"""
WATCH = """async (seconds) => {
  const video = document.querySelector("video");
  const shown = (all = video.getVideoPlaybackQuality()) => all.totalVideoFrames - all.droppedVideoFrames;
  const [before, start, paints, updates] = [shown(), performance.now(), [], []];
  const outlines = video.parentElement.querySelector(".marks");
  const changes = { childList: true, attributes: true };
  new MutationObserver(() => updates.push(performance.now())).observe(outlines, changes);
  while (performance.now() - start < seconds * 1000) paints.push(await new Promise(requestAnimationFrame));
  return { updates, paints, frames: shown() - before };
}"""


@contextlib.contextmanager
def refereeing(bench):
    with bench.browser() as context:
        context.add_init_script(LISTEN)
        page = bench.open(context, "#live")
        page.locator(READY).wait_for()
        page.get_by_role("button", name="Start the camera").click()
        yield page


def write_shaky_game(bench):
    """A hand-held 720p view, in which a set goes and comes back every four seconds."""
    frames = [*shaken(table_jpeg()) * 4, *shaken(table_jpeg((1, 2, 3))) * 4]
    write_clip(bench.camera, *((frame, 1 / CAMERA_FPS) for frame in frames))


def live(bench):
    write_shaky_game(bench)
    with refereeing(bench) as page:
        page.get_by_role("button", name="Card 9:").wait_for()
        seen = page.evaluate(WATCH, LIVE_SECONDS)
    updates, shown = np.array(seen["updates"]) / 1000, seen["frames"] / LIVE_SECONDS
    worst = np.bincount((updates - updates[0]).astype(int))[:-1].min()
    print(
        f"live: {len(updates) / LIVE_SECONDS:.1f} updates a second, and {worst} in the worst one "
        f"(at least {MIN_UPDATES_PER_SECOND}); the longest wait is {np.diff(updates).max() * 1000:.0f} ms. "
        f"The video shows {shown:.1f} of {CAMERA_FPS} frames a second, "
        f"and the page's longest pause is {np.diff(seen['paints']).max():.0f} ms"
    )
    return worst >= MIN_UPDATES_PER_SECOND and shown >= MIN_SHOWN_SHARE * CAMERA_FPS


def memory(bench):
    """Of the page's process, which holds the worker too. Its own is what no file or other process shares."""
    write_shaky_game(bench)
    with refereeing(bench) as page:
        browser, sizes = page.context.browser.new_browser_cdp_session(), []
        for _ in range(MEMORY_MINUTES * 6):
            page.wait_for_timeout(10_000)
            processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
            sizes.append(max(resident_mb(each["id"]) for each in processes if each["type"] == "renderer"))
        frames, calls = page.evaluate("[updates.length, Object.keys(claims).length]")
    own, whole = np.transpose(sizes)
    early, _, late = (third.max() for third in np.array_split(own, 3))
    print(
        f"memory: its own is at most {early:.0f} MB early and {late:.0f} MB late in {MEMORY_MINUTES} "
        f"minutes, ratio {late / early:.2f} (at most {MAX_GROWTH}), with a median of {np.median(own):.0f} "
        f"(at most {MAX_OWN_MB}); all that is resident peaks at {whole.max():.0f}; "
        f"over {frames} frames and {calls} calls"
    )
    return np.median(own) <= MAX_OWN_MB and late / early <= MAX_GROWTH


def resident_mb(process):
    """Its own, and in all."""
    status = Path(f"/proc/{process}/status").read_text()
    return [int(re.search(rf"{name}:\s+(\d+)", status)[1]) * 1024 / 1e6 for name in ("RssAnon", "VmRSS")]


def clips(bench):
    """The verdicts that stand at the end of each clip from a fixed camera, against the command's."""
    folder, same = SHARED / "clips", []
    if not (folder / "calls.json").exists():
        sys.exit(f"clips: there are none in {folder}")
    for name in json.loads((folder / "calls.json").read_text()).keys() - HAND_HELD:
        events = [event.to_dict() for event in vision.watch(folder / name)]
        withdrawn = {event["call"] for event in events if event["event"] == "withdrawn"}
        native = [each for each in events if each["event"] == "taken" and each["call"] not in withdrawn]
        length = write_as_camera(folder / name, bench.camera)
        with refereeing(bench) as page:
            page.wait_for_function("updates.length")
            page.wait_for_timeout(length * 1000)
            ours = [claim for claim in page.evaluate("Object.values(claims)") if not claim["withdrawn"]]
        same.append(verdicts(ours) == verdicts(native))
        print(
            f"clips: {name}: {verdicts(ours)}"
            + ("" if same[-1] else f", but the command: {verdicts(native)}")
        )
    print(f"clips: {sum(same)} of {len(same)} get the command's verdicts")
    return all(same)


def verdicts(calls):
    return sorted(
        (call["verdict"], sorted(str(vision.Card.from_dict(card)) for card in call["cards"]))
        for call in calls
    )


def write_as_camera(video, camera):
    """Gives its length in seconds. The last frame is held for longer, since Chromium then plays it again."""
    capture, frames = cv2.VideoCapture(str(video)), []
    while (frame := capture.read()[1]) is not None:
        frames.append(jpeg(frame))
    length = len(frames) / capture.get(cv2.CAP_PROP_FPS)
    paced = [
        frames[k] for k in np.linspace(0, len(frames) - 1, round(length * CAMERA_FPS)).round().astype(int)
    ]
    write_clip(
        camera,
        (frames[0], LEAD_SECONDS),
        *((f, 1 / CAMERA_FPS) for f in paced),
        (frames[-1], 4 * LEAD_SECONDS),
    )
    return length + 2 * LEAD_SECONDS
