import { expect } from '@open-wc/testing';
import { Resampler, rowArea } from '../../src/features/environment/panorama.ts';
import { MIRROR_WIDTH, prefilter } from '../../src/features/environment/prefilter.ts';
import { readHdr } from '../../src/features/environment/read-hdr.ts';
import { LoadError } from '../../src/loaders/errors.ts';
import { Pacer } from '../../src/loaders/pacer.ts';
import { concat } from './files.js';
import { seeded } from './support.js';

function decode(bytes) {
  const picture = [];
  for (const [y, row] of readHdr(bytes).rows) picture[y] = [...row];
  return picture;
}

/** The three ways to store a row of RGBE pixels. */
const encoders = [
  (row) => row.flat(),
  (row) => row.flatMap((pixel, x) => (pixel === row[x - 1] && pixel !== row[x - 2] ? [1, 1, 1, 1] : pixel)),
  (row) => {
    if (row.length < 8) return row.flat();
    const bytes = [2, 2, row.length >> 8, row.length & 255];
    for (let channel = 0; channel < 4; channel++) {
      for (let x = 0, count; x < row.length; x += count) {
        for (count = 1; row[x + count] === row[x];) count++;
        if (count > 1) bytes.push(128 + count, row[x][channel]);
        else bytes.push((count = Math.min(3, row.length - x)), ...row.slice(x, x + 3).map((pixel) => pixel[channel]));
      }
    }
    return bytes;
  },
];

function randomFile(random) {
  const below = (count) => Math.floor(random() * count);
  const [width, height] = [1 + below(random() < 0.1 ? 300 : 20), 1 + below(4)];
  let pixel;
  const next = () =>
    pixel && below(2) ? pixel : (pixel = [below(256), 128 + below(128), below(256), 110 + below(40)]);
  const rows = Array.from({ length: height }, () => Array.from({ length: width }, next));
  const [isUpward, isLeftward] = [!below(4), !below(4)];
  const header = ['#?RGBE', '# -Y 1 +X 1', 'FORMAT=32-bit_rle_rgbe', '', ''].join(below(2) ? '\n' : '\r\n');
  const size = `${isUpward ? '+' : '-'}Y ${height} ${isLeftward ? '-' : '+'}X ${width}\n`;
  const stored = (isUpward ? rows.toReversed() : rows).map((row) => (isLeftward ? row.toReversed() : row));
  const bytes = concat(header, size, new Uint8Array(stored.flatMap((row) => encoders[below(3)](row))));
  const light = rows.map((row) => row.flatMap(([r, g, b, e]) => [r, g, b].map((value) => value * 2 ** (e - 136))));
  return { bytes, light };
}

describe('Radiance files', () => {
  it('give back the light that was stored, however their rows are packed and turned', () => {
    const random = seeded(12);
    for (let round = 0; round < 200; round++) {
      const { bytes, light } = randomFile(random);
      expect(decode(bytes)).to.eql(light);
    }
  });

  it('are refused when cut off, and give finite light or a plain error when damaged', () => {
    const random = seeded(13);
    for (let round = 0; round < 300; round++) {
      const { bytes } = randomFile(random);
      const anywhere = () => Math.floor(random() * bytes.length);
      expect(() => decode(bytes.subarray(0, anywhere()))).to.throw('cut off or damaged');
      for (let count = 3; count--;) bytes[anywhere()] = random() * 256;
      let outcome;
      try {
        outcome = decode(bytes).flat().every(Number.isFinite);
      } catch (error) {
        outcome = error instanceof LoadError;
      }
      expect(outcome).to.equal(true);
    }
  });

  it('are refused from their header, with the cause', () => {
    const read = (text) => () => readHdr(concat(`#?RADIANCE\n${text}\n`));
    expect(read('\n-Y 10 +X 16385')).to.throw('16,385 columns, over the limit of 16,384');
    expect(read('\n-Y 8193 +X 10')).to.throw('8,193 rows, over the limit of 8,192');
    expect(read('FORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1')).to.throw('XYZE');
    expect(read('\n+X 1 -Y 1')).to.throw('column by column');
  });
});

describe('an environment of one bright pixel', () => {
  const [width, height, x, y] = [1500, 750, 3, 201];
  const [down, round] = [((y + 0.5) / height) * Math.PI, ((x + 0.5) / width - 0.5) * 2 * Math.PI];
  let levels;
  /** The light at an angle from the sun, toward the top pole and past it. */
  const beside = (level, angle) => {
    const out = Math.sin(down - angle);
    return level.sample(out * Math.cos(round), Math.cos(down - angle), out * Math.sin(round))[0];
  };

  before(async () => {
    const mirror = new Resampler(MIRROR_WIDTH, width, 0.5);
    const step = Math.PI / height;
    const row = new Float32Array(width * 3);
    for (let at = 0; at < height; at++) {
      // It casts a light of 1 on a surface that faces it.
      row[x * 3] = at === y ? 1 / (step * step * Math.sin(down)) : 0;
      mirror.add(row, (at + 0.5) * step, step);
    }
    ({ levels } = await prefilter(mirror.finish(), new Pacer(new AbortController().signal)));
  });

  it('keeps its energy at every roughness', () => {
    for (const level of levels) {
      const { step } = level;
      let energy = 0;
      for (let at = 0; at < level.height; at++) {
        energy += level.row(at).reduce((sum, value) => sum + value) * rowArea(at * step, step) * step * step;
      }
      expect(energy).to.be.closeTo(1, 0.02);
    }
  });

  it('lights matt surfaces by the cosine law, across the seam and the pole', () => {
    for (const angle of [-2, -1.3, -0.5, 0, 0.4, down, 1.3, 2.5]) {
      expect(beside(levels.at(-1), angle) * Math.PI).to.be.closeTo(Math.max(Math.cos(angle), 0), 0.01);
    }
  });

  it('makes the highlight that GGX describes', () => {
    for (const level of [1, 2, 3]) {
      const alpha = 2 ** (level - 7);
      for (const angle of [0, 1, 2, 4, 8].map((widths) => widths * alpha)) {
        const exact = alpha ** 2 / (4 * Math.PI * (Math.cos(angle / 2) ** 2 * (alpha ** 2 - 1) + 1) ** 2);
        // The far tail, at 0.3% of the peak, is summed on a coarse grid.
        const slack = angle > 4 * alpha ? 2 : 1.4;
        expect(beside(levels[level], angle) / exact, `alpha ${alpha} at ${angle}`).to.be.within(1 / slack, slack);
      }
    }
  });
});
