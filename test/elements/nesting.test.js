import { expect } from '@open-wc/testing';
import { difference, draw, expectColor, messages, mount, pictureOf } from '../helpers.js';
import { BLUE, is, LIME, RED, ROBOT } from './support.js';

/** Each effect, set to change nothing. */
const NEUTRAL = {
  'xray-view': '>',
  'depth-fade-mesh': 'fade-start="50" fade-end="60">',
  'height-gradient': 'up-color="lime" down-color="lime">',
  'rim-hover': '>',
  'lava-scroll': `texture="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'><path d='M0 0h2v2H0z' fill='white'/></svg>">`,
  'shader-effect': '><script type="x-shader">void vertex(inout Surface s) {} void alpha(inout Surface s) {}</script>',
  'outline-view': 'outline-width="0">',
  'section-cut': 'offset="9">',
  'explode-view': 'amount="0">',
  'old-film': 'opacity="1" sepia="0" vignette="0" grain="0" scratches="0" dust="0" flicker="0">',
};

/** Each new effect, and what it shows at a point when it covers two lime balls. */
const ACTIVE = {
  'shader-effect': [
    '><script type="x-shader">void glow(inout Surface s) { s.color.r = 1.0; }</script>',
    0.5,
    [255, 255, 0],
  ],
  'outline-view': ['outline-color="blue" outline-width="9">', 0.86, BLUE],
  'section-cut': ['cap-color="red">', 0.5, RED],
  'explode-view': ['amount="1">', 1.1, LIME],
  'old-film': ['vignette="0" grain="0" scratches="0" dust="0" flicker="0">', 0.5, [167, 142, 105]],
};

const wrap = (tag, opening, content) => `<${tag} ${opening}${content}</${tag}>`;
const BALLS = [-0.5, 0.5]
  .map((x) => `<effect-mesh shape="sphere" color="lime" scale="0.6" position="${x} 0 0"></effect-mesh>`)
  .join('');

describe('nested effects', () => {
  for (const [tag, [opening, x, expected]] of Object.entries(ACTIVE)) {
    it(`<${tag}> works inside and around every other`, async () => {
      const scene = await mount('', 'time="0"');
      for (const [other, neutral] of Object.entries(NEUTRAL).filter(([other]) => other !== tag)) {
        for (const content of [
          wrap(tag, opening, wrap(other, neutral, BALLS)),
          wrap(other, neutral, wrap(tag, opening, BALLS)),
        ]) {
          scene.innerHTML = content;
          expectColor((await pictureOf(scene)).at(x, 0), expected);
        }
      }
      expect(messages).to.deep.equal([]);
    });
  }

  it('all at once leave a skinned model as it was', async () => {
    const robot = `<height-gradient ${ROBOT} animation="Run" ${NEUTRAL['height-gradient']}</height-gradient>`;
    const stacked = Object.entries(NEUTRAL).reduce((content, [tag, opening]) => wrap(tag, opening, content), robot);
    const [plain, picture] = [await draw(robot, 'time="0.2"'), await draw(stacked, 'time="0.2"')];
    expect(plain.find(is(LIME)).count).to.be.above(4000);
    expect(difference(plain, picture)).to.be.below(20);
    expect(messages).to.deep.equal([]);
  });
});
