// Telling the player something: in place, in passing, or only through a screen reader.

import { fill, h } from "../dom.js";
import { icon } from "./icons.js";

const SYMBOLS = { info: "info", doubt: "doubt", bad: "no" };
const TOAST_MS = 7000;
let toastTimer;

export function notice(tone, ...content) {
  const lines = content.flat().map((line) => (line && typeof line === "string" ? h("p", line) : line));
  return h(`.notice.${tone}`, { role: tone === "bad" && "alert" }, icon(SYMBOLS[tone]), h(".stack", lines));
}

export function toast(error) {
  const place = document.getElementById("toast");
  fill(place, notice("bad", error.message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(place), TOAST_MS);
}

export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

/** A bar for `share` of the work, from 0 to 1, or a moving one without it. */
export const progress = (text, share) =>
  h(".panel.progress", h("p", text), h("progress", { value: share, "aria-label": text }));
