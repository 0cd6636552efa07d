import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { isShown, partOf } from '../elements/parts-support.js';
import { expectIdle } from '../elements/support.js';
import { hoverAt, messages, mount, UNIT } from '../helpers.js';
import { binaryStl, dataUrl } from '../load/files.js';
import { until } from '../tools/until.js';

const BOX = '<effect-mesh shape="box"></effect-mesh>';

async function press(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  await sendMouse({ type: 'click', position: [Math.round(x + width / 2), Math.round(y + height / 2)] });
}

async function mountWith(name, content, attributes = '', base) {
  const scene = await mount(content, `buttons="${name}" ${attributes}`, base);
  await until(() => partOf(scene, name));
  return scene;
}

describe('buttons', () => {
  it('shows those that are listed, in one order, and names a word that it does not know', async () => {
    const scene = await mount(BOX, 'buttons="Fullscreen, views  measure veiws"');
    const shown = () => [...scene.shadowRoot.querySelectorAll('.listed')].filter(isShown).map(({ title }) => title);
    await until(() => shown().length === 3);
    expect(shown()).to.eql(['Measure', 'Views', 'Fullscreen']);
    expect(messages.join()).to.contain('is not any of fullscreen, views, measure, ar');
    scene.buttons = ['views'];
    expect(shown()).to.eql(['Views']);
    await expectIdle(scene);
  });
});

describe('the fullscreen button', () => {
  const STEPS = `${BOX}<effect-step>One<effect-hotspot position="0 0 1">Here</effect-hotspot></effect-step><effect-step></effect-step>`;

  async function expectCovering(scene) {
    await until(() => scene.offsetWidth === document.documentElement.clientWidth);
    await scene.settled();
    const label = scene.querySelector('effect-hotspot');
    await until(() => Math.abs(label.getBoundingClientRect().x + label.offsetWidth / 2 - scene.offsetWidth / 2) < 2);
    const kept = [label, partOf(scene, 'next'), partOf(scene.querySelector('effect-step'), 'caption')];
    expect(kept.map(isShown)).to.eql([true, true, true]);
    expect(getComputedStyle(scene).backgroundImage).to.contain('rgb(255, 255, 255)');
  }

  it('keeps labels, captions and steps, on the background of the page', async () => {
    const scene = await mountWith('fullscreen', STEPS);
    await press(partOf(scene, 'fullscreen'));
    await until(() => partOf(scene, 'fullscreen').title === 'Exit fullscreen');
    await expectCovering(scene);
    partOf(scene, 'fullscreen').click();
    await until(() => scene.offsetWidth === 200 && getComputedStyle(scene).backgroundImage === 'none');
  });

  it('fills the window where there is no fullscreen, even from inside a transform, until Escape', async () => {
    const scene = await mountWith('fullscreen', STEPS);
    scene.parentNode.style.cssText = 'width: 200px; transform: translateX(5px); overflow: hidden';
    Object.defineProperty(document, 'fullscreenEnabled', { value: false, configurable: true });
    await press(partOf(scene, 'fullscreen'));
    delete document.fullscreenEnabled;
    await expectCovering(scene);
    expect([document.fullscreenElement, scene.getBoundingClientRect().x]).to.eql([null, 0]);
    await sendKeys({ press: 'Escape' });
    expect([scene.offsetWidth, scene.hasAttribute('popover')]).to.eql([200, false]);
  });
});

describe('the views button', () => {
  const itemsOf = (scene) => [...scene.shadowRoot.querySelectorAll('[role=menuitem]')];

  it('turns to each view and fits the content, and goes back', async () => {
    const scene = await mountWith('views', BOX, 'camera-orbit="30 20 2"', 'shading="unlit" shadows="none"');
    const views = { Left: [-90, 0, 1], Top: [0, 90, 1], Front: [0, 0, 1], 'First view': [30, 20, 2] };
    for (const [name, orbit] of Object.entries(views)) {
      await press(partOf(scene, 'views'));
      await press(itemsOf(scene).find(({ textContent }) => textContent === name));
      await scene.settled();
      scene.getCameraView().orbit.forEach((value, at) => expect(value, name).to.be.closeTo(orbit[at], 0.05));
    }
  });

  it("works by keyboard, within the page's limits", async () => {
    const scene = await mountWith('views', BOX, 'camera-controls min-elevation="10"');
    partOf(scene, 'views').focus();
    await sendKeys({ press: 'Enter' });
    expect(itemsOf(scene).map(({ textContent }) => textContent))
      .to.include('Top')
      .and.not.include('Bottom');
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter']) await sendKeys({ press: key });
    await scene.settled();
    expect(scene.getCameraView().orbit.slice(0, 2).map(Math.round)).to.eql([90, 10]);
    expect(scene.shadowRoot.activeElement === partOf(scene, 'views')).to.equal(true);
  });
});

describe('measuring', () => {
  /** A flat square of side 2, with a hole of radius 0.3 at (0.2, 0.1). */
  const PLATE = (() => {
    const angles = Array.from({ length: 25 }, (_, at) => ((at % 24) * Math.PI) / 12);
    const rim = angles.map((angle) => [0.2 + 0.3 * Math.cos(angle), 0.1 + 0.3 * Math.sin(angle), 0]);
    const outside = angles.map((angle) => {
      const [x, y] = [Math.cos(angle), Math.sin(angle)];
      return [x, y, 0].map((value) => value / Math.max(Math.abs(x), Math.abs(y)));
    });
    const triangles = rim.slice(1).flatMap((next, at) => [
      [rim[at], outside[at], outside[at + 1]],
      [rim[at], outside[at + 1], next],
    ]);
    return `src="${dataUrl(binaryStl(triangles.map((corners) => corners.flat())))}"`;
  })();

  async function clickAt(scene, x, y) {
    await hoverAt(scene, 100 + x * UNIT, 100 - y * UNIT);
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'up' });
    await scene.settled();
  }

  async function measure(scene, ...points) {
    const result = scene.measure();
    await until(() => partOf(scene, 'measurement'));
    for (const point of points) await clickAt(scene, ...point);
    return (await result).map(({ position }) => position);
  }

  const expectAt = (actual, expected, tolerance = 1e-4) =>
    expected.forEach((value, axis) => expect(actual[axis]).to.be.closeTo(value, tolerance));

  it('snaps to a corner, the centre of a hole and an edge, and to nothing on a flat face', async () => {
    const scene = await mount(`<effect-mesh ${PLATE}></effect-mesh>`);
    const [corner, center] = await measure(scene, [-1.05, 0.94], [0.26, 0.05]);
    expectAt(corner, [-1, 1, 0]);
    expectAt(center, [0.2, 0.1, 0]);
    const [edge, face] = await measure(scene, [0.93, 0.5], [-0.6, -0.6]);
    expectAt(edge, [1]);
    expectAt(edge, [1, 0.5, 0], 0.02);
    expectAt(face, [-0.6, -0.6, 0], 0.02);
    expect(partOf(scene, 'measurement')).to.equal(null);
  });

  it('does not snap to what is hidden or cut away', async () => {
    const scene = await mount(
      `<section-cut ${PLATE} normal="1 0 0" offset="0.9"></section-cut>
       <effect-mesh shape="plane" scale="1.5" position="-1 1 0.5"></effect-mesh>`,
      'projection="orthographic"',
    );
    const [covered, cut] = await measure(scene, [-0.97, 0.97], [0.88, 0.2]);
    expectAt(covered, [-0.97, 0.97, 0.5], 0.02);
    expectAt(cut, [0.88, 0.2, 0], 0.02);
  });

  it("shows the distance in the file's units, follows the model, and chooses no part", async () => {
    const scene = await mountWith('measure', `<effect-mesh ${PLATE} scale="0.5"></effect-mesh>`);
    const reading = () => partOf(scene, 'measurement').textContent;
    let clicks = 0;
    scene.addEventListener('effect-click', () => clicks++);
    await press(partOf(scene, 'measure'));
    await clickAt(scene, -0.47, 0.47);
    await clickAt(scene, 0.47, -0.47);
    expect([reading(), clicks]).to.eql([Math.sqrt(8).toFixed(3), 0]);
    Object.assign(scene, { measureFactor: 10, measureUnit: 'mm' });
    scene.firstChild.scale = 0.8;
    await scene.settled();
    expect(reading()).to.equal('28.28\u00a0mm');
    await expectIdle(scene);
    await sendKeys({ press: 'Escape' });
    expect(reading()).to.equal('Click a point');
    await press(partOf(scene, 'measure'));
    expect(partOf(scene, 'measurement')).to.equal(null);
  });

  it('rejects when its signal aborts', async () => {
    const scene = await mount(BOX);
    const stop = new AbortController();
    const result = scene.measure({ signal: stop.signal }).catch(({ name }) => name);
    await until(() => partOf(scene, 'measurement'));
    stop.abort();
    expect([await result, partOf(scene, 'measurement')]).to.eql(['AbortError', null]);
  });
});
