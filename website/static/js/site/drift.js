// Slides the outlines of the referee's last answer to where a moving camera now shows the cards.
//
// This is only for the eye, for the fraction of a second that the referee spends on a reading. Nothing that is
// read or judged depends on it.

const MARGIN_PX = 2; // of table round a card, so that its edges count
const MAX_STEPS = 24;
const MIN_SHIFT_PX = 0.3; // less is noise, or a hand over a camera that stands still
const MAX_STRAY_PX = 2; // of one card's shift from the common one

/**
 * @typedef {import("./small-copy.js").SmallCopy} SmallCopy
 * @typedef {[number, number]} Point
 * @typedef {{ corners: Point[] }} Outlined
 */

export class Drift {
  #table;
  #before;
  /** @type {Point} */
  #common = [0, 0];

  /**
   * @param {{ width: number, height: number, cards: Outlined[], unread: Outlined[], left_out: Outlined[] }} table
   * @param {SmallCopy} before the small copy of the frame in which it lies
   */
  constructor(table, before) {
    this.#table = table;
    this.#before = before;
  }

  /** @param {SmallCopy} now */
  tableIn(now) {
    const table = this.#table;
    const scale = now.width / table.width;
    const shifts = table.cards.map(({ corners }) => shiftOf(this.#before, now, boxOf(corners, scale), this.#common));
    if (!shifts.length) return table;
    this.#common = [median(shifts.map(([x]) => x)), median(shifts.map(([, y]) => y))];
    const common = this.#common;
    if (Math.hypot(...common) < MIN_SHIFT_PX) return table;
    // A card's own shift takes in a turn or a zoom, unless a hand has spoilt it.
    /** @type {(shift: Point) => Point} */
    const trusted = ([x, y]) => (Math.hypot(x - common[0], y - common[1]) < MAX_STRAY_PX ? [x, y] : common);
    const moved = (thing, [dx, dy]) => ({
      ...thing,
      corners: thing.corners.map(([x, y]) => [x + dx / scale, y + dy / scale]),
    });
    return {
      ...table,
      cards: table.cards.map((card, k) => moved(card, trusted(shifts[k]))),
      unread: table.unread.map((gap) => moved(gap, common)),
      left_out: table.left_out.map((card) => moved(card, common)),
    };
  }
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/**
 * @param {Point[]} corners
 * @param {number} scale
 */
function boxOf(corners, scale) {
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => Math.round(corner[axis] * scale)));
  const starts = [xs, ys].map((values) => Math.min(...values) - MARGIN_PX);
  return [...starts, ...[xs, ys].map((values) => Math.max(...values) + MARGIN_PX)];
}

/**
 * Steps from `guess` to ever better fits, and ends between pixels.
 * @param {SmallCopy} before
 * @param {SmallCopy} now
 * @param {number[]} box
 * @param {Point} guess
 * @returns {Point}
 */
function shiftOf(before, now, box, guess) {
  let [x, y] = guess.map(Math.round);
  const at = (dx, dy) => misfit(before, now, box, x + dx, y + dy);
  const between = (low, here, high) => (low - high) / (2 * (Math.max(low, high) - here)) || 0;
  for (let step = 0; step < MAX_STEPS; step++) {
    const [here, left, right, up, down] = [at(0, 0), at(-1, 0), at(1, 0), at(0, -1), at(0, 1)];
    const best = Math.min(left, right, up, down);
    if (!(best < here)) return [x + between(left, here, right), y + between(up, here, down)];
    if (best === left || best === right) x += best === left ? -1 : 1;
    else y += best === up ? -1 : 1;
  }
  return guess;
}

/**
 * The mean difference between a box and the same box shifted. It is NaN if that has left the picture.
 * @param {SmallCopy} before
 * @param {SmallCopy} now
 * @param {number[]} box
 * @param {number} dx
 * @param {number} dy
 */
function misfit({ data: old, width, height }, { data }, [left, top, right, bottom], dx, dy) {
  const [start, end] = [Math.max(left, 0, -dx), Math.min(right, width, width - dx)];
  const offset = dy * width + dx;
  let [sum, count] = [0, 0];
  for (let y = Math.max(top, 0, -dy); y < Math.min(bottom, height, height - dy); y++) {
    for (let x = start, at = y * width + start; x < end; x++, at++, count++) {
      sum += Math.abs(old[at] - data[at + offset]);
    }
  }
  return sum / count;
}
