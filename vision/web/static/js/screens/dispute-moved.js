// A dispute over three cards that have gone, from a photo before the call and one after it.

import { post } from "../api.js";
import { Question } from "../asking.js";
import { fill, h } from "../dom.js";
import { scoring } from "../live/scoring.js";
import { button } from "../parts/controls.js";
import { Corrector, warnings } from "../parts/corrector.js";
import { announce, waiting } from "../parts/notices.js";
import { earlierButton, keptNote, photoButtons, shotError, shotProgress } from "../parts/picker.js";
import { spoken, verdictPanel } from "../parts/verdict.js";
import { bare, Shot, tableShot } from "../shot.js";

const [before, after] = [new Shot("before"), new Shot("after")];
const slots = [
  slot(before, "Before", "The table with the three cards still on it."),
  slot(after, "After", "The table once they have gone. It may be refilled, or seen from another side."),
];
const question = new Question(render);
const [outcome, note] = [h(".stack"), h(".stack")];
const element = h(
  ".stack",
  h("h1.unseen", "Dispute"),
  h(".moved", outcome, ...slots.map((each) => each.element)),
  note,
);
let judged = [null, null];
let spent = null; // the After picture that was last judged

function slot(shot, title, help) {
  const board = new Corrector(shot);
  const [head, foot] = [h(".stack"), h(".stack.tight")];
  const purpose = ` from ${title.toLowerCase()} the call`;
  const render = (emphasis, offer) => {
    const busy = shot.reading.waiting;
    const { shown } = shot;
    board.element.hidden = !shown;
    board.show(shot.table, emphasis);
    fill(
      head,
      h(".spread", h("h2", title), shown && h(".row.tools", photoButtons(shot, { purpose, compact: true }))),
      shotError(shot),
      shotProgress(shot),
    );
    const invitation = h(".stack", h("p.muted", help), h(".row.fill", photoButtons(shot, { purpose })));
    fill(
      foot,
      !busy && [shown ? [board.tools(), warnings(shot.table, shot)] : invitation, offer, earlierButton(shot)],
    );
  };
  return { render, element: h("section.panel", { "aria-label": title }, head, board.element, foot) };
}

function render() {
  const verdict = question.answer;
  const gone = verdict?.cards.map((card) => card.id) ?? [];
  const offer = (label, shot) => button(label, () => before.copy(shot), { look: ".small" });
  const other = tableShot.table && ![before.preview, after.preview].includes(tableShot.preview);
  slots[0].render({ picked: gone, lit: gone }, other && offer("Use the picture from Photo", tableShot));
  slots[1].render({});
  fill(
    outcome,
    waiting(question, "Judging…"),
    verdict && [
      verdictPanel(verdict, { actions: scoring(verdict) }),
      offer("Next call: After becomes Before", after),
    ],
  );
  fill(note, keptNote(before, after));
}

function judge() {
  const tables = [before.settled, after.settled];
  if (tables.every((table, k) => table === judged[k])) return render();
  judged = tables;
  if (tables.includes(null)) return question.drop();
  spent = after.preview;
  question.ask(
    (signal) => post("moved", { before: bare(tables[0]), after: bare(tables[1]) }, { signal }),
    (verdict) => {
      if (!element.isConnected) return;
      announce(spoken(verdict));
      scrollTo(0, 0);
    },
  );
}

// An After belongs to its Before: against another, it would show a move that nobody made.
before.addEventListener("photo", () => after.preview === spent && after.putAside());
for (const shot of [before, after, tableShot]) shot.addEventListener("change", judge);

const receive = (file) => (before.settled || before.reading.waiting ? after : before).receive(file);

export const beforeAndAfter = { element, enter: render, receive };
