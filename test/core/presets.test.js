import { expect } from '@open-wc/testing';
import { UNIT, draw } from '../helpers.js';

const SIDE = 512;
const RAKING_LIGHT = 'shading="lambert" light-direction="1 1 1" light-color="white" ambient="black"';

/** One whole tile, a texel to a pixel. After five seconds it has moved by half, so its edges cross in the middle. */
const drawTile = (preset, lighting = '') =>
  draw(
    `<lava-scroll shape="plane" scale="${200 / UNIT}" preset="${preset}"></lava-scroll>`,
    `time="5" ${lighting} style="width: ${SIDE}px; height: ${SIDE}px"`,
  );

/** The mean change of colour from the line of pixels before `line` to that line. */
function stepAt(pixel, line) {
  let sum = 0;
  for (let at = 0; at < SIDE; at++) {
    const before = pixel(line - 1, at);
    sum += Math.hypot(...pixel(line, at).map((value, channel) => value - before[channel]));
  }
  return sum / SIDE;
}

describe('the built-in tiles', () => {
  for (const preset of ['lava', 'water']) {
    for (const [look, lighting] of Object.entries({ unlit: '', lit: RAKING_LIGHT })) {
      it(`shows no seam in ${look} ${preset}`, async () => {
        const picture = await drawTile(preset, lighting);
        for (const pixel of [picture.pixel, (y, x) => picture.pixel(x, y)]) {
          const [before, seam, after] = [-2, 0, 2].map((offset) => stepAt(pixel, SIDE / 2 + offset));
          expect(seam).to.be.within(1, (1.25 * (before + after)) / 2);
        }
      });
    }
  }

  it('paints lava as dark crust among bright melt', async () => {
    const { find } = await drawTile('lava');
    expect(find((r, g, b) => r < 90 && g < 70 && b < 70).count / SIDE ** 2).to.be.within(0.2, 0.7);
    expect(find((r, g, b) => r > 230 && g > 60 && b < 120).count / SIDE ** 2).to.be.within(0.15, 0.6);
  });

  it('paints water blue', async () => {
    const { find } = await drawTile('water');
    expect(find((r, g, b) => b > 150 && b > r + 50).count / SIDE ** 2).to.be.above(0.9);
  });
});
