// Live: the camera's picture with the steady overlay, the calls, the dealer's advice and the totals.

import { fill, fillIfChanged, h } from "../dom.js";
import { calls, shownClaim, verdictOf } from "../live/calls.js";
import { invitation } from "../live/invitation.js";
import { area, referee, start, stopIfUnwatched, video, wakeLock } from "../live/referee.js";
import { ask, sitting } from "../live/sitting.js";
import { soundOn } from "../live/sound.js";
import { totals } from "../live/standing.js";
import { status, statusLines } from "../live/status.js";
import { handsFree, pictureTools, tray } from "../live/tools.js";
import { ongoing, scores, watch } from "../match.js";
import { Board } from "../parts/board.js";
import { cardName } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { warnings } from "../parts/corrector.js";
import { announce, notice, progress } from "../parts/notices.js";
import { Reveal } from "../parts/reveal.js";

const element = h(".stack.live");
const board = new Board(video, { onCard: pick });
const reveal = new Reveal(["none", "count", "card", "pair", "all"], chooseReveal);
const flash = h(".stack.tight.flash");
const parts = Object.fromEntries(
  ["totals", "notes", "status", "tray", "warnings", "sets", "settings"].map((name) => [name, h(".stack")]),
);
let picked = []; // cards, as they were read when tapped
let revealing = 0; // choices on their way
let advice = "";
let shownState = null;
let unwatch;

board.element.append(area.element, flash);
video.onresize = () => video.videoWidth && board.shape(video.videoWidth, video.videoHeight);

const ids = (cards) => cards.map(({ id }) => id);

/** Those of these cards that still lie where they lay. */
const lying = (cards, table) =>
  cards.filter((card) =>
    table.cards.some((other) => other.id === card.id && cardName(other) === cardName(card)),
  );

/** During a hint the cards given away count as picked, so that a tap is a guess. */
function pick(card) {
  const hinted = reveal.hinted(referee.reading.table);
  const others = picked.filter(({ id }) => id !== card.id);
  picked = others.length < picked.length ? others : [...picked, card];
  picked = picked.filter(({ id }) => !hinted.includes(id));
  if (hinted.length + picked.length >= 3)
    ask("pick", { ids: [...hinted, ...ids(picked.splice(0))].slice(-3) });
  render();
}

async function chooseReveal() {
  revealing += 1;
  render();
  if (reveal.level !== sitting.view.reveal || revealing > 1) await ask("choose", { reveal: reveal.level });
  revealing -= 1;
  render();
}

function emphasis(table) {
  const hinted = reveal.hinted(table);
  if (picked.length) return { picking: true, hinted, picked: ids(picked) };
  const claim = shownClaim();
  const judged = claim?.picked ? ids(lying(verdictOf(claim).cards, table)) : [];
  return judged.length < 3
    ? reveal.emphasis(table)
    : { hinted, picked: judged, lit: hinted.length ? [] : judged };
}

function layOut({ state, trouble }) {
  if (state === "starting") return progress("Waiting for the camera…");
  if (state !== "on")
    return h(
      ".idle",
      invitation(trouble, () => start()),
      h(".stack", calls, parts.settings),
    );
  board.element.prepend(video);
  return h(
    ".split",
    h(".stack", h("h1.unseen", "Live"), board.element, parts.status, parts.totals),
    h(".stack", parts.notes, calls, parts.tray, parts.warnings, parts.sets, parts.settings),
  );
}

function render() {
  if (!unwatch) return;
  const { state, reading, said } = referee;
  const { view } = sitting;
  if (state !== shownState) fill(element, layOut(referee));
  shownState = state;
  fillIfChanged(
    parts.settings,
    [state, !ongoing(), view.hands_free, !view.last_number, wakeLock.refused],
    settings,
  );
  if (state !== "on") return;
  const table = reading?.table;
  if (!revealing && reveal.level !== view.reveal) reveal.reset(view.reveal);
  if (table) picked = lying(picked, table);
  if (reading && reading.advice.text !== advice && !shownClaim()?.givable)
    announce((advice = reading.advice.text));
  board.show(table, table && emphasis(table));
  const { match, last_id } = scores.state ?? {};
  fillIfChanged(
    parts.totals,
    [match?.totals, match?.dealer, last_id],
    () => match && (!match.over || view.begun === match.id) && totals(),
  );
  fillIfChanged(parts.tray, [area.editing, soundOn(), referee.otherCamera], () => tray(render));
  fillIfChanged(parts.notes, [area.editing, area.leftBehind], notes);
  fillIfChanged(flash, [wakeLock.refused, said], flashes);
  fillIfChanged(parts.status, statusLines(), status);
  fillIfChanged(
    parts.warnings,
    [reading?.warnings, table?.notes],
    () => reading && warnings({ ...table, warnings: reading.warnings }),
  );
  const cards = table?.cards.map((card) => [card.id, cardName(card)]);
  fillIfChanged(
    parts.sets,
    [reveal.level, reveal.alone, reveal.listed, table?.sets, table?.hint, cards],
    () => [reveal.control(), table && reveal.list(table)],
  );
}

const notes = () => [
  area.editing &&
    h(
      ".spread",
      h("p.fine", "Drag a box round the cards in play. Won cards outside it are left out."),
      h(
        ".row.tools",
        button("Reset", () => area.clear(), { look: ".quiet.small" }),
      ),
    ),
  area.leftBehind &&
    notice(
      "info",
      "The view has turned, so the whole picture is in play. Turn it back, or draw the area again.",
    ),
];

/** These come and go by themselves, so they lie over the picture and move nothing from under a finger. */
const flashes = () => [
  wakeLock.refused === "tap" && notice("doubt", "The screen may go to sleep. Tap it to keep it on."),
  referee.said && notice("info", referee.said),
];

function settings() {
  const on = referee.state === "on";
  return [
    on &&
      (ongoing()
        ? handsFree()
        : h("a.button.quiet.small", { href: "#score" }, "Start a match, to score the calls")),
    wakeLock.refused === "never" &&
      h("p.fine", "This browser will not keep the screen on. Refereeing stops while it sleeps."),
    sitting.view.last_number > 0 && pictureTools(),
  ];
}

for (const source of [referee, sitting, scores]) source.addEventListener("change", render);

export const live = {
  element,
  enter() {
    [unwatch, shownState] = [watch(), null];
    if (referee.state === "away") start();
    render();
  },
  leave() {
    unwatch();
    unwatch = null;
    stopIfUnwatched();
  },
};
