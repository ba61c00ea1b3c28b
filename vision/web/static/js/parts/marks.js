// What is drawn over the cards. All of it sits on their edges, so that no symbol is hidden.

import { svg } from "../dom.js";
import { t } from "../language.js";
import { colourMark } from "./card.js";
import { between, centre, clamp, distance, edges, least } from "./geometry.js";
import { icon } from "./icons.js";

const DOUBT = { colour: "#ffc94d", ink: "#000" };
const NUMBER = { colour: "#18201f", ink: "#fff" };
const PICKED = { colour: "#ff5fd2", ink: "#000" };
const HINTED = { colour: "#35c3ff", ink: "#000" };
const ODD = { colour: "#a32319", ink: "#fff" };
const CHOSEN_BOLDER = 1.5; // nothing else is dimmed while a player searches, so the ring must stand out
const BADGE_SHARE = 0.26; // of a card's short side
const BADGE_PX = [12, 26];
const MIN_NUMBERED_PX = 24; // a smaller card would vanish under its number
const MARK_SHARE = 0.39; // of a card's short side
const LETTER_INSET = 0.2; // of a badge, so that between two touching cards it belongs to one
const LETTER_SPAN = 0.9; // of the edge

/**
 * `cards`, `gaps` and `leftOut` have their corners in screen pixels. `sets` are outlined and lettered,
 * `hinted` ids get a blue ring and a bulb, `picked` ids a pink ring, the `odd` id a cross, and with `lit` ids
 * everything else is dimmed.
 */
export function marks({ cards, gaps, leftOut }, { sets = [], hinted = [], picked = [], lit = [], odd }) {
  const side = shortSide([...cards, ...gaps, ...leftOut]);
  const size = clamp(BADGE_SHARE * side, ...BADGE_PX);
  const choice = (card) => (hinted.includes(card.id) ? HINTED : picked.includes(card.id) ? PICKED : null);
  const numbered = (card) => side >= MIN_NUMBERED_PX || card.note || choice(card) || lit.includes(card.id);
  const setsOf = (card) => sets.filter((set) => set.ids.includes(card.id));
  const shown = lit.length ? cards.filter((card) => lit.includes(card.id)) : cards;
  return [
    lit.length > 0 && veil(shown),
    leftOut.map((card) => [
      ring(card, size / 2, "left-out"),
      badge(t("out"), centre(card.corners), size, NUMBER),
    ]),
    gaps.map((gap) => [ring(gap, size, "doubtful"), badge("?", centre(gap.corners), size, DOUBT)]),
    cards.map((card) => outline(card, setsOf(card), choice(card), size)),
    shown.map((card) => letters(card, setsOf(card), size)),
    shown.map((card) => colourMark(card.mark, topLeft(card, 0.04), MARK_SHARE * side)),
    cards
      .filter(({ id }) => hinted.includes(id) && id !== odd)
      .map((card) => sign(card, "bulb", size, HINTED)),
    cards.filter(({ id }) => id === odd).map((card) => sign(card, "close", size, ODD)),
    svg(
      "g.numbers",
      { style: { "--beside-mark": `${(MARK_SHARE * side) / 2 + size / 4}px ${-size / 4}px` } },
      cards.filter(numbered).map((card) => number(card, choice(card), size)),
    ),
  ];
}

function shortSide(cards) {
  const sides = cards.map((card) => Math.min(...edges(card.corners).map((edge) => distance(...edge))));
  return sides.sort((a, b) => a - b)[sides.length >> 1] ?? 0;
}

const veil = (holes) =>
  svg("path.veil", {
    "fill-rule": "evenodd",
    d: `M-99 -99H9999V9999H-99Z${holes.map((card) => `M${card.corners.join(" ")}Z`).join("")}`,
  });

function ring(card, size, look, strokes = [{}]) {
  const [points, width] = [card.corners.join(" "), size / 5];
  return [
    svg("polygon.halo", { points, "stroke-width": width + 2 }),
    strokes.map((stroke) => svg("polygon", { class: look, points, "stroke-width": width, ...stroke })),
  ];
}

/** A card in several sets shares its outline among their colours. A tentative set's share is dashed. */
function outline(card, sets, choice, size) {
  if (choice) return ring(card, size * CHOSEN_BOLDER, "", [{ stroke: choice.colour }]);
  if (!sets.length) return card.note && ring(card, size, "doubtful");
  const DASHES = 24;
  const each = Math.ceil(DASHES / sets.length);
  const share = (set, k) => ({
    stroke: set.colour,
    pathLength: each * sets.length,
    "stroke-dasharray": `0 ${k * each} ${(set.tentative ? "0.6 0.4 " : "1 0 ").repeat(each)} 0 ${2 * DASHES}`,
  });
  return ring(card, size, "", sets.map(share));
}

function number(card, choice, size) {
  const corner = topLeft(card, 0.16);
  if (card.note) return badge(`${card.id}?`, corner, size, DOUBT);
  return badge(card.id, corner, size, choice ?? NUMBER, 0.25);
}

const topLeft = (card, inset) =>
  between(
    least(card.corners, ([x, y]) => x + y),
    centre(card.corners),
    inset,
  );
const lowestEdge = (card) => least(edges(card.corners), (edge) => -centre(edge)[1]);

function sign(card, name, size, { colour, ink }) {
  const [x, y] = centre(lowestEdge(card));
  return svg(
    "g.sign",
    { transform: `translate(${x} ${y}) scale(${size / 20})`, stroke: ink },
    svg("circle", { r: 13, fill: colour }),
    svg("g", { transform: "scale(0.9) translate(-12 -12)" }, icon(name).firstChild),
  );
}

function letters(card, sets, size) {
  const lowest = lowestEdge(card).sort((a, b) => a[0] - b[0]);
  const [from, to] = lowest.map(([x, y]) => [x, y - LETTER_INSET * size]);
  const step = Math.min((size + 1) / distance(from, to), LETTER_SPAN / sets.length);
  const place = (k) => between(from, to, 0.5 + (k - (sets.length - 1) / 2) * step);
  return sets.map((set, k) => badge(set.letter, place(k), size, set));
}

function badge(text, [x, y], size, { colour, ink }, rounding = 0.5) {
  const width = size * Math.max(1, 0.3 + 0.42 * String(text).length);
  return svg(
    "g.badge",
    { transform: `translate(${Math.max(x, width / 2)} ${Math.max(y, size / 2)})` },
    svg("rect", { x: -width / 2, y: -size / 2, width, height: size, rx: size * rounding, fill: colour }),
    svg("text", { fill: ink, "font-size": size * 0.7 }, text),
  );
}
