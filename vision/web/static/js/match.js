// The match that the server keeps for every device at the table.

import { get, inOrder, post } from "./api.js";
import { toast } from "./parts/notices.js";

const POLL_MS = 2000; // how soon a point given on another phone shows here
const queue = inOrder();

/** `state` is {match, last, must_wait} once known, and `error` says why it could not be fetched. */
export const scores = Object.assign(new EventTarget(), { state: null, error: "" });

function settle(state, error = "") {
  Object.assign(scores, { state, error });
  scores.dispatchEvent(new Event("change"));
  return true;
}

/** The match that is being played, if one is. */
export const ongoing = () => (scores.state?.match?.over ? null : scores.state?.match);

const refresh = () => queue(() => get("score").then(settle, (error) => settle(scores.state, error.message)));

/** Resolves to whether the server took the action. */
export const act = (action, details = {}) => {
  const match = scores.state?.match?.id;
  return queue(() => post("score", { action, match, ...details }).then(settle, toast));
};

/** Keeps the score fresh, and returns the function that stops doing so. */
export function watch() {
  let watching = true;
  const poll = async () => {
    if (watching && !document.hidden) await refresh();
    if (watching) setTimeout(poll, POLL_MS);
  };
  poll();
  return () => (watching = false);
}
