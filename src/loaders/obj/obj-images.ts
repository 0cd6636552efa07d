import type { StoredImage } from '../../model/model.ts';
import { ROWS_AT_ONCE } from '../image-codec.ts';
import type { ImageCodec } from '../source.ts';

/** Blender writes normal maps under the keyword that others use for grey height maps. */
export async function isNormalMap(image: StoredImage, codec: ImageCodec): Promise<boolean> {
  const data = await codec.read([image], ([rowsOf]) => rowsOf(8, 8, 0, 8));
  let blueness = 0;
  for (let i = 0; i < data.length; i += 4) blueness += data[i + 2] - (data[i] + data[i + 1]) / 2;
  return blueness / 64 > 50;
}

/** Moves a separate opacity image, grey or with alpha of its own, into the base image's alpha. */
export function cutOut(base: StoredImage | undefined, mask: StoredImage, codec: ImageCodec): Promise<StoredImage> {
  const { width, height } = base && base.width > mask.width ? base : mask;
  return codec.compose(base ? [mask, base] : [mask], width, height, async ([maskRows, baseRows], pacer) => {
    const pixels = new Uint8ClampedArray(width * height * 4);
    let hasAlpha = false;
    const findAlpha = (from: number, to: number) => {
      const rows = maskRows(mask.width, mask.height, from, to);
      for (let i = 3; i < rows.length; i += 4) hasAlpha ||= rows[i] < 255;
    };
    const merge = (from: number, to: number) => {
      const opacity = maskRows(width, height, from, to);
      const rows = base ? baseRows(width, height, from, to) : new Uint8ClampedArray(opacity.length).fill(255);
      for (let i = 0; i < rows.length; i += 4) rows[i + 3] = opacity[i + (hasAlpha ? 3 : 1)];
      pixels.set(rows, from * width * 4);
    };
    await pacer.each(mask.height, findAlpha, ROWS_AT_ONCE);
    await pacer.each(height, merge, ROWS_AT_ONCE);
    return pixels;
  });
}
