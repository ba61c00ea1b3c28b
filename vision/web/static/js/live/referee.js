// The running camera and what the referee makes of it. It goes on while Live or Score is open.

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { PlayArea } from "./area.js";
import { WakeLock } from "./awake.js";
import { cameraOf, closeCamera, nextCamera, openCamera } from "./camera.js";
import { startFeed } from "./feed.js";
import { ask, catchUp, known, resume, settle } from "./sitting.js";
import { wakeSound } from "./sound.js";

const SCREENS = ["#live", "#score"];
const GESTURES = ["click", "keydown"];
const SAID_MS = 8000;

// Not `autoplay`: WebKit pauses such a video whenever it is scrolled out of view.
export const video = h("video", { playsinline: true, "aria-label": "The camera’s view of the table" });
export const area = new PlayArea();
const changed = () => referee.dispatchEvent(new Event("change"));
export const wakeLock = new WakeLock(changed);

/**
 * `state` is "off", "starting", "on" or "away", which starts again on coming back. `reading` is the last
 * answer, or null while there is `trouble` or the camera is `paused`. `said` is a recent line about the score.
 */
export const referee = Object.assign(new EventTarget(), {
  state: "off",
  reading: null,
  trouble: "",
  paused: false,
  said: "",
  otherCamera: null,
  beginners: recall("beginners", false), // where no match says so
});

let stream = null;
let stopFeed;
let attempts = 0;
let watching = false; // since the player last started the camera, whatever has interrupted it
let saidTimer;

function update(news) {
  Object.assign(referee, news);
  changed();
}

export async function start(deviceId = recall("camera", null)) {
  const { state } = referee;
  stop("starting");
  wakeLock.hold(state === "off"); // while the tap still counts
  wakeSound();
  catchUp();
  const attempt = attempts;
  try {
    const opened = await openCamera(deviceId);
    if (attempt === attempts) await run(opened);
    else closeCamera(opened);
  } catch (error) {
    if (attempt === attempts) stop("off", error.message);
  }
}

export function switchCamera() {
  remember("camera", referee.otherCamera);
  start(referee.otherCamera);
}

export function stop(state = "off", trouble = "") {
  attempts += 1;
  stopFeed?.();
  if (referee.reading) ask("finish");
  closeCamera(stream);
  if (state !== "starting") wakeLock.release();
  stream = video.srcObject = null;
  watching &&= state !== "off";
  update({ state, trouble, reading: null, paused: false, otherCamera: null });
}

/** For a screen that is being left. */
export function stopIfUnwatched() {
  if (referee.state !== "off" && !SCREENS.includes(location.hash)) stop("away");
}

export function chooseDeck(beginners) {
  remember("beginners", (referee.beginners = beginners));
}

async function run(opened) {
  video.srcObject = stream = opened;
  video.muted = true;
  stream.getVideoTracks()[0].onended = () =>
    stop("off", "The camera has stopped. Check that it is plugged in and free, and start it again.");
  update({ state: "on" });
  revive();
  stopFeed = startFeed(video, { describe, onReading, onTrouble });
  const otherCamera = await nextCamera(opened);
  if (stream === opened) update({ otherCamera });
}

function describe() {
  const paused = video.paused || stream.getVideoTracks()[0].muted;
  if (paused !== referee.paused) update({ paused, reading: null });
  if (paused || video.readyState < video.HAVE_CURRENT_DATA) return null;
  const camera = `${cameraOf(stream)} ${screen.orientation?.angle ?? 0}`;
  area.lookFrom(`${camera} ${video.videoWidth}x${video.videoHeight}`);
  return {
    ...known(),
    time: Date.now() / 1000,
    camera,
    watching,
    beginners: referee.beginners,
    area: area.box,
  };
}

/** A call in the answer counts even if the camera has been stopped meanwhile. */
async function onReading(reading, running) {
  if (reading.lost) return resume();
  if (reading.dropped) return;
  if (running && !referee.paused) Object.assign(referee, { reading, trouble: "" });
  watching ||= running;
  if (reading.said) {
    referee.said = reading.said;
    clearTimeout(saidTimer);
    saidTimer = setTimeout(() => update({ said: "" }), SAID_MS);
  }
  settle(reading);
  changed();
}

/** An overlay that has stopped following the cards would mislead. */
const onTrouble = (trouble) => update({ trouble, reading: null });

/** Asks again for all that a phone takes from a page that was hidden or interrupted. */
function revive(event) {
  if (!stream || document.hidden) return;
  if (event) wakeLock.hold(GESTURES.includes(event.type));
  wakeSound();
  if (video.paused) video.play().catch(() => {});
}

video.onpause = revive;
document.addEventListener("visibilitychange", revive);
for (const gesture of GESTURES) addEventListener(gesture, revive, true);
