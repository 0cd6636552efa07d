import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { addMarkup, expectColor, frames, FRONT, mount, readPicture, UNIT } from '../helpers.js';
import { cdp } from '../tools/client.js';
import { BOX, canvasOf, drawsIn, LAVA, record, RED, screenOf, SIZED, sizeOf, sleep, SPACER, until } from './support.js';

/** The rule that the manual gives. */
const UNDEFINED = 'display: block; width: 100%; aspect-ratio: 4 / 3; contain: strict';
const boxOf = (element) => [element.offsetWidth, element.offsetHeight];

/** What `read` gives just before the paint that follows `change`. */
const atNextPaint = (scene, change, read) =>
  new Promise((resolve) => {
    // It is younger than the scene's own observer, so it reports after it.
    const observer = new ResizeObserver(() => scene.offsetWidth && (observer.disconnect(), resolve(read())));
    change();
    observer.observe(scene);
  });

describe("a scene's size", () => {
  for (const [parent, attributes, expected] of [
    ['', '', [600, 450]],
    ['', 'style="width: 200px"', [200, 150]],
    ['', 'style="height: 120px"', [600, 120]],
    ['', 'style="width: 100px; height: 300px"', [100, 300]],
    ['', 'style="aspect-ratio: 3"', [600, 200]],
    ['', 'width="200"', [200, 150]],
    ['', 'height="120"', [600, 120]],
    ['', 'width="200px" height="50px"', [200, 50]],
    ['', 'width="50%" height="100"', [300, 100]],
    ['', 'width="1200" height="400"', [600, 200]],
    ['', 'width="200" height="100" style="width: 400px"', [400, 200]],
    ['', 'width="1px;display:none" height="null"', [600, 450]],
    ['display: flex', '', [600, 450]],
    ['display: flex; flex-direction: column; align-items: center', '', [600, 450]],
    ['display: grid; grid-template-columns: 1fr 1fr 1fr', '', [200, 150]],
    ['display: grid; place-items: center', '', [600, 450]],
    ['width: fit-content', '', [300, 225]],
  ]) {
    it(`is ${expected.join(' × ')} with [${attributes}] in [${parent}]`, async () => {
      const scene = addMarkup(
        `<div style="width: 600px; ${parent}"><effect-scene ${attributes}>${BOX}</effect-scene></div>`,
      ).querySelector('effect-scene');
      await scene.settled();
      expect([boxOf(scene), sizeOf(scene)]).to.eql([expected, expected]);
    });
  }

  it('is the same before the script has run, with the one rule', async () => {
    for (const style of ['', 'height: 100px', 'width: 100px', 'aspect-ratio: 2']) {
      const [early, late] = addMarkup(
        `<not-yet style="${UNDEFINED}; ${style}"><p>Text</p></not-yet><effect-scene style="${style}"><p>Text</p></effect-scene>`,
      ).children;
      expect(boxOf(late)).to.eql(boxOf(early));
    }
  });

  it('moves neither the scroll position nor the text after it as it starts', async () => {
    const page = addMarkup(`${SPACER}<p>After</p>${SPACER}`);
    scrollTo(0, 2900);
    await frames(2);
    page.children[1].insertAdjacentHTML('beforebegin', `<effect-scene camera-controls ${SIZED}>${LAVA}</effect-scene>`);
    const place = () => [scrollY, page.querySelector('p').offsetTop, document.documentElement.scrollHeight];
    const inserted = place();
    await page.children[1].settled();
    expect(place()).to.eql(inserted);
    expect(scrollY).to.equal(2900);
  });

  for (const [name, markup, reveal] of [
    ['a closed <details>', (scene) => `<details>${scene}</details>`, (parent) => (parent.open = true)],
    ['a hidden tab', (scene) => `<div hidden>${scene}</div>`, (parent) => (parent.hidden = false)],
  ]) {
    it(`is right in the first paint after ${name} opens, and animation starts`, async () => {
      // No paint waits for a program to link, so this one has been compiled before.
      (await mount(BOX)).remove();
      const parent = addMarkup(markup(`<effect-scene auto-rotate ${FRONT} ${SIZED}>${BOX}</effect-scene>`)).firstChild;
      const scene = parent.firstChild;
      await scene.settled();
      expect(await drawsIn(3)).to.equal(0);
      const png = await atNextPaint(
        scene,
        () => reveal(parent),
        () => canvasOf(scene).toDataURL(),
      );
      const picture = await readPicture(await (await fetch(png)).blob());
      expect([picture.width, picture.height]).to.eql([200, 200]);
      expectColor(picture.center, RED);
      expect(await drawsIn(3)).to.be.above(0);
    });
  }

  it('is right in the first paint after a resize', async () => {
    const scene = await mount(BOX);
    expect(
      await atNextPaint(
        scene,
        () => (scene.style.width = '320px'),
        () => sizeOf(scene),
      ),
    ).to.eql([320, 200]);
  });

  it('follows the density of the screen', async () => {
    const scene = await mount(BOX);
    const metrics = { width: innerWidth, height: innerHeight, mobile: false };
    await cdp('Emulation.setDeviceMetricsOverride', { ...metrics, width: metrics.width - 1, deviceScaleFactor: 2 });
    try {
      await until(() => sizeOf(scene)[0] === 400);
    } finally {
      await cdp('Emulation.setDeviceMetricsOverride', { ...metrics, deviceScaleFactor: 1 });
      await cdp('Emulation.clearDeviceMetricsOverride');
    }
    await until(() => sizeOf(scene)[0] === 200);
  });
});

describe('a scene under visibility: hidden', () => {
  it('rests and hides its hotspots until it is shown again', async () => {
    const scene = await mount(`${LAVA}<effect-hotspot>Here</effect-hotspot>`);
    const isShown = () => scene.lastChild.checkVisibility({ visibilityProperty: true });
    scene.parentNode.style.visibility = 'hidden';
    await until(() => !isShown());
    await until(async () => !(await drawsIn(5)));
    scene.parentNode.style.visibility = '';
    await until(isShown);
    expect(await drawsIn(5)).to.be.above(0);
  });
});

describe('a transformed scene', () => {
  for (const style of [
    'transform: scale(2); transform-origin: 0 0',
    'scale: 2',
    'zoom: 2',
    'scale: 2; transition: scale 0.2s',
  ]) {
    it(`is sharp once an ancestor gains [${style}] while it is idle`, async function () {
      // Before `zoom` became a standard, it was hidden from scripts.
      if (style.startsWith('zoom') && !document.body.currentCSSZoom) this.skip();
      const scene = await mount(BOX);
      scene.parentNode.style.cssText = 'width: 200px; margin: 100px';
      await frames(3);
      await sleep(200);
      scene.parentNode.style.cssText += style;
      await until(() => sizeOf(scene).join() === '400,400');
    });
  }

  it('keeps its proportions when rotated', async () => {
    const scene = await mount(
      '<effect-mesh shape="plane" color="red"></effect-mesh>',
      'style="width: 300px; height: 200px; margin: 100px; rotate: 90deg"',
    );
    expect(sizeOf(scene)).to.eql([300, 200]);
    const { left, right, top, bottom } = (await screenOf(scene)).find();
    expect(right - left).to.be.closeTo(UNIT, 2);
    expect(bottom - top).to.be.closeTo(UNIT, 2);
  });

  for (const style of [
    'scale: 1.5',
    'rotate: 130deg',
    'scale: -1 1',
    'zoom: 1.5',
    'direction: rtl',
    'transform: perspective(300px) rotateY(40deg) rotateX(20deg)',
  ]) {
    it(`is hovered and picked where the pointer is, under [${style}]`, async () => {
      const scene = await mount('<effect-mesh shape="plane" scale="0.3" position="0.8 0.5 0"></effect-mesh>');
      scene.parentNode.style.cssText = `position: relative; width: 200px; margin: 100px; ${style}`;
      const marker = scene.parentNode.appendChild(document.createElement('div'));
      marker.style.cssText = `position: absolute; left: ${100 + 0.8 * UNIT}px; top: ${100 - 0.5 * UNIT}px`;
      await scene.settled();
      const { x, y } = marker.getBoundingClientRect();
      const { position } = await scene.pick(x, y);
      [0.8, 0.5, 0].forEach((value, axis) => expect(position[axis]).to.be.closeTo(value, 0.01));
      const events = record(scene, 'effect-enter');
      await sendMouse({ type: 'move', position: [Math.round(x), Math.round(y)] });
      await until(() => events.length);
    });
  }
});
