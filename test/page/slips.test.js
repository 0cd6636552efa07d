import { expect } from '@open-wc/testing';
import { addMarkup, draw, messages, mount } from '../helpers.js';
import { BOX, RED, rowUrl, until, WHITE } from './support.js';

const colors = (picture) => [-0.8, 0, 0.8].map((x) => picture.at(x, 0));
const mesh = (attributes) => `<effect-mesh color="red" ${attributes}></effect-mesh>`;
const hasFetchedAdvice = () => performance.getEntriesByType('resource').some(({ name }) => name.includes('advice'));

performance.setResourceTimingBufferSize(5000);

describe('an attribute that an element does not have', () => {
  it('is no concern, and fetches nothing, if it is global, data, ARIA, a uniform or a framework’s', async () => {
    const foreign =
      'id="a" class="b" style title="c" lang="en" dir="ltr" tabindex="-1" role="none" slot="" itemprop="d" data-x ' +
      'aria-label="e" onclick="" v-cloak x-show hx-get :color @click _ngcontent-c1 wire:key data-v-1a2b';
    const shader = 'uniform float edgeWidth; void color(inout Surface s) { s.color.r = edgeWidth; }';
    await mount(
      `<effect-mesh shape="box" ${foreign}><effect-hotspot position="0 0 -1">Behind</effect-hotspot></effect-mesh>` +
        `<shader-effect edge-width="1"><script type="x-shader">${shader}</script></shader-effect>`,
      'class="wide" data-theme="dark"',
    );
    expect([messages, hasFetchedAdvice()]).to.eql([[], false]);
  });

  for (const [content, attributes, said] of [
    [mesh('colour="blue"'), '', '<effect-mesh> has no attribute "colour". Nearest: "color".'],
    ['<rim-hover rimColor="blue"></rim-hover>', '', '<rim-hover> has no attribute "rimcolor". Nearest: "rim-color".'],
    [mesh('parts="Head"'), '', '<effect-mesh> has no attribute "parts". To leave parts out, use "hide-parts".'],
    [BOX, 'camera-control', '<effect-scene> has no attribute "camera-control". Nearest: "camera-controls".'],
    ['<effect-hotspot postion="1 0 0"></effect-hotspot>', '', 'has no attribute "postion". Nearest: "position".'],
    ['<height-gradient up-colour="red" wc-ready></height-gradient>', '', 'Nearest: "up-color".'],
    [mesh('animate'), '', 'Nearest: "animation".'],
    [mesh('scael="2"').repeat(3), '', 'Nearest: "scale".'],
  ]) {
    it(`gets one warning: ${said}`, async () => {
      await mount(content, attributes);
      expect(messages).to.have.length(1);
      expect(messages[0]).to.contain(said);
    });
  }

  it('gets one on a tool beside the scene, too', async () => {
    await mount('<rim-hover id="rim" shape="box"></rim-hover>');
    addMarkup(`<effect-source for="rim" editible></effect-source>
      <effect-controls for="rim"><effect-control attribute="rim-power" lable="Power"></effect-control></effect-controls>`);
    await until(() => messages.length > 1);
    expect(messages).to.have.members([
      '<effect-source> has no attribute "editible". Nearest: "editable".',
      '<effect-control> has no attribute "lable". Nearest: "label".',
    ]);
  });

  it('is offered nothing that is far off', async () => {
    await mount(mesh('wobble'));
    expect(messages).to.eql(['<effect-mesh> has no attribute "wobble".']);
    expect(hasFetchedAdvice()).to.equal(true);
  });
});

describe('curly quotes', () => {
  it('around a URL, a name or a list are left out', async () => {
    const url = await rowUrl('A', 'B', 'C');
    expect(colors(await draw(mesh(`src=“${url}” hide-parts=”B”`)))).to.eql([RED, WHITE, RED]);
    expect(colors(await draw(mesh(`src=‘${url}’ hide-parts=“A,C″`)))).to.eql([WHITE, RED, WHITE]);
    expect(colors(await draw(mesh(`src="${url}" hide-parts="“A”, “B”"`)))).to.eql([WHITE, WHITE, RED]);
    await mount(mesh('src=“/docs/public/models/robot.glb” animation=“Walk”'), 'time="0"');
    expect(messages).to.eql([]);
  });

  it('match a name that has them, or has straight ones', async () => {
    const url = await rowUrl('“Big” end', "Driver's door", '“Pin”');
    const hiding = async (names) => colors(await draw(mesh(`src="${url}" hide-parts="${names}"`)));
    expect(await hiding('“Big” end, “Pin”')).to.eql([WHITE, RED, WHITE]);
    expect(await hiding('Driver’s door')).to.eql([RED, WHITE, RED]);
    expect(messages).to.eql([]);
  });

  it('hold a value with spaces together, in the capitals that the model has', async () => {
    const url = await rowUrl('Left Wheel', 'Door', 'Roof 2');
    const hiding = async (names) => colors(await draw(mesh(`src=“${url}” hide-parts=${names}`)));
    expect(await hiding('“Left Wheel, Door”')).to.eql([WHITE, WHITE, RED]);
    expect(await hiding('“Roof 2”')).to.eql([RED, RED, WHITE]);
    expect(await hiding('”*Wheel, Do*”')).to.eql([WHITE, WHITE, RED]);
    expect(colors(await draw(mesh('shape="plane" scale=“0.5 1 1” position=“0.8 0 0″')))).to.eql([WHITE, WHITE, RED]);
  });

  it('are named as the cause where HTML has cut a value at its first space', async () => {
    await mount(mesh('shape="box" hide-parts=“Left arm”'));
    expect(messages.join()).to.contain('hide-parts=“Left is cut short').and.not.contain('has no attribute');
  });
});
