// Parts OpenCV.js into its script and its WebAssembly, which it holds as a string that is slow to start.
//
//     node opencv.js PARTS FOLDER

import { readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [parts, folder] = process.argv.slice(2);
const source = resolve(parts, "node_modules/@opencvjs/web/lib/opencv_js.js");

const { instantiate } = WebAssembly;
let wasm;
WebAssembly.instantiate = (binary, imports) => instantiate((wasm = binary), imports);
await (await import(pathToFileURL(source))).default();
await writeFile(resolve(folder, "opencv.wasm"), wasm);

const script = await readFile(source, "utf8");
const [start, end] = ["return binaryDecode('", "')}function getBinarySync"].map((mark) =>
  script.indexOf(mark),
);
if (start < 0 || end < start) throw new Error("this OpenCV.js keeps its WebAssembly in another way");
await writeFile(resolve(folder, "opencv.js"), script.slice(0, start) + script.slice(end + "')".length));
