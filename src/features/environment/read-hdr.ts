// Reads Radiance's RGBE pictures.
import { type Bytes, checkLimit, LoadError, MAX_ENVIRONMENT_HEIGHT, MAX_ENVIRONMENT_WIDTH } from '../../core/index.ts';

/** A picture in linear light that is decoded as it is read. */
export interface Scanlines {
  width: number;
  height: number;
  /** Each row's number from the top, with its red, green and blue. The next row overwrites them. */
  rows: Iterable<[y: number, row: Float32Array]>;
}

const MAX_HEADER_BYTES = 65_536;
const SCALES = Float32Array.from({ length: 256 }, (_, exponent) => exponent && 2 ** (Math.min(exponent, 192) - 136));

const damaged = () => new LoadError('the picture is cut off or damaged');

export const isHdr = (bytes: Bytes): boolean => bytes[0] === 0x23 && bytes[1] === 0x3f;

/** Each of the four channels in turn, as runs and literal stretches. Returns where the next row starts. */
function readChannels(bytes: Bytes, at: number, rgbe: Uint8Array): number {
  for (let channel = 0; channel < 4; channel++) {
    for (let to = channel; to < rgbe.length;) {
      const isRun = bytes[at] > 128;
      const count = bytes[at++] - (isRun ? 128 : 0);
      const end = to + count * 4;
      if (!count || end > rgbe.length + channel) throw damaged();
      for (; to < end; to += 4) rgbe[to] = bytes[isRun ? at : at++];
      if (isRun) at++;
    }
  }
  return at;
}

/** Whole pixels, where 1 1 1 n repeats the last. Several of those in a row are the digits of one count. */
function readPixels(bytes: Bytes, at: number, rgbe: Uint8Array): number {
  for (let to = 0, place = 1; to < rgbe.length; at += 4) {
    if (bytes[at] === 1 && bytes[at + 1] === 1 && bytes[at + 2] === 1) {
      const end = to + bytes[at + 3] * place * 4;
      if (!to || !(end <= rgbe.length)) throw damaged();
      for (; to < end; to++) rgbe[to] = rgbe[to - 4];
      place *= 256;
    } else {
      for (let channel = 0; channel < 4; channel++) rgbe[to++] = bytes[at + channel];
      place = 1;
    }
  }
  return at;
}

export function readHdr(bytes: Bytes): Scanlines {
  const text = new TextDecoder('windows-1252').decode(bytes.subarray(0, MAX_HEADER_BYTES));
  const size = /^([-+])([XY]) +(\d+) +([-+])[XY] +(\d+)[ \r]*\n/m.exec(text);
  if (!size) throw damaged();
  const [line, vertical, firstAxis, , horizontal] = size;
  const [height, width] = [+size[3], +size[5]];
  if (/^FORMAT=.*xyze/m.test(text.slice(0, size.index))) throw new LoadError('its colours are XYZE; save it as RGBE');
  if (firstAxis === 'X') throw new LoadError('it is stored column by column; save it again from a picture editor');
  if (!width || !height) throw damaged();
  checkLimit(width, MAX_ENVIRONMENT_WIDTH, 'columns');
  checkLimit(height, MAX_ENVIRONMENT_HEIGHT, 'rows');

  function* decode(at: number): Scanlines['rows'] {
    const rgbe = new Uint8Array(width * 4);
    const row = new Float32Array(width * 3);
    for (let y = 0; y < height; y++) {
      const hasChannels = width >= 8 && bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] < 128;
      if (hasChannels && bytes[at + 2] * 256 + bytes[at + 3] !== width) throw damaged();
      at = hasChannels ? readChannels(bytes, at + 4, rgbe) : readPixels(bytes, at, rgbe);
      if (at > bytes.length) throw damaged();
      for (let x = 0; x < width; x++) {
        const to = (horizontal === '+' ? x : width - 1 - x) * 3;
        const scale = SCALES[rgbe[x * 4 + 3]];
        for (let channel = 0; channel < 3; channel++) row[to + channel] = rgbe[x * 4 + channel] * scale;
      }
      yield [vertical === '-' ? y : height - 1 - y, row];
    }
  }
  return { width, height, rows: decode(size.index + line.length) };
}
