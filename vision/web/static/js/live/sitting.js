// This device's sitting: the calls, and how much is revealed. What may be scored is decided in Python.

import { post } from "../api.js";
import { announce, toast } from "../parts/notices.js";

export const DEVICE = crypto.getRandomValues(new Uint32Array(4)).join("-");

export const sitting = Object.assign(new EventTarget(), { reveal: "none", claims: [] });

export function settle(view) {
  Object.assign(sitting, view);
  sitting.dispatchEvent(new Event("change"));
}

export async function ask(action, details) {
  const answer = await post("sitting", { device: DEVICE, action, ...details }).catch(toast);
  if (answer?.said) announce(answer.said);
  if (answer) settle(answer.sitting);
}
