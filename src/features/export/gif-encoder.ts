import { GIFEncoder } from 'gifenc/dist/gifenc.esm.js';
import { GifPalette, TRANSPARENT } from './gif-palette.ts';

/** In levels: a pixel that has drifted no further than this since it was written is left as it is. */
const TOLERANCE = 2;
/** A palette is kept, so that colours don't flicker, until its mean error is this much over what it began with. */
const STALE_ERROR = 0.75;
/** Or until this share of the content is this many levels off, as when a small part takes a new colour. */
const STRAY_SHARE = 0.002;
const STRAY_ERROR = 32;
/** Errors are measured on every so many pixels: a prime, so that they form no columns. */
const STRIDE = 7;
/** A GIF's "leave in place", which lets the next frame hold only what has changed. */
const KEEP = 1;
/** Delays are in hundredths of a second, and have 16 bits. */
const TICKS_PER_SECOND = 100;
const MAX_DELAY_SECONDS = 600;

/** How well a palette suits all of a picture but its background. */
function measureFit(palette: GifPalette, pixels: Uint8ClampedArray): { error: number; strays: number } {
  const words = new Uint32Array(pixels.buffer);
  let [count, total, strays] = [1, 0, 0];
  for (let at = 0; at < words.length; at += STRIDE) {
    if (at && words[at] === words[0]) continue;
    const error = palette.errorOf(pixels[at * 4], pixels[at * 4 + 1], pixels[at * 4 + 2]);
    count++;
    total += error;
    if (error > STRAY_ERROR) strays++;
  }
  return { error: total / count, strays: strays / count };
}

/** Writes a GIF as its frames come, each as the pixels that differ from the last. */
export class GifEncoder {
  private readonly gif = GIFEncoder();
  private palette?: GifPalette;
  private firstPalette?: GifPalette;
  private fit = { error: 0, strays: 0 };
  /** For each pixel, the colour that it had when it was last written. */
  private written?: Uint8ClampedArray;
  /** A frame is held back until one differs from it, since only then is its delay known. */
  private pending?: { indices: Uint8Array; palette: GifPalette; start: number };
  private count = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly fps: number,
  ) {}

  add(): void {
    const { width, height } = this.canvas;
    const { data } = this.canvas.getContext('2d')!.getImageData(0, 0, width, height);
    const palette = this.paletteFor(data);
    const indices = this.changesIn(data, palette);
    const isOverdue = this.pending && this.count - this.pending.start >= MAX_DELAY_SECONDS * this.fps;
    if (isOverdue || indices.some((index) => index !== TRANSPARENT)) {
      this.writePending();
      this.pending = { indices, palette, start: this.count };
    }
    this.count++;
  }

  finish(): Blob {
    this.writePending();
    this.gif.finish();
    return new Blob([this.gif.bytesView()], { type: 'image/gif' });
  }

  private paletteFor(pixels: Uint8ClampedArray): GifPalette {
    const fit = this.palette && measureFit(this.palette, pixels);
    if (fit && fit.error < this.fit.error + STALE_ERROR && fit.strays < this.fit.strays + STRAY_SHARE)
      return this.palette!;
    this.palette = new GifPalette(pixels);
    this.fit = measureFit(this.palette, pixels);
    return this.palette;
  }

  private changesIn(pixels: Uint8ClampedArray, palette: GifPalette): Uint8Array {
    const { width } = this.canvas;
    const indices = new Uint8Array(pixels.length / 4).fill(TRANSPARENT);
    const isFirst = !this.written;
    const written = (this.written ??= pixels.slice());
    for (let pixel = 0, at = 0; pixel < indices.length; pixel++, at += 4) {
      const red = pixels[at];
      const green = pixels[at + 1];
      const blue = pixels[at + 2];
      const drift = Math.max(
        Math.abs(red - written[at]),
        Math.abs(green - written[at + 1]),
        Math.abs(blue - written[at + 2]),
      );
      // The background is always put back exactly, or a moving thing would leave a faint trail on it.
      const isBackground = red === pixels[0] && green === pixels[1] && blue === pixels[2];
      if (!isFirst && drift <= (isBackground ? 0 : TOLERANCE)) continue;
      indices[pixel] = palette.indexAt(red, green, blue, pixel % width, Math.floor(pixel / width));
      written[at] = red;
      written[at + 1] = green;
      written[at + 2] = blue;
    }
    return indices;
  }

  private writePending(): void {
    if (!this.pending) return;
    const { indices, palette, start } = this.pending;
    // Rounding the times and not the delays keeps the whole length right.
    const [from, to] = [start, this.count].map((frame) => Math.round((frame * TICKS_PER_SECOND) / this.fps));
    this.gif.writeFrame(indices, this.canvas.width, this.canvas.height, {
      palette: palette === this.firstPalette ? undefined : palette.table,
      delay: ((to - from) * 1000) / TICKS_PER_SECOND,
      transparent: start > 0,
      transparentIndex: TRANSPARENT,
      dispose: KEEP,
    });
    this.firstPalette ??= palette;
  }
}
