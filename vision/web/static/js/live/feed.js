// Sends the camera's newest frame whenever the last has been answered, so none can queue and go stale.

import { upload } from "../api.js";

const QUALITY = 0.85;
const MAX_SIDE_PX = 1920;
const MIN_INTERVAL_MS = 50; // more than 20 readings a second would only warm the phone
const RETRY_MS = 700;
const TIMEOUT_MS = 8000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** `address` gives each frame's URL. Returns the function that stops the feed. */
export function startFeed(video, { address, onReading, onTrouble }) {
  const canvas = document.createElement("canvas");
  let running = true;

  async function readOnce() {
    if (document.hidden || video.readyState < video.HAVE_CURRENT_DATA) return;
    const url = address();
    try {
      const reading = await upload(url, await snapshot(video, canvas), { timeout: TIMEOUT_MS });
      if (running && !reading.dropped) onReading(reading);
    } catch (error) {
      if (running) onTrouble(error.message);
      await pause(RETRY_MS);
    }
  }

  (async () => {
    while (running) await Promise.all([pause(MIN_INTERVAL_MS), readOnce()]);
  })();
  return () => (running = false);
}

function snapshot(video, canvas) {
  const scale = Math.min(1, MAX_SIDE_PX / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}
