// One photo of a table, with its reading and the player's corrections. It outlives a reload.

import { about } from "./about.js";
import { post, upload } from "./api.js";
import { Question } from "./asking.js";
import { forget, keep, kept } from "./storage.js";

const MEGABYTE = 1e6;
const MAX_PHOTOS = 4;
const VERSION = 1; // of what is stored
export const KEPT_HOURS = 12; // longer than an evening: by tomorrow the cards on the table are others

const failure = (message, status) => Object.assign(new Error(message), { status });

/** What the engine needs of a table. It works out the rest again. */
export const bare = (table) => ({ ...table, sets: [], lesson: null });

/** Tells "photo" when the picture has changed, and "change" whenever anything has. */
export class Shot extends EventTarget {
  reading = new Question(() => this.#tell());
  correcting = new Question(() => this.#tell());
  sent = 1; // the share of the upload that has gone
  #key;
  #photos = []; // each {preview, tables}, the latest last; one without tables is an empty place
  #edits = []; // corrections that are not answered yet
  #told; // the photo that listeners know of

  constructor(name) {
    super();
    this.#key = `shot/${name}`;
    this.#restore();
  }

  get table() {
    return this.#photos.at(-1)?.tables.at(-1) ?? null;
  }

  get preview() {
    return this.#photos.at(-1)?.preview ?? "";
  }

  /** The table, unless the player has since tried to change it. Only this one may be judged. */
  get settled() {
    return this.shown && !this.correcting.waiting && !this.correcting.error ? this.table : null;
  }

  /** Whether to show the photo. After a failure the last one would pass for the one just chosen. */
  get shown() {
    return Boolean(this.table) && !this.reading.waiting && !this.reading.error;
  }

  get corrected() {
    return this.#photos.at(-1)?.tables.length > 1;
  }

  get hasEarlier() {
    return this.#photos.length > 1;
  }

  /** `getFile` may fetch the file first. The last photo is kept, whatever happens. */
  load(name, getFile) {
    const read = async (signal) => {
      const file = await getFile(signal);
      if (file.size > about.max_upload_mb * MEGABYTE) {
        throw failure(`It is over the limit of ${about.max_upload_mb} MB. Choose a smaller one.`, 413);
      }
      const onProgress = (share) => signal.aborted || this.#tell((this.sent = share));
      return upload("photo", file, { signal, onProgress });
    };
    const explain = (error) =>
      Promise.reject(failure(`“${name}” was not read. ${error.message}`, error.status));
    this.sent = 1;
    this.reading.ask(
      (signal) => read(signal).catch(explain),
      ({ table, preview }) => this.#add({ preview, tables: [table] }),
    );
  }

  receive(file) {
    this.load(file.name, () => file);
  }

  /** `edit` takes the table and gives its changed `cards`, `unread` or `left_out`. */
  correct(edit) {
    this.#edits.push(edit);
    const edited = this.#edits.reduce((table, each) => ({ ...table, ...each(table) }), this.table);
    this.correcting.ask(
      (signal) => post("table", bare(edited), { signal }),
      (table) => this.#change(() => this.#photos.at(-1).tables.push(table)),
    );
  }

  cancelCorrection() {
    this.#edits = [];
    this.correcting.drop();
  }

  undoCorrection() {
    this.#change(() => this.#photos.at(-1).tables.pop());
  }

  /** Show another shot's photo, corrections and all. */
  copy(other) {
    this.#add(structuredClone(other.#photos.at(-1)));
    this.reading.drop();
  }

  /** Be empty, with the photo still there for `goBack`. */
  putAside() {
    if (this.table) this.#add({ preview: "", tables: [] });
  }

  /** The photo that is left goes to the far end, so that going on comes round to it again. */
  goBack() {
    const turned = [this.#photos.at(-1), ...this.#photos.slice(0, -1)];
    this.#change(() => (this.#photos = turned.filter(({ tables }) => tables.length)));
    this.reading.drop();
  }

  /** Remove every photo, from the browser's storage too. */
  forget() {
    this.#change(() => (this.#photos = []));
    this.reading.drop();
  }

  /** Of the earlier photos the last one is kept, and those that were corrected. */
  #add(photo) {
    const worthKeeping = ({ tables }, k, all) => tables.length > 1 || k === all.length - 1;
    const earlier = this.#photos.filter(({ tables }) => tables.length).filter(worthKeeping);
    this.#change(() => (this.#photos = [...earlier, photo].slice(-MAX_PHOTOS)));
  }

  #change(change) {
    change();
    if (this.#photos.length) keep(this.#key, { version: VERSION, time: Date.now(), photos: this.#photos });
    else forget(this.#key);
    this.cancelCorrection();
  }

  async #restore() {
    const saved = await kept(this.#key);
    if (!saved || this.#photos.length) return;
    const hours = (Date.now() - saved.time) / 3_600_000;
    if (saved.version === VERSION && hours < KEPT_HOURS) this.#tell((this.#photos = saved.photos));
    else forget(this.#key);
  }

  #tell() {
    const other = this.#photos.at(-1) !== this.#told;
    this.#told = this.#photos.at(-1);
    if (other) this.dispatchEvent(new Event("photo"));
    this.dispatchEvent(new Event("change"));
  }
}

/** The photo that the Photo and Dispute screens share. */
export const tableShot = new Shot("table");
