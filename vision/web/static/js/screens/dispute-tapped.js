// A dispute over three cards that are still on the table.

import { about } from "../about.js";
import { fill, h } from "../dom.js";
import { scoring } from "../live/scoring.js";
import { captionedCard, welcome } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { Corrector, warnings } from "../parts/corrector.js";
import { editCard } from "../parts/editor.js";
import { waiting } from "../parts/notices.js";
import { earlierButton, photoButtons, sampleButtons, shotError, shotProgress } from "../parts/picker.js";
import { Picks } from "../parts/picks.js";
import { bringIntoView, verdictPanel } from "../parts/verdict.js";
import { tableShot as shot } from "../shot.js";

const PROMPTS = ["Tap the three cards", "Tap two more", "Tap one more", "These three"];
const element = h(".stack");
const picks = new Picks("verdict", render);
const board = new Corrector(shot, (card) => picks.tap(shot.table, card.id));
const side = h(".stack");
const result = h(".split.pictured", h("div", h("h1.unseen", "Dispute"), board.element), side);
let shownVerdict = null;
let judged = null;

function render() {
  if (shot.reading.waiting) return fill(element, shotProgress(shot));
  if (!shot.shown) return fill(element, shotError(shot), start());
  if (!element.contains(result)) fill(element, result);
  const cards = picks.ids.map((id) => shot.table.cards.find((card) => card.id === id));
  const correct = (card) => button(`Correct card ${card.id}`, () => editCard(shot, card), { look: ".small" });
  board.show(shot.table, { picking: true, picked: picks.ids, lit: picks.verdict ? picks.ids : [] });
  fill(
    side,
    board.wait(),
    picks.verdict
      ? [verdictPanel(picks.verdict, { actions: scoring(picks.verdict) }), h(".trio", cards.map(correct))]
      : [prompt(cards), waiting(picks.question, "Judging…"), warnings(shot.table, shot)],
    h(
      ".row.fill",
      cards.length > 0 && button("Pick again", () => picks.clear(), { look: ".small", symbol: "undo" }),
      photoButtons(shot, { compact: true }),
    ),
    earlierButton(shot),
  );
  if (picks.verdict !== shownVerdict) bringIntoView(side);
  shownVerdict = picks.verdict;
}

function prompt(cards) {
  if (shot.table.cards.length < 3)
    return h(
      "p.panel",
      "Fewer than three cards were found. Take another photo, or add the missed cards under Photo.",
    );
  const slot = (k) =>
    cards[k] ? captionedCard(cards[k], shot.table.blue) : h("span.card.blank", { "aria-hidden": true });
  return h(".panel", h("h2", PROMPTS[cards.length]), h(".trio", [0, 1, 2].map(slot)));
}

const start = () =>
  welcome(
    about.examples.at(-1).cards,
    "Was that really a set?",
    "Photograph the table, or just the three cards, and get a ruling feature by feature.",
    h(".row.fill", photoButtons(shot)),
    sampleButtons(shot),
  );

/** A correction is judged on the same picks, and another photo has none, unless it shows just three cards. */
function follow() {
  if (shot.reading.waiting) picks.ids = [];
  if (shot.settled === judged) return render();
  judged = shot.settled;
  if (!judged) return picks.question.drop();
  picks.set(judged, judged.cards.length === 3 ? judged.cards.map((card) => card.id) : picks.ids);
}

shot.addEventListener("photo", () => (picks.ids = []));
shot.addEventListener("change", follow);

export const threeCards = { element, enter: render, receive: (file) => shot.receive(file) };
