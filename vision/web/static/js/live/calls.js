// The referee's latest verdicts. The score changes only when a player says whose call it was.

import { fillIfChanged, h } from "../dom.js";
import { ongoing } from "../match.js";
import { button } from "../parts/controls.js";
import { announce } from "../parts/notices.js";
import { bringIntoView, spoken, verdictPanel } from "../parts/verdict.js";
import { ask, sitting } from "./sitting.js";
import { chime } from "./sound.js";

export class Calls {
  element = h(".stack");
  sound = false;
  #heard = [];

  render() {
    const players = ongoing()?.players ?? [];
    const { claims } = sitting;
    fillIfChanged(this.element, [claims, players], () => claims.map((claim) => panel(claim, players)));
    const fresh = claims.filter(({ number }) => !this.#heard.includes(number));
    this.#heard = claims.map(({ number }) => number);
    if (!fresh.length) return;
    announce(fresh.map(({ verdict }) => spoken(verdict)).join(" "));
    if (this.sound) chime(fresh[0].verdict.verdict);
    bringIntoView(this.element);
  }
}

function panel({ number: claim, verdict, returned, question, outcome }, players) {
  const choice = (player) => button(player, () => ask("give", { claim, player }), { look: ".small" });
  return verdictPanel(verdict, {
    brief: true,
    actions: [
      returned && h("p", "The cards are back on the table."),
      outcome && h("p.last", { role: "status" }, outcome),
      question && h("fieldset", h("legend", question), h(".row.fill", players.map(choice))),
    ],
    onClose: () => ask("dismiss", { claim }),
  });
}
