// The ways in which a photo arrives: taken, chosen, dropped, pasted or a sample.

import { about } from "../about.js";
import { h } from "../dom.js";
import { capital } from "../words.js";
import { button } from "./controls.js";
import { notice, progress, toast } from "./notices.js";

// The inputs outlive every redraw: a phone may take a minute to come back from its camera.
const inputs = {
  take: h("input", { type: "file", accept: "image/*", capture: "environment", hidden: true }),
  choose: h("input", { type: "file", accept: "image/*,.heic,.heif", hidden: true }),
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
  receiver = (file) => shot.load(file);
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
    const url = `api/samples/${encodeURIComponent(name)}`;
    const label = capital(name.replace(/\.\w+$/, "").replaceAll(/[-_]/g, " "));
    const onclick = async () => {
      const response = await fetch(url).catch(() => null);
      if (response?.ok) shot.load(new File([await response.blob()], name));
      else toast(new Error("The sample did not arrive. Check that setfinder is still running."));
    };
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

export const shotError = (shot) => shot.error && notice("bad", shot.error);
export const shotProgress = (shot) => shot.work && progress(shot.work.text, shot.work.share);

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
