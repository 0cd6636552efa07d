// On a GPU with no more than a phone has. The limits are lowered before the context is made.
import { expect } from '@open-wc/testing';
import { currentGpu } from '../../src/gl/context.ts';
import { draw, expectColor, messages, mount } from '../helpers.js';
import { glb } from '../load/files.js';
import { blobUrl } from '../load/support.js';
import { shownPart } from '../page/support.js';

const { prototype, MAX_TEXTURE_SIZE, MAX_VARYING_VECTORS } = WebGL2RenderingContext;
const LIMITS = { [MAX_TEXTURE_SIZE]: 4096, [MAX_VARYING_VECTORS]: 15 };
const { drawArraysInstanced, getParameter, shaderSource, texImage2D } = prototype;
const most = { side: 0, varyings: 0, instances: 0 };

prototype.getParameter = function (name) {
  return LIMITS[name] ?? getParameter.call(this, name);
};
prototype.texImage2D = function (...args) {
  most.side = Math.max(most.side, args[3], args[4]);
  return texImage2D.apply(this, args);
};
prototype.drawArraysInstanced = function (mode, first, count, instances) {
  most.instances = Math.max(most.instances, instances);
  // Software would take a minute over them all.
  return drawArraysInstanced.call(this, mode, first, count, Math.min(instances, 100));
};
prototype.shaderSource = function (shader, source) {
  // Some drivers count gl_FragCoord and gl_FrontFacing too.
  const inputs = new Set(source.match(/(?<=\bin \w+ )v_\w+/g)).size;
  most.varyings = Math.max(most.varyings, inputs + 2);
  return shaderSource.call(this, shader, source);
};

/** The URL of a triangle with this many GPU instances, all but the first far off. */
const instanced = (count) =>
  blobUrl(
    glb((file) => {
      const places = new Float32Array(count * 3).fill(9, 3);
      const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: file.accessor(places, 'VEC3') } } };
      const POSITION = file.accessor([-1, -1, 0, 1, -1, 0, 0, 1, 0], 'VEC3');
      file.show({ attributes: { POSITION } }, { node: { extensions } });
    }),
  );

describe('a small GPU', () => {
  it('fits a stack of effects into 15 varyings', async () => {
    const stack =
      '<xray-view><section-cut normal="0 1 0" offset="0.3"><rim-hover shape="box" color="red"></rim-hover></section-cut></xray-view>';
    expectColor((await draw(stack)).center, [255, 0, 0]);
    expect(most.varyings).to.be.within(10, 15);
    expect(messages).to.eql([]);
  });

  it('holds 950,000 GPU instances in a texture that fits', async () => {
    const COUNT = 950_000;
    expectColor((await draw(`<effect-mesh src="${instanced(COUNT)}" color="red"></effect-mesh>`)).center, [255, 0, 0]);
    expect(most.instances).to.equal(COUNT);
    expect(most.side).to.be.within(1024, 4096);
    expect(messages).to.eql([]);
  });

  it('notes a model that it has no room for, until that is replaced', async () => {
    // This leaves 2,049 texels beside the draws' tables, and an instance takes three.
    currentGpu().maxSize = 1025;
    try {
      const scene = await mount(`<effect-mesh src="${instanced(1000)}"></effect-mesh>`);
      expect(shownPart(scene, 'note').textContent).to.contain('no room');
      scene.firstChild.src = instanced(2);
      await scene.settled();
      expect(shownPart(scene, 'note')?.textContent).to.equal(undefined);
    } finally {
      currentGpu().maxSize = 4096;
    }
  });
});
