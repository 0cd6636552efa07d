import { expect } from '@open-wc/testing';
import { difference, expectColor, draw, messages } from '../helpers.js';
import { isChromium } from '../tools/client.js';
import { fencesIn, showExample } from './examples.js';

const TAGS =
  'shader-effect outline-view edge-view bloom-view section-cut explode-view effect-hotspot effect-animate old-film'.split(
    ' ',
  );

describe('the manual', () => {
  // In Chromium, the site's tests draw every snippet.
  for (const tag of isChromium ? [] : TAGS) {
    it(`has examples of <${tag}> that work as written`, async () => {
      const examples = await fencesIn(`elements/${tag}`, 'html');
      expect(examples).not.to.be.empty;
      for (const example of examples) expect((await showExample(example)).find().count, example).to.be.above(1000);
      expect(messages).to.deep.equal([]);
    });
  }

  it('has recipes for toon shading, dissolve and a hologram', async () => {
    const [toon, dissolve, hologram] = await fencesIn('your-own-effects', 'html');
    const without = (scene) => (scene.querySelector('shader-effect').textContent = '');

    // Bands leave few colours, where lighting gives many.
    const commonest = ({ data }) => {
      const counts = new Map();
      for (const color of new Uint32Array(data.buffer)) counts.set(color, (counts.get(color) ?? 0) + 1);
      return [...counts.values()]
        .sort((a, b) => b - a)
        .slice(2, 8)
        .reduce((sum, count) => sum + count);
    };
    expect(commonest(await showExample(toon))).to.be.above(3 * commonest(await showExample(toon, 1.3, without)));

    const whole = await showExample(dissolve, 0, without);
    expect(difference(await showExample(dissolve, 0), whole)).to.be.below(whole.find().count / 50);
    expect((await showExample(dissolve, 1.6)).find().count / whole.find().count).to.be.within(0.25, 0.85);
    expect((await showExample(dissolve, 3)).find().count).to.equal(0);

    const beam = await showExample(hologram);
    expect(beam.find((r, g, b) => b > r + 15).count / beam.find().count).to.be.above(0.85);
    expect(difference(beam, await showExample(hologram, 1.55))).to.be.above(500);
    expect(messages).to.deep.equal([]);
  });

  it('defines its two tags as written', async () => {
    for (const source of await fencesIn('your-own-effects', 'js')) {
      const module = source.replace("'effect-scene'", `'${location.origin}/elements/index.ts'`);
      await import(/* @vite-ignore */ URL.createObjectURL(new Blob([module], { type: 'text/javascript' })));
    }
    expectColor((await draw('<ink-wash shape="box"></ink-wash>')).center, [191, 223, 223]);
    expectColor(
      (await draw('<ink-wash shape="box"></ink-wash><photo-negative></photo-negative>')).center,
      [64, 32, 32],
    );
  });
});
