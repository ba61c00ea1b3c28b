// Runs a Python script in the engine of a built site, with a folder of this machine as /mounted.
//
//     node engine.js SITE FOLDER SCRIPT

import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [site, folder, script] = process.argv.slice(2);
const engine = pathToFileURL(resolve(site, "engine") + "/");
const { boot } = await import(new URL("boot.js", engine));
const headers = { "content-type": "application/wasm" };
const { python } = await boot(
  async (name) => new Response(await readFile(new URL(`parts/${name}`, engine)), { headers }),
);
python.mountNodeFS("/mounted", folder);
try {
  python.runPython(await readFile(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
