/** A prime, so that the samples cannot all fall between the holes of a regular pattern. */
const SAMPLE_SIDE = 251;
/** Lossy formats leave an opaque picture's alpha a little short of 255. */
const OPAQUE = 250;

function sample(image: ImageBitmap): ImageData {
  const context = new OffscreenCanvas(SAMPLE_SIDE, SAMPLE_SIDE).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(image, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  return context.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
}

/** Whether an image has see-through areas. A bitmap is judged from a small copy. */
export function hasAlpha(image: ImageBitmap | ImageData): boolean {
  const { data } = 'data' in image ? image : sample(image);
  for (let at = 3; at < data.length; at += 4) if (data[at] < OPAQUE) return true;
  return false;
}
