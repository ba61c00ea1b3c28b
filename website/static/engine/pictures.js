// Pictures in and out, by the browser's own codecs. python/pictures.py says what may be decoded, and how.

const MAX_FRAME_SIDE_PX = 1920;
const PREVIEW_SIDE_PX = 1600;
const PREVIEW_QUALITY = 0.85;
const UNREADABLE = "The file could not be opened. Choose it again.";

const painter = () => new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true, colorSpace: "srgb" });
const frames = painter();

/** Drawing on an sRGB canvas converts from the picture's own colour space. */
function pixelsOf(source, columns, rows, context, backdrop) {
  if (context.canvas.width !== columns || context.canvas.height !== rows) {
    Object.assign(context.canvas, { width: columns, height: rows });
  }
  if (backdrop) Object.assign(context, { fillStyle: backdrop }).fillRect(0, 0, columns, rows);
  context.imageSmoothingQuality = "medium";
  context.drawImage(source, 0, 0, columns, rows);
  source.close();
  return { rgba: context.getImageData(0, 0, columns, rows).data, columns, rows };
}

export function decodeFrame(bitmap) {
  const scale = Math.min(1, MAX_FRAME_SIDE_PX / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.round(side * scale));
  return { ...pixelsOf(bitmap, width, height, frames), width, height };
}

/** Resolves to {answer}, with upright pixels and the full size, or to {error, status}. */
export async function decodeFile(file, checks) {
  const content = await file.arrayBuffer().catch(() => null);
  if (!content) return { error: UNREADABLE, status: 400 };
  const { answer: plan, ...refusal } = checks.plan(new Uint8Array(content));
  if (!plan) return refusal;
  const usable = [new Uint8Array(content, 0, plan.length), Uint8Array.from(plan.ending)];
  const bitmap = await createImageBitmap(new Blob(usable, { type: plan.type })).catch(() => null);
  if (!bitmap) return { error: plan.if_refused, status: 400 };
  const { width, height } = bitmap;
  const reduced = checks.factorFor(width, height);
  if (reduced.error) return reduced;
  const [columns, rows] = [width, height].map((side) => Math.max(1, Math.floor(side / reduced.answer.factor)));
  return { answer: { ...pixelsOf(bitmap, columns, rows, painter(), plan.backdrop), width, height, damage: plan.damage } };
}

/** A BGR array as a data: URL. Its bytes are copied at once. */
export async function jpegUrl({ shape: [rows, columns], bytes }) {
  const image = new ImageData(columns, rows);
  const words = new Uint32Array(image.data.buffer);
  for (let k = 0, at = 0; k < words.length; k++, at += 3) {
    words[k] = 0xff000000 | (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
  }
  const scale = Math.min(1, PREVIEW_SIDE_PX / Math.max(rows, columns));
  const [width, height] = [columns, rows].map((side) => Math.max(1, Math.round(side * scale)));
  const context = painter();
  Object.assign(context.canvas, { width, height });
  context.drawImage(await createImageBitmap(image), 0, 0, width, height);
  const jpeg = await context.canvas.convertToBlob({ type: "image/jpeg", quality: PREVIEW_QUALITY });
  return new FileReaderSync().readAsDataURL(jpeg);
}
