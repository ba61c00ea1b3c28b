// Sends the camera's frames one at a time. The next is encoded meanwhile, and dropped if it goes stale.

import { upload } from "../api.js";

const QUALITY = 0.85;
const MAX_SIDE_PX = 1920;
const MIN_INTERVAL_MS = 50; // more than 20 readings a second would only warm the phone
const MAX_WAIT_MS = 150; // for the answer to the frame before
const RETRY_MS = 700;
const TIMEOUT_MS = 8000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** `describe` gives each frame's message. Returns the function that stops the feed. */
export function startFeed(video, { describe, onReading, onTrouble }) {
  const canvas = document.createElement("canvas");
  let running = true;

  async function send(message, frame) {
    try {
      const reading = await upload("frame", frame, { message, timeout: TIMEOUT_MS });
      if (running && !reading.dropped) onReading(reading);
    } catch (error) {
      if (running) onTrouble(error.message);
      await pause(RETRY_MS);
    }
  }

  async function run() {
    let answered = Promise.resolve();
    while (running) {
      const rested = pause(MIN_INTERVAL_MS);
      if (!document.hidden && video.readyState >= video.HAVE_CURRENT_DATA) {
        const message = describe();
        const frame = await snapshot(video, canvas);
        const ready = performance.now();
        await answered;
        if (running && performance.now() - ready < MAX_WAIT_MS) answered = send(message, frame);
      }
      await rested;
    }
  }

  run();
  return () => (running = false);
}

function snapshot(video, canvas) {
  const scale = Math.min(1, MAX_SIDE_PX / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}
