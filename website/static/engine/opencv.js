// Runs the calls of python/cv2/bridge.py in OpenCV.js, and frees all that they allocate.

import { arrayAt } from "./arrays.js";

const CHANNEL_SHIFT = 5; // of a Mat's type

export function openCvHost(cv, python) {
  let owned = []; // by the call under way
  let results = [];
  const own = (thing) => (owned.push(thing), thing);

  function release() {
    owned.forEach((thing) => thing.delete());
    [owned, results] = [[], []];
  }

  function matOf(address) {
    const { shape, depth, bytes } = arrayAt(python, address);
    if (!bytes.length) return own(new cv.Mat());
    const [rows, columns = 1, channels = 1] = shape;
    const mat = own(new cv.Mat(rows, columns, depth + ((channels - 1) << CHANNEL_SHIFT)));
    mat.data.set(bytes);
    return mat;
  }

  function argument(value, outputs) {
    if (value?.array) return matOf(value.array);
    if (value?.arrays) {
      const list = own(new cv.MatVector());
      value.arrays.forEach(({ array }) => list.push_back(matOf(array)));
      return list;
    }
    if (!value?.out) return value;
    const Kind = value.out === "contours" ? cv.MatVector : cv.Mat;
    outputs.push(value.start ? matOf(value.start.array) : own(new Kind()));
    return outputs.at(-1);
  }

  // A result is its form, as [depth, ...shape], and the way to get its bytes. Views go stale as memory grows.
  function matResult(mat) {
    const channels = mat.channels();
    const shape = channels > 1 ? [mat.rows, mat.cols, channels] : [mat.rows, mat.cols];
    return { form: [mat.depth(), ...shape], write: (bytes) => bytes.length && bytes.set(mat.data) };
  }

  /** All the points in one array, and where each contour ends: one copy in place of hundreds. */
  function contourResults(list) {
    const contours = Array.from({ length: list.size() }, (_, k) => own(list.get(k)));
    let total = 0;
    const ends = Int32Array.from(contours, (contour) => (total += contour.total()));
    const write = (bytes) =>
      contours.forEach((contour, k) => bytes.set(contour.data, 8 * (ends[k - 1] ?? 0)));
    return [
      { form: [cv.CV_32S, total, 1, 2], write },
      { form: [cv.CV_32S, ends.length], write: (bytes) => bytes.set(new Uint8Array(ends.buffer)) },
    ];
  }

  // What this build offers only through a class.
  const adapted = {
    goodFeaturesToTrack(image, count, quality, distance, mask, block) {
      const [detector, found] = [
        own(new cv.GFTTDetector(count, quality, distance, block)),
        own(new cv.KeyPointVector()),
      ];
      detector.detect(image, found, mask);
      const points = Array.from({ length: found.size() }, (_, k) => found.get(k).pt);
      return cv.matFromArray(
        points.length,
        1,
        cv.CV_32FC2,
        points.flatMap(({ x, y }) => [x, y]),
      );
    },
  };

  const host = {
    /** This build aborts where OpenCV would raise an error, and is not to be trusted afterwards. */
    broken: null,

    /** As JSON, the returned value and the form of each array that waits for `collect`, or a complaint. */
    call(name, json) {
      release();
      try {
        const outputs = [];
        let value = (adapted[name] ?? cv[name])(...JSON.parse(json).map((each) => argument(each, outputs)));
        if (value instanceof cv.Mat) [value] = [null, outputs.push(own(value))];
        results = outputs.flatMap((output) =>
          output instanceof cv.Mat ? matResult(output) : contourResults(output),
        );
        return JSON.stringify([value ?? null, results.map(({ form }) => form)]);
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) host.broken = error;
        return JSON.stringify(String(error));
      }
    },

    collect(...addresses) {
      addresses.forEach((address, k) => results[k].write(arrayAt(python, address).bytes));
      release();
    },
  };
  return host;
}
