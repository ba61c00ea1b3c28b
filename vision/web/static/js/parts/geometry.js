// Points are [x, y]; an outline is a list of them.

export const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const between = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);
export const centre = (outline) =>
  [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length);
export const edges = (outline) => outline.map((point, k) => [point, outline[(k + 1) % outline.length]]);
export const contains = (outline, [x, y]) =>
  new Set(edges(outline).map(([a, b]) => (b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0]))).size === 1;
export const least = (items, measure) => items.reduce((a, b) => (measure(b) < measure(a) ? b : a));

/** Where a pointer is on an element, in fractions of its size. */
export function pointerShare(event, element) {
  const box = element.getBoundingClientRect();
  return [clamp((event.clientX - box.left) / box.width), clamp((event.clientY - box.top) / box.height)];
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ARROW_STEP = 0.025; // of the picture

/** The direction of an arrow key, which is then used up. With Alt and the like it stays the browser's. */
export function arrowOf(event) {
  if (!ARROWS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return null;
  event.preventDefault();
  return ARROWS[event.key];
}

/** A point in fractions of the picture, moved if the key is an arrow. */
export function nudged(point, event) {
  const arrow = arrowOf(event) ?? [0, 0];
  return point.map((value, axis) => clamp(value + arrow[axis] * ARROW_STEP));
}

export const percent = (share) => `${share * 100}%`;
