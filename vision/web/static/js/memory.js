// Small things that this browser remembers over a reload. Private browsing may refuse them.

const PREFIX = "setfinder.1."; // the version of what is stored

export function recall(name, fallback) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The page works without its memory.
  }
}
