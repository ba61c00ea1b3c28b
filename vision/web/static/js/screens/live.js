// Live: the camera's picture with the steady overlay, the referee's verdicts and the dealer's advice.

import { fill, fillIfChanged, h } from "../dom.js";
import { PlayArea } from "../live/area.js";
import { Calls } from "../live/calls.js";
import { closeCamera, nextCamera, openCamera } from "../live/camera.js";
import { startFeed } from "../live/feed.js";
import { invitation } from "../live/invitation.js";
import { ask, DEVICE, settle, sitting } from "../live/sitting.js";
import { allowSound } from "../live/sound.js";
import { ongoing, watch } from "../match.js";
import { Board } from "../parts/board.js";
import { button, checkbox, confirmFirst } from "../parts/controls.js";
import { warnings } from "../parts/corrector.js";
import { announce, notice, progress } from "../parts/notices.js";
import { Reveal } from "../parts/reveal.js";
import { plural } from "../words.js";

const element = h(".stack");
const video = h("video", {
  autoplay: true,
  playsinline: true,
  "aria-label": "The camera’s view of the table",
});
const board = new Board(video, { onCard: (card) => pick(card.id) });
const area = new PlayArea();
const reveal = new Reveal(["nothing", "count", "card", "pair", "all"], () =>
  ask("reveal", { level: reveal.level.replace("nothing", "none") }),
);
const calls = new Calls();
const parts = Object.fromEntries(
  ["tray", "help", "status", "warnings", "sets"].map((name) => [name, h(".stack")]),
);
const view = h(
  ".split",
  h(".stack", h("h1.unseen", "Live"), board.element, parts.help, parts.status),
  h(".stack", calls.element, parts.tray, parts.warnings, parts.sets),
);
video.muted = true;
video.onresize = () => video.videoWidth && board.shape(video.videoWidth, video.videoHeight);
board.element.append(area.element);
sitting.addEventListener("change", render);

let camera = null; // {stream, other, stopFeed, wakeLock} while it runs
let wanted = false; // whether to start it on coming back to this screen
let attempts = 0;
let picked = [];
let beginners = false; // where no match says so
let reading = null;
let trouble = "";
let unwatch;

const describe = () => ({ device: DEVICE, time: performance.now() / 1000, beginners, area: area.box });

async function start(deviceId) {
  stop();
  const attempt = attempts;
  fill(element, progress("Waiting for the camera…"));
  try {
    const stream = await openCamera(deviceId);
    if (attempt === attempts) run(stream);
    else closeCamera(stream);
  } catch (error) {
    if (attempt === attempts) invite(error.message);
  }
}

async function run(stream) {
  const running = { stream, stopFeed: startFeed(video, { describe, onReading, onTrouble }) };
  [camera, wanted] = [running, true];
  stream.getVideoTracks()[0].onended = () =>
    invite("The camera has stopped. Check that it is plugged in and free, and start it again.");
  fill(element, view);
  video.srcObject = stream;
  render();
  running.other = await nextCamera(stream);
  running.wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
}

function stop() {
  attempts += 1;
  camera?.stopFeed();
  camera?.wakeLock?.then((lock) => lock?.release());
  closeCamera(camera?.stream);
  camera = reading = video.srcObject = null;
}

function invite(problem) {
  stop();
  wanted = false;
  fill(
    element,
    invitation(problem, () => start()),
  );
}

function onReading(next) {
  if (next.advice.text !== reading?.advice.text) announce(next.advice.text);
  [reading, trouble] = [next, ""];
  settle(next.sitting);
}

function onTrouble(message) {
  [reading, trouble] = [null, message]; // an overlay that has stopped following the cards would mislead
  render();
}

function pick(id) {
  picked = picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id];
  if (picked.length === 3) ask("pick", { ids: picked.splice(0) });
  render();
}

function askForNewGame() {
  let small = beginners;
  const begin = () => {
    [picked, beginners] = [[], small];
    ask("new game");
  };
  const choice =
    !ongoing() && checkbox("Beginners’ game: 27 cards of one colour", small, (value) => (small = value));
  confirmFirst(
    "Start a new game?",
    "The count starts again from the cards on the table. In a match, the deal passes.",
    "New game",
    begin,
    choice,
  );
}

function render() {
  if (!camera) return;
  const table = reading?.table;
  reveal.level = sitting.reveal.replace("none", "nothing");
  board.show(table, picked.length ? { picking: true, picked, lit: [] } : table && reveal.emphasis(table));
  calls.render();
  fillIfChanged(parts.tray, [area.editing, calls.sound, camera.other], tray);
  fillIfChanged(parts.help, area.editing, areaHelp);
  fillIfChanged(parts.status, [trouble, reading && statusLines()], status);
  fillIfChanged(parts.warnings, [reading?.warnings], () => reading && warnings(reading));
  const cards = table?.cards.map(({ id, count, colour, fill, shape }) => [id, count, colour, fill, shape]);
  fillIfChanged(parts.sets, [reveal.level, reveal.alone, reveal.listed, table?.sets, cards], () => [
    reveal.control(),
    table && reveal.list(table),
  ]);
}

function statusLines() {
  const { table, advice, seen, left } = reading;
  return {
    title:
      reveal.level === "nothing" && table.cards.length ? plural(table.cards.length, "card") : table.headline,
    advice: advice.text,
    deck: `${seen} seen · ${left === null ? "deck unknown" : `${left} in the deck`}`,
  };
}

function status() {
  if (!reading) return trouble ? notice("bad", trouble) : h("p.status.muted", "Looking for cards…");
  const { title, advice, deck } = statusLines();
  return h(".status", h(".spread", h("h2", title), h("p.fine", deck)), h("p", advice));
}

function tray() {
  const tool = (label, symbol, action, pressed) =>
    button(label, () => render(action()), { symbol, "aria-pressed": pressed });
  const toggleSound = () => {
    allowSound();
    calls.sound = !calls.sound;
  };
  return h(
    ".tray",
    tool("Area", "crop", () => (area.editing = !area.editing), area.editing),
    tool("Sound", "sound", toggleSound, calls.sound),
    camera.other && tool("Switch", "swap", () => start(camera.other)),
    tool("New game", "card", askForNewGame),
    tool("Stop", "stop", () => invite()),
  );
}

const areaHelp = () =>
  area.editing &&
  h(
    ".spread",
    h("p.fine", "Drag a box round the cards in play. Won cards outside it are left out."),
    h(
      ".row.tools",
      button("Reset", () => area.clear(), { look: ".quiet.small" }),
    ),
  );

export const live = {
  element,
  enter() {
    unwatch = watch();
    if (wanted) start();
    else invite();
  },
  leave() {
    unwatch();
    stop();
  },
};
