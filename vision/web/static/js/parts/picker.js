// The ways in which a photo arrives: taken, chosen, dropped, pasted or a sample.

import { about } from "../about.js";
import { h } from "../dom.js";
import { KEPT_HOURS } from "../shot.js";
import { capital } from "../words.js";
import { button } from "./controls.js";
import { failed, progress } from "./notices.js";
import { confirmFirst } from "./sheet.js";

const SAMPLE_TIMEOUT_MS = 20_000;
// Safari converts a HEIC photo to JPEG, unless it is asked for HEIC or for any picture at all.
const READABLE = ["jpeg", "png", "webp", "avif", "tiff", "bmp", "gif"].map((kind) => `image/${kind}`);
const accept = about.heic ? "image/*,.heic,.heif" : READABLE.join();

// The inputs outlive every redraw: a phone may take a minute to come back from its camera.
const inputs = {
  take: h("input", { type: "file", accept: "image/*", capture: "environment", hidden: true }),
  choose: h("input", { type: "file", accept, hidden: true }),
};
document.body.append(inputs.choose, inputs.take);

let receiver;
for (const input of Object.values(inputs)) {
  input.onchange = () => {
    if (input.files.length) receiver(input.files[0]);
    input.value = "";
  };
}

function ask(how, shot) {
  receiver = (file) => shot.receive(file);
  inputs[how].click();
}

/** Only a device with a touch screen is likely to have a camera behind its file input. */
export function photoButtons(shot, { purpose = "", compact = false } = {}) {
  const way = (how, symbol, label, look) =>
    button(label, () => ask(how, shot), {
      look: look + (compact ? ".small" : ""),
      symbol,
      "aria-label": `${capital(how)} a photo${purpose}`,
    });
  if (!matchMedia("(any-pointer: coarse)").matches)
    return way("choose", "picture", "Choose a photo", compact ? "" : ".primary");
  return [
    way("take", "camera", compact ? "" : "Take a photo", ".primary"),
    way("choose", "picture", compact ? "" : "Choose", ""),
  ];
}

export function sampleButtons(shot) {
  const sample = (name) => {
    const label = capital(name.replace(/\.\w+$/, "").replaceAll(/[-_]/g, " "));
    const onclick = () => shot.load(label, () => fetchSample(name));
    return h(
      "button.sample",
      { type: "button", onclick, "aria-label": `Sample: ${label}` },
      h("img", { src: `api/thumbnails/${encodeURIComponent(name)}`, alt: "" }),
      label,
    );
  };
  return (
    about.samples.length > 0 &&
    h(".stack.tight", h("p.label", "Or try a rendered sample"), h(".samples", about.samples.map(sample)))
  );
}

async function fetchSample(name) {
  const signal = AbortSignal.timeout(SAMPLE_TIMEOUT_MS);
  const file = await fetch(`api/samples/${encodeURIComponent(name)}`, { signal })
    .then((response) => response.ok && response.blob())
    .catch(() => null);
  if (!file) throw new Error("The sample did not arrive. Check the connection, and try again.");
  return file;
}

export function shotError({ reading, table }) {
  const goOn = table && button("Back to the last photo", () => reading.drop(), { look: ".small" });
  return reading.error && failed(reading, goOn);
}

export function shotProgress({ reading, sent }) {
  if (!reading.waiting) return null;
  const cancel = button("Cancel", () => reading.drop(), { look: ".small" });
  return sent < 1
    ? progress("Sending the photo…", sent, cancel)
    : progress("Reading the cards…", null, cancel);
}

export const earlierButton = (shot) =>
  shot.hasEarlier &&
  !shot.reading.error &&
  button("Back to the previous photo", () => shot.goBack(), { look: ".quiet.small", symbol: "undo" });

/** Says where these shots' photos are, and offers to remove them. */
export function keptNote(...shots) {
  const forget = () => shots.forEach((shot) => shot.forget());
  const ask = () => confirmFirst("Forget the photos?", "Their corrections go too.", "Forget", forget);
  return (
    shots.some((shot) => shot.table || shot.hasEarlier) &&
    h(
      ".spread",
      h("p.fine", `Photos stay in this browser for ${KEPT_HOURS} hours.`),
      h(".row.tools", button("Forget them", ask, { look: ".quiet.small" })),
    )
  );
}

export function onDropOrPaste(receive) {
  receiver = receive;
  const arrive = (event, { files }) => {
    document.body.classList.remove("dropping");
    if (!files.length) return;
    event.preventDefault();
    receive(files[0]);
  };
  addEventListener("paste", (event) => arrive(event, event.clipboardData));
  addEventListener("drop", (event) => arrive(event, event.dataTransfer));
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
}
