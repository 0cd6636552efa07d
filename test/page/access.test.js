import { expect } from '@open-wc/testing';
import { emulateMedia } from '@web/test-runner-commands';
import { addMarkup, frames, hoverAt, mount, pictureOf } from '../helpers.js';
import { cdp } from '../tools/client.js';
import {
  BOX,
  click,
  drawsIn,
  LAVA,
  press,
  record,
  RED,
  rowUrl,
  shownPart,
  SIZED,
  SPACER,
  squareUrl,
  touch,
  until,
} from './support.js';

const BLACK = [0, 0, 0];
const GLOW = 'color="black" rim-color="red" rim-power="0"';

async function litIn(scene) {
  const picture = await pictureOf(scene);
  return [-0.8, 0, 0.8].map((x) => picture.at(x, 0));
}

async function expectStill(scene) {
  await scene.settled();
  await frames(2);
  expect(await drawsIn(5)).to.equal(0);
}

describe('accessibility', () => {
  afterEach(() => emulateMedia({ reducedMotion: 'no-preference' }));

  it('takes its name from alt, and is passed over if that is empty', async () => {
    const images = async () =>
      (await cdp('Accessibility.getFullAXTree')).nodes
        .filter(({ role }) => role?.value === 'image')
        .map(({ name }) => name.value);
    const scene = await mount(BOX, 'alt="A red box"');
    expect(await images()).to.eql(['A red box']);
    scene.alt = '';
    expect(await images()).to.eql([]);
  });

  it('steps through parts by keyboard, lights and names each, and fires the pointer events', async () => {
    const scene = await mount(
      `<rim-hover each-part src="${await rowUrl('Gear', '<b>x</b>', 'Gear')}" ${GLOW}></rim-hover>`,
    );
    addMarkup('<button>After</button>');
    const events = record(scene, 'effect-enter', 'effect-leave', 'effect-click');
    scene.focus();
    expect(await litIn(scene)).to.eql([RED, BLACK, BLACK]);
    await press('ArrowRight', 'Enter');
    expect(await litIn(scene)).to.eql([BLACK, RED, BLACK]);
    expect(shownPart(scene, 'label')).to.include({ textContent: '<b>x</b>, 2 of 3', ariaLive: 'polite' });
    await press('End');
    expect(await litIn(scene)).to.eql([BLACK, BLACK, RED]);
    await press('Tab');
    expect(await litIn(scene)).to.eql([BLACK, BLACK, BLACK]);
    expect(events.map(({ type, part }) => `${type.slice(7)} ${part}`).join()).to.equal(
      'enter Gear,leave Gear,enter <b>x</b>,click <b>x</b>,leave <b>x</b>,enter Gear,leave Gear',
    );
  });

  it('reaches a whole effect by Tab, and names it by its title', async () => {
    const before = addMarkup('<button>Before</button>').firstChild;
    const scene = await mount(`<rim-hover shape="box" title="Crate" ${GLOW}></rim-hover>`);
    before.focus();
    await press('Tab');
    expect(await litIn(scene)).to.eql([[255, 255, 255], RED, [255, 255, 255]]);
    expect(shownPart(scene, 'label').textContent).to.equal('Crate');
  });

  it('is not passed over by Tab while it waits below the fold', async () => {
    const content = `<rim-hover each-part src="${await rowUrl('First', 'Second')}"></rim-hover>`;
    const page = addMarkup(`<button>Before</button>${SPACER}<effect-scene ${SIZED}>${content}</effect-scene>`);
    page.firstChild.focus();
    await frames(2);
    await press('Tab');
    await until(() => shownPart(page.lastChild, 'label')?.textContent === 'First, 1 of 2');
  });

  it('lights what is tapped until the next tap', async () => {
    const scene = await mount(`<rim-hover shape="box" ${GLOW}></rim-hover>`);
    await touch([100, 100, 100, 100]);
    await until(async () => (await litIn(scene))[1][0] === 255);
    await touch([400, 100, 400, 100]);
    await until(async () => (await litIn(scene))[1][0] === 0);
  });

  it('has a pause button only while something moves, out of sight until hovered', async () => {
    const scene = await mount(LAVA);
    const button = shownPart(scene, 'pause');
    await hoverAt(scene, 400, 300);
    await until(() => getComputedStyle(button).opacity === (matchMedia('(hover: none)').matches ? '1' : '0'));
    await hoverAt(scene, 20, 20);
    await until(() => getComputedStyle(button).opacity === '1');
    await click(button);
    await expectStill(scene);
    expect(button.ariaLabel).to.equal('Play');
    await press('Enter');
    await until(() => drawsIn(2));
    scene.time = 1;
    await scene.settled();
    expect(shownPart(scene, 'pause')).to.equal(undefined);
  });

  it('moves nothing under prefers-reduced-motion until the reader asks', async () => {
    await emulateMedia({ reducedMotion: 'reduce' });
    const scene = await mount(LAVA, 'auto-rotate camera-controls');
    await expectStill(scene);
    scene.cameraPosition = '5 0 0';
    await frames(2);
    expect(scene.scene.camera.eye[0]).to.be.closeTo(5, 1e-6);
    await click(shownPart(scene, 'pause'));
    await until(() => scene.scene.clock.time > 0);
  });

  it('stops when the reader turns reduced motion on', async () => {
    const scene = await mount(LAVA);
    await emulateMedia({ reducedMotion: 'reduce' });
    await until(() => shownPart(scene, 'pause').ariaLabel === 'Play');
    await expectStill(scene);
  });

  it('passes axe, plain and with everything showing', async () => {
    await expect(await mount(BOX)).to.be.accessible();
    await expect(await mount(BOX, 'alt=""')).to.be.accessible();
    const content = `<rim-hover shape="box"></rim-hover>${LAVA}<effect-mesh src="/fixture/absent.glb"></effect-mesh>`;
    const scene = await mount(content, 'camera-controls alt="Things"');
    await expect(scene).to.be.accessible();
    scene.focus();
    await press('ArrowLeft', 'Tab');
    scene.firstChild.texture = await squareUrl({ delay: 60_000 });
    await until(() => ['note', 'progress', 'pause', 'reset', 'label'].every((name) => shownPart(scene, name)));
    await expect(scene).to.be.accessible();
  });
});
