import { expect } from '@open-wc/testing';
import { UNTOUCHED, withoutProfile } from '../../src/loaders/color-profiles.ts';
import { draw, expectColor, paintedUrl } from '../helpers.js';
import { concat } from './files.js';
import { blobUrl, seeded } from './support.js';

const bytes = (...values) => new Uint8Array(values);
const word = (value) => bytes(value >>> 24, value >> 16, value >> 8, value);

function chunk(type, data) {
  let crc = -1;
  for (const byte of concat(type, data)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 && 0xedb88320);
  }
  return concat(word(data.length), type, data, word(~crc));
}

const segment = (marker, length) => concat(bytes(0xff, marker, (length + 2) >> 8, length + 2), new Uint8Array(length));

describe("a picture's colours", () => {
  it('are drawn as saved, whether or not a PNG names a gamma', async () => {
    const url = paintedUrl(4, 4, (context) => {
      context.fillStyle = 'rgb(64 128 192)';
      context.fillRect(0, 0, 4, 4);
    });
    const png = new Uint8Array(await (await fetch(url)).arrayBuffer());
    const pixels = png.findIndex((_, at) => String.fromCharCode(...png.subarray(at + 4, at + 8)) === 'IDAT');
    for (const tag of [bytes(), chunk('gAMA', word(100_000))]) {
      const texture = blobUrl(concat(png.subarray(0, 33), tag, png.subarray(pixels)));
      expectColor((await draw(`<effect-mesh shape="plane" texture="${texture}">`)).center, [64, 128, 192], 1);
    }
  });

  it('lose every profile of a JPEG and nothing else, unless it is cut off', async () => {
    const random = seeded(3);
    const jpeg = (segments) => concat(bytes(0xff, 0xd8), ...segments, segment(0xda, 10));
    for (let run = 0; run < 50; run++) {
      const markers = Array.from({ length: 5 }, () => [0xe0, 0xe1, 0xe2, 0xdb, 0xc0][Math.floor(random() * 5)]);
      const segments = markers.map((marker) => segment(marker, Math.floor(random() * 400)));
      const file = jpeg(segments);
      const [plain] = withoutProfile(file);
      expect(plain).to.eql(jpeg([segment(0xfe, 0), ...segments.filter(([, marker]) => marker !== 0xe2)]));
      const cut = file.subarray(0, random() * (file.length - 14));
      const [whole, options] = withoutProfile(cut);
      expect([whole.length, options]).to.eql([cut.length, UNTOUCHED]);
    }
  });
});
