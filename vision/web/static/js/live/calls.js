// The referee's latest verdicts. The score changes only when a player says whose call it was.

import { fillIfChanged, h } from "../dom.js";
import { act, ongoing, scores } from "../match.js";
import { button } from "../parts/controls.js";
import { announce } from "../parts/notices.js";
import { spoken, verdictPanel } from "../parts/verdict.js";
import { chime } from "./sound.js";

const SCORED_MS = 6000; // how long a verdict stays once it has been scored
const SCORING = {
  set: { action: "set", question: "Whose set?" },
  "not a set": { action: "false call", question: "Whose false call?" },
};

export class Calls {
  element = h(".stack");
  sound = false;
  #calls = [];
  #outcomes = {}; // by call: what the score made of it, or null once it is put away

  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Returns whether there is a new call. */
  update(calls) {
    const fresh = calls.filter((call) => !this.#calls.some(({ id }) => id === call.id));
    this.#calls = calls;
    if (!fresh.length) return false;
    this.#outcomes = {};
    announce(fresh.map((call) => spoken(call.verdict)).join(" "));
    if (this.sound) chime(fresh[0].verdict.verdict);
    return true;
  }

  render() {
    const players = ongoing()?.players ?? [];
    const shown = this.#calls.filter((call) => this.#outcomes[call.id] !== null);
    const panel = (call) =>
      verdictPanel(call.verdict, {
        brief: true,
        actions: this.#actions(call, players),
        onClose: () => this.#settle(call, null),
      });
    fillIfChanged(this.element, [shown, players, this.#outcomes], () => shown.map(panel));
  }

  #actions(call, players) {
    const scoring = SCORING[call.verdict.verdict];
    const give = async (player) => {
      this.#settle(call, "Saving…");
      const taken = await act(scoring.action, { player, fully_dealt: call.fully_dealt });
      this.#settle(call, taken ? `Scored: ${scores.state.last}` : undefined);
      if (taken) setTimeout(() => this.#settle(call, null), SCORED_MS);
    };
    const choice = (player) => button(player, () => give(player), { look: ".small" });
    const outcome = this.#outcomes[call.id];
    return [
      call.returned && h("p", "The cards are back on the table."),
      outcome && h("p.last", { role: "status" }, outcome),
      !outcome &&
        scoring &&
        players.length > 0 &&
        h("fieldset", h("legend", scoring.question), h(".row.fill", players.map(choice))),
    ];
  }

  #settle(call, outcome) {
    this.#outcomes[call.id] = outcome;
    this.onChange();
  }
}
