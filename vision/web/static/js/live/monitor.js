// Live in small, for the Score screen: the video has to stay on show to keep playing.

import { fillIfChanged, h } from "../dom.js";
import { plural } from "../words.js";
import { calls, shownClaim } from "./calls.js";
import { referee, video } from "./referee.js";
import { sitting, waiting } from "./sitting.js";
import { statusLines } from "./status.js";

const [screen, words] = [h(".screen"), h(".title")];
export const monitor = h("a.monitor", { href: "#live" }, screen, words);
export const waitingCalls = h(".stack");

export function renderMonitor() {
  if (location.hash !== "#score") return;
  const { trouble, advice = "" } = statusLines();
  const count = waiting().length;
  monitor.hidden = referee.state !== "on";
  if (video.parentNode !== screen) screen.append(video);
  fillIfChanged(words, [trouble, advice, count], () => [
    h("b", trouble ? "Not refereeing" : count ? `${plural(count, "call")} waiting` : "Still refereeing"),
    h("span.fine", trouble || advice),
  ]);
  const wanted = count > 0 || (!monitor.hidden && shownClaim()?.credited);
  if (!wanted) waitingCalls.replaceChildren();
  else if (calls.parentNode !== waitingCalls) waitingCalls.append(calls);
}

referee.addEventListener("change", renderMonitor);
sitting.addEventListener("change", renderMonitor);
