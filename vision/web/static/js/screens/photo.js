// Photo: how many sets there are, then as much of them as the player asks for.

import { about } from "../about.js";
import { fill, h } from "../dom.js";
import { welcome } from "../parts/card.js";
import { Corrector, warnings } from "../parts/corrector.js";
import { announce } from "../parts/notices.js";
import { photoButtons, sampleButtons, shotError, shotProgress } from "../parts/picker.js";
import { Reveal } from "../parts/reveal.js";
import { tableShot as shot } from "../shot.js";

const element = h(".stack");
const board = new Corrector(shot);
const reveal = new Reveal(["count", "card", "pair", "all"], render);
const [heading, tools, side] = [h(".stack"), h("div"), h(".stack")];
const result = h(".split.result", h(".stack.tight", board.element, tools), side);

function render() {
  if (shot.work) return fill(element, shotProgress(shot));
  if (!shot.table) return fill(element, shotError(shot), start());
  const { table } = shot;
  if (!element.contains(result)) fill(element, heading, result);
  board.show(table, reveal.emphasis(table));
  fill(tools, board.tools());
  fill(
    heading,
    shotError(shot),
    h(
      ".spread",
      h(".stack.tight", h("h1", table.headline), h("p.muted", table.remark)),
      h(".row.tools", photoButtons(shot, { compact: true })),
    ),
  );
  fill(
    side,
    table.sets.length > 0 && reveal.control(),
    warnings(table),
    reveal.list(table),
    reveal.level !== "all" && sampleButtons(shot),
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

shot.addEventListener("change", render);
shot.addEventListener("load", () => reveal.reset("count"));
for (const event of ["load", "correct"]) {
  shot.addEventListener(
    event,
    () => element.isConnected && announce(`${shot.table.headline}. ${shot.table.remark}`),
  );
}

export const photo = { element, enter: render, receive: (file) => shot.load(file) };
