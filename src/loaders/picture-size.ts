// Reads a picture's size from its header, so that it can be checked before any memory is taken.
import type { Bytes } from './download.ts';

/** A whole number of `length` bytes. Past the end of the file it is NaN. */
const big = (bytes: Bytes, at: number, length: number): number =>
  length && big(bytes, at, length - 1) * 256 + bytes[at + length - 1];
const little = (bytes: Bytes, at: number, length: number): number =>
  length && bytes[at] + little(bytes, at + 1, length - 1) * 256;

const png = (bytes: Bytes) => big(bytes, 16, 4) * big(bytes, 20, 4);

function jpeg(bytes: Bytes): number {
  // Decoders pass over padding and junk between segments.
  for (let at = 2; (at = bytes.indexOf(0xff, at) + 1);) {
    const marker = bytes[at];
    const startsFrame = marker >> 4 === 0xc && (marker & 3 || marker === 0xc0);
    if (startsFrame) return big(bytes, at + 4, 2) * big(bytes, at + 6, 2);
    const hasLength = marker > 1 && marker < 0xff && (marker < 0xd0 || marker > 0xd9);
    if (hasLength) at += 1 + (big(bytes, at + 1, 2) || 0);
  }
  return 0;
}

function webp(bytes: Bytes): number {
  const kind = String.fromCharCode(bytes[15]);
  if (kind === 'X') return (little(bytes, 24, 3) + 1) * (little(bytes, 27, 3) + 1);
  const sides = little(bytes, kind === 'L' ? 21 : 26, 4);
  return kind === 'L'
    ? ((sides & 0x3fff) + 1) * (((sides >> 14) & 0x3fff) + 1)
    : (sides & 0x3fff) * ((sides >> 16) & 0x3fff);
}

/** The largest that any of its images, tiles or tracks claims. */
function avif(bytes: Bytes, at = 0, end = bytes.length, depth = 0): number {
  let most = 0;
  for (let size; depth < 4 && at < end && (size = big(bytes, at, 4)) >= 8; at += size) {
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    let pixels = 0;
    if (type === 'ispe') pixels = big(bytes, at + 12, 4) * big(bytes, at + 16, 4);
    else if (type === 'tkhd') pixels = big(bytes, at + size - 8, 2) * big(bytes, at + size - 4, 2);
    else if (/meta|iprp|ipco|moov|trak/.test(type))
      pixels = avif(bytes, at + (type === 'meta' ? 12 : 8), Math.min(at + size, end), depth + 1);
    most = Math.max(most, pixels);
  }
  return most;
}

/** Browsers enlarge the stated screen to hold the first frame. */
function gif(bytes: Bytes): number {
  let at = 13 + (bytes[10] & 0x80 && 6 << (bytes[10] & 7));
  for (; bytes[at] === 0x21; at++) for (at += 2; bytes[at];) at += bytes[at] + 1;
  const side = (axis: number) =>
    Math.max(little(bytes, 6 + axis, 2), little(bytes, at + 1 + axis, 2) + little(bytes, at + 5 + axis, 2));
  return side(0) * side(2);
}

/** The oldest header has short sides, and a negative height means that the top row comes first. */
const bmp = (bytes: Bytes) =>
  bytes[14] === 12
    ? little(bytes, 18, 2) * little(bytes, 20, 2)
    : little(bytes, 18, 4) * Math.abs(little(bytes, 22, 4) | 0);

const FORMATS: [start: RegExp, (bytes: Bytes) => number][] = [
  [/^\x89PNG.{8}IHDR/s, png],
  [/^\xff\xd8/, jpeg],
  [/^RIFF.{4}WEBPVP8/s, webp],
  [/^.{4}ftyp/s, avif],
  [/^GIF8/, gif],
  [/^BM/, bmp],
];

/** 0 for an unknown format or a damaged header. */
export function countPixels(bytes: Bytes): number {
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  return FORMATS.find(([start]) => start.test(head))?.[1](bytes) || 0;
}
