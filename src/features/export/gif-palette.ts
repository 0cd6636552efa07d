import { nearestColorIndex, type Palette, quantize } from 'gifenc/dist/gifenc.esm.js';
import { vec3 } from 'gl-matrix';
import { clamp } from '../../core/index.ts';

/** One index stands for pixels that have not changed, and one for the background, which must be exact. */
export const TRANSPARENT = 255;
const BACKGROUND = 0;
/** The quantiser is shown about this many pixels, which keeps it to a short task. */
const SAMPLES = 60_000;
/** Colours are looked up by this many bits a channel, which is finer than the quantiser's own bins. */
const BITS = 6;
const SHIFT = 8 - BITS;

/** A 4 × 4 Bayer matrix. It is fixed to the pixels, so it cannot crawl as error diffusion does. */
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
/** In levels: how far past a colour its second palette entry is looked for. */
const REACHES = [3, 6, 12, 24];
/** The mixes of recent colours are kept in a table with this many bits of hash. */
const CACHE_BITS = 16;

const binOf = (level: number) => clamp(level, 0, 255) >> SHIFT;

/** Up to 255 colours that suit one picture, and the way from any colour to one of them. */
export class GifPalette {
  readonly colors: Palette;
  private readonly nearest = new Int16Array(1 << (3 * BITS)).fill(-1);
  private readonly background: number[];
  private readonly cachedColors = new Int32Array(1 << CACHE_BITS).fill(-1);
  private readonly cachedMixes = new Int32Array(1 << CACHE_BITS);

  /** The first pixel is taken for the background. */
  constructor(pixels: Uint8ClampedArray) {
    const words = new Uint32Array(pixels.buffer);
    const content = words.filter((word) => word !== words[0]);
    const stride = Math.ceil(content.length / SAMPLES);
    const samples = new Uint8ClampedArray(content.filter((_, at) => at % stride === 0).buffer);
    this.background = [...pixels.subarray(0, 3)];
    this.colors = [this.background, ...(samples.length ? quantize(samples, TRANSPARENT - 1) : [])];
  }

  /** With a GIF's full 256 entries, so that the transparent index is among them. */
  get table(): Palette {
    return Array.from({ length: TRANSPARENT + 1 }, (_, at) => this.colors[at] ?? this.background);
  }

  /** The dithered index for a colour at a pixel. */
  indexAt(red: number, green: number, blue: number, x: number, y: number): number {
    const color = (red << 16) | (green << 8) | blue;
    // Fibonacci hashing.
    const slot = Math.imul(color, 0x9e3779b1) >>> (32 - CACHE_BITS);
    if (this.cachedColors[slot] !== color) {
      this.cachedColors[slot] = color;
      this.cachedMixes[slot] = this.mixFor([red, green, blue]);
    }
    const mix = this.cachedMixes[slot];
    return (BAYER[((y & 3) << 2) | (x & 3)] < mix >> 16 ? mix >> 8 : mix) & 0xff;
  }

  /** How far a colour is from the nearest here, in its worst channel. */
  errorOf(red: number, green: number, blue: number): number {
    const [r, g, b] = this.colors[this.indexOf(red, green, blue)];
    return Math.max(Math.abs(r - red), Math.abs(g - green), Math.abs(b - blue));
  }

  /**
   * The two entries between which a colour lies, as three bytes: how many of the matrix's cells take the second, the
   * second, and the first. A colour that the palette has is not dithered, so flat areas stay flat.
   */
  private mixFor(color: number[]): number {
    if (vec3.exactEquals(color, this.background)) return BACKGROUND;
    const first = this.indexOf(color[0], color[1], color[2]);
    const error = vec3.subtract([], color, this.colors[first]);
    const size = vec3.length(error);
    for (const reach of size ? REACHES : []) {
      const [red, green, blue] = vec3.scaleAndAdd([], color, error, reach / size);
      const second = this.indexOf(red, green, blue);
      if (second === first) continue;
      const between = vec3.subtract([], this.colors[second], this.colors[first]);
      const share = clamp(vec3.dot(error, between) / vec3.squaredLength(between), 0, 1);
      return (Math.round(share * BAYER.length) << 16) | (second << 8) | first;
    }
    return first;
  }

  private indexOf(red: number, green: number, blue: number): number {
    const key = (binOf(red) << (2 * BITS)) | (binOf(green) << BITS) | binOf(blue);
    if (this.nearest[key] < 0) {
      const middle = [red, green, blue].map((level) => (binOf(level) + 0.5) * (1 << SHIFT));
      this.nearest[key] = nearestColorIndex(this.colors, middle);
    }
    return this.nearest[key];
  }
}
