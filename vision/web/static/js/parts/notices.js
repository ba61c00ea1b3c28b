// Telling the player something: in place, in passing, or only through a screen reader.

import { fill, h } from "../dom.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

const SYMBOLS = { info: "info", doubt: "doubt", bad: "no" };
const TOAST_MS = 7000;
let toastTimer;

/** An open sheet takes this in, since it would cover it. */
export const toasts = document.getElementById("toast");

export function notice(tone, ...content) {
  const lines = content.flat().map((line) => (line && typeof line === "string" ? h("p", line) : line));
  return h(`.notice.${tone}`, { role: tone === "bad" && "alert" }, icon(SYMBOLS[tone]), h(".stack", lines));
}

export function toast(error) {
  fill(toasts, notice("bad", error.message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(toasts), TOAST_MS);
}

/** For a failure of the browser's storage. */
export function sayUnsaved(error) {
  const [cause, cure] =
    error?.name === "QuotaExceededError"
      ? ["This browser’s storage is full", "Free some space on this device."]
      : ["This browser refuses to store anything", "Allow site data, or leave private browsing."];
  toast(new Error(`${cause}, so a reload would lose what is on this page. ${cure}`));
}

export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

/** A bar for `share` of the work, from 0 to 1, or a moving one without it. */
export const progress = (text, share, ...rest) =>
  h(".panel.progress", h("p", text), h("progress", { value: share, "aria-label": text }), rest);

/** A Question's error, with a way to ask again if that may help, and any `others`. */
export function failed(question, ...others) {
  const retry = !question.refused && button("Try again", () => question.retry(), { look: ".small" });
  const ways = [retry, ...others].filter(Boolean);
  return notice("bad", question.error, ways.length > 0 && h(".row", ways));
}

/** Why a Question has no answer yet: it is slow, or it has failed. */
export function waiting(question, text, onCancel) {
  const cancel = onCancel && button("Cancel", onCancel, { look: ".small" });
  if (question.error) return failed(question, cancel);
  return question.slow && h(".spread.waiting", h("p", text), h("progress", { "aria-label": text }), cancel);
}
