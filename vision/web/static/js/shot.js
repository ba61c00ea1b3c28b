// One photo of a table, with its reading and the player's corrections.

import { about } from "./about.js";
import { inOrder, post, upload } from "./api.js";
import { toast } from "./parts/notices.js";

const MEGABYTE = 1e6;

export class Shot extends EventTarget {
  table = null;
  preview = "";
  error = "";
  work = null; // {text, share} while a photo is on its way
  #history = [];
  #loads = 0;
  #queue = inOrder();

  get corrected() {
    return this.#history.length > 0;
  }

  /** A failure leaves the last photo in place. Of two photos on their way, the later one wins. */
  async load(file) {
    const load = ++this.#loads;
    const update = (change, event) => load === this.#loads && this.#set(change, event);
    const onProgress = (share) =>
      update({ work: share < 1 ? { text: "Sending the photo…", share } : { text: "Reading the cards…" } });
    try {
      if (file.size > about.max_upload_mb * MEGABYTE) {
        throw new Error(`It is over the limit of ${about.max_upload_mb} MB. Choose a smaller one.`);
      }
      update({ error: "", work: { text: "Sending the photo…" } });
      const { table, preview } = await upload("photo", file, { onProgress });
      if (load === this.#loads) this.#history = [];
      update({ table, preview, work: null }, "load");
    } catch (error) {
      update({ error: `“${file.name}” was not read. ${error.message}`, work: null });
    }
  }

  /** `edit` takes the table and gives its changed `cards` or `unread`. The server works out the rest. */
  correct(edit) {
    return this.#queue(async () => {
      const before = this.table;
      const table = await post("table", { ...before, sets: [], ...edit(before) }).catch(toast);
      if (!table || this.table !== before) return;
      this.#history.push(before);
      this.#set({ table }, "correct");
    });
  }

  /** Hand this photo, corrections and all, to another shot, and be empty again. */
  passTo(other) {
    const { table, preview } = this;
    [other.#history, this.#history] = [this.#history, []];
    this.#set({ table: null, preview: "", error: "" });
    other.#set({ table, preview, error: "" }, "load");
  }

  undo() {
    this.#set({ table: this.#history.pop() }, "correct");
  }

  #set(change, event) {
    Object.assign(this, change);
    if (event) this.dispatchEvent(new Event(event));
    this.dispatchEvent(new Event("change"));
  }
}

/** The photo that the Photo and Dispute screens share. */
export const tableShot = new Shot();
