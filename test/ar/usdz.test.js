// usdz.test.mjs has OpenUSD judge the file. This has each browser make one, since it is Safari that must.
import { expect } from '@open-wc/testing';
import { unzipSync } from 'fflate';
import { makeUsdz } from '../../src/features/ar/usdz/usdz.ts';
import { difference, expectColor, mount, pictureOf, quadrants, readPicture } from '../helpers.js';

describe('a USDZ', () => {
  it('has its texture upright and tinted, and leaves the picture as it was', async () => {
    const element = await mount(`<effect-mesh shape="plane" texture="${quadrants()}" color="#80ffff"></effect-mesh>`);
    const before = await pictureOf(element);
    const files = unzipSync(new Uint8Array(await (await makeUsdz(element.scene)).arrayBuffer()));
    const [root, mesh, image, ...others] = Object.keys(files);
    expect([root, mesh, others]).to.deep.equal(['scene.usda', 'meshes/0.usda', []]);
    const { pixel } = await readPicture(new Blob([files[image]]));
    expectColor([pixel(16, 16), pixel(48, 16), pixel(16, 48)].flat(), [128, 0, 0, 0, 255, 0, 0, 0, 255], 4);
    expect(difference(before, await pictureOf(element))).to.equal(0);
  });
});
