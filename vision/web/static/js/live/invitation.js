// The Live screen without a camera: how to start it, or why it cannot start and what to do instead.

import { about } from "../about.js";
import { h } from "../dom.js";
import { welcome } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { notice } from "../parts/notices.js";
import { cameraPossible } from "./camera.js";

const usePhotos = () => h("a.button", { href: "#photo" }, icon("camera"), "Use photos instead");

export function invitation(problem, onStart) {
  const steps = cameraPossible()
    ? [
        problem && notice("bad", problem),
        h(
          ".row.fill",
          button(problem ? "Try again" : "Start the camera", onStart, { look: ".primary", symbol: "video" }),
          problem && usePhotos(),
        ),
      ]
    : secureAddress();
  return welcome(
    about.examples[1].cards,
    "Let the camera referee",
    "Prop it up so that it sees the whole table. When three cards are taken, it tells you whether they were a set.",
    steps,
  );
}

function secureAddress() {
  if (!about.https || isSecureContext)
    return [notice("bad", "This browser gives the page no live camera. Try another browser."), usePhotos()];
  const href = `https://${location.hostname}:${about.https.port}/?token=${about.https.token}#live`;
  return [
    notice(
      "info",
      "Phones allow a live camera only at a secure address. Yours will warn about its certificate, which was made on your own computer: choose to continue.",
    ),
    h(".row.fill", h("a.button.primary", { href }, "Open the secure address"), usePhotos()),
  ];
}
