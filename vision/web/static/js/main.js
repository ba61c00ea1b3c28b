// Starts the page. The screens are loaded only once the server has described the cards.

import { about } from "./about.js";
import { get } from "./api.js";

try {
  Object.assign(about, await get("about"));
  await import("./router.js");
} catch (error) {
  document.querySelector("main").textContent = `${error.message} Then reload this page.`;
}
