// 3MF stacks colours and textures on a triangle. A material here has one texture, so a stack is painted into one.
import { toLinear, toSrgb } from '../../math/srgb.ts';
import type { StoredImage } from '../../model/model.ts';
import { claimPixels } from '../decode-image.ts';
import { codecOf, ROWS_AT_ONCE } from '../image-codec.ts';
import type { Pacer } from '../pacer.ts';
import type { ReadRows, Source } from '../source.ts';
import type { Rgba } from './resources.ts';

export interface Layer<Content> {
  content: Content;
  /** Otherwise it is laid over those below by its alpha. */
  multiplies: boolean;
}

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255));
/** Enough steps of linear light to tell the darkest sRGB bytes apart. */
const STEPS = 4095;

const blend = (below: number, above: number, alpha: number, multiplies: boolean) =>
  multiplies ? below * above : below + (above - below) * alpha;

/** The first layer is the printed material itself, and so is opaque. */
export const stackColors = ([first, ...others]: Layer<Rgba>[]): Rgba =>
  others.reduce<Rgba>(
    (below, { content, multiplies }) =>
      below.map((value, channel) => (channel < 3 ? blend(value, content[channel], content[3], multiplies) : 1)) as Rgba,
    [first.content[0], first.content[1], first.content[2], 1],
  );

/** Gives a painter, which takes a reader for each of `images`. */
function painterOf(layers: Layer<Rgba | StoredImage>[], images: StoredImage[], width: number, height: number) {
  return async (readers: ReadRows[], pacer: Pacer) => {
    const srgb = Uint8Array.from({ length: STEPS + 1 }, (_, step) => Math.round(toSrgb(step / STEPS) * 255));
    const pixels = new Uint8ClampedArray(width * height * 4);
    const paintRows = (from: number, to: number) => {
      const sums = new Float32Array(width * (to - from) * 4).fill(1);
      layers.forEach(({ content, multiplies }, place) => {
        const color = Array.isArray(content) ? content : undefined;
        const rows = color ? undefined : readers[images.indexOf(content as StoredImage)](width, height, from, to);
        for (let at = 0; at < sums.length; at += 4) {
          const alpha = rows ? rows[at + 3] / 255 : place ? color![3] : 1;
          for (let i = 0; i < 3; i++) {
            sums[at + i] = blend(sums[at + i], rows ? LINEAR[rows[at + i]] : color![i], alpha, multiplies);
          }
        }
      });
      for (let at = 0; at < sums.length; at++) pixels[from * width * 4 + at] = srgb[Math.round(sums[at] * STEPS)];
    };
    await pacer.each(height, paintRows, ROWS_AT_ONCE);
    return pixels;
  };
}

/** The result is as large as the largest texture. */
export function stackImages(layers: Layer<Rgba | StoredImage>[], source: Source): Promise<StoredImage> {
  const images = [...new Set(layers.flatMap(({ content }) => (Array.isArray(content) ? [] : [content])))];
  const { width, height } = images.reduce((a, b) => (b.width * b.height > a.width * a.height ? b : a));
  claimPixels(width * height, source);
  return codecOf(source).compose(images, width, height, painterOf(layers, images, width, height));
}
