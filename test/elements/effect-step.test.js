import { expect } from '@open-wc/testing';
import { addMarkup, expectColor, FRONT, messages, mount, pictureOf } from '../helpers.js';
import { click, press, record, SIZED, until } from '../page/support.js';
import { boxIn, isShown, overlap, partOf } from './parts-support.js';
import { BLUE, expectIdle, LIME, RED, WHITE } from './support.js';

const tile = (x, color) => `<effect-mesh shape="plane" scale="0.4" position="${x} 0 0" color="${color}"></effect-mesh>`;
const STEPS = `
  <effect-step linked-to="one" keep duration="0">${tile(-0.6, 'red')}</effect-step>
  <effect-step linked-to="two" duration="0">${tile(0, 'lime')}<effect-hotspot>Here</effect-hotspot></effect-step>
  <effect-step linked-to="three" duration="0">${tile(0.6, 'blue')}</effect-step>`;
const LIST =
  '<ol><li id="one">Open it</li><li id="two">Look inside</li><li id="three"><button>Shut it</button></li></ol>';

async function mountSteps(attributes = '', list = LIST) {
  const page = addMarkup(`<effect-scene ${FRONT} ${attributes} ${SIZED}>${STEPS}</effect-scene>${list}`);
  await page.firstChild.settled();
  return page.firstChild;
}

async function expectTiles(scene, colors) {
  const picture = await pictureOf(scene);
  colors.forEach((color, at) => expectColor(picture.at((at - 1) * 0.6, 0), color));
}

const currentIds = () => [...document.querySelectorAll('[aria-current=step]')].map(({ id }) => id);

describe('<effect-step>', () => {
  it('warns if it is inside another', async () => {
    await mount(`${tile(0, 'red')}<effect-step /><effect-step />`);
    expect(messages.join()).to.include('is inside another step');
  });

  it('applies its children while it is current, or with keep from then on', async () => {
    const scene = await mountSteps();
    const events = record(scene, 'effect-step');
    const spot = scene.querySelector('effect-hotspot');
    for (const [step, colors] of [
      [1, [RED, WHITE, WHITE]],
      [3, [RED, WHITE, BLUE]],
      [2, [RED, LIME, WHITE]],
    ]) {
      scene.step = step;
      await expectTiles(scene, colors);
      expect(isShown(spot)).to.equal(step === 2);
      expect([...scene.querySelectorAll('[data-current]')]).to.eql([scene.children[step - 1]]);
    }
    expect(events.map(({ previous, step, element }) => [previous, step, element.linkedTo])).to.eql([
      [1, 3, 'three'],
      [3, 2, 'two'],
    ]);
    expect(messages).to.eql([]);
    await expectIdle(scene);
  });

  it('has buttons that work by mouse and keyboard, and says each step', async () => {
    const scene = await mountSteps();
    await click(partOf(scene, 'next'));
    expect([scene.getAttribute('step'), partOf(scene, 'step-count').textContent]).to.eql(['2', '2 / 3']);
    expect(scene.shadowRoot.querySelector('#said').textContent).to.equal('Step 2 of 3. Look inside');
    partOf(scene, 'next').focus();
    await press('Enter', 'Enter');
    expect([scene.step, partOf(scene, 'next').getAttribute('aria-disabled')]).to.eql([3, 'true']);
    await press('ArrowLeft');
    await click(partOf(scene, 'back'));
    expect(scene.step).to.equal(1);
    await expect(scene.parentNode).to.be.accessible();
  });

  it('is chosen by its linked element, which is marked, even if that comes later', async () => {
    const scene = await mountSteps('', '');
    expect(messages[0]).to.match(/^<effect-step> linked-to: the page has no element with the id "one"/);
    scene.insertAdjacentHTML('afterend', LIST);
    await click(document.querySelector('#three button'));
    expect([scene.step, currentIds()]).to.eql([3, ['three']]);
    document.getElementById('two').focus();
    await press('Enter');
    expect([scene.step, currentIds()]).to.eql([2, ['two']]);
    scene.replaceChildren();
    await scene.settled();
    expect(document.querySelectorAll('[aria-current], li[tabindex]')).to.have.length(0);
  });

  it('follows the scrolling of the page with scroll-steps, and scrolls it for the buttons', async () => {
    const list = `<style>li { height: 100vh } effect-scene { position: fixed; top: 0 }</style>${LIST}`;
    const scene = await mountSteps('scroll-steps', list);
    const events = record(scene, 'effect-step');
    document.getElementById('three').scrollIntoView({ block: 'center' });
    await until(() => scene.step === 3);
    await click(partOf(scene, 'back'));
    await until(() => Math.abs(document.getElementById('two').getBoundingClientRect().top) < 2);
    scrollTo(0, 0);
    await until(() => scene.step === 1);
    expect(events.map(({ step }) => step)).to.eql([3, 2, 1]);
  });

  it('leaves hidden steps out, and warns of a step that it lacks', async () => {
    const scene = await mountSteps('step="7"');
    await expectTiles(scene, [RED, WHITE, BLUE]);
    expect(messages).to.eql(['<effect-scene> step="7" is not one of its steps, which are 1 to 3. Using "3".']);
    scene.step = 1;
    scene.firstElementChild.hidden = true;
    await expectTiles(scene, [WHITE, LIME, WHITE]);
  });

  it("leaves the reader's view alone unless it has a view of its own", async () => {
    const steps = ['', 'camera-orbit="90 0"', '', 'max-zoom="3"'].map(
      (own) => `<effect-step duration="0" ${own}></effect-step>`,
    );
    const scene = await mount(
      `<effect-mesh shape="box"></effect-mesh>${steps.join('')}`,
      '',
      'camera-controls camera-orbit="0 0" shading="unlit"',
    );
    const azimuthAt = async (step) => {
      scene.step = step;
      await scene.settled();
      return scene.getCameraView().orbit[0];
    };
    const turn = async () => {
      scene.focus();
      await press('ArrowLeft');
      return azimuthAt(scene.step);
    };
    const turned = await turn();
    expect(Math.abs(turned)).to.be.above(5);
    for (const step of [3, 4]) expect(await azimuthAt(step)).to.be.closeTo(turned, 0.1);
    expect(await azimuthAt(2)).to.be.closeTo(90, 0.1);
    expect(await azimuthAt(3)).to.be.closeTo(0, 0.1);
    await azimuthAt(2);
    await turn();
    expect(await azimuthAt(3)).to.be.closeTo(90 + turned, 0.1);
  });

  it('tells of the step that takes the place of the current one', async () => {
    const scene = await mountSteps();
    const events = record(scene, 'effect-step');
    const [first, second, third] = scene.querySelectorAll('effect-step');
    first.remove();
    await scene.settled();
    second.hidden = true;
    await scene.settled();
    expect(events.map(({ step, previous }) => [step, previous]).flat()).to.eql([1, 1, 1, 1]);
    expect([events[0].element === second, events[1].element === third]).to.eql([true, true]);
  });

  it('scrolls a long caption, by keyboard too, and leaves most of the picture free', async () => {
    const scene = await mount(`${tile(0, 'red')}<effect-step>${'Turn the bolt. '.repeat(47)}</effect-step>`);
    const caption = partOf(scene.querySelector('effect-step'), 'caption');
    expect(boxIn(scene, caption).height).to.be.closeTo(0.35 * 200, 1);
    caption.focus();
    await press('ArrowDown');
    await until(() => caption.scrollTop > 0);
  });

  it('sets the camera for itself alone', async () => {
    const steps =
      '<effect-step duration="0" camera-position="0.6 0 5" camera-target="0.6 0 0"></effect-step><effect-step duration="0"></effect-step>';
    const scene = await mount(tile(0.6, 'red') + steps);
    await expectTiles(scene, [WHITE, RED, WHITE]);
    scene.step = 2;
    await expectTiles(scene, [WHITE, WHITE, RED]);
  });

  it("shows its own text as a caption that labels keep clear of, and animates its parent's attribute", async () => {
    const first = `<p>Paint it</p><effect-hotspot leader position="0 1 0">Top</effect-hotspot>
      <effect-animate attribute="color" from="blue" to="blue"></effect-animate>`;
    const steps = `<effect-step keep>${first}</effect-step><effect-step>Done</effect-step>`;
    const scene = await mount(
      `<effect-mesh shape="plane" color="red"><effect-step></effect-step>${steps}</effect-mesh>`,
      'time="0"',
    );
    const [text, spot] = ['p', 'effect-hotspot'].map((tag) => scene.querySelector(tag));
    expectColor((await pictureOf(scene)).center, RED);
    scene.step = 2;
    expectColor((await pictureOf(scene)).center, BLUE);
    expect([isShown(text), isShown(spot), overlap(boxIn(scene, text), boxIn(scene, spot))]).to.eql([true, true, false]);
    scene.step = 3;
    await scene.settled();
    expect([isShown(text), isShown(spot)]).to.eql([false, true]);
  });
});
