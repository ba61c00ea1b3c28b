// A card drawn from the artwork that the engine describes.

import { about } from "../about.js";
import { h, svg } from "../dom.js";
import { t } from "../language.js";

const art = about.artwork;
const [WIDTH, HEIGHT] = art.size;
const BOX = `${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`;
const BOLDER = 1.6; // at thumbnail size the printed stripes would merge and the outline fade

export const colourName = (card, blue) => (blue && about.blue_names[card.colour]) || card.colour;

export const cardName = (card, blue) =>
  about.card_names[`${card.count} ${colourName(card, blue)} ${card.fill} ${card.shape}`];

/** The player's word for a feature, one of its values or a finding. */
export const wordFor = (word) => about.words[word] ?? String(word);

/** The disc with a colour's mark, or with "?" for no colour. It shows while the marks are switched on. */
export const colourMark = (colour, [x, y] = art.badge.centre, diameter = art.badge.diameter) =>
  svg(
    "g.colour-mark",
    { transform: `translate(${x} ${y}) scale(${diameter / art.badge.diameter})`, fill: art.mark_ink },
    svg("circle", { r: art.badge.diameter / 2 }),
    colour ? svg("polygon", { points: art.marks[colour] }) : svg("text", "?"),
  );

/** A table's cards bring their `mark`. Any other card's colour is marked only if its reading is sure. */
const markOf = (card) => ("mark" in card ? card.mark : card.sure !== false && card.colour);

/** Any element of a card's shape, with that card's colour mark on its corner. */
export const marked = (element, card) =>
  h(".marked", element, svg("svg", { viewBox: BOX, "aria-hidden": true }, colourMark(markOf(card))));

export function cardPicture(card, blue = false) {
  const colour = colourName(card, blue);
  const paint = { open: "none", striped: `url(#stripes-${colour})`, solid: art.inks[colour] }[card.fill];
  const symbol = (x) => svg("polygon", { points: art.outlines[card.shape], transform: `translate(${x})` });
  return svg(
    "svg.card",
    {
      viewBox: BOX,
      role: "img",
      "aria-label": cardName(card, blue),
    },
    svg(
      "g",
      {
        fill: paint,
        stroke: art.inks[colour],
        "stroke-width": art.stroke * BOLDER,
        "stroke-linejoin": "round",
      },
      art.centres[card.count].map(symbol),
    ),
    colourMark(markOf(card)),
  );
}

/** A card above its number on the table, if it has one. */
export const captionedCard = (card, blue) =>
  h("span", cardPicture(card, blue), card.id && h("span.caption", t("card {number}", { number: card.id })));

export const blankCard = () => h("span.card.blank", { "aria-hidden": true }, "?");

/** The first screen of a part: three cards on felt, a title, and what to do next. */
export const welcome = (cards, title, text, ...rest) =>
  h(
    ".welcome",
    h(
      ".felt.fan",
      { "aria-hidden": true },
      cards.map((card) => cardPicture(card)),
    ),
    h(".stack", h("h1", title), h("p.muted", text), rest),
  );

const stripes = ([colour, ink]) =>
  svg(
    "pattern",
    {
      id: `stripes-${colour}`,
      width: WIDTH,
      height: art.stripe_pitch * BOLDER,
      patternUnits: "userSpaceOnUse",
    },
    svg("rect", { width: WIDTH, height: art.stripe_width * BOLDER, fill: ink }),
  );

document.body.append(svg("svg.unseen", { "aria-hidden": true }, Object.entries(art.inks).map(stripes)));
