import { expect } from '@open-wc/testing';
import { withoutProfile } from '../../src/loaders/color-profiles.ts';
import { loadImage } from '../../src/loaders/load-image.ts';
import { countPixels } from '../../src/loaders/image-size.ts';
import { createSemaphore } from '../../src/loaders/semaphore.ts';
import { concat } from './files.js';
import { AVIF, blobUrl, failure, picture, seeded } from './support.js';

const get = (bytes) => loadImage(blobUrl(bytes), new AbortController().signal);
const bytes = (...values) => new Uint8Array(values);
const little = (length, ...values) =>
  bytes(...values.flatMap((value) => Array.from({ length }, (_, i) => value >> (i * 8))));
const big = (length, ...values) => little(length, ...values.reverse()).reverse();
const box = (type, ...content) => concat(big(4, concat(...content).length + 8), type, ...content);
const riff = (...chunk) => concat('RIFF', little(4, 36), 'WEBP', ...chunk);

const HEADERS = {
  PNG: (w, h) => concat(bytes(0x89), 'PNG\r\n\x1a\n', big(4, 13), 'IHDR', big(4, w, h)),
  'JPEG, after a thumbnail and padding': (w, h) =>
    concat(
      big(2, 0xffd8, 0xffe1, 11, 0xffc0, 0, 0, 1),
      bytes(1, 0, 0xff),
      big(2, 0xffc4, 2, 0xffc2, 11),
      bytes(8),
      big(2, h, w, 0, 0, 0xffda),
    ),
  'JPEG that starts with its size': (w, h) => concat(big(2, 0xffd8, 0xffc0, 11), bytes(8), big(2, h, w, 0, 0, 0xffda)),
  'lossy WebP': (w, h) => riff('VP8 ', little(4, 24), bytes(0, 0, 0, 0x9d, 1, 0x2a), little(2, w, h)),
  'lossless WebP': (w, h) => riff('VP8L', little(4, 24), bytes(0x2f), little(4, w - 1 + ((h - 1) << 14))),
  'extended WebP': (w, h) => riff('VP8X', little(4, 10, 0), little(3, w - 1, h - 1)),
  AVIF: (w, h) =>
    concat(
      box('ftyp', 'avif'),
      box('meta', big(4, 0), box('iprp', box('ipco', box('ispe', big(4, 0, 1, 1)), box('ispe', big(4, 0, w, h))))),
    ),
  GIF: (w, h) => concat('GIF89a', little(2, w, h)),
  'BMP, top row first': (w, h) => concat('BM', little(4, 0, 0, 0, 40, w, -h)),
};

describe("a picture's size", () => {
  for (const [format, header] of Object.entries(HEADERS)) {
    it(`is read from the header of ${format}`, () => {
      const random = seeded(6);
      for (let run = 0; run < 50; run++) {
        const [width, height] = [0, 1].map(() => 1 + Math.floor(random() * 16_000));
        const file = header(width, height);
        expect(countPixels(withoutProfile(file)[0])).to.equal(width * height);
        file[Math.floor(random() * file.length)] = random() * 256;
        expect(countPixels(withoutProfile(file.subarray(0, file.length - (run % 9)))[0])).to.be.at.least(0);
      }
    });
  }

  it('is what the browser decodes', async () => {
    const files = ['png', 'jpeg', 'webp'].map((type) => picture([['red', '#0f08', 'blue']], { type: `image/${type}` }));
    for (const file of [...files, fetch(AVIF).then(async (response) => new Uint8Array(await response.arrayBuffer()))]) {
      const { width, height } = await get(await file);
      expect(countPixels(await file)).to.equal(width * height);
    }
  });

  it('is checked before decoding, in every format that can pass the limit', async () => {
    for (const format of ['PNG', 'extended WebP', 'AVIF', 'GIF', 'BMP, top row first'])
      expect(await failure(get(HEADERS[format](30_000, 20_000)))).to.contain('600,000,000 pixels, over the limit');
    expect(await failure(get(HEADERS['extended WebP'](16_000, 16_000)))).to.match(
      /pixels in \d+ bytes, over the limit/,
    );
  });
});

describe('the semaphore', () => {
  it('starts jobs in order while their weights fit, and a heavier one alone', async () => {
    const acquire = createSemaphore(4);
    const running = new Set();
    const seen = [];
    const run = async (weight, index) => {
      const leave = await acquire(weight);
      seen.push([...running.add(index)]);
      await new Promise((resolve) => setTimeout(resolve));
      running.delete(index);
      leave();
    };
    await Promise.all([2, 2, 9, 1, 3].map(run));
    expect(seen).to.eql([[0], [0, 1], [2], [3], [3, 4]]);
  });
});
