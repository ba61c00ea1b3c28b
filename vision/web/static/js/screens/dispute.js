// Dispute: a verdict on three tapped cards, or on the three that left between two photos.

import { fill, h } from "../dom.js";
import { segments } from "../parts/controls.js";
import { beforeAndAfter } from "./dispute-moved.js";
import { threeCards } from "./dispute-tapped.js";

const WAYS = { tapped: threeCards, moved: beforeAndAfter };
const LABELS = [
  ["tapped", "Tap three cards"],
  ["moved", "Before and after"],
];
const element = h(".stack");
let way = "tapped";

function render(chosen = way) {
  way = chosen;
  fill(
    element,
    h(".ways", segments("How to judge", LABELS, way, render, { quiet: true })),
    WAYS[way].element,
  );
  WAYS[way].enter();
}

export const dispute = { element, enter: () => render(), receive: (file) => WAYS[way].receive(file) };
