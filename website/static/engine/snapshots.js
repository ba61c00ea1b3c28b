// This device's snapshot of the started engine. Without one the engine only starts more slowly.

import { VERSION } from "./release.js";

const CACHE = `setfinder start ${new URL(".", import.meta.url).pathname}`;
const KEY = new URL(`snapshot?${encodeURIComponent(VERSION)}`, import.meta.url);

const quietly = (task) => task().catch(() => null);

export const keptSnapshot = () =>
  quietly(async () => (await caches.match(KEY, { cacheName: CACHE })).arrayBuffer());

export const forgetSnapshot = () => quietly(async () => caches.delete(CACHE));

export const keepSnapshot = (bytes) =>
  quietly(async () => {
    await forgetSnapshot();
    const { quota, usage } = (await navigator.storage?.estimate?.()) ?? {};
    if (quota - usage < 3 * bytes.length) return; // the site itself and the score come first
    await (await caches.open(CACHE)).put(KEY, new Response(bytes));
  });
