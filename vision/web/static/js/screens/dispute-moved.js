// A dispute over three cards that have gone, from a photo before the call and one after it.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { button } from "../parts/controls.js";
import { Corrector, warnings } from "../parts/corrector.js";
import { announce, notice } from "../parts/notices.js";
import { photoButtons, shotError, shotProgress } from "../parts/picker.js";
import { spoken, verdictPanel } from "../parts/verdict.js";
import { Shot } from "../shot.js";

const before = slot("Before", "The table with the three cards still on it.");
const after = slot("After", "The table once they have gone. It may be refilled, or seen from another side.");
const outcome = h(".stack");
const element = h(".stack", h("h1.unseen", "Dispute"), h(".moved", outcome, before.element, after.element));
let verdict = null;
let asked = 0;

function slot(title, help) {
  const shot = new Shot();
  const board = new Corrector(shot);
  const [head, foot] = [h(".stack"), h(".stack.tight")];
  const purpose = ` from ${title.toLowerCase()} the call`;
  const render = (emphasis) => {
    const shown = Boolean(shot.table) && !shot.work;
    board.element.hidden = !shown;
    board.show(shot.table, emphasis);
    fill(
      head,
      h(".spread", h("h2", title), shown && h(".row.tools", photoButtons(shot, { purpose, compact: true }))),
      shotError(shot),
      shotProgress(shot),
    );
    fill(
      foot,
      shown
        ? [board.tools(), warnings(shot.table)]
        : !shot.work && h(".stack", h("p.muted", help), h(".row.fill", photoButtons(shot, { purpose }))),
    );
  };
  shot.addEventListener("change", () => renderSlots());
  shot.addEventListener("load", judge);
  shot.addEventListener("correct", judge);
  return { shot, render, element: h("section.panel", { "aria-label": title }, head, board.element, foot) };
}

function renderSlots() {
  const gone = verdict?.cards.map((card) => card.id) ?? [];
  before.render({ picked: gone, lit: gone });
  after.render({});
}

async function judge() {
  const question = ++asked;
  verdict = null;
  fill(outcome);
  renderSlots();
  if (!before.shot.table || !after.shot.table) return;
  try {
    const answer = await post("moved", {
      before: { ...before.shot.table, sets: [] },
      after: { ...after.shot.table, sets: [] },
    });
    if (question !== asked) return;
    verdict = answer;
    fill(
      outcome,
      verdictPanel(verdict),
      button("Next call: the after photo becomes the before", () => after.shot.passTo(before.shot), {
        look: ".small",
      }),
    );
    announce(spoken(verdict));
  } catch (error) {
    fill(outcome, notice("bad", error.message, button("Try again", judge)));
  }
  renderSlots();
  scrollTo(0, 0);
}

const receive = (file) => (before.shot.table || before.shot.work ? after : before).shot.load(file);

export const beforeAndAfter = { element, enter: renderSlots, receive };
