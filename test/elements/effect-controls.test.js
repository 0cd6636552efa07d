import { expect, waitUntil } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { addMarkup, expectColor, frames, FRONT, messages, pictureOf } from '../helpers.js';

const SCENE = `effect-scene ${FRONT} style="width: 200px; height: 200px"`;

/** An element with the id `it` in a scene, and a panel after the scene. */
async function setUp(content, attributes = '') {
  const [scene, panel] = addMarkup(
    `<${SCENE}>${content}</effect-scene><effect-controls for="it" ${attributes}></effect-controls>`,
  ).children;
  await Promise.all([scene.settled(), panel.updateComplete]);
  return { scene, panel, it: scene.querySelector('#it') };
}

const rowsOf = (panel) => [
  ...new Set([...panel.shadowRoot.querySelectorAll('[data-attribute]')].map((row) => row.dataset.attribute)),
];
const find = (panel, attribute, selector = 'input:not([type=color])', at = 0) =>
  panel.shadowRoot.querySelectorAll(`[data-attribute="${attribute}"] ${selector}`)[at];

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
    expect(find(panel, 'rim-color').ariaInvalid).to.equal('true');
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
    await click(find(panel, 'rim-power', '.reset'));
    expect(it.rimPower).to.equal(3);
    it.outerHTML = '<lava-scroll id="it"></lava-scroll>';
    await frames();
    expect(rowsOf(panel)).to.eql(['speed-x', 'speed-y', 'tint', 'preset']);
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
    await waitUntil(() => messages.length === 2, '', { timeout: 20_000 });
    expect(messages[0]).to.include('has no "rim-colour". Did you mean "rim-color"?');
    expect(messages[1]).to.include('for="nobody" is not the id');
  });
});
