// Keeps the screen on. A hidden page loses the lock, and WebKit grants one only just after a tap.

export class WakeLock {
  /** "" while it is held, "tap" if a tap would bring it back, and "never" if it was refused after one. */
  refused = "";
  #lock = null; // a promise of it, while it is held or asked for

  constructor(onChange) {
    this.onChange = onChange;
  }

  hold(tapped) {
    if (this.#lock || document.hidden || !navigator.wakeLock) return;
    const lost = (refused) => {
      if (this.#lock !== asked) return;
      [this.#lock, this.refused] = [null, refused];
      this.onChange();
    };
    const asked = (this.#lock = navigator.wakeLock.request("screen"));
    asked.then(
      (lock) => {
        lock.addEventListener("release", () => lost("tap"));
        this.refused = "";
        this.onChange();
      },
      () => lost(tapped ? "never" : "tap"),
    );
  }

  release() {
    this.#lock?.then((lock) => lock.release()).catch(() => {});
    [this.#lock, this.refused] = [null, ""];
  }
}
