// A request and its answer. Asking again, or dropping it, removes the old answer and ignores a late one.

const REFUSALS = [400, 413];
const SLOW_MS = 400; // a shorter wait is not worth a word

export class Question {
  answer = null;
  error = "";
  refused = false; // the error lies in the request itself, so asking again is of no use
  waiting = false;
  slow = false;
  #onChange;
  #asking = null;
  #last = [];

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** `request` gets an AbortSignal. `onAnswer` runs before the change is told, and only for the latest. */
  async ask(request, onAnswer) {
    this.#asking?.abort();
    const { signal } = (this.#asking = new AbortController());
    this.#last = [request, onAnswer];
    this.#become({ waiting: true });
    const timer = setTimeout(() => signal.aborted || this.#become({ waiting: true, slow: true }), SLOW_MS);
    const outcome = await request(signal).then(
      (answer) => ({ answer }),
      (error) => ({ error: error.message, refused: REFUSALS.includes(error.status) }),
    );
    clearTimeout(timer);
    if (!signal.aborted) this.#become(outcome, outcome.answer && onAnswer);
  }

  retry() {
    return this.ask(...this.#last);
  }

  drop() {
    this.#asking?.abort();
    this.#become({});
  }

  #become(state, onAnswer) {
    Object.assign(this, { answer: null, error: "", refused: false, waiting: false, slow: false }, state);
    onAnswer?.(this.answer);
    this.#onChange();
  }
}
