import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { defineEffect, number } from '../../elements/index.ts';
import { addMarkup, expectColor, frames, FRONT, messages, pictureOf } from '../helpers.js';
import { until } from '../page/support.js';
import { BLUE, expectIdle, shader, WHITE } from './support.js';

const SCENE = `effect-scene ${FRONT} style="width: 200px; height: 200px"`;

/** An element with the id `it` in a scene, and a panel after the scene. */
async function setUp(content, attributes = '', rows = '') {
  const [scene, panel] = addMarkup(
    `<${SCENE}>${content}</effect-scene><effect-controls for="it" ${attributes}>${rows}</effect-controls>`,
  ).children;
  await Promise.all([scene.settled(), panel.updateComplete]);
  await frames();
  return { scene, panel, it: scene.querySelector('#it') };
}

const rowsOf = (panel) => [
  ...new Set([...panel.shadowRoot.querySelectorAll('[data-attribute]')].map((row) => row.dataset.attribute)),
];
const find = (panel, attribute, selector = 'input:not([type=color])', at = 0) =>
  panel.shadowRoot.querySelectorAll(`[data-attribute="${attribute}"] ${selector}`)[at];

const noteOf = (panel, attribute) => find(panel, attribute, '.note').textContent;
const rangeOf = (panel, attribute, at) =>
  ['min', 'max', 'now'].map((end) => +find(panel, attribute, 'input', at).getAttribute(`aria-value${end}`));

function pointOf(element, share = 0.5) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [Math.round(left + width * share), Math.round(top + height / 2)];
}
const click = (element, share) => sendMouse({ type: 'click', position: pointOf(element, share) });

async function type(field, text) {
  await click(field);
  field.select();
  await sendKeys({ type: text });
}

describe('<effect-controls>', () => {
  it("offers the effect's own attributes, or those that are listed", async () => {
    const { panel } = await setUp('<xray-view id="it"></xray-view>');
    expect(rowsOf(panel)).to.eql(['occlusion-color', 'xray-style']);
    panel.setAttribute('controls', 'opacity, xrayStyle');
    await panel.updateComplete;
    expect(rowsOf(panel)).to.eql(['opacity', 'xray-style']);
    panel.controls = '*';
    await panel.updateComplete;
    expect(rowsOf(panel)).to.include.members(['parts', 'src', 'position', 'xray-style']);
  });

  it('changes the picture as a slider is dragged', async () => {
    const { scene, panel, it } = await setUp('<height-gradient id="it" shape="box" radius="1"></height-gradient>');
    const slider = find(panel, 'center', '.lil-slider');
    await sendMouse({ type: 'move', position: pointOf(slider) });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: pointOf(slider, 0.25) });
    await sendMouse({ type: 'up' });
    expect(it.getAttribute('center')).to.match(/^-0\.\d\d?$/);
    expect(it.center).to.be.closeTo(-0.5, 0.02);
    const up = -it.center / 2 + 0.5;
    expectColor((await pictureOf(scene)).center, [255 * up, 255 * (1 - up), 0]);
  });

  it('works by keyboard alone, and resets', async () => {
    const { panel, it } = await setUp('<rim-hover id="it"></rim-hover>', 'controls="rim-power active"');
    const changes = [];
    panel.addEventListener('effect-change', ({ attribute, value }) => changes.push([attribute, value]));
    find(panel, 'rim-power').focus();
    for (const press of ['ArrowUp', 'Tab', 'Enter', 'Tab', ' ']) await sendKeys({ press });
    expect(changes).to.eql([
      ['rim-power', '3.1'],
      ['rim-power', null],
      ['active', ''],
    ]);
    expect([it.hasAttribute('rim-power'), it.active]).to.eql([false, true]);
    expect(find(panel, 'rim-power').value).to.equal('3');
  });

  it('takes typed values beyond its slider, any CSS colour, and nothing that would warn', async () => {
    const { panel, it } = await setUp('<rim-hover id="it"></rim-hover>', 'controls="rim-power rim-color position"');
    await type(find(panel, 'rim-power'), '12.345');
    await type(find(panel, 'position', 'input', 1), '-7');
    await type(find(panel, 'rim-color'), 'rgb(0 0 255 / 20%)');
    expect([it.rimPower, it.getAttribute('position'), it.rimColor]).to.eql([12.345, '0 -7 0', 'rgb(0 0 255 / 20%)']);
    await type(find(panel, 'rim-color'), 'nonsense');
    expect(find(panel, 'rim-color').getAttribute('aria-invalid')).to.equal('true');
    expect(noteOf(panel, 'rim-color')).to.equal('Must be a CSS colour.');
    expect(messages).to.eql([]);

    // No driver reaches into the browser's own picker.
    const picker = find(panel, 'rim-color', '[type=color]');
    expect(picker.value).to.equal('#0000ff');
    picker.value = '#ff0000';
    picker.dispatchEvent(new Event('input'));
    expect(it.getAttribute('rim-color')).to.equal('#ff000033');
  });

  it('writes a choice at once, and text on Enter', async () => {
    const { panel, it } = await setUp('<rim-hover id="it"></rim-hover>', 'controls="shading linked-to"');
    find(panel, 'shading', 'select').focus();
    await sendKeys({ type: 'l' });
    expect(it.getAttribute('shading')).to.equal('lambert');
    await type(find(panel, 'linked-to'), 'it');
    expect(it.linkedTo).to.equal(null);
    await sendKeys({ press: 'Enter' });
    expect(it.getAttribute('linked-to')).to.equal('it');
  });

  it('follows attributes, properties and a replaced element', async () => {
    const { panel, it } = await setUp('<rim-hover id="it"></rim-hover>');
    it.setAttribute('rim-color', 'teal');
    it.rimPower = 5;
    await frames();
    expect([find(panel, 'rim-color').value, find(panel, 'rim-power').value]).to.eql(['teal', '5']);
    it.outerHTML = '<lava-scroll id="it"></lava-scroll>';
    await frames();
    expect(rowsOf(panel)).to.eql(['speed-x', 'speed-y', 'tint', 'preset']);
  });

  it('resets to what the page set last, by attribute or by property', async () => {
    const { panel, it } = await setUp('<rim-hover id="it" rim-color="teal"></rim-hover>');
    const canReset = (attribute) => find(panel, attribute, '.reset').getAttribute('aria-disabled') === 'false';
    const changes = [];
    panel.addEventListener('effect-change', ({ value }) => changes.push(value));
    it.rimPower = 5;
    await frames();
    expect([canReset('rim-color'), canReset('rim-power')]).to.eql([false, false]);
    for (const [attribute, text] of Object.entries({ 'rim-color': 'red', 'rim-power': '1.5' })) {
      await type(find(panel, attribute), text);
      await click(find(panel, attribute, '.reset'));
    }
    expect([it.getAttribute('rim-color'), it.getAttribute('rim-power'), it.rimPower]).to.eql(['teal', null, 5]);
    expect(changes.slice(0, 2)).to.eql(['red', 'teal']);

    await type(find(panel, 'rim-color'), 'red');
    it.setAttribute('rim-color', 'gold');
    await frames();
    expect(canReset('rim-color')).to.equal(false);
    await type(find(panel, 'rim-color'), 'blue');
    find(panel, 'rim-color').select();
    for (const press of ['Backspace', 'Tab']) await sendKeys({ press });
    expect(it.getAttribute('rim-color')).to.equal('gold');
  });

  it('switches off and resets each of its elements to its own value', async () => {
    const { scene, panel, it } = await setUp(
      '<effect-mesh id="it" shape="plane" shading="unlit" hidden></effect-mesh><effect-mesh id="twin"></effect-mesh>',
      'controls="shading"',
      '<effect-control for="it twin" attribute="hidden"></effect-control>',
    );
    const hidden = () => [...scene.children].map((child) => child.hidden);
    await click(find(panel, 'hidden'));
    expect(hidden()).to.eql([false, false]);
    await click(find(panel, 'hidden', '.reset'));
    expect(hidden()).to.eql([true, false]);
    find(panel, 'shading', 'select').focus();
    await sendKeys({ press: 'Home' });
    expect(it.getAttribute('shading')).to.equal(null);
    await click(find(panel, 'shading', '.reset'));
    expect(it.getAttribute('shading')).to.equal('unlit');
  });

  it('removes the attribute on a reset, where it serves an editor', async () => {
    const { panel, it } = await setUp('<rim-hover id="it" rim-color="teal"></rim-hover>', 'reset-to="default"');
    await click(find(panel, 'rim-color', '.reset'));
    expect(it.hasAttribute('rim-color')).to.equal(false);
  });

  it("offers a style's colour and opacity, which are its own although a mesh has them too", async () => {
    const { panel } = await setUp('<effect-mesh shape="box"><part-style id="it"></part-style></effect-mesh>');
    expect(rowsOf(panel)).to.include.members(['color', 'metalness', 'roughness', 'opacity', 'move']);
    expect([noteOf(panel, 'trail'), noteOf(panel, 'color')]).to.eql(['It needs a move.', '']);
  });

  it("takes labels and headings from an attribute's declaration", async () => {
    const attributes = {
      depth: { ...number(1), label: 'Water depth', group: 'Sea' },
      seed: { ...number(1), unlisted: true },
    };
    defineEffect('labelled-sea', { attributes, shader: 'void color(inout Surface s) {}' });
    const { panel } = await setUp('<labelled-sea id="it" shape="plane"></labelled-sea>');
    expect(rowsOf(panel)).to.eql(['depth']);
    expect(panel.shadowRoot.querySelector('.lil-gui .lil-gui').textContent).to.match(/^SeaWater depth/);
  });

  it("offers a shader's uniforms, as its GLSL changes", async () => {
    const glsl = (extra) => `uniform float amount; uniform vec3 inkColor; ${extra}
      void color(inout Surface s) { s.color = inkColor * amount; }`;
    const { scene, panel, it } = await setUp(
      `<shader-effect id="it" shape="box" amount="1" ink-color="red"><script type="x-shader">${glsl('')}</script></shader-effect>`,
    );
    await type(find(panel, 'amount'), '0.2');
    expectColor((await pictureOf(scene)).center, [51, 0, 0]);
    it.firstChild.text = glsl('uniform vec3 shift;');
    await frames();
    expect(find(panel, 'ink-color', '[type=color]').value).to.equal('#ff0000');
    await type(find(panel, 'shift', 'input', 2), '4');
    expect(it.getAttribute('shift')).to.equal('0 0 4');
  });

  it('works inside a scene, in a shadow root', async () => {
    const root = addMarkup('').attachShadow({ mode: 'open' });
    root.innerHTML = `<${SCENE}><rim-hover><effect-controls controls="active"></effect-controls></rim-hover></effect-scene>`;
    const panel = root.querySelector('effect-controls');
    await panel.updateComplete;
    await click(find(panel, 'active'));
    expect(panel.parentElement.active).to.equal(true);
  });

  it('fits its ranges to the content, and shows the value that "auto" stands for', async () => {
    const long = '<effect-mesh shape="box" scale="740 20 20" position="100 0 0"></effect-mesh>';
    const { scene, panel, it } = await setUp(`<section-cut id="it" normal="2 0 0">${long}</section-cut>`);
    expect(rangeOf(panel, 'offset')).to.eql([-270, 470, 100]);
    expect(find(panel, 'offset').value).to.equal('');
    find(panel, 'offset').focus();
    await sendKeys({ press: 'ArrowUp' });
    expect(it.offset).to.equal(105);
    it.offset = null;
    it.normal = '0 1 0';
    await scene.settled();
    expect(rangeOf(panel, 'offset')).to.eql([-10, 10, 0]);
    panel.target = it.firstChild;
    await panel.updateComplete;
    expect(rangeOf(panel, 'position')).to.eql([-3000, 3000, 100]);
    await expectIdle(scene);
  });

  it('runs a fade from the front of its content to the back', async () => {
    const { panel } = await setUp('<depth-fade-mesh id="it" shape="box" scale="1 1 2"></depth-fade-mesh>');
    expect([rangeOf(panel, 'fade-start'), rangeOf(panel, 'fade-end')]).to.eql([
      [3.5, 6.5, 5],
      [3.5, 6.5, 6],
    ]);
  });

  it('keeps the other numbers of an "auto" vector where they are', async () => {
    const { scene, panel } = await setUp(
      '<effect-mesh shape="box" position="0 2 3"></effect-mesh>',
      'controls="camera-target"',
    );
    scene.removeAttribute('camera-target');
    scene.id = 'it';
    await scene.settled();
    await frames();
    await type(find(panel, 'camera-target'), '1');
    expect(scene.getAttribute('camera-target')).to.equal('1 2 3');
  });

  it('keeps the view and the light where they are, and says which of a scene’s controls are idle', async () => {
    const controls = 'controls="camera-orbit light-direction skybox step"';
    const { scene, panel } = await setUp('<effect-mesh shape="box"></effect-mesh>', controls);
    panel.target = scene;
    await until(() => find(panel, 'skybox'));
    expect(rowsOf(panel).map((name) => noteOf(panel, name))).to.eql([
      'camera-position overrides it.',
      'unlit shading does not use it.',
      'It needs an environment.',
      'The scene has no steps.',
    ]);
    await type(find(panel, 'light-direction'), '1');
    expectColor(scene.lightDirection, [1, 0.6, 0.66], 0.01);
    scene.cameraPosition = null;
    await scene.settled();
    const [, elevation, zoom] = scene.getCameraView().orbit;
    await type(find(panel, 'camera-orbit'), '5');
    expectColor(scene.cameraOrbit, [5, elevation, zoom], 0.1);
  });

  it('lets a direction pass through zero', async () => {
    const { panel, it } = await setUp('<section-cut id="it" shape="box"></section-cut>');
    await click(find(panel, 'normal', '.lil-slider', 2));
    expect([rangeOf(panel, 'normal', 2)[2], it.normal]).to.eql([0, [0, 0, 1]]);
    expect(noteOf(panel, 'normal')).to.equal('Must be x, y, z, or 3 numbers that are not all 0.');
    await type(find(panel, 'normal'), '1');
    expect([it.normal, noteOf(panel, 'normal'), messages]).to.eql([[1, 0, 0], '', []]);
  });

  it("takes a uniform's range from its comment, or lets it go below 0", async () => {
    const glsl = `uniform float lift;
      uniform float _Blur = 2.0; // 1..32
      uniform int bands = 3;
      void color(inout Surface s) { s.color.r = lift * _Blur; }`;
    const { panel } = await setUp(shader(glsl, 'id="it"'));
    expect(rowsOf(panel)).to.eql(['lift', 'blur', 'bands']);
    expect(rowsOf(panel).map((name) => rangeOf(panel, name))).to.eql([
      [-1, 1, 0],
      [1, 32, 2],
      [0, 10, 3],
    ]);
    expect([noteOf(panel, 'lift'), noteOf(panel, 'bands')]).to.eql(['', 'The shader does not use it.']);
    panel.controls = 'active';
    await panel.updateComplete;
    expect(noteOf(panel, 'active')).to.equal('The shader does not use hover.');
  });

  it('says when another attribute overrides a control', async () => {
    const { panel, it } = await setUp('<depth-fade-mesh id="it" shape="box" fade-end="6"></depth-fade-mesh>');
    expect(noteOf(panel, 'fade-slope')).to.equal('fade-end overrides it.');
    it.removeAttribute('fade-end');
    await frames();
    expect(noteOf(panel, 'fade-slope')).to.equal('');
  });

  it('lights a hover effect while it is tuned', async () => {
    const { scene, panel } = await setUp(
      '<rim-hover id="it" shape="plane" color="black" rim-color="blue"></rim-hover>',
    );
    const blue = async () => (await pictureOf(scene)).center[2];
    await type(find(panel, 'rim-power'), '0');
    expect(await blue()).to.be.above(250);
    await until(async () => (await blue()) === 0);
  });

  it("lets the reader's hand win over an animation until they reset it", async () => {
    const { scene, panel, it } = await setUp(
      `<effect-mesh id="it" shape="plane" color="black" opacity="0.8">
        <effect-animate attribute="opacity" to="0" duration="4"></effect-animate>
      </effect-mesh>`,
      'controls="opacity"',
    );
    scene.time = 2;
    expectColor((await pictureOf(scene)).center, [153, 153, 153]);
    expect(find(panel, 'opacity').value).to.equal('0.4');
    await type(find(panel, 'opacity'), '1');
    scene.time = null;
    await expectIdle(scene);
    expectColor((await pictureOf(scene)).center, [0, 0, 0]);
    scene.time = 3;
    await click(find(panel, 'opacity', '.reset'));
    expect(it.getAttribute('opacity')).to.equal('0.8');
    expectColor((await pictureOf(scene)).center, [204, 204, 204]);
  });

  it('has rows of its own, with labels and ranges, for several elements', async () => {
    const { scene, panel, it } = await setUp(
      '<effect-mesh id="it" shape="plane" color="blue"></effect-mesh><effect-mesh id="twin" shape="plane" color="blue"></effect-mesh>',
      '',
      `<effect-control for="it, twin" attribute="hidden" label="<b>Gone</b>"></effect-control>
       <effect-control attribute="opacity" min="0.2" max="0.6" step="0.2"></effect-control>`,
    );
    const changed = [];
    document.addEventListener('effect-change', ({ element }) => changed.push(element.id));
    expect(rowsOf(panel)).to.eql(['hidden', 'opacity']);
    expect(find(panel, 'hidden', '.lil-name').textContent.trim()).to.equal('<b>Gone</b>');
    await click(find(panel, 'hidden'));
    expectColor((await pictureOf(scene)).center, WHITE);
    await click(find(panel, 'hidden'));
    expectColor((await pictureOf(scene)).center, BLUE);
    expect(changed).to.eql(['it', 'twin', 'it', 'twin']);
    await click(find(panel, 'opacity', '.lil-slider'), 0.4);
    expect(it.getAttribute('opacity')).to.equal('0.4');
    panel.lastElementChild.max = 1;
    panel.firstElementChild.remove();
    await frames();
    expect([rowsOf(panel), rangeOf(panel, 'opacity')]).to.eql([['opacity'], [0.2, 1, 0.4]]);
  });

  it('passes an accessibility audit, light and dark', async () => {
    const { panel } = await setUp('<height-gradient id="it" center="0.1"></height-gradient>', 'controls="*"');
    await click(panel.shadowRoot.querySelector('.lil-closed .lil-title'));
    await expect(panel).to.be.accessible();
    panel.parentElement.style.cssText = 'background: #111; color: #eee';
    await expect(panel).to.be.accessible();
  });

  it('names a wrong id or attribute', async () => {
    await setUp('<rim-hover id="it"></rim-hover>', 'controls="rim-colour"');
    addMarkup('<effect-controls for="nobody"></effect-controls>');
    await setUp('', '', '<effect-control for="it none" attribute="opacity" min="1" max="0"></effect-control>');
    await until(() => messages.length === 4);
    expect(messages[0]).to.include('has no "rim-colour". Did you mean "rim-color"?');
    expect(messages[1]).to.include('for="nobody" is not the id');
    expect(messages.slice(2).join()).to.match(/for="none"> is not the id.*needs a min below its max/);
  });
});
