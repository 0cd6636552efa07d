import { expect } from '@open-wc/testing';
import { mount } from '../helpers.js';
import { click } from '../page/support.js';
import { isShown, partOf } from './parts-support.js';

const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (type, options) {
  return type === 'webgl2' ? null : getContext.call(this, type, options);
};

describe('steps without WebGL 2', () => {
  it('can be read one after another, labels included', async () => {
    const scene = await mount(
      `<effect-mesh shape="box">
        <effect-step><p>Open it</p></effect-step>
        <effect-step><effect-hotspot leader>Check the rings</effect-hotspot></effect-step>
      </effect-mesh>`,
      'style="width: 400px; height: 300px"',
    );
    const texts = [...scene.querySelectorAll('p, effect-hotspot')];
    expect(texts.map(isShown)).to.eql([true, false]);
    await click(partOf(scene, 'next'));
    expect(texts.map(isShown)).to.eql([false, true]);
    const { x, y, height } = texts[1].getBoundingClientRect();
    expect(document.elementFromPoint(x + 20, y + height / 2)).to.equal(texts[1]);
  });
});
