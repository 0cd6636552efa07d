import { convertIndexedToRgb, decode } from 'fast-png';
import type { Bytes } from './download.ts';

/** Four bytes to a pixel, whatever the file's depth and channels, and not premultiplied. */
export function decodePng(bytes: Bytes) {
  const png = decode(bytes);
  const { width, height, palette, transparency } = png;
  const [source, channels, depth] = palette
    ? [convertIndexedToRgb(png), palette[0].length, 8]
    : [png.data, png.channels, png.depth];
  if (channels === 4 && depth === 8) return { width, data: new Uint8ClampedArray(source) };
  const most = 2 ** depth - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  const read = (x: number, y: number, channel: number) =>
    depth < 8
      ? (source[y * rowBytes + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most
      : source[(y * width + x) * channels + channel];
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      // Grey has one channel and colour three. Alpha follows either, or else one colour may stand for none.
      for (let channel = 0; channel < 3; channel++) data[at++] = (read(x, y, channels < 3 ? 0 : channel) * 255) / most;
      const isKeyed = transparency?.every((value, channel) => value === read(x, y, channel));
      data[at++] = channels % 2 ? (isKeyed ? 0 : 255) : (read(x, y, channels - 1) * 255) / most;
    }
  }
  return { width, data };
}
