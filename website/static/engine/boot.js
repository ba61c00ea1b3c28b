// Starts Python with NumPy, the OpenCV stand-in and setfinder. The worker, the build and the tests all do.

import { openCvHost } from "./opencv.js";
import { unpack } from "./packs.js";
import createOpenCv from "./parts/opencv.js";
import createPyodideModule from "./parts/pyodide.asm.js";
import { loadPyodide } from "./parts/pyodide.js";

const PARTS = new URL("parts/", import.meta.url);
const ENVIRONMENT = { PYTHONPATH: "/lib/python", OPENBLAS_NUM_THREADS: "1", PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" };

/** `read` gives the Response for a file in parts/. */
export async function boot(read) {
  const [cv, python] = await Promise.all([startOpenCv(read), startPython(read)]);
  const host = openCvHost(cv, python);
  python.pyimport("cv2.bridge").host = host;
  return { python, host };
}

async function startOpenCv(read) {
  const module = await WebAssembly.compileStreaming(read("opencv.wasm"));
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports, receive) => WebAssembly.instantiate(module, imports).then(receive, reject);
    createOpenCv({ instantiateWasm }).then(resolve, reject);
  });
}

function startPython(read) {
  const packs = Promise.all(["python.pack", "setfinder.pack"].map(async (name) => unpack(await read(name))));
  const install = async (FS) => {
    for (const [path, bytes] of (await packs).flat()) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, bytes, { canOwn: true });
    }
  };
  return new Promise((resolve, reject) => {
    packs.catch(reject);
    loadPyodide({
      createPyodideModule,
      indexURL: PARTS.protocol === "file:" ? decodeURIComponent(PARTS.pathname) : PARTS.href,
      fsInit: install,
      env: { ...ENVIRONMENT },
    }).then(resolve, reject);
  });
}
