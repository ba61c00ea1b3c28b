// Building elements. Strings always become text nodes, so a name can never turn into markup.

const SVG = "http://www.w3.org/2000/svg";

/** `h("button.primary", {onclick}, "Save")`. Children may be nested lists; false and null are skipped. */
export const h = (name, ...rest) => build((tag) => document.createElement(tag), name, rest);
export const svg = (name, ...rest) => build((tag) => document.createElementNS(SVG, tag), name, rest);

function build(create, name, rest) {
  const [tag, ...classes] = name.split(".");
  const element = create(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") setStyle(element, value);
    else if (key === "class") classes.push(value);
    else if (key.startsWith("aria-") && value != null) element.setAttribute(key, value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(rest));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
}

/** Replace an element's children. The keyboard's place is kept, by `data-key` or else by label. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...present(children));
  if (!focused || focused === document.activeElement) return;
  const controls = [...parent.querySelectorAll(":is(button, input, a, [tabindex]):not(:disabled)")];
  const twin = controls.find((control) => identity(control) === identity(focused));
  (twin ?? parent.closest("[tabindex]"))?.focus({ preventScroll: true });
}

const identity = (control) =>
  control.dataset.key ?? control.getAttribute("aria-label") ?? control.textContent;

/** Like `fill`, but only when `state` has changed, so that a control is not replaced under a finger. */
export function fillIfChanged(parent, state, children) {
  const key = JSON.stringify(state);
  if (shownState.get(parent) === key) return;
  shownState.set(parent, key);
  fill(parent, children());
}

const shownState = new WeakMap();
