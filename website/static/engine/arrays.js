// NumPy arrays as JavaScript sees them in Python's memory, by the address of their object.

// Places in PyArrayObject and PyArray_Descr, in 32-bit words. They are part of NumPy's stable ABI.
const [DATA, DIMENSIONS, SHAPE, DESCRIPTION] = [2, 3, 4, 7];
const TYPE_BYTE = 13;
// NumPy's letter for each type, as OpenCV's depth and the size in bytes. OpenCV takes 64-bit integers in no
// function that is used here.
const TYPES = { B: [0, 1], b: [1, 1], H: [2, 2], h: [3, 2], i: [4, 4], l: [4, 4], f: [5, 4], d: [6, 8] };

/** A contiguous array. Its `bytes` are a view, good until Python next runs. */
export function arrayAt(python, address) {
  const { HEAPU8, HEAPU32 } = python._module;
  const word = (place) => HEAPU32[(address >>> 2) + place];
  const shape = Array.from({ length: word(DIMENSIONS) }, (_, k) => HEAPU32[(word(SHAPE) >>> 2) + k]);
  const letter = String.fromCharCode(HEAPU8[word(DESCRIPTION) + TYPE_BYTE]);
  if (!(letter in TYPES)) throw new TypeError(`arrays of type ${letter} are not supported`);
  const [depth, itemBytes] = TYPES[letter];
  const length = shape.reduce((product, side) => product * side, itemBytes);
  return { shape, depth, bytes: HEAPU8.subarray(word(DATA), word(DATA) + length) };
}
