// Slides a drawing after the cards, for as long as that is all that has changed.
//
// Drawing it anew for every frame would leave the browser tens of megabytes of old elements to collect.

const MAX_STRAY_PX = 1.5; // of a corner from where the slide puts it
const MAX_SLIDE_PX = 24; // since a badge at the picture's edge is drawn where it fits

/** @typedef {[number, number]} Point */

export class Slider {
  #layers;
  #content = "";
  /** @type {Point[]} */
  #drawn = [];

  /** @param {SVGElement[]} layers */
  constructor(layers) {
    this.#layers = layers;
  }

  /**
   * Whether the drawing now fits. If not, the caller draws it anew.
   * @param {string} content all that the drawing depends on, but for the `corners`
   * @param {Point[]} corners
   */
  follows(content, corners) {
    const slide = content === this.#content && slideBetween(this.#drawn, corners);
    if (!slide) [this.#content, this.#drawn] = [content, corners];
    for (const { style } of this.#layers) style.translate = slide ? `${slide[0]}px ${slide[1]}px` : "";
    return Boolean(slide);
  }
}

/**
 * @param {Point[]} before
 * @param {Point[]} now
 */
function slideBetween(before, now) {
  const slide = [0, 1].map((axis) => {
    const moves = now.map((point, k) => point[axis] - before[k][axis]);
    const [least, most] = [Math.min(...moves), Math.max(...moves)];
    return most - least <= 2 * MAX_STRAY_PX ? Math.round(least + most) / 2 : NaN;
  });
  return Math.hypot(...slide) <= MAX_SLIDE_PX && slide;
}
