// A picture of the table whose cards can be tapped, or reached with the keyboard.

import { fill, h, setStyle, svg } from "../dom.js";
import { t } from "../language.js";
import { cardName } from "./card.js";
import { percent } from "./geometry.js";
import { marks } from "./marks.js";
import { Slider } from "./slider.js";

export class Board {
  #marks = svg("svg.marks", { "aria-hidden": true });
  #targets = svg("svg.targets", { role: "group", "aria-label": t("Cards on the table") });
  #slider = new Slider([this.#marks, this.#targets]);
  #actions = new WeakMap();
  #table = null;
  #emphasis = {};
  #crop = null;

  /** `picture` is an image or a video. `onCard` gets a tapped card, `onGap` an unread place, and `onLeftOut` a card that is not in play. */
  constructor(picture, { onCard, onGap, onLeftOut }) {
    Object.assign(this, { picture, onCard, onGap, onLeftOut });
    this.element = h(".board", picture, this.#marks, this.#targets);
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** See `marks` for the emphasis. `crop` is the part to show, as {left, top, width, height} in its pixels. */
  show(table, emphasis = {}, crop = table && { left: 0, top: 0, width: table.width, height: table.height }) {
    [this.#table, this.#emphasis, this.#crop] = [table, emphasis, crop];
    if (table) {
      this.shape(crop.width, crop.height);
      setStyle(this.picture, {
        left: percent(-crop.left / crop.width),
        top: percent(-crop.top / crop.height),
        width: percent(table.width / crop.width),
        height: percent(table.height / crop.height),
      });
    }
    this.#draw();
  }

  shape(width, height) {
    setStyle(this.element, { "--aspect": width / height });
  }

  #draw() {
    const table = this.#table ?? { cards: [], unread: [], left_out: [] };
    const { left, top, width } = this.#crop ?? {};
    const scale = this.element.clientWidth / width;
    const onScreen = ([x, y]) => [(x - left) * scale, (y - top) * scale];
    const scaled = (item) => ({ ...item, item, corners: item.corners.map(onScreen) });
    const [cards, gaps, leftOut] = [table.cards, table.unread, table.left_out].map((items) =>
      items.map(scaled),
    );
    const { picking, picked = [], hinted = [] } = this.#emphasis;
    const labelOf = ({ id, note, item }) => {
      const plain = t("Card {number}: {card}", { number: id, card: cardName(item, table.blue) });
      const card = note ? t("{card}, doubtful", { card: plain }) : plain;
      return hinted.includes(id) ? t("{card}, hinted", { card }) : card;
    };
    const targets = [
      ...(this.onGap ? gaps : []).map((gap, k) => ({
        corners: gap.corners,
        label: t("Unread place {number}", { number: k + 1 }),
        action: () => this.onGap(gap.item),
      })),
      ...(this.onLeftOut ? leftOut : []).map((card) => ({
        corners: card.corners,
        label: t("Left out: {card}", { card: cardName(card, table.blue) }),
        action: () => this.onLeftOut(card.item),
      })),
      ...cards.map((card) => ({
        corners: card.corners,
        label: labelOf(card),
        pressed: picking ? picked.includes(card.id) : null,
        action: () => this.onCard(card.item),
      })),
    ];
    const looks = [cards.map(({ mark }) => mark), gaps.length, leftOut.length, targets.map(({ label }) => label)];
    const corners = [...cards, ...gaps, ...leftOut].flatMap((item) => item.corners);
    if (!this.#slider.follows(JSON.stringify([scale, looks, this.#emphasis]), corners)) {
      fill(this.#marks, scale > 0 && marks({ cards, gaps, leftOut }, this.#emphasis));
      this.#placeTargets(targets);
    }
    targets.forEach(({ action }, k) => this.#actions.set(this.#targets.children[k], action));
  }

  /** Targets are reused between frames: a new element would lose the focus, and a tap half made. */
  #placeTargets(targets) {
    const polygons = this.#targets.children;
    while (polygons.length > targets.length) this.#targets.lastChild.remove();
    while (polygons.length < targets.length) this.#targets.append(this.#newTarget());
    targets.forEach(({ corners, label, pressed }, k) => {
      polygons[k].setAttribute("points", corners.join(" "));
      polygons[k].setAttribute("aria-label", label);
      if (pressed == null) polygons[k].removeAttribute("aria-pressed");
      else polygons[k].setAttribute("aria-pressed", pressed);
    });
  }

  #newTarget() {
    const onclick = (event) => this.#actions.get(event.target)();
    const onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onclick(event);
    };
    return svg("polygon", { role: "button", tabindex: 0, onclick, onkeydown });
  }
}
