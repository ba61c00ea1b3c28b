// Draws SVG that changes many times a second, in the elements that are already there.
//
// New elements for every frame would leave the browser tens of megabytes of old ones to collect.

import { setStyle, svg } from "../dom.js";

/** @typedef {{ name: string, kind: string, attributes: Record<string, any>, children: any[] }} Shape */

/** @type {WeakMap<Node, Shape>} */
const drawn = new WeakMap();

/**
 * Takes what `svg` takes, and describes the element without making it. Shapes of one `kind` differ only in values.
 * @param {string} name
 * @param {...any} rest
 * @returns {Shape}
 */
export function shape(name, ...rest) {
  const attributes = rest[0]?.constructor === Object && !rest[0].kind ? rest.shift() : {};
  return { name, kind: `${name} ${attributes.class} ${Object.keys(attributes)}`, attributes, children: rest };
}

/**
 * Makes these the children of `parent`. They are shapes, text or elements, in lists as for `svg`.
 * @param {Element} parent
 * @param {any[]} children
 */
export function redraw(parent, children) {
  let old = parent.firstChild;
  for (const child of children.flat(Infinity).filter((each) => each || each === 0)) {
    const node = child instanceof Node ? child : child.kind ? elementFor(child, old) : textFor(`${child}`, old);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    old = node.nextSibling;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

/**
 * @param {Shape} wanted
 * @param {any} old
 */
function elementFor(wanted, old) {
  const before = drawn.get(old);
  const element = before?.kind === wanted.kind ? old : svg(wanted.name, wanted.attributes);
  for (const [key, value] of element === old ? Object.entries(wanted.attributes) : []) {
    if (key === "style") setStyle(element, value);
    else if (value !== before?.attributes[key]) element.setAttribute(key, value);
  }
  drawn.set(element, wanted);
  redraw(element, wanted.children);
  return element;
}

/**
 * @param {string} text
 * @param {Node | null} old
 */
const textFor = (text, old) => (old instanceof Text && old.data === text ? old : new Text(text));
