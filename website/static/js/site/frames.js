// Keeps the overlay moving while the referee reads a frame, which may take as long as ten frames.
//
// A frame goes to the referee whenever that is free. If its answer is not prompt, the outlines of the last
// answer are slid into the newest frame.

import { Drift } from "./drift.js";
import { smallCopy } from "./small-copy.js";

const PROMPT_MS = 40;
const MAX_LAG_MS = 2500; // an older table is not passed off as the present one

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const sizeOf = (frame) => [frame.displayWidth ?? frame.width, frame.displayHeight ?? frame.height];

export class Frames {
  #referee;
  #asked = null; // {small, view, time, outcome}: the frame that the referee has, or has just answered
  #last = null; // the same with its `reading` and its `drift`

  /** `referee` takes a message and a frame, which it closes, and resolves to the answer. */
  constructor(referee) {
    this.#referee = referee;
  }

  /** Resolves as the request `frame` does. */
  async send(message, picture) {
    const view = JSON.stringify([message.camera, message.area, sizeOf(picture)]);
    const canFollow = () => this.#last?.view === view && performance.now() - this.#last.time < MAX_LAG_MS;
    let sent = false;
    try {
      const small = await smallCopy(picture, ...sizeOf(picture));
      if (this.#asked && !canFollow()) await this.#asked.settled;
      const news = this.#take();
      if (news && !news.table) return news;
      if (!this.#asked) {
        sent = true;
        this.#ask(message, picture, { small, view });
        if (!news) await Promise.race([this.#asked.settled, ...(canFollow() ? [pause(PROMPT_MS)] : [])]);
        if (!news && this.#asked.outcome) return this.#take();
      }
      if (!canFollow()) return news ?? { dropped: true };
      return { ...this.#last.reading, ...news, table: this.#last.drift.tableIn(small) };
    } finally {
      if (!sent) picture.close();
    }
  }

  #ask(message, picture, frame) {
    const asked = (this.#asked = { ...frame, time: performance.now() });
    asked.settled = this.#referee(message, picture).then(
      (answer) => (asked.outcome = { answer }),
      (error) => (asked.outcome = { error }),
    );
  }

  /** The referee's answer, once, if it has come. */
  #take() {
    if (!this.#asked?.outcome) return null;
    const { outcome, small, view, time } = this.#asked;
    this.#asked = this.#last = null;
    if (outcome.answer?.table) {
      const { said, speech, sitting, verdicts, ...reading } = outcome.answer; // those four are news only once
      this.#last = { view, time, reading, drift: new Drift(reading.table, small) };
    }
    if (outcome.error) throw outcome.error;
    return outcome.answer;
  }
}
