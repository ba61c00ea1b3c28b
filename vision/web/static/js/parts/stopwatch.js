// A clock that counts only while it is running.

export class Stopwatch {
  #banked;
  #since = null;

  constructor(milliseconds = 0) {
    this.#banked = milliseconds;
  }

  get milliseconds() {
    return this.#banked + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  run(running) {
    this.#banked = this.milliseconds;
    this.#since = running ? performance.now() : null;
  }

  toString() {
    const seconds = Math.floor(this.milliseconds / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}
