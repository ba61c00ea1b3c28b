// Photo: how many sets there are, then as much of them as the player asks for.

import { about } from "../about.js";
import { fill, h } from "../dom.js";
import { welcome } from "../parts/card.js";
import { Corrector, warnings } from "../parts/corrector.js";
import { editCard } from "../parts/editor.js";
import { announce, waiting } from "../parts/notices.js";
import {
  earlierButton,
  keptNote,
  photoButtons,
  sampleButtons,
  shotError,
  shotProgress,
} from "../parts/picker.js";
import { Picks } from "../parts/picks.js";
import { Reveal } from "../parts/reveal.js";
import { bringIntoView, verdictPanel } from "../parts/verdict.js";
import { tableShot as shot } from "../shot.js";

const GUESS_PROMPTS = ["", "Find the other two, and tap them.", "Find the third card, and tap it."];
const element = h(".stack");
const board = new Corrector(shot, onCard);
const guess = new Picks("guess", onGuess);
const reveal = new Reveal(["count", "card", "pair", "all"], () => guess.clear());
const [heading, tools, side] = [h(".stack"), h("div"), h(".stack")];
const result = h(".split.pictured.result", h(".stack.tight", board.element, tools), side);
let shown = null;

/** During a hint a tap is a guess. */
function onCard(card) {
  const hinted = reveal.hinted(shot.table);
  if (hinted.length) guess.tap(shot.table, card.id, hinted);
  else editCard(shot, card);
}

function onGuess() {
  render();
  bringIntoView(side);
}

function render() {
  if (shot.reading.waiting) return fill(element, shotProgress(shot));
  if (!shot.shown) return fill(element, shotError(shot), start());
  const { table } = shot;
  const found = guess.verdict?.verdict === "set";
  const hints = reveal.hinted(table).length;
  if (!element.contains(result)) fill(element, heading, result);
  board.show(table, { ...reveal.emphasis(table), picking: hints > 0, picked: guess.ids });
  fill(tools, board.tools(found ? "Well found." : GUESS_PROMPTS[hints]));
  fill(
    heading,
    h(
      ".stack.tight",
      h(".spread", h("h1", table.headline), h(".row.tools", photoButtons(shot, { compact: true }))),
      h("p.muted", table.remark),
    ),
  );
  fill(
    side,
    table.sets.length > 0 && reveal.control(),
    waiting(guess.question, "Judging…"),
    guess.verdict && verdictPanel(guess.verdict, { brief: true }),
    !found && reveal.list(table),
    warnings(table, shot),
    earlierButton(shot),
    reveal.level === "count" && sampleButtons(shot),
    keptNote(shot),
  );
}

const start = () =>
  welcome(
    about.examples[0].cards,
    "Is there a set on the table?",
    "Photograph the cards from above. You get the count first, and a hint only if you ask.",
    h(".row.fill", photoButtons(shot)),
    h("p.fine.with-mouse", "You can also drop a photo on this page, or paste one."),
    sampleButtons(shot),
  );

shot.addEventListener("photo", () => reveal.reset("count"));
shot.addEventListener("change", () => {
  if (shot.settled === shown) return render();
  shown = shot.settled;
  guess.clear();
  if (shown && element.isConnected) announce(`${shown.headline}. ${shown.remark}`);
});

export const photo = { element, enter: render, receive: (file) => shot.receive(file) };
