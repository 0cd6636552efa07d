import { draw, expectColor } from '../helpers.js';

const FADE = 'shape="plane" color="red" fade-start="4" fade-end="8"';

describe('worked values', () => {
  const cases = [
    ['<effect-mesh shape="box" color="grey" position="0 0 1.5"></effect-mesh><xray-view shape="sphere">', [62, 19, 0]],
    [`<depth-fade-mesh ${FADE}>`, [255, 64, 64]],
    [`<depth-fade-mesh ${FADE} darken>`, [207, 64, 64]],
    ['<height-gradient shape="box" center="-0.1">', [191, 64, 0]],
    ['<rim-hover shape="plane" color="black" rotation="0 60 0" rim-power="2" active>', [64, 64, 64]],
    [
      '<effect-mesh shape="plane" shading="lambert" rotation="0 60 0">',
      [188, 188, 188],
      'light-direction="0 0 1" light-color="white" ambient="black"',
    ],
  ];
  for (const [content, expected, attributes] of cases) {
    it(content, async () => expectColor((await draw(content, attributes)).center, expected, 1));
  }
});
