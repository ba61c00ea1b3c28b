// What the site says of itself, over every screen: loading, failures, storage and updates.

import { fillIfChanged, h } from "../dom.js";
import { button } from "../parts/controls.js";
import { notice } from "../parts/notices.js";

const LOADING = {
  downloading: "Fetching the card reader, just this once…",
  starting: "Starting the card reader…",
};
const PROBLEMS = {
  insecure: "This address is not https, so setfinder cannot use the live camera or work offline here.",
  refused: "This browser will not keep setfinder, so it needs a connection each time.",
  incomplete: "setfinder was not saved for use offline. Check your connection and this device’s free space.",
};
const UNKEPT =
  "This browser will not store the score, so it lasts only until you leave. Export it from Score.";
const UPDATES = {
  ready: "A new version of setfinder is ready.",
  blocked: "Close setfinder’s other tabs, then update.",
};
const DETAIL_LENGTH = 200; // the end of a traceback says most

export function showStatus(engine, installation) {
  const notices = h(".stack.tight.site-notices");
  const [bar, label] = [h("progress", { "aria-label": "Loading the card reader" }), h("span")];
  const loading = h(".site-loading", bar, label);
  document.querySelector("main").before(notices, loading);
  const dismissed = new Set();
  let retried = false;

  const action = (text, onclick) => button(text, onclick, { look: ".small" });

  function passing(tone, text, offer) {
    const dismiss = button("Dismiss", () => (dismissed.add(text), render()), { look: ".small.quiet" });
    return !dismissed.has(text) && notice(tone, text, h(".row", offer, dismiss));
  }

  // The site may have changed since this page came, and then only a new page can load it.
  function retry() {
    if (retried && engine.failure.cause !== "crash") return location.reload();
    retried = true;
    engine.start();
  }

  const explained = ({ text, detail }) =>
    notice(
      "bad",
      text,
      detail && h("p.fine", detail.slice(-DETAIL_LENGTH)),
      h(".row", action("Try again", retry)),
    );

  function render() {
    const { state, share, failure, unkept } = engine;
    const { problem, update } = installation;
    document.documentElement.dataset.engine = state;
    loading.hidden = !LOADING[state];
    label.textContent = LOADING[state] ?? "";
    Object.assign(bar, { value: share, hidden: state !== "downloading" });
    fillIfChanged(notices, [failure, unkept, problem, update, dismissed.size], () => [
      failure && explained(failure),
      unkept && passing("doubt", UNKEPT),
      problem &&
        passing(
          "doubt",
          PROBLEMS[problem],
          problem === "incomplete" && action("Try again", () => installation.begin()),
        ),
      update &&
        passing(
          "info",
          UPDATES[update],
          action("Update", () => installation.applyUpdate()),
        ),
    ]);
  }

  engine.addEventListener("change", render);
  installation.addEventListener("change", render);
}
