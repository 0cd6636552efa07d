import { expect } from '@open-wc/testing';
import { difference, messages } from '../helpers.js';
import { fencesIn, showExample } from './examples.js';

const withoutTools = (markup) => markup.replace(/<effect-(controls|source).*\n/g, '');

describe('the course', () => {
  for (const lesson of ['wall-vision', 'depth-fade', 'height-gradient', 'rim-light', 'scrolling-lava']) {
    it(`ends ${lesson} with the picture of the built-in element`, async () => {
      const finished = withoutTools(
        (await fencesIn(`lessons/${lesson}`, 'html')).findLast((it) => it.includes('<shader-effect')),
      );
      const [builtIn] = await fencesIn(`lessons/${lesson}`, 'html static');
      const replaced = (markup) => finished.replace(/<shader-effect[^]*<\/shader-effect>/, markup);
      const picture = await showExample(finished);
      // Where two surfaces cross inside a pixel, `nearest` may give it a sample more or less.
      expect(difference(picture, await showExample(replaced(builtIn)))).to.be.at.most(2);
      expect(messages).to.deep.equal([]);
      // Neither of the two does nothing.
      const plain = builtIn.replace(/^<[\w-]+/, '<effect-mesh').replace(/[\w-]+>\s*$/, 'effect-mesh>');
      expect(difference(picture, await showExample(replaced(plain)))).to.be.above(300);
    });
  }
});
