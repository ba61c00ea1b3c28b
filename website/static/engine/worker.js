// The engine's thread. It tells the page how its start goes, then answers one request at a time.

import { boot } from "./boot.js";
import { download, read } from "./files.js";
import { answerer } from "./requests.js";
import { forgetSnapshot, keepSnapshot, keptSnapshot } from "./snapshots.js";

const fail = (cause, error) => postMessage({ failed: cause, detail: String(error?.message ?? error) });

async function start() {
  // After any failure the snapshot is under suspicion.
  const snapshot = self.name === "again" ? forgetSnapshot().then(() => null) : keptSnapshot();
  try {
    await download((received, total) => postMessage({ received, total }));
  } catch (error) {
    return fail("download", error);
  }
  postMessage({ downloaded: true });
  // Pyodide fetches its files by itself, and only warns if it cannot start. It gets the checked copies.
  self.fetch = (url) => read(String(url).split("/").pop());
  console.warn = (error) => error instanceof Error && fail("start", error);
  const answer = await answerer(
    await boot(read, { snapshot: await snapshot, keep: self.caches && keepSnapshot }),
  );
  (await snapshot)?.transfer?.(0); // Pyodide would hold on to it
  onmessage = ({ data }) => answer(data).then(postMessage, (error) => fail("crash", error));
  postMessage({ ready: true });
}

start().catch((error) => fail("start", error));
