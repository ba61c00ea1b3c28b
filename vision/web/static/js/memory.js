// Small things that this browser remembers over a reload. What it refuses lasts as long as the page.

import { sayUnsaved } from "./parts/notices.js";

const PREFIX = "setfinder.1."; // the version of what is stored
const unsaved = new Map();

export function recall(name, fallback) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch (error) {
    if (!unsaved.has(name)) sayUnsaved(error);
    unsaved.set(name, JSON.stringify(value));
  }
}

/** Calls `listener` when another tab remembers something under this name. */
export function onRemembered(name, listener) {
  addEventListener("storage", (event) => event.key === PREFIX + name && listener());
}
