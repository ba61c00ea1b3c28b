// What Live and Score both show of the match: Undo, the totals, and a change that is slow or lost.

import { fillIfChanged, h } from "../dom.js";
import { scores, undo } from "../match.js";
import { button } from "../parts/controls.js";
import { notice } from "../parts/notices.js";

const DOUBLE_TAP_MS = 400;
let tapped = { key: null, at: 0 };
let byFinger = false; // Safari on a phone neither counts taps nor says of a click that it was one
addEventListener("pointerdown", ({ pointerType }) => (byFinger = pointerType === "touch"), { capture: true });

/** A button whose double tap is one intention, however quickly the first tap is answered. */
export function onceButton(label, action, options) {
  const key = options["data-key"] ?? options["aria-label"] ?? label;
  const onclick = (event) => {
    const again = byFinger && tapped.key === key && event.timeStamp - tapped.at < DOUBLE_TAP_MS;
    tapped = { key, at: event.timeStamp };
    if (!again && event.detail < 2) action();
  };
  return button(label, onclick, options);
}

export const undoButton = () =>
  onceButton("Undo", undo, {
    look: ".small",
    symbol: "undo",
    disabled: !scores.state.last,
    title: scores.state.last,
  });

export function totals() {
  const { players, totals: points, dealer, winners } = scores.state.match;
  const player = (name) =>
    h(
      "li",
      h("bdi", name),
      h("b", points[name]),
      name === dealer && h("span.tag", "Dealer"),
      winners.includes(name) && h("span.tag", "Winner"),
    );
  return h(".standing", h("ol", { "aria-label": "Score" }, players.map(player)), undoButton());
}

const progress = h(".stack.saving");
document.body.append(progress);

scores.addEventListener("change", () => {
  const { saving, lost } = scores;
  const close = () => fillIfChanged(progress, null, () => (scores.lost = null));
  fillIfChanged(progress, [saving > 0, lost], () =>
    saving
      ? notice("info", h("p", { role: "status" }, "Saving…"))
      : lost &&
        notice(
          "bad",
          `${lost.message} The change may not have been saved.`,
          h(
            ".row",
            button("Try again", lost.retry, { look: ".small" }),
            button("Leave it", close, { look: ".small.quiet" }),
          ),
        ),
  );
});
