// A texture's numbers must reach the GPU as they were saved. WebKit ignores the option that asks for that, and Chromium
// obeys it by copying the image on the main thread. So JPEG and PNG files have their colour profiles taken out.
import type { Bytes } from './download.ts';

export const UNTOUCHED = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;

const START_OF_SCAN = 0xda;
const ICC_PROFILE = 0xe2;
const PADDING = 0xff;
/** image-size skips a JPEG's first segment, which may be the one with its size. */
const EMPTY_COMMENT = Uint8Array.of(0xff, 0xfe, 0, 2);

/** Each gives the pieces to keep, or nothing if it loses its way before the pixels. */
function jpegPieces(bytes: Bytes): Bytes[] | undefined {
  const kept = [bytes.subarray(0, 2), EMPTY_COMMENT];
  // Decoders pass over padding and junk between segments. It is left out, since image-size does not.
  for (let at = 2; (at = bytes.indexOf(0xff, at)) >= 0;) {
    while (bytes[at + 1] === PADDING) at++;
    const marker = bytes[at + 1];
    if (marker === START_OF_SCAN) return [...kept, bytes.subarray(at)];
    const segment = bytes.subarray(at, (at += 2 + (bytes[at + 2] * 256 + bytes[at + 3] || 0)));
    if (marker !== ICC_PROFILE) kept.push(segment);
  }
  return undefined;
}

const typeOf = (chunk: Bytes) => String.fromCharCode(...chunk.subarray(4, 8));

function pngPieces(bytes: Bytes): Bytes[] | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const kept = [bytes.subarray(0, 8)];
  for (let at = 8; at + 8 <= bytes.length;) {
    const type = typeOf(bytes.subarray(at));
    if (type === 'IDAT') return [...kept, bytes.subarray(at)];
    const chunk = bytes.subarray(at, (at += 12 + view.getUint32(at)));
    if (!/iCCP|cICP|gAMA|cHRM/.test(type)) kept.push(chunk);
  }
  return undefined;
}

function join(pieces: Bytes[]): Bytes {
  const all = new Uint8Array(pieces.reduce((total, { length }) => total + length, 0));
  pieces.reduce((at, piece) => (all.set(piece, at), at + piece.length), 0);
  return all;
}

/** Whether its colour type has alpha, or a chunk makes some colours transparent. The first piece is the signature. */
const pngHasAlpha = (pieces: Bytes[]) => !!(pieces[1]?.[17] & 4) || pieces.some((chunk) => typeOf(chunk) === 'tRNS');

/** An image, the options with which to decode it, and whether it may have alpha. */
export function withoutProfile(bytes: Bytes): [Bytes, ImageBitmapOptions, boolean] {
  const isJpeg = bytes[0] === 0xff;
  const pieces = isJpeg ? jpegPieces(bytes) : bytes[0] === 0x89 && pngPieces(bytes);
  if (!pieces) return [bytes, UNTOUCHED, true];
  const hasAlpha = !isJpeg && pngHasAlpha(pieces);
  // Chromium would copy an image for this option too.
  return [join(pieces), hasAlpha ? { premultiplyAlpha: 'none' } : {}, hasAlpha];
}
