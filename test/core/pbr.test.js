import { expect } from '@open-wc/testing';
import { draw, expectColor } from '../helpers.js';

const MATT = '<effect-mesh shape="plane" color="rgb(180 110 60)" roughness="1"></effect-mesh>';
const lit = (content, lights = '') => draw(content, `shading="pbr" ${lights}`);

describe('pbr lighting', () => {
  it('shows a matt surface that faces the camera near its own colour', async () => {
    expectColor((await lit(MATT)).center, [180, 110, 60], 16);
  });

  it('is dark when both lights are black', async () => {
    const chrome = '<effect-mesh shape="sphere" scale="4" metalness="1" roughness="0"></effect-mesh>';
    const picture = await lit(chrome, 'light-color="black" ambient="black"');
    expect(picture.find((r, g, b) => r + g + b > 0).count).to.equal(0);
  });

  it('tints the studio and the key light apart', async () => {
    const lights = 'ambient="blue" light-color="red" light-direction="0 0 1"';
    const [red, green, blue] = (await lit('<effect-mesh shape="plane" roughness="1"></effect-mesh>', lights)).center;
    expect(Math.min(red, blue)).to.be.above(180);
    expect(green).to.be.below(40);
  });

  it('takes nothing from a key light behind the surface', async () => {
    expectColor((await lit(MATT, 'ambient="black" light-direction="0 0 -1"')).center, [0, 0, 0], 0);
  });
});
