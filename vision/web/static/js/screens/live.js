// Live: the camera's picture with the steady overlay, the referee's verdicts and the dealer's advice.

import { fill, fillIfChanged, h } from "../dom.js";
import { PlayArea } from "../live/area.js";
import { Calls } from "../live/calls.js";
import { closeCamera, nextCamera, openCamera } from "../live/camera.js";
import { startFeed } from "../live/feed.js";
import { invitation } from "../live/invitation.js";
import { allowSound } from "../live/sound.js";
import { ongoing, watch } from "../match.js";
import { Board } from "../parts/board.js";
import { button, checkbox, confirmFirst } from "../parts/controls.js";
import { warnings } from "../parts/corrector.js";
import { announce, notice, progress } from "../parts/notices.js";
import { Picks } from "../parts/picks.js";
import { Reveal } from "../parts/reveal.js";
import { bringIntoView, verdictPanel } from "../parts/verdict.js";
import { plural } from "../words.js";

const DEVICE = crypto.getRandomValues(new Uint32Array(4)).join("-"); // the server keeps a referee for each
const element = h(".stack");
const video = h("video", {
  autoplay: true,
  playsinline: true,
  "aria-label": "The camera’s view of the table",
});
const picks = new Picks(render);
const board = new Board(video, { onCard: (card) => picks.toggle(reading.table, card.id) });
const area = new PlayArea();
const reveal = new Reveal(["nothing", "count", "card", "pair", "all"], render);
const calls = new Calls(render);
const parts = Object.fromEntries(
  ["tray", "help", "picked", "status", "warnings", "sets"].map((name) => [name, h(".stack")]),
);
const view = h(
  ".split",
  h(".stack", h("h1.unseen", "Live"), board.element, parts.help, parts.status),
  h(".stack", parts.picked, calls.element, parts.tray, parts.warnings, parts.sets),
);
video.muted = true;
video.onresize = () => video.videoWidth && board.shape(video.videoWidth, video.videoHeight);
board.element.append(area.element);

let camera = null; // {stream, other, stopFeed, wakeLock} while it runs
let wanted = false; // whether to start it on coming back to this screen
let attempts = 0;
let game = 0;
let beginners = false; // where no match says so
let reading = null;
let trouble = "";
let revealChosen = false;
let unwatch;

function address() {
  const query = new URLSearchParams({
    time: performance.now() / 1000,
    beginners: ongoing()?.options.beginners ?? beginners,
  });
  if (game) query.set("game", game);
  if (area.box) query.set("area", area.box);
  return `live/${DEVICE}?${query}`;
}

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
  const running = { stream, stopFeed: startFeed(video, { address, onReading, onTrouble }) };
  [camera, wanted] = [running, true];
  stream.getVideoTracks()[0].onended = () =>
    invite("The camera has stopped. Check that it is plugged in and free, and start it again.");
  if (!revealChosen) reveal.reset(ongoing() ? "nothing" : "all");
  revealChosen = true;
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
  const called = calls.update(next.calls);
  render();
  if (called) bringIntoView(calls.element);
}

function onTrouble(message) {
  [reading, trouble] = [null, message]; // an overlay that has stopped following the cards would mislead
  render();
}

function askForNewGame() {
  let small = beginners;
  const begin = () => {
    [game, beginners] = [game + 1, small];
    picks.clear();
  };
  const choice =
    !ongoing() && checkbox("Beginners’ game: 27 cards of one colour", small, (value) => (small = value));
  confirmFirst(
    "Start a new game?",
    "The count starts again from the cards on the table. The score is kept.",
    "New game",
    begin,
    choice,
  );
}

function render() {
  if (!camera) return;
  const table = reading?.table;
  board.show(table, picks.ids.length ? picks.emphasis : table && reveal.emphasis(table));
  calls.render();
  fillIfChanged(parts.tray, [area.editing, calls.sound, camera.other], tray);
  fillIfChanged(parts.help, area.editing, areaHelp);
  fillIfChanged(
    parts.picked,
    picks.verdict,
    () => picks.verdict && verdictPanel(picks.verdict, { onClose: () => picks.clear() }),
  );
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
