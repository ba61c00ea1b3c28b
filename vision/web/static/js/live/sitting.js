// This device's calls, as Python last described them. They are kept here, so that they outlive a restart.

import { inOrder, post } from "../api.js";
import { refresh, scoreMark, scores } from "../match.js";
import { recall, remember } from "../memory.js";
import { announce, toast } from "../parts/notices.js";

const queue = inOrder();
const fresh = () => ({
  device: crypto.getRandomValues(new Uint32Array(4)).join("-"),
  view: { revision: 0, last_number: 0, reveal: "none", hands_free: false, claims: [], shown: null },
  verdicts: {}, // by the number of their call
});

/** Fires "change", and "call" with the new claims as its `detail`. */
export const sitting = Object.assign(new EventTarget(), recall("sitting", null) ?? fresh());

export const waiting = () =>
  sitting.view.claims.filter(({ state }) => ["waiting", "contested"].includes(state));

/** What every request about the sitting says. */
export const known = () => ({
  device: sitting.device,
  revision: sitting.view.revision,
  last_number: sitting.view.last_number,
});

/** What another tab has stored, if that is further on than this one. */
function newerElsewhere() {
  const stored = recall("sitting", null);
  return stored?.view.revision > sitting.view.revision ? stored : null;
}

function keep({ device, view, verdicts }) {
  Object.assign(sitting, { device, view, verdicts });
  if (!view.revision || !newerElsewhere()) remember("sitting", { device, view, verdicts });
  sitting.dispatchEvent(new Event("change"));
}

/** For a tab that takes over the camera. */
export function catchUp() {
  const stored = newerElsewhere();
  if (stored) keep(stored);
}

/** Takes in the part of an answer that concerns the sitting. */
export function settle({ said, sitting: view, verdicts: news }) {
  if (said) announce(said);
  if (said) refresh();
  if (!view || view.revision <= sitting.view.revision) return;
  const called = view.claims.filter(({ number }) => number > sitting.view.last_number);
  const all = { ...sitting.verdicts, ...news };
  const verdicts = Object.fromEntries(view.claims.map(({ number }) => [number, all[number]]));
  keep({ device: sitting.device, view, verdicts });
  if (called.length) sitting.dispatchEvent(new CustomEvent("call", { detail: called }));
}

/** Hands the sitting back to a server or a worker that has lost it. */
export async function resume() {
  try {
    settle(await post("sitting", { ...known(), action: "resume", sitting: sitting.view }));
  } catch (error) {
    if (error.status !== 400) throw error;
    toast(new Error("The calls kept on this device could not be read, and are gone. The score is whole."));
    keep(fresh());
  }
}

async function request(action, details) {
  const send = () => post("sitting", { ...known(), action, ...details });
  const answer = await send();
  settle(answer.lost ? await resume().then(send) : answer);
}

export const ask = (action, details) => queue(() => request(action, details)).catch(toast);

/** Brings the calls up to date with the score. A failure is left to the score's own notice. */
const look = () => queue(() => request("look")).catch(() => {});

let lookedAt = "";
scores.addEventListener("change", () => {
  if (scoreMark() !== lookedAt && sitting.view.revision) look();
  lookedAt = scoreMark();
});
