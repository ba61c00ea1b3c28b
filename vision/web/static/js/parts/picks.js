// Up to three tapped cards of a table, and the verdict on them.

import { post } from "../api.js";
import { Question } from "../asking.js";
import { bare } from "../shot.js";
import { announce } from "./notices.js";
import { spoken } from "./verdict.js";

export class Picks {
  ids = [];
  #request;

  /** `request` names who judges: "verdict", or "guess" during a hint. */
  constructor(request, onChange) {
    this.#request = request;
    this.question = new Question(onChange);
  }

  get verdict() {
    return this.question.answer;
  }

  /** After three cards, any tap starts a new pick. Every pick holds the `given` cards. */
  tap(table, id, given = []) {
    const own = this.ids.length === 3 ? [] : this.ids.filter((other) => !given.includes(other));
    const toggled = own.includes(id) ? own.filter((other) => other !== id) : [...own, id];
    this.set(table, [...new Set([...given, ...toggled])]);
  }

  clear() {
    this.set(null, []);
  }

  set(table, wanted) {
    const ids = (this.ids = wanted.filter((id) => table.cards.some((card) => card.id === id)));
    if (ids.length < 3) return this.question.drop();
    this.question.ask(
      (signal) => post(this.#request, { table: bare(table), ids }, { signal }),
      (verdict) => announce(spoken(verdict)),
    );
  }
}
