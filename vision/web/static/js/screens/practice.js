// Practice: a game on screen. The engine deals and judges; the page keeps the seed and the moves.

import { about } from "../about.js";
import { post } from "../api.js";
import { Question } from "../asking.js";
import { fill, h } from "../dom.js";
import { cardName, welcome } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { deal } from "../parts/deal.js";
import { Lesson } from "../parts/lesson.js";
import { announce, notice, waiting } from "../parts/notices.js";
import { confirmFirst } from "../parts/sheet.js";
import { Stopwatch } from "../parts/stopwatch.js";
import { bringIntoView, spoken, verdictPanel } from "../parts/verdict.js";
import { onSavedElsewhere, savedGame, savedTime, saveGame, saveTime } from "../saved-game.js";
import { plural } from "../words.js";

const TICK_MS = 500;
const element = h(".stack");
const clock = h("span", { role: "timer" });
const question = new Question(render);
const lesson = new Lesson();

let game = null; // as it is saved
let view = null; // the engine's account of it, once known
let stopwatch = new Stopwatch();
let verdict = null; // on the last pick, until the next tap or hint
let picked = [];
let hints = 0; // given for the cards now on the table
let fresh = []; // the places of the cards that have just arrived
let ticker;

const ask = (asked, pick, onAnswer) =>
  question.ask((signal) => post("practice", { ...asked, pick }, { signal }), onAnswer);

/** Show a game other than the one on the screen, or none. */
function become(next, answer = null) {
  [game, view, verdict, picked, hints] = [next, answer, null, [], 0];
  stopwatch = new Stopwatch(game ? savedTime(game) : 0);
}

/** Take up what is saved, if another tab or an earlier visit has played on. */
function follow() {
  const saved = savedGame();
  const same = saved?.seed === game?.seed && saved?.moves?.length === game?.moves?.length;
  if (same && (view || !saved)) {
    game = saved;
    if (game) stopwatch = new Stopwatch(Math.max(stopwatch.milliseconds, savedTime(game)));
    return render();
  }
  become(saved);
  if (saved) ask(saved, [], (answer) => (view = answer));
  else question.drop();
}

/** The game before it stays as it is until the new one has been dealt. */
function begin(beginners) {
  const next = {
    seed: crypto.getRandomValues(new Uint32Array(1))[0],
    beginners,
    moves: [],
    misses: 0,
    hints: 0,
  };
  ask(next, [], (answer) => {
    saveGame(next);
    become(next, answer);
    fresh = [...answer.cards.keys()];
  });
}

function quit() {
  saveGame(null);
  follow();
}

async function pick(place) {
  if (question.waiting) return;
  if (picked.length === 3) picked = []; // their verdict failed
  picked = picked.includes(place) ? picked.filter((other) => other !== place) : [...picked, place];
  verdict = null;
  if (picked.length < 3) return question.drop();
  await ask(game, picked, onVerdict);
  if (verdict?.broken.length) bringIntoView(element);
}

function onVerdict(answer) {
  const taken = answer.moves.length > game.moves.length;
  fresh = taken ? picked : [];
  if (taken) hints = 0;
  [view, verdict, picked] = [answer, answer.verdict, []];
  saveGame((game = { ...game, moves: view.moves, misses: game.misses + !taken }));
  if (view.over) scrollTo(0, 0);
  announce(view.over ? `Finished in ${stopwatch}. ${result()}` : spoken(verdict));
}

function hint() {
  [hints, verdict] = [hints + 1, null];
  saveGame((game = { ...game, hints: game.hints + 1 }));
  announce(`${cardName(view.cards[view.hint[hints - 1]])} is in a set.`);
  render();
}

function tick() {
  const playing = Boolean(view) && !view.over && !question.slow && !question.error;
  stopwatch.run(playing && element.isConnected && !document.hidden);
  clock.textContent = stopwatch;
  if (view) saveTime(game, stopwatch.milliseconds);
}

function render() {
  tick();
  if (view) fill(element, view.over ? finish() : table());
  else fill(element, game ? resuming() : start());
  fresh = [];
}

const dealing = () => [
  waiting(question, "Dealing…", () => question.drop()),
  h(
    ".row.fill",
    button("Deal 81 cards", () => begin(false), { look: ".primary" }),
    button("Beginners’ 27", () => begin(true)),
  ),
];

const newGame = () =>
  button(
    "New game",
    () => confirmFirst("Leave this game?", "Its time and its sets are forgotten.", "Leave", quit),
    {
      look: ".quiet",
    },
  );

const start = () =>
  welcome(
    about.examples[1].cards,
    "Practise without cards",
    "Play through a deck against the clock. Every wrong pick is explained, and hints are there when you are stuck.",
    dealing(),
    h("a.button.quiet", { href: "#rules" }, "New to the game? Read the rules"),
  );

const resuming = () =>
  (question.slow || question.error) &&
  h(".panel", h("h1", "Your game is saved"), waiting(question, "Laying out the cards…"), newGame());

const result = () =>
  `${view.advice} ${plural(game.moves.length, "set")} found, ${plural(game.misses, "wrong pick")} and ${plural(game.hints, "hint")}.`;

const finish = () =>
  h(
    ".practice.over",
    h(".stack.lead", h("h1", `Finished in ${stopwatch}`), h("p.muted", result())),
    view.cards.length > 0 && deal(view.cards, {}),
    h(".stack.aside", dealing(), verdict && verdictPanel(verdict, { brief: true })),
  );

function table() {
  const figure = (value, label) => h("p", h("b", value), " ", label);
  const marked = hints > 1 ? "The marked cards are" : "The marked card is";
  return h(
    ".practice",
    h(
      ".spread.figures.lead",
      h("h1.unseen", "Practice"),
      figure(clock, "time"),
      figure(game.moves.length, "found"),
      figure(view.left, "in the deck"),
      button("Hint", hint, { look: ".small", symbol: "bulb", disabled: hints >= view.hint.length }),
    ),
    deal(view.cards, { picked, hinted: view.hint.slice(0, hints), fresh, onPick: pick }),
    h(
      ".stack.aside",
      waiting(question, "Judging…"),
      verdict && verdictPanel(verdict, { brief: verdict.verdict === "set" }),
      hints > 0 &&
        notice(
          "info",
          `There ${view.sets > 1 ? "are" : "is"} ${plural(view.sets, "set")} here. ${marked} in one.`,
        ),
      hints > 1 && h(".panel", lesson.of(view.lesson)),
      !verdict && !hints && h("p.muted", "Tap three cards that make a set."),
      view.extra && h("p.fine", "Extra cards are out, because the table held no set without them."),
      newGame(),
    ),
  );
}

document.addEventListener(
  "visibilitychange",
  () => element.isConnected && (document.hidden ? tick() : follow()),
);
onSavedElsewhere(() => (game || element.isConnected) && follow());

export const practice = {
  element,
  enter() {
    ticker = setInterval(tick, TICK_MS);
    follow();
  },
  leave() {
    clearInterval(ticker);
    stopwatch.run(false);
  },
};
