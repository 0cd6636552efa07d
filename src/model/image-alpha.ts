import { memoizeWeakly } from '../util/cached.ts';

/** A prime, so that the samples cannot all fall between the holes of a regular pattern. */
const SAMPLE_SIDE = 251;

/** Whether an image has see-through areas, judged from a small copy. */
export const hasAlpha = memoizeWeakly((image: ImageBitmap): boolean => {
  const context = new OffscreenCanvas(SAMPLE_SIDE, SAMPLE_SIDE).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(image, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  return context.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE).data.some((value, at) => at % 4 === 3 && value < 250);
});
