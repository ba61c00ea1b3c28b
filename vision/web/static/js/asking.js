// A request and its answer. Asking again, or dropping it, removes the old answer and ignores a late one.

const SLOW_MS = 400; // a shorter wait is not worth a word

export class Question {
  answer = null;
  error = "";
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
      (error) => ({ error: error.message }),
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
    Object.assign(this, { answer: null, error: "", waiting: false, slow: false }, state);
    onAnswer?.(this.answer);
    this.#onChange();
  }
}
