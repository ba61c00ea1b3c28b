// A small grey copy of a camera's frame.

const SIDE_PX = 320;
const BRIGHTNESS_FIRST = ["I420", "I420A", "I422", "I444", "NV12"]; // formats whose first plane is 8-bit luma

/** @typedef {{ data: Uint8Array, width: number, height: number }} SmallCopy */

const painter = /** @type {OffscreenCanvasRenderingContext2D} */ (
  window.OffscreenCanvas && new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);
let planes = new Uint8Array();

/**
 * @param {any} frame a VideoFrame or an ImageBitmap
 * @param {number} columns
 * @param {number} rows
 * @returns {Promise<SmallCopy>}
 */
export async function smallCopy(frame, columns, rows) {
  const [width, height] = [columns, rows].map((side) => Math.ceil((side * SIDE_PX) / Math.max(columns, rows)));
  const copy = { data: new Uint8Array(width * height), width, height };
  if (BRIGHTNESS_FIRST.includes(frame.format)) await sample(frame, copy);
  else paint(frame, copy);
  return copy;
}

/**
 * Past the canvas, for which Chromium would keep half a gigabyte of the frames that it has drawn.
 * @param {any} frame
 * @param {SmallCopy} copy
 */
async function sample(frame, { data, width, height }) {
  if (planes.length !== frame.allocationSize()) planes = new Uint8Array(frame.allocationSize());
  const [{ offset, stride }] = await frame.copyTo(planes);
  const { width: columns, height: rows } = frame.visibleRect;
  // The frame is shown turned clockwise, and then mirrored. These are the copy's axes in the stored picture.
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.round(part((frame.rotation * Math.PI) / 180)));
  const mirror = frame.flip ? -1 : 1;
  for (let y = 0, k = 0; y < height; y++) {
    for (let x = 0; x < width; x++, k++) {
      const right = mirror * ((x + 0.5) / width - 0.5);
      const down = (y + 0.5) / height - 0.5;
      const column = Math.round((0.5 + right * cos + down * sin) * (columns - 2));
      const at = offset + Math.round((0.5 - right * sin + down * cos) * (rows - 2)) * stride + column;
      data[k] = (planes[at] + planes[at + 1] + planes[at + stride] + planes[at + stride + 1]) >> 2;
    }
  }
}

/**
 * @param {CanvasImageSource} frame
 * @param {SmallCopy} copy
 */
function paint(frame, { data, width, height }) {
  if (painter.canvas.width !== width || painter.canvas.height !== height) {
    Object.assign(painter.canvas, { width, height });
  }
  painter.drawImage(frame, 0, 0, width, height);
  const rgba = painter.getImageData(0, 0, width, height).data;
  for (let k = 0; k < data.length; k++) data[k] = rgba[4 * k + 1];
}
