// Carries the requests of api.js to the engine in this browser. It replaces the server's file of this name.

import { downloadKeptCopy } from "./site/downloads.js";
import { Engine } from "./site/engine.js";
import { Frames } from "./site/frames.js";
import { Installation } from "./site/installation.js";
import { showStatus } from "./site/status.js";

const NO_ABOUT = "Part of the page did not arrive. Check your connection.";
const OF_A_GAME = ["frame", "moved", "verdict", "practice"]; // and every change of the score

const engine = new Engine();
const frames = new Frames(engine);
const installation = new Installation();
showStatus(engine, installation);
// Until then the engine has the connection to itself.
engine.addEventListener("downloaded", () => installation.begin(), { once: true });
engine.addEventListener("saved", () => navigator.storage?.persist?.(), { once: true });
engine.addEventListener("ready", warmUp);
engine.start();
addEventListener("click", downloadKeptCopy);

/** No `timeout` applies: a request waits while the engine loads, and the engine has a watchdog of its own. */
export async function send(name, { message = {}, picture, signal, onProgress }) {
  if (name === "about") return about();
  if (OF_A_GAME.includes(name) || (name === "score" && message.action)) installation.notePlay();
  if (name === "frame" && picture instanceof ImageBitmap) return frames.send(message, picture);
  onProgress?.(1);
  return engine.ask({ name, message: JSON.stringify(message), picture }, signal);
}

/** The browser optimises what has run, so a sample read while the player aims makes the photo quicker. */
async function warmUp() {
  if (!engine.idle || !["", "#photo", "#dispute", "#live"].includes(location.hash)) return;
  try {
    const picture = await (await fetch(`api/samples/${(await about()).samples[0]}`)).blob();
    if (engine.idle) await engine.ask({ name: "analyse", message: "{}", picture });
  } catch {
    // The first photo is then a little slower.
  }
}

/** From a file, so that the page need not wait for the engine. */
async function about() {
  try {
    return await (await fetch("api/about.json")).json();
  } catch {
    throw Object.assign(new Error(NO_ABOUT), { status: 0 });
  }
}

/** What the camera shows now, ready to be uploaded. */
export const grabFrame = (video) => createImageBitmap(video);
