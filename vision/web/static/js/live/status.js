// What the referee has to say of the table, or why it can say nothing.

import { h } from "../dom.js";
import { button } from "../parts/controls.js";
import { notice } from "../parts/notices.js";
import { plural } from "../words.js";
import { referee, start } from "./referee.js";
import { sitting } from "./sitting.js";

const PAUSED = "The camera is paused, so nothing is being refereed.";

/** All that `status` depends on. */
export function statusLines() {
  const { reading, trouble, paused } = referee;
  if (paused || !reading) return { trouble: paused ? PAUSED : trouble };
  const { table, advice, seen, left } = reading;
  const hidden = sitting.view.reveal === "none" && table.cards.length;
  return {
    title: hidden ? plural(table.cards.length, "card") : table.headline,
    advice: advice.text,
    deck: left === null ? "Deck not counted" : `${seen} seen · ${left} in the deck`,
  };
}

export function status() {
  const { trouble, title, advice, deck } = statusLines();
  const again = referee.paused && button("Start it again", () => start(), { look: ".small" });
  if (trouble) return notice("bad", trouble, again);
  if (!title) return h("p.status.muted", "Looking for cards…");
  return h(".status", h(".spread", h("h2", title), h("p.fine", deck)), h("p", advice));
}
