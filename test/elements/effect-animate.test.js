import { expect } from '@open-wc/testing';
import { emulateMedia } from '@web/test-runner-commands';
import {
  addMarkup,
  countCalls,
  difference,
  draw,
  DRAW_CALLS,
  expectColor,
  frames,
  messages,
  mount,
  pictureOf,
  UNIT,
} from '../helpers.js';
import { errorsDuring, expectIdle, LIME, RED, shader } from './support.js';

const animate = (attributes) => `<effect-animate ${attributes}></effect-animate>`;
const plane = (content, attributes = '') => `<effect-mesh shape="plane" ${attributes}>${content}</effect-mesh>`;
const FADE = 'attribute="color" from="black" to="rgb(200 0 0)" duration="4"';

async function centerAt(scene, time) {
  scene.time = time;
  return (await pictureOf(scene)).center;
}

/** Keeps the timers that `action` starts from running, however slow its frames are. */
async function withoutTimers(action) {
  const original = setTimeout;
  window.setTimeout = (callback, delay) => (delay > 100 ? undefined : original(callback, delay));
  await action().finally(() => (window.setTimeout = original));
}

describe('<effect-animate>', () => {
  it("sweeps a gradient's centre, linear and looping", async () => {
    const sweep = animate('attribute="center" from="-0.2" to="0.2" duration="4"');
    const scene = await mount(`<height-gradient shape="plane">${sweep}</height-gradient>`);
    expectColor(await centerAt(scene, 0), RED, 5);
    expectColor(await centerAt(scene, 1), [191, 64, 0]);
    expectColor(await centerAt(scene, 4 * 86400 + 3), [64, 191, 0]);
  });

  it('animates the mesh from inside another that closed itself', async () => {
    const scene = await mount(plane(`<effect-animate attribute="scale" to="2" /><effect-animate ${FADE} />`));
    expectColor(await centerAt(scene, 1), [50, 0, 0]);
  });

  it('rests while all that moves is hidden', async () => {
    const scene = await mount(`${plane('')}<lava-scroll>${plane(animate(FADE), 'hidden')}</lava-scroll>`);
    await expectIdle(scene);
    scene.querySelector('[hidden]').hidden = false;
    await scene.settled();
    expect(await countCalls(DRAW_CALLS, () => frames(5))).to.be.above(2);
  });

  it('eases, alternates, waits and ends', async () => {
    for (const [timing, time, share] of [
      ['alternate', 5, 0.75],
      ['easing="ease-in"', 2, 0.3154],
      ['easing="steps(2)"', 3, 0.5],
      ['delay="2"', 1, 0],
      ['delay="500ms"', 1.5, 0.25],
      ['repeat="1"', 9, 1],
    ]) {
      expectColor((await draw(plane(animate(`${FADE} ${timing}`)), `time="${time}"`)).center, [200 * share, 0, 0]);
    }
  });

  it("goes from the parent's own value, follows a theme, and restores the value when removed", async () => {
    const scene = await mount(
      plane(`<p>${animate('attribute="color" to="var(--end)"')}</p>`, 'color="lime"'),
      'time="0.5"',
    );
    scene.style.setProperty('--end', 'blue');
    expectColor((await pictureOf(scene)).center, [0, 128, 128]);
    scene.firstChild.color = 'red';
    expectColor((await pictureOf(scene)).center, [128, 0, 128]);
    scene.querySelector('p').remove();
    expectColor((await pictureOf(scene)).center, RED);
  });

  it("animates the scene's camera and a shader's uniforms", async () => {
    const pan = ['position', 'target'].map((name, at) => animate(`attribute="camera-${name}" to="1 0 ${at ? 0 : 5}"`));
    expect((await draw(pan.join('') + plane('', 'color="red"'), 'time="0.5"')).find().left).to.be.closeTo(
      100 - UNIT,
      1,
    );
    const glsl = 'uniform vec3 inkColor; void color(inout Surface s) { s.color = inkColor; }';
    const ink = animate('attribute="ink-color" from="1 0 0" to="blue"');
    expectColor((await draw(shader(glsl, 'shape="plane"', ink), 'time="0.25"')).center, [191, 0, 64]);
  });

  it('runs with the clock without writing to the DOM, and rests when paused or ended', async () => {
    const scene = await mount(plane(animate('attribute="rotation" to="0 0 90" duration="1000"')));
    let writes = 0;
    new MutationObserver(() => writes++).observe(scene.firstChild, { attributes: true, subtree: true });
    const before = scene.firstChild.values.rotation[2];
    await frames(5);
    expect(scene.firstChild.values.rotation[2]).to.be.above(before);
    expect([writes, scene.firstChild.rotation]).to.deep.equal([0, [0, 0, 0]]);
    scene.paused = true;
    await expectIdle(scene);
    scene.paused = false;
    scene.querySelector('effect-animate').repeat = 0;
    await expectIdle(scene);
  });

  it('holds the automatic camera still, with all of the movement in view', async () => {
    const pair = [-0.3, 0.3].map((y) => plane('', `color="red" scale="0.3" position="0 ${y} 0"`)).join('');
    for (const mover of [
      plane(animate('attribute="position" from="0 2 0" to="3 2 -1"'), 'color="red"'),
      plane(animate('attribute="scale" from="0.01" to="5"'), 'color="red" position="0 0 -1"'),
      `<explode-view position="2 0 0">${pair}${animate('attribute="amount" from="0" to="9"')}</explode-view>`,
    ]) {
      const scene = await mount(plane('', 'color="lime"') + mover, 'time="0.3"', 'shading="unlit"');
      const views = new Set();
      for (const time of [0.3, 0.99, 0, 0.6]) {
        scene.time = time;
        const { left, right, top, bottom } = (await pictureOf(scene)).find();
        expect(Math.min(left, top, 200 - right, 200 - bottom)).to.be.above(0);
        views.add(scene.scene.camera.eye.join());
      }
      expect(views.size).to.equal(1);
      scene.lastChild.remove();
      const alone = await pictureOf(scene);
      scene.parentNode.remove();
      expect(difference(alone, await draw(plane('', 'color="lime"'), '', 'shading="unlit"'))).to.equal(0);
    }
  });

  it('follows scrolling, with no frames while the page is still', async () => {
    const scene = await mount(plane(animate(`${FADE} timeline="scroll"`)));
    Object.assign(scene.style, { position: 'sticky', top: '0' });
    scene.parentNode.style.height = `${document.scrollingElement.clientHeight + 1000}px`;
    scrollTo(0, 250);
    await frames(3);
    expectColor(
      scene.firstChild.values.color.map((value) => value * 255),
      [50, 0, 0],
    );
    expectColor((await pictureOf(scene)).center, [50, 0, 0]);
    await expectIdle(scene);
    scrollTo(0, 0);
  });

  it("scrubs the scene's time by its passage through a scrolling box", async () => {
    const box = addMarkup(`<div style="height: 300px; overflow: auto"><div style="height: 900px; padding-top: 300px">`);
    const scene = await mount(plane(animate(FADE)) + animate('attribute="time" from="0" to="4" timeline="view"'));
    box.firstChild.firstChild.append(scene);
    box.firstChild.scrollTop = 375;
    expectColor((await pictureOf(scene)).center, [150, 0, 0]);
    await expectIdle(scene);
  });

  it('runs through key values, evenly or at key times, easing each step', async () => {
    const keys = 'attribute="color" values="black; rgb(200 0 0); var(--end);" duration="4"';
    const scene = await mount(plane(animate(keys), 'style="--end: rgb(0 0 200)"'), 'time="0"');
    const animation = scene.querySelector('effect-animate');
    expectColor(await centerAt(scene, 1), [100, 0, 0]);
    expectColor(await centerAt(scene, 3.5), [50, 0, 150]);
    animation.setAttribute('key-times', '25%; 0.5; 0.75');
    expectColor(await centerAt(scene, 0.5), [0, 0, 0]);
    expectColor(await centerAt(scene, 2.25), [150, 0, 50]);
    expectColor(await centerAt(scene, 3.5), [0, 0, 200]);
    animation.easing = 'ease-in';
    expectColor(await centerAt(scene, 1.5), [200 * 0.3154, 0, 0]);
    expectColor(await centerAt(scene, 2), [200, 0, 0]);
    // As React and Vue set it.
    animation.values = ['red', 'lime', 'red'];
    expectColor(await centerAt(scene, 2), LIME);
    expect([animation.values, messages]).to.eql(['red; lime; red', []]);
  });

  it('names what is wrong with key values and times', async () => {
    for (const [attributes, cause] of [
      ['values="0, 1, 0" to="0"', /values="0, 1, 0" is not from 2 to 1000 values separated by semicolons/],
      ['values="0; half; 1"', /values\[2\]="half" is not a number/],
      ['values="0; 1" key-times="1; 0"', /is not a list of rising numbers/],
      ['values="0; 1; 0" key-times="0 1"', /has 2 times for 3 values/],
      ['to="0" timeline="#nowhere"', /no element has that id/],
    ]) {
      await draw(plane(animate(`attribute="opacity" ${attributes}`)), 'time="0"');
      expect(messages.splice(0).join()).to.match(cause);
    }
  });

  it('plays several on one attribute by their delays, each from where the last left off', async () => {
    const later = animate('attribute="color" to="rgb(0 0 200)" delay="4" duration="2" repeat="1"');
    const scene = await mount(plane(later + animate(FADE)), 'time="0"');
    expectColor(await centerAt(scene, 1), [50, 0, 0]);
    expectColor(await centerAt(scene, 4.5), [150, 0, 50]);
    expectColor(await centerAt(scene, 9), [0, 0, 200]);
    scene.time = null;
    await expectIdle(scene);
    expect(messages).to.eql([]);
    scene.firstChild.firstChild.remove();
    expectColor(await centerAt(scene, 9), [50, 0, 0]);
    await draw(plane(animate(FADE) + animate(FADE)), 'time="0"');
    expect(messages.join()).to.include('starts at the same time');
  });

  describe('in a tall section with a stuck scene', () => {
    /** The section is 900 high, from 300 to 1200 in a box that is 300 high. */
    async function stuck(content) {
      const scene = await mount(plane(content));
      const box = addMarkup(`<div style="height: 300px; overflow: auto"
        ><section id="story" style="height: 900px; margin: 300px 0"><div style="position: sticky; top: 0">`).firstChild;
      box.querySelector('section div').append(scene);
      const colorAt = async (top) => ((box.scrollTop = top), await frames(2), (await pictureOf(scene)).center);
      return { scene, colorAt, box };
    }

    it('follows the section while it fills the view', async () => {
      const { scene, colorAt } = await stuck(animate(`${FADE} timeline="#story"`));
      expectColor(await colorAt(300), [0, 0, 0]);
      expectColor(await colorAt(450), [50, 0, 0]);
      expectColor(await colorAt(900), [200, 0, 0]);
      await expectIdle(scene);
    });

    it('goes on through the view', async () => {
      const { colorAt } = await stuck(animate(`${FADE} timeline="view"`));
      expectColor(await colorAt(300), [50, 0, 0]);
      expectColor(await colorAt(900), [150, 0, 0]);
    });

    it('shares the scrolling out among a sequence', async () => {
      const next = animate('attribute="color" to="rgb(0 0 200)" delay="4" duration="2" timeline="#story"');
      const { colorAt } = await stuck(animate(`${FADE} timeline="#story"`) + next);
      expectColor(await colorAt(400), [50, 0, 0]);
      expectColor(await colorAt(850), [50, 0, 150]);
    });

    it('holds while paused, and catches up afterwards', async () => {
      const { scene, colorAt } = await stuck(animate(`${FADE} timeline="#story"`));
      await colorAt(450);
      scene.paused = true;
      expectColor(await colorAt(750), [50, 0, 0]);
      scene.paused = false;
      expectColor(await colorAt(750), [150, 0, 0]);
    });

    it('jumps when the scrolling ends for a reader who wants no motion, and follows it once they press play', async () => {
      await emulateMedia({ reducedMotion: 'reduce' });
      try {
        const { scene, colorAt, box } = await stuck(animate(`${FADE} timeline="#story"`));
        expectColor(await colorAt(750), [150, 0, 0]);
        await expectIdle(scene);
        const drawsOnScroll = () =>
          countCalls(DRAW_CALLS, () => withoutTimers(() => (box.scrollBy(0, -50), frames(3))));
        expect(await drawsOnScroll()).to.equal(0);
        scene.shadowRoot.querySelector('[part~=pause]:not([hidden])').click();
        await scene.settled();
        expect(await drawsOnScroll()).to.be.above(0);
      } finally {
        await emulateMedia({ reducedMotion: 'no-preference' });
      }
    });
  });

  it('says what cannot be animated, and leaves the parent alone', async () => {
    for (const [attributes, cause] of [
      ['attribute="colour" to="red"', /"colour" is not an attribute of <effect-mesh>/],
      ['attribute="shape" to="box"', /not a number, vector or colour/],
      ['attribute="size" to="2"', /needs both from and to/],
    ]) {
      const errors = await errorsDuring(async () =>
        expectColor((await draw(plane(animate(attributes), 'color="lime"'))).center, LIME),
      );
      expect(errors.join()).to.match(cause);
    }
  });
});
