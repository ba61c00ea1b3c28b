// The sheet in which a card's reading is changed, removed, added or put back in play.

import { about } from "../about.js";
import { fill, h, svg } from "../dom.js";
import { capital } from "../words.js";
import { cardName, cardPicture, colourName } from "./card.js";
import { button, segments } from "./controls.js";
import { centre, contains, distance, least } from "./geometry.js";
import { notice } from "./notices.js";
import { openSheet } from "./sheet.js";

const CLOSE_UP_MARGIN = 1.15;
const LONE_CARD_WIDTH = 0.2; // of the photo, when no other card shows the size
const MAX_CARD_SPAN = 0.8; // of the photo's diagonal
const settled = { sure: true, alternatives: [], confidence: 1 };

const without = (items, place) => items.filter(({ corners }) => String(corners) !== String(place.corners));

/** An unread place may be the whole table, which one added card neither fills nor settles. */
const isVast = ({ corners: [a, , c] }, { width, height }) =>
  distance(a, c) > MAX_CARD_SPAN * Math.hypot(width, height);

export function editCard(shot, card) {
  const others = (table) => table.cards.filter(({ id }) => id !== card.id);
  openEditor(shot, `Card ${card.id}`, card, {
    save: ["This is right", (table, reading) => ({ cards: [...others(table), reading] })],
    drop: ["Remove", (table) => ({ cards: others(table) })],
  });
}

export function putBack(shot, card) {
  const edit = (table, reading) => ({
    cards: [...table.cards, reading],
    left_out: without(table.left_out, card),
  });
  openEditor(shot, "A card that is left out", card, { save: ["Put it back in play", edit] });
}

/** Add a card at an unread place, or at any `{corners}`. */
export function addCard(shot, place) {
  const spot = isVast(place, shot.table)
    ? { note: place.note, corners: outlineAt(shot.table, centre(place.corners)) }
    : place;
  const blank = Object.fromEntries(
    Object.entries(about.features).map(([feature, values]) => [feature, values[0]]),
  );
  const add = (table, reading) => {
    const id = 1 + Math.max(0, ...[...table.cards, ...table.left_out].map((card) => card.id));
    return { cards: [...table.cards, { ...reading, id }], unread: without(table.unread, spot) };
  };
  openEditor(
    shot,
    "Add a card",
    { ...blank, ...spot },
    {
      save: ["Add this card", add],
      drop: place.doubt && ["No card here", (table) => ({ unread: without(table.unread, place) })],
    },
  );
}

/** Add a card round a point given in fractions of the photo, unless something is known to lie there. */
export function addAt(shot, [across, down]) {
  const { table } = shot;
  const point = [across * table.width, down * table.height];
  const [card, gap, leftOut] = [table.cards, table.unread, table.left_out].map((items) =>
    items.find((item) => contains(item.corners, point) && !isVast(item, table)),
  );
  const add = () => addCard(shot, gap ?? { corners: outlineAt(table, point) });
  if (!card) return leftOut ? putBack(shot, leftOut) : add();
  sheetOn(
    shot,
    `Card ${card.id} is already here`,
    h("p.muted", `It is read as ${cardName(card, table.blue)}. Add another only if two cards overlap.`),
    h(
      ".row.fill",
      button("Add another", add),
      button(`Correct card ${card.id}`, () => editCard(shot, card), { look: ".primary" }),
    ),
  );
}

/** Shaped like its nearest neighbour. */
function outlineAt(table, point) {
  const [w, h] = about.artwork.size.map(
    (side) => (side / about.artwork.size[0]) * LONE_CARD_WIDTH * table.width,
  );
  const outlines = table.cards.length
    ? table.cards.map((card) => card.corners)
    : [
        [
          [0, 0],
          [w, 0],
          [w, h],
          [0, h],
        ],
      ];
  const model = least(outlines, (outline) => distance(centre(outline), point));
  const [x, y] = centre(model);
  return model.map(([u, v]) => [u - x + point[0], v - y + point[1]]);
}

function openEditor(shot, title, card, { save, drop }) {
  const { blue } = shot.table;
  let reading = card;
  const body = h(".stack.editor");
  const change = (features) => {
    reading = { ...reading, ...features };
    render();
  };
  const action = ([label, edit], look) => {
    const apply = () => {
      close();
      shot.correct((table) => edit(table, { ...reading, ...settled }));
    };
    return button(label, apply, { look });
  };
  const choices = ([feature, values]) => {
    const options = values.map((value) => [
      value,
      capital(String(feature === "colour" ? colourName({ colour: value }, blue) : value)),
    ]);
    return segments(capital(feature), options, reading[feature], (value) => change({ [feature]: value }), {
      quiet: true,
    });
  };
  const second = card.alternatives?.[0];
  const photo = closeUp(shot, card.corners);
  const twin = () =>
    shot.table.cards.find((other) => other.id !== card.id && cardName(other) === cardName(reading));
  const render = () =>
    fill(
      body,
      h(
        ".stack",
        h(".compare", photo, cardPicture(reading, blue)),
        card.note && notice("doubt", card.note),
        second && button(`Or is it ${cardName(second, blue)}?`, () => change(second), { look: ".small" }),
      ),
      h(
        ".stack.tight",
        Object.entries(about.features).map(choices),
        h("p.twin", { role: "status" }, twin() && `Card ${twin().id} is the same as this one.`),
        h(".row.fill", drop && action(drop, ".danger"), action(save, ".primary")),
      ),
    );
  render();
  const close = sheetOn(shot, title, body);
}

/** A sheet about a photo closes if another takes its place. */
function sheetOn(shot, title, ...content) {
  const close = openSheet(title, ...content);
  shot.addEventListener("photo", close, { once: true });
  return close;
}

function closeUp({ table, preview }, corners) {
  const middle = centre(corners);
  const [x, y] = [0, 1].map(
    (axis) => CLOSE_UP_MARGIN * Math.max(...corners.map((point) => Math.abs(point[axis] - middle[axis]))),
  );
  return svg(
    "svg.close-up",
    {
      viewBox: `${middle[0] - x} ${middle[1] - y} ${2 * x} ${2 * y}`,
      role: "img",
      "aria-label": "This place in the photo",
    },
    svg("image", { href: preview, width: table.width, height: table.height, preserveAspectRatio: "none" }),
  );
}
