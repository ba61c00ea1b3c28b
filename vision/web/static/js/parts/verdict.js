// A verdict on three cards, feature by feature, to show round the table.

import { h } from "../dom.js";
import { capital } from "../words.js";
import { captionedCard, cardPicture } from "./card.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

const LOOKS = {
  set: { tone: "good", symbol: "yes" },
  "not a set": { tone: "bad", symbol: "no" },
  unsure: { tone: "doubt", symbol: "doubt" },
};

export const spoken = (verdict) => [`${verdict.headline}.`, ...verdict.reasons].join(" ");

/** Shows the ruling, and the names to score it for once those have arrived. */
export function bringIntoView(container) {
  container.querySelector(".verdict header")?.scrollIntoView({ block: "nearest" });
  onArrival.disconnect();
  const names = container.querySelector(".verdict .scoring");
  if (names) onArrival.observe(names);
}

const onArrival = new ResizeObserver(([{ target, contentRect }]) => {
  if (!contentRect.height) return;
  target.scrollIntoView({ block: "nearest" });
  onArrival.disconnect();
});

/** `actions` go straight under the ruling. A `brief` verdict shows the cards without the table of features. */
export function verdictPanel(verdict, { actions, onClose, brief = false } = {}) {
  const { tone, symbol } = LOOKS[verdict.verdict];
  const { cards, blue, completion } = verdict;
  const details = [
    actions,
    cards.length > 0 &&
      (brief || !verdict.features.length
        ? h(
            ".trio",
            cards.map((card) => captionedCard(card, blue)),
          )
        : featureTable(verdict)),
    completion && h(".completion", cardPicture(completion, blue), h("p", verdict.remedy)),
    verdict.warnings.map((warning) => h("p.fine", warning)),
  ];
  const closer =
    onClose &&
    button("", onClose, { look: ".quiet.small", symbol: "close", "aria-label": "Put the verdict away" });
  return h(
    `section.verdict.${tone}`,
    { "aria-label": "Verdict" },
    h(
      "header",
      icon(symbol),
      h(
        "div",
        h("h2", verdict.headline),
        verdict.reasons.map((reason) => h("p", reason)),
      ),
      closer,
    ),
    h(".stack", details),
  );
}

function featureTable({ cards, features, blue }) {
  const head = (card) =>
    h("th", { scope: "col" }, cardPicture(card, blue), card.id && h("span.caption", `card ${card.id}`));
  const row = ({ feature, values, finding, holds }) =>
    h(
      "tr",
      { class: !holds && "broken" },
      h("th", { scope: "row" }, capital(feature), h("small", finding)),
      values.map((value) => h("td", value)),
    );
  return h("table", h("thead", h("tr", h("td"), cards.map(head))), h("tbody", features.map(row)));
}
