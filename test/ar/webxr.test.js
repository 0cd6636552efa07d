import { expect } from '@open-wc/testing';
import { addMarkup, difference, expectColor, frames, messages, mount, pictureOf } from '../helpers.js';
import { click, drag, screenOf, shownPart, until } from '../page/support.js';
import { EYE_HEIGHT, installDevice, SIDE } from './room.js';

const BOX = '<effect-mesh shape="box" color="red"></effect-mesh>';
const isRed = (red, green) => red > 200 && green < 60;
/** Pixels from the picture's middle, for a point that is this far to the side and ahead. */
const offset = (aside, ahead) => ((aside / ahead) * SIDE) / 2;
/** The degrees to look down to see the floor this far ahead. */
const downTo = (ahead, drop = EYE_HEIGHT) => (Math.atan2(drop, ahead) * 180) / Math.PI;

describe('buttons="ar"', () => {
  let room;
  afterEach(async () => {
    await room?.uninstall();
    room = undefined;
  });

  /** Places a scene this far ahead, and then looks level. */
  async function place(element, ahead, drop) {
    await room.enter(element);
    await room.look(0, downTo(ahead, drop));
    await room.tap();
    await room.look(0, 0);
  }

  /** Where the reader's eye is in the scene's world. */
  function expectEye({ scene }, expected) {
    expected.forEach((value, axis) => expect(scene.camera.eye[axis], `axis ${axis}`).to.be.closeTo(value, 0.01));
  }

  it('shows no button on a device without AR', async () => {
    const element = await mount(BOX, 'buttons="ar"');
    await until(() => element.shadowRoot.querySelector('[part~=ar]'));
    await frames(5);
    expect(!!shownPart(element, 'ar')).to.equal(false);
  });

  it('stands the scene on a table at its true size, for each eye, with a shadow under it', async () => {
    room = installDevice({ stereo: true, surface: 0.5 });
    const box = '<effect-mesh shape="box" color="red" scale="500" position="900 900 900"></effect-mesh>';
    const element = await mount(box, 'buttons="ar" ar-scale="0.001"');
    await place(element, 1.75, 1);
    await until(() => element.scene.list.plan.some(({ name }) => name === 'ground shadow'));
    await element.settled();
    for (const [eye, x] of [-0.1, 0.1].entries()) {
      const picture = await room.picture(eye);
      const { left, right, top, bottom } = picture.find(isRed);
      // Its front is 1.5 m ahead, and its back 2 m.
      const expected = [offset(-0.25 - x, 1.5), offset(0.25 - x, 1.5), offset(0.5, 2), offset(1, 1.5)];
      [left, right, top, bottom].forEach((edge, at) => expect(edge - SIDE / 2).to.be.closeTo(expected[at], 1.1));
      const [red, green] = picture.pixel((left + right) >> 1, bottom + 1);
      expect(red).to.equal(green).and.be.below(245);
    }
    expect(messages).to.deep.equal([]);
  });

  it('is moved by a drag on it, and turned by a drag beside it or by two', async () => {
    room = installDevice();
    const element = await mount(BOX, 'buttons="ar"');
    await place(element, 2);
    expectEye(element, [0, 1, 2]);

    // By the middle of its top, which is half a metre below the eye.
    await room.point(0, downTo(2, 0.5));
    await room.hold(true);
    await room.point(0, downTo(1.2, 0.5));
    await room.hold(false);
    expectEye(element, [0, 1, 1.2]);

    await room.point(0, -10);
    await room.hold(true);
    await room.point(10, -10);
    await room.hold(false);
    const turn = 5 * Math.sin(Math.PI / 18) * Math.cos(Math.PI / 18);
    expectEye(element, [-1.2 * Math.sin(turn), 1, 1.2 * Math.cos(turn)]);

    // One ray stays ahead, and the other goes from its right to above it.
    const { left } = room.device.controllers;
    await room.point(0, 0, left);
    await room.point(10, 0);
    left.updateButtonValue('trigger', 1);
    await room.hold(true);
    await room.point(0, -10);
    expectEye(element, [-1.2 * Math.cos(turn), 1, -1.2 * Math.sin(turn)]);
  });

  it('draws effects and steps, which a squeeze turns', async () => {
    room = installDevice();
    const element = await mount(
      `<effect-mesh shape="box" color="red"><effect-hotspot position="0 0.5 0">Top</effect-hotspot>
         <effect-step>One</effect-step>
         <effect-step duration="0">Two<part-style parts="*" color="blue"></part-style></effect-step></effect-mesh>
       <shader-effect shape="box" position="1 0 0"><script type="x-shader">
         void color(inout Surface s) { s.color = vec3(0, 1, 0); }</script></shader-effect>`,
      'buttons="ar"',
    );
    await place(element, 2.5);
    const halves = async () => {
      const picture = await room.picture();
      return [picture.pixel(75, 150), picture.pixel(125, 150)].flat();
    };
    expectColor(await halves(), [255, 0, 0, 0, 255, 0]);
    await room.tap('squeeze');
    await element.settled();
    expectColor(await halves(), [0, 0, 255, 0, 255, 0]);
  });

  it('offers the page’s choices on a phone, and keeps taps on them from the room', async () => {
    room = installDevice({ overlay: true });
    const element = await mount(
      `<effect-mesh shape="box" color="red">
         <effect-when checked="blue"><part-style parts="*" color="blue"></part-style></effect-when></effect-mesh>`,
      'buttons="ar"',
    );
    addMarkup(`<label><input type="radio" name="paint" checked> Red</label>
      <label><input type="radio" name="paint" id="blue"> Blue</label>`);
    await place(element, 2.5);
    const buttons = [...element.shadowRoot.querySelectorAll('#room button')];
    expect(buttons.map(({ textContent }) => textContent)).to.deep.equal(['Place again', 'Red', 'Blue']);
    const reachesRoom = (target) =>
      target.dispatchEvent(new Event('beforexrselect', { bubbles: true, composed: true, cancelable: true }));
    expect([buttons[2], element.scene.host.canvas].map(reachesRoom)).to.deep.equal([false, true]);
    await click(buttons[2]);
    expect(document.getElementById('blue').checked).to.equal(true);
    await until(async () => (await room.picture()).pixel(100, 150).join() === '0,0,255');

    await click(buttons[0]);
    await room.look(0, downTo(3));
    expectEye(element, [0, 1, 3]);
    await click(shownPart(element, 'ar'));
    await until(() => !room.device.activeSession && !element.shadowRoot.getElementById('room'));
  });

  it('gives the page back as it was, with the reader’s view and the other scenes', async () => {
    room = installDevice();
    const element = await mount(BOX, 'buttons="ar" camera-controls');
    const other = await mount(BOX);
    await until(async () => (await drag([60, 100], [100, 120]), element.scene.camera.isAway));
    await element.settled();
    const before = await pictureOf(element);
    await place(element, 2);
    room.device.quaternion.set(0, 0, Math.sin(0.2), Math.cos(0.2));
    other.firstChild.setAttribute('color', 'blue');
    // A still takes the scene from the session for a moment.
    await element.toBlob();
    await room.frames();
    expect((await room.picture()).find(isRed).count).to.be.above(500);

    room.restoreWindow();
    await room.device.activeSession.end();
    await until(() => !element.scene.driver.views);
    await Promise.all([element.settled(), other.settled()]);
    expect(difference(before, await pictureOf(element))).to.equal(0);
    expectColor((await screenOf(element)).center, [255, 0, 0]);
    expectColor((await screenOf(other)).center, [0, 0, 255]);
    expect(shownPart(element, 'ar').title).to.equal('View in your room');
  });

  it('ends the session when the scene leaves the page', async () => {
    room = installDevice();
    const element = await mount(BOX, 'buttons="ar"');
    await room.enter(element);
    element.remove();
    await until(() => !room.device.activeSession && !element.scene.driver.views);
    expectColor((await screenOf(await mount(BOX))).center, [255, 0, 0]);
  });

  it('says why if the reader refuses, and can be tried again', async () => {
    room = installDevice();
    const element = await mount(BOX, 'buttons="ar"');
    const { requestSession } = navigator.xr;
    navigator.xr.requestSession = () => Promise.reject(new DOMException('No camera.', 'NotAllowedError'));
    await until(() => shownPart(element, 'ar'));
    await click(shownPart(element, 'ar'));
    await until(() => messages.join().includes('AR could not start: No camera.'));
    navigator.xr.requestSession = requestSession;
    await room.enter(element);
  });
});
