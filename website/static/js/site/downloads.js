// Chromium sends a link with `download` past the service worker, so offline it would fail.

import { h } from "../dom.js";
import { toast } from "../parts/notices.js";

const SAVING_MS = 60_000; // for which the browser may still be reading the file

export async function downloadKeptCopy(event) {
  const link = event.target.closest?.("a[download]");
  if (!link?.protocol.startsWith("http")) return;
  event.preventDefault();
  const response = await fetch(link.href).catch(() => null);
  if (!response?.ok) return toast(new Error("The file did not arrive. Check your connection."));
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: link.download }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
