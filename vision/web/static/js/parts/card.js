// A card drawn from the artwork that the engine describes.

import { about } from "../about.js";
import { h, svg } from "../dom.js";

const art = about.artwork;
const [WIDTH, HEIGHT] = art.size;
const BOLDER = 1.6; // at thumbnail size the printed stripes would merge and the outline fade

export const colourName = (card, blue) => (blue && about.blue_names[card.colour]) || card.colour;

export const cardName = (card, blue) =>
  `${card.count} ${colourName(card, blue)} ${card.fill} ${card.shape}${card.count > 1 ? "s" : ""}`;

export function cardPicture(card, blue = false) {
  const colour = colourName(card, blue);
  const paint = { open: "none", striped: `url(#stripes-${colour})`, solid: art.inks[colour] }[card.fill];
  const symbol = (x) => svg("polygon", { points: art.outlines[card.shape], transform: `translate(${x})` });
  return svg(
    "svg.card",
    {
      viewBox: `${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`,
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
  );
}

/** A card above its number and its colour in words, for players who cannot tell the inks apart. */
export const captionedCard = (card, blue) =>
  h(
    "span",
    cardPicture(card, blue),
    h("span.caption", [card.id && `card ${card.id}`, colourName(card, blue)].filter(Boolean).join(", ")),
  );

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
