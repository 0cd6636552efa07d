import { expect } from '@open-wc/testing';
import { addMarkup, frames, FRONT, mount } from '../helpers.js';
import { BOX, click, drag, press, record, SIZED, SPACER, touch, until, wheel } from './support.js';

const steerable = () => mount(BOX, 'camera-controls');

async function eyeOf(scene) {
  await frames();
  await scene.settled();
  return [...scene.scene.camera.eye].map((value) => Math.round(value * 10) / 10 + 0);
}

/** Makes a carousel of `box`, which listens as libraries do, and returns how far it has slid. */
function carousel(box, [down, move, ...ends], signal) {
  const state = { slid: 0, isHeld: false };
  const xOf = (event) => (event.changedTouches?.[0] ?? event).clientX;
  let start;
  const follow = (event) => state.isHeld && (state.slid = Math.max(state.slid, Math.abs(xOf(event) - start)));
  box.addEventListener(down, (event) => {
    [start, state.isHeld] = [xOf(event), true];
    if (event.pointerId) box.setPointerCapture(event.pointerId);
  });
  document.addEventListener(move, follow, { signal });
  for (const end of ends)
    document.addEventListener(end, (event) => (follow(event), (state.isHeld = false)), { signal });
  return state;
}

const POINTER = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'];
const MOUSE = ['mousedown', 'mousemove', 'mouseup'];
const TOUCH = ['touchstart', 'touchmove', 'touchend', 'touchcancel'];
const byMouse = () => drag([150, 100], [50, 100]);
const byFinger = () => touch([150, 100, 50, 100]);

describe('a control panel', () => {
  it('keeps a drag on its slider from a carousel', async () => {
    const page = addMarkup(`<effect-controls for="rim"></effect-controls>
      <effect-scene ${FRONT} ${SIZED}><rim-hover id="rim" shape="box"></rim-hover></effect-scene>`);
    const [panel, rim] = page.querySelectorAll('effect-controls, rim-hover');
    const find = (selector) => panel.shadowRoot?.querySelector(`[data-attribute="rim-power"] ${selector}`);
    await page.lastChild.settled();
    await until(() => find('input'));
    const heard = record(page, 'pointerdown', 'mousedown');
    const { x, y, width, height } = find('[class*=slider]').getBoundingClientRect();
    const [from, to] = [0.5, 0.9].map((share) => [x + width * share, y + height / 2].map((at) => at & ~1));
    await drag(from, to);
    await until(() => rim.rimPower > 5);
    expect(heard.length).to.equal(0);
  });
});

describe('a gesture that the camera takes', () => {
  let listeners;
  beforeEach(() => (listeners = new AbortController()));
  afterEach(() => listeners.abort());

  for (const [types, swipe] of [
    [POINTER, byMouse],
    [MOUSE, byMouse],
    [POINTER, byFinger],
    [TOUCH, byFinger],
  ]) {
    it(`does not slide a carousel that listens to ${types[0]}, ${swipe.name}`, async () => {
      const scene = await steerable();
      const state = carousel(scene.parentNode, types, listeners.signal);
      await swipe();
      expect(await eyeOf(scene)).to.eql([5, 0, 0]);
      expect(state).to.eql({ slid: 0, isHeld: false });
      scene.cameraControls = false;
      await swipe();
      expect(state.slid).to.be.above(0);
    });
  }

  it('lets a drag that began beside the scene go on across it', async () => {
    const scene = await steerable();
    const state = carousel(scene.parentNode, MOUSE, listeners.signal);
    await drag([250, 100], [50, 100]);
    expect(state).to.eql({ slid: 200, isHeld: false });
  });

  it('neither drags nor opens a link around the scene, which a click still does', async () => {
    const link = addMarkup(
      `<a href="#opened"><effect-scene camera-controls ${FRONT} ${SIZED}>${BOX}</effect-scene></a>`,
    ).firstChild;
    const scene = link.firstChild;
    await scene.settled();
    await byMouse();
    expect([await eyeOf(scene), location.hash]).to.eql([[5, 0, 0], '']);
    const clicks = record(link, 'click');
    link.onclick = () => false;
    await click(scene);
    expect(clicks).to.have.length(1);
  });

  it('clicks nothing when it ends beside the scene, though the next click and a key do', async () => {
    const scene = await steerable();
    const button = addMarkup('<button>Next</button>').firstChild;
    const clicks = record(scene.parentNode, 'click');
    await drag([150, 100], [300, 100]);
    expect(clicks).to.have.length(0);
    const presses = record(button, 'click');
    button.focus();
    await press('Enter');
    await click(button);
    expect(presses).to.have.length(2);
  });

  it('is still heard on the scene itself', async () => {
    const events = record(await steerable(), 'pointerdown', 'pointerup');
    await byMouse();
    expect(events).to.have.length(2);
  });

  it('keeps its keys and its wheel from a slide deck, and leaves it the others', async () => {
    const scene = await steerable();
    const events = record(scene.parentNode, 'keydown', 'wheel');
    await click(scene);
    await press('ArrowRight', 'KeyN');
    await wheel(-50);
    expect(events.map(({ type, key }) => key ?? type)).to.eql(['n']);
  });

  it('leaves the page the touches of a finger that goes up or down', async () => {
    const scene = await steerable();
    const events = record(scene.parentNode, ...TOUCH);
    await touch([100, 180, 102, 60]);
    expect([...new Set(events.map(({ type }) => type))]).to.eql(['touchstart', 'touchmove', 'touchend']);
    expect(await eyeOf(scene)).to.eql([0, 0, 5]);
  });

  for (const [where, pick] of Object.entries({ scene: (scene) => scene, parent: (scene) => scene.parentNode })) {
    it(`includes a downward swipe, with touch-action: none on the ${where}`, async () => {
      const scene = await steerable();
      pick(scene).style.touchAction = 'none';
      await touch([100, 50, 100, 100]);
      expect(await eyeOf(scene)).to.eql([0, 3.5, 3.5]);
    });
  }

  it('does not include the wheel after a drag', async () => {
    const scene = await steerable();
    addMarkup(SPACER);
    await byMouse();
    await wheel(20);
    await until(() => scrollY === 20);
    expect(await eyeOf(scene)).to.eql([5, 0, 0]);
  });
});
