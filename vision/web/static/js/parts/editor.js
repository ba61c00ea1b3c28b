// The sheet in which a card's reading is changed, removed or added.

import { about } from "../about.js";
import { fill, h, svg } from "../dom.js";
import { capital } from "../words.js";
import { cardName, cardPicture, colourName } from "./card.js";
import { button, segments } from "./controls.js";
import { centre, distance, least } from "./geometry.js";
import { notice } from "./notices.js";
import { openSheet } from "./sheet.js";

const CLOSE_UP_MARGIN = 1.15;
const LONE_CARD_WIDTH = 0.2; // of the photo, when no other card shows the size
const settled = { sure: true, alternatives: [], confidence: 1 };

export function editCard(shot, card) {
  const others = (table) => table.cards.filter(({ id }) => id !== card.id);
  openEditor(shot, `Card ${card.id}`, card, {
    save: ["This is right", (table, reading) => ({ cards: [...others(table), { ...reading, ...settled }] })],
    drop: ["Remove", (table) => ({ cards: others(table) })],
  });
}

/** Add a card at an unread place, or at any `{corners}`. */
export function addCard(shot, place) {
  const unread = (table) => table.unread.filter((gap) => String(gap.corners) !== String(place.corners));
  const id = 1 + Math.max(0, ...shot.table.cards.map((card) => card.id));
  const blank = Object.fromEntries(
    Object.entries(about.features).map(([feature, values]) => [feature, values[0]]),
  );
  openEditor(
    shot,
    "Add a card",
    { ...blank, ...place, id },
    {
      save: [
        "Add this card",
        (table, reading) => ({ cards: [...table.cards, { ...reading, ...settled }], unread: unread(table) }),
      ],
      drop: place.doubt && ["No card here", (table) => ({ unread: unread(table) })],
    },
  );
}

/** A card's outline round a point given in fractions of the photo, shaped like its nearest neighbour. */
export function placeAt(table, [across, down]) {
  const point = [across * table.width, down * table.height];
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
  return { corners: model.map(([u, v]) => [u - x + point[0], v - y + point[1]]) };
}

function openEditor(shot, title, card, { save, drop }) {
  const { blue } = shot.table;
  let reading = card;
  const body = h(".stack");
  const change = (features) => {
    reading = { ...reading, ...features };
    render();
  };
  const action = ([label, edit], look) => {
    const apply = () => {
      close();
      shot.correct((table) => edit(table, reading));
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
  const render = () =>
    fill(
      body,
      h(".compare", photo, cardPicture(reading, blue)),
      card.note && notice("doubt", card.note),
      second && button(`Or is it ${cardName(second, blue)}?`, () => change(second), { look: ".small" }),
      Object.entries(about.features).map(choices),
      h(".row.fill", drop && action(drop, ".danger"), action(save, ".primary")),
    );
  render();
  const close = openSheet(title, body);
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
