import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { addMarkup, expectColor, frames, hoverAt, messages, mount, pictureOf, UNIT } from '../helpers.js';
import { dataUrl, glb } from '../load/files.js';
import { until } from '../tools/until.js';
import { boxIn, isShown, partOf, squares } from './parts-support.js';
import { BLUE, expectIdle, LIME, RED, WHITE } from './support.js';

const MODEL = squares(['Left', -0.6, 0, 0.3], ['Right', 0.6, 0, 0.3]);
const mesh = (content) =>
  `<effect-mesh src="${MODEL}"><part-style parts="Left, Right" color="red"></part-style>${content}</effect-mesh>`;
const paint = (condition, color, parts = 'Left') =>
  `<effect-when duration="0" ${condition}><part-style parts="${parts}" color="${color}"></part-style></effect-when>`;
const byId = (id) => document.getElementById(id);
const expectLeft = async (scene, color) => expectColor((await pictureOf(scene)).at(-0.6, 0), color);

async function clickOn(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  await sendMouse({ type: 'click', position: [Math.round(x + width / 2), Math.round(y + height / 2)] });
}

const RADIOS = `<form><input type="radio" name="c" id="plain" checked><input type="radio" name="c" id="lime">
  <input type="radio" name="c" id="blue"><input type="reset" id="clear"></form>`;

describe('<effect-when>', () => {
  it('follows radios that the reader, a script or a reset changes, and is then idle', async () => {
    const form = addMarkup(RADIOS).firstChild;
    const scene = await mount(mesh(paint('checked="lime"', 'lime') + paint('checked="blue"', 'blue')));
    await expectLeft(scene, RED);
    await clickOn(byId('lime'));
    await expectLeft(scene, LIME);
    byId('blue').checked = true;
    await expectLeft(scene, BLUE);
    byId('plain').checked = true;
    await expectLeft(scene, RED);
    byId('lime').checked = true;
    await expectLeft(scene, LIME);
    form.reset();
    await expectLeft(scene, RED);
    await clickOn(byId('blue'));
    await expectLeft(scene, BLUE);
    await clickOn(byId('clear'));
    await until(() => !scene.querySelector('[data-current]'));
    await expectLeft(scene, RED);
    await expectIdle(scene);
    expect(messages).to.eql([]);
  });

  it('follows an option however its list is set', async () => {
    const list = addMarkup('<select><option>a</option><option id="b">b</option></select>').firstChild;
    const scene = await mount(mesh(paint('checked="#b"', 'lime')));
    for (const [change, color] of [
      [() => (list.value = 'b'), LIME],
      [() => (list.selectedIndex = 0), RED],
      [() => (byId('b').selected = true), LIME],
      [() => (list.options[0].selected = true), RED],
    ]) {
      change();
      await expectLeft(scene, color);
    }
  });

  it('reads what the browser has restored when the page is shown again', async () => {
    const box = addMarkup('<input type="checkbox" id="box">').firstChild;
    const scene = await mount(mesh(paint('checked="box"', 'lime')));
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'checked').set.call(box, true);
    dispatchEvent(new PageTransitionEvent('pageshow'));
    await expectLeft(scene, LIME);
  });

  it("finds an input that comes later or is replaced, and keeps a framework's own setter", async () => {
    const scene = await mount(mesh(paint('unchecked="box"', 'lime')));
    await expectLeft(scene, RED);
    expect(messages).to.eql(['<effect-when> unchecked="box" is the id of no element.']);
    const holder = addMarkup('<input type="checkbox" id="box">');
    await expectLeft(scene, LIME);
    holder.innerHTML = '<input type="checkbox" id="box" checked>';
    const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'checked');
    const tracked = [];
    const set = (value) => tracked.push(value) && native.set.call(byId('box'), value);
    Object.defineProperty(byId('box'), 'checked', { ...native, set });
    await expectLeft(scene, RED);
    byId('box').checked = false;
    await expectLeft(scene, LIME);
    expect(tracked).to.eql([false]);
  });

  it('needs all the choices and steps around it, for meshes, labels and captions too', async () => {
    addMarkup('<input type="checkbox" id="a"><input type="checkbox" id="b" checked>');
    const scene = await mount(
      mesh(`<effect-step></effect-step><effect-step duration="0">
        <effect-when checked="a" duration="0"><effect-when checked="b" duration="0"><b>Both</b>
          <effect-mesh shape="plane" color="blue" scale="0.3"></effect-mesh>
          <effect-hotspot anchor="Right">Here</effect-hotspot>
        </effect-when></effect-when></effect-step>`),
    );
    for (const [step, a, b] of [
      [2, false, true],
      [2, true, true],
      [2, true, false],
      [1, true, true],
    ]) {
      [scene.step, byId('a').checked, byId('b').checked] = [step, a, b];
      const isOn = step === 2 && a && b;
      expectColor((await pictureOf(scene)).center, isOn ? BLUE : WHITE);
      expect(['effect-hotspot', 'b'].map((tag) => isShown(scene.querySelector(tag)))).to.eql([isOn, isOn]);
    }
  });

  it('stacks the captions of choices that hold together', async () => {
    addMarkup('<input type="checkbox" id="a" checked>');
    const scene = await mount(
      mesh('<effect-when checked="a">One</effect-when><effect-when checked="a">Two</effect-when>'),
    );
    const [one, two] = [...scene.querySelectorAll('effect-when')].map((each) => boxIn(scene, partOf(each, 'caption')));
    expect(two.top - one.bottom).to.be.within(4, 8);
  });

  it('switches the variant of the models that have it, and gives it back', async () => {
    const src = dataUrl(
      glb((file) => {
        file.square({});
        const { json } = file;
        const colors = [RED, LIME, BLUE].map((color) => [...color.map((value) => value / 255), 1]);
        json.materials = colors.map((baseColorFactor) => ({ pbrMetallicRoughness: { baseColorFactor } }));
        json.extensions = { KHR_materials_variants: { variants: [{ name: 'Lime' }, { name: 'Blue' }] } };
        const mappings = [0, 1].map((at) => ({ material: at + 1, variants: [at] }));
        Object.assign(json.meshes[0].primitives[0], {
          material: 0,
          extensions: { KHR_materials_variants: { mappings } },
        });
      }),
    );
    addMarkup('<input type="checkbox" id="box" checked>');
    const scene = await mount(`<effect-mesh src="${src}" variant="Blue"></effect-mesh>
      <effect-mesh src="${MODEL}" position="0 9 0"></effect-mesh><effect-when checked="box" variant="Lime"></effect-when>`);
    await expectLeft(scene, LIME);
    byId('box').checked = false;
    await expectLeft(scene, BLUE);
    byId('box').checked = true;
    await expectLeft(scene, LIME);
    expect(messages).to.eql([]);

    // On the way, the old colour stands in for the new material's own.
    scene.lastChild.duration = 60;
    byId('box').checked = false;
    await until(() => scene.scene.items[0].style?.color[3] < 1);
    const [red, green, blue, share] = scene.scene.items[0].style.color;
    expectColor([red * 255, green * 255, blue * 255], LIME);
    expect(share).to.be.above(0.5);
    scene.lastChild.duration = 0;
    byId('box').checked = true;
    scene.lastChild.variant = 'Lim';
    await expectLeft(scene, BLUE);
    expect(messages.join()).to.contain('the model has no "Lim". Nearest: "Lime"');
  });

  it("eases, and keeps the reader's view", async () => {
    addMarkup('<input type="checkbox" id="box">');
    const scene = await mount(mesh(paint('checked="box"', 'blue')), 'camera-controls');
    const when = scene.querySelector('effect-when');
    scene.focus();
    await sendKeys({ press: 'ArrowLeft' });
    await scene.settled();
    const { orbit } = scene.getCameraView();
    when.duration = 60;
    byId('box').checked = true;
    await frames(5);
    const [red, , blue] = scene.scene.items[0].style.color;
    expect(red).to.be.within(0.5, 1).and.not.equal(1);
    expect(red + blue).to.be.closeTo(1, 1e-6);
    when.duration = 0;
    byId('box').checked = false;
    await scene.settled();
    expect(scene.getCameraView().orbit[0]).to.be.closeTo(orbit[0], 0.1).and.be.closeTo(15, 0.1);
  });

  it('names its mistakes', async () => {
    addMarkup('<select id="list"></select>');
    await mount(mesh(paint('checked', 'lime') + paint('checked="list"', 'lime') + paint('checked="a b"', 'lime')));
    expect(messages).to.have.length(3);
    ['never applies', 'names a <select>', 'inside another'].forEach((words, at) =>
      expect(messages[at]).to.contain(words),
    );
  });
});

describe('an effect that is linked to an input', () => {
  const quiz = (type) => {
    addMarkup(`<form hidden><label><input type="${type}" name="q" id="left"> West</label>
      <input type="${type}" name="q" id="right" aria-label="East"></form>`);
    const rim = (parts) => `<rim-hover parts="${parts}" linked-to="${parts.toLowerCase()}"></rim-hover>`;
    return mount(mesh(rim('Left') + rim('Right')));
  };
  const lit = (scene) => [...scene.querySelectorAll('rim-hover')].map(({ node }) => node.isLit);
  async function clickPart(scene, x, outcome) {
    await hoverAt(scene, 100 + x * UNIT, 100);
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'up' });
    await until(outcome);
    await hoverAt(scene, 100, 10);
  }

  it('clicks it, and stays lit while it is checked', async () => {
    const scene = await quiz('radio');
    const changes = [];
    byId('left').form.onchange = ({ target }) => changes.push(target.id);
    await clickPart(scene, -0.6, () => byId('left').checked);
    expect(lit(scene)).to.eql([true, false]);
    await clickPart(scene, 0.6, () => byId('right').checked);
    expect(lit(scene)).to.eql([false, true]);
    byId('left').form.reset();
    await scene.settled();
    expect([lit(scene), changes]).to.eql([
      [false, false],
      ['left', 'right'],
    ]);
    await expectIdle(scene);
  });

  it('toggles a checkbox by a tap', async () => {
    const scene = await quiz('checkbox');
    const { left, top } = scene.getBoundingClientRect();
    const tap = { pointerType: 'touch', isPrimary: true, clientX: left + 100 + 0.6 * UNIT, clientY: top + 100 };
    for (const checked of [true, false]) {
      for (const type of ['pointerdown', 'pointerup'])
        scene.scene.host.pictureBox.dispatchEvent(new PointerEvent(type, tap));
      await until(() => byId('right').checked === checked);
    }
    expect(byId('left').checked).to.equal(false);
  });

  it("is worked by the keyboard, under its label's name", async () => {
    const scene = await quiz('radio');
    scene.focus();
    await scene.settled();
    expect(partOf(scene, 'label').textContent).to.equal('West, 1 of 2');
    await sendKeys({ press: 'ArrowRight' });
    await sendKeys({ press: 'Enter' });
    expect([byId('right').checked, partOf(scene, 'label').textContent]).to.eql([true, 'East, checked, 2 of 2']);
  });
});
