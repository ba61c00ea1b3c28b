// Practice: a game on screen. The server deals and judges; the page keeps the seed and the moves.

import { about } from "../about.js";
import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { cardName, cardPicture, welcome } from "../parts/card.js";
import { button, confirmFirst } from "../parts/controls.js";
import { arrowOf } from "../parts/geometry.js";
import { icon } from "../parts/icons.js";
import { announce, notice, toast } from "../parts/notices.js";
import { Stopwatch } from "../parts/stopwatch.js";
import { bringIntoView, spoken, verdictPanel } from "../parts/verdict.js";
import { plural } from "../words.js";

const LINE = 3; // cards in a row on a phone, and in a column on a wide screen
const TICK_MS = 500;
const element = h(".stack");
const clock = h("span", { role: "timer" });

let game = recall("practice", null); // {seed, beginners, moves, misses, hints, milliseconds}
let stopwatch = new Stopwatch(game?.milliseconds);
let view = null; // the server's account of the game
let picked = [];
let hinted = 0;
let dealt = []; // the places of the cards that have just arrived
let ticker;

async function load(next, pick) {
  const answer = await post("practice", { ...next, pick }).catch(toast);
  picked = [];
  if (answer) {
    dealt = answer.cards.flatMap((card, place) =>
      JSON.stringify(card) === JSON.stringify(view?.cards[place]) ? [] : place,
    );
    if (next !== game || answer.moves.length > next.moves.length) hinted = 0;
    view = answer;
    game = { ...next, moves: view.moves, misses: next.misses + (view.verdict?.verdict === "not a set") };
    if (view.verdict) announce(spoken(view.verdict));
  }
  tick();
  render();
  if (answer?.verdict?.broken.length) bringIntoView(element);
}

function deal(beginners) {
  stopwatch = new Stopwatch();
  load({ seed: crypto.getRandomValues(new Uint32Array(1))[0], beginners, moves: [], misses: 0, hints: 0 });
}

function quit() {
  game = view = null;
  tick();
  render();
}

function tick() {
  stopwatch.run(Boolean(view) && !view.over && element.isConnected && !document.hidden);
  clock.textContent = stopwatch;
  remember("practice", game && { ...game, milliseconds: stopwatch.milliseconds });
}

function pick(place) {
  if (picked.length === 3) return; // the verdict is on its way
  picked = picked.includes(place) ? picked.filter((other) => other !== place) : [...picked, place];
  render();
  if (picked.length === 3) load(game, picked);
}

function hint() {
  hinted += 1;
  game.hints += 1;
  announce(`${cardName(view.cards[view.hint[hinted - 1]])} is in a set.`);
  render();
}

function render() {
  if (!view) fill(element, start());
  else fill(element, view.over ? finish() : table());
  dealt = [];
}

const dealButtons = () =>
  h(
    ".row.fill",
    button("Deal 81 cards", () => deal(false), { look: ".primary" }),
    button("Beginners’ 27", () => deal(true)),
  );

const start = () =>
  welcome(
    about.examples[1].cards,
    "Practise without cards",
    "Play through a deck against the clock. Every wrong pick is explained, and hints are there when you are stuck.",
    dealButtons(),
    h("a.button.quiet", { href: "#rules" }, "New to the game? Read the rules"),
  );

const finish = () =>
  welcome(
    view.verdict?.cards ?? about.examples[1].cards,
    `Finished in ${stopwatch}`,
    `${view.advice} ${plural(game.moves.length, "set")} found, ${plural(game.misses, "wrong pick")} and ${plural(game.hints, "hint")}.`,
    dealButtons(),
  );

function table() {
  const figure = (value, label) => h("p", h("b", value), " ", label);
  const leave = () => confirmFirst("Leave this game?", "Its time and its sets are forgotten.", "Leave", quit);
  return h(
    ".split.practice",
    h(
      ".stack",
      h("h1.unseen", "Practice"),
      h(
        ".spread.figures",
        figure(clock, "time"),
        figure(game.moves.length, "found"),
        figure(view.left, "in the deck"),
        button("Hint", hint, { look: ".small", symbol: "bulb", disabled: hinted >= view.hint.length }),
      ),
      h(
        ".felt.deal",
        { role: "group", "aria-label": "Cards on the table", onkeydown: step },
        view.cards.map(cardButton),
      ),
    ),
    h(
      ".stack",
      hinted > 0 &&
        notice(
          "info",
          `There ${view.sets > 1 ? "are" : "is"} ${plural(view.sets, "set")} here. ${hinted > 1 ? "The marked cards are" : "The marked card is"} in one.`,
        ),
      view.verdict
        ? verdictPanel(view.verdict, { brief: view.verdict.verdict === "set" })
        : !hinted && h("p.muted", "Tap three cards that make a set."),
      view.extra && h("p.fine", "Extra cards are out, because the table held no set without them."),
      button("New game", leave, { look: ".quiet" }),
    ),
  );
}

function cardButton(card, place) {
  const marked = view.hint.slice(0, hinted).includes(place);
  return h(
    "button.pick",
    {
      type: "button",
      class: dealt.includes(place) && "dealt",
      "data-key": `place ${place}`,
      "aria-label": cardName(card) + (marked ? ", hinted" : ""),
      "aria-pressed": picked.includes(place),
      onclick: () => pick(place),
    },
    cardPicture(card),
    h("span.ink", card.colour),
    marked && h("span.mark", icon("bulb")),
  );
}

function step(event) {
  const [across, down] = arrowOf(event) ?? [0, 0];
  const byColumn = getComputedStyle(event.currentTarget).gridAutoFlow === "column";
  const cards = [...event.currentTarget.children];
  cards[cards.indexOf(event.target) + (byColumn ? LINE * across + down : across + LINE * down)]?.focus();
}

document.addEventListener("visibilitychange", () => element.isConnected && tick());

export const practice = {
  element,
  enter() {
    ticker = setInterval(tick, TICK_MS);
    if (game && !view) load(game);
    else render();
  },
  leave() {
    clearInterval(ticker);
    stopwatch.run(false);
  },
};
