// Leaves the unused part of Python's stack out of a snapshot. It is a quarter of the snapshot, and memory that
// was never written costs a phone nothing.

const KEPT_BYTES = 65_536; // at the top, where the arguments of `main` lie

/**
 * @param {any} module Emscripten's
 * @returns {[number, number]}
 */
const unusedStack = (module) => [Number(module.___stack_low) + KEPT_BYTES, module.___stack_high - KEPT_BYTES];

/**
 * @param {Uint8Array} snapshot Pyodide's header, then all the memory
 * @param {any} module
 */
export function withoutStack(snapshot, module) {
  const [start, end] = unusedStack(module).map((address) => address + snapshot.length - module.HEAP8.length);
  return snapshot.copyWithin(start, end).subarray(0, start - end);
}

/**
 * Pyodide does not grow the memory for a snapshot by itself. It restores one with a single `HEAP8.set`.
 * @param {Uint8Array} snapshot
 * @param {any} module
 */
export function makeRoomFor(snapshot, module) {
  const [start, end] = unusedStack(module);
  module._emscripten_resize_heap(snapshot.length + end - start);
  const heap = module.HEAP8;
  heap.set = (/** @type {Uint8Array} */ bytes, offset = 0) => {
    const set = Int8Array.prototype.set.bind(heap);
    if (bytes.buffer !== snapshot.buffer) return set(bytes, offset);
    delete heap.set;
    set(bytes.subarray(0, start));
    set(bytes.subarray(start), end);
  };
}
