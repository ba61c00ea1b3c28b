// Up to three tapped cards of a table, and the server's verdict on them.

import { post } from "../api.js";
import { announce, toast } from "./notices.js";
import { spoken } from "./verdict.js";

export class Picks {
  ids = [];
  verdict = null;

  constructor(onChange) {
    this.onChange = onChange;
  }

  /** A fourth card starts a new pick. */
  toggle(table, id) {
    if (this.ids.includes(id))
      return this.set(
        table,
        this.ids.filter((other) => other !== id),
      );
    return this.set(table, this.ids.length === 3 ? [id] : [...this.ids, id]);
  }

  clear() {
    return this.set(null, []);
  }

  async set(table, wanted) {
    const ids = wanted.filter((id) => table.cards.some((card) => card.id === id));
    Object.assign(this, { ids, verdict: null });
    this.onChange();
    if (ids.length < 3) return;
    const verdict = await post("verdict", { table: { ...table, sets: [] }, ids }).catch(toast);
    if (!verdict || this.ids !== ids) return;
    this.verdict = verdict;
    announce(spoken(verdict));
    this.onChange();
  }

  get emphasis() {
    return { picking: true, picked: this.ids, lit: this.ids.length === 3 ? this.ids : [] };
  }
}
