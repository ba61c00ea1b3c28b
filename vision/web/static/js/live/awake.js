// Keeps the screen on. A hidden page loses the lock, and WebKit grants one only just after a tap.

export class WakeLock {
  /** Whether the browser has turned it down, so that a tap is needed. */
  refused = false;
  #lock = null; // a promise of it, while it is held or asked for

  constructor(onChange) {
    this.onChange = onChange;
  }

  hold() {
    if (this.#lock || document.hidden || !navigator.wakeLock) return;
    const lost = (refused) => {
      if (this.#lock !== asked) return;
      [this.#lock, this.refused] = [null, refused];
      this.onChange();
    };
    const asked = (this.#lock = navigator.wakeLock.request("screen"));
    asked.then(
      (lock) => {
        lock.addEventListener("release", () => lost(!document.hidden));
        this.refused = false;
        this.onChange();
      },
      () => lost(true),
    );
  }

  release() {
    this.#lock?.then((lock) => lock.release()).catch(() => {});
    [this.#lock, this.refused] = [null, false];
  }
}
