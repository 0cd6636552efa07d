// Meta's emulator as a device, with the few things that a real one has and it lacks.
import { metaQuest3, XRDevice } from 'iwer/build/iwer.module.js';
import { mat4, quat, vec3 } from 'gl-matrix';
import { readPicture } from '../helpers.js';
import { click, shownPart, until } from '../page/support.js';

/** The side of each eye's picture. With a right angle of view, a metre that is a metre away fills half of it. */
export const SIDE = 200;
export const EYE_HEIGHT = 1.5;

/** The emulator asks its environment for hits. This one is a level surface. */
class Surface {
  static height = 0;
  environmentCanvas = document.createElement('canvas');
  render() {}
  computeHitTestResults(ray) {
    const distance = (ray[13] - Surface.height) / ray[9];
    const point = vec3.scaleAndAdd([], ray.slice(12, 15), ray.slice(8, 11), -distance);
    return distance > 0 && distance < Infinity ? [mat4.fromTranslation(mat4.create(), point)] : [];
  }
}

/** The emulator draws to the canvas, and a real layer has a framebuffer of its own. */
const withFramebuffer = (Layer, device) =>
  class extends Layer {
    constructor(session, gl, options) {
      super(session, gl, options);
      const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING);
      gl.bindFramebuffer(gl.FRAMEBUFFER, (this.own = gl.createFramebuffer()));
      const buffers = [[gl.COLOR_ATTACHMENT0, gl.RGBA8]];
      if (options.stencil) buffers.push([gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8]);
      for (const [attachment, format] of buffers) {
        const buffer = gl.createRenderbuffer();
        gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
        gl.renderbufferStorage(gl.RENDERBUFFER, format, SIDE * 2, SIDE);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
      }
      gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
    }
    get framebuffer() {
      return this.own;
    }
    getViewport({ eye }) {
      const isRight = eye === 'right';
      return { x: isRight * SIDE, y: 0, width: isRight && !device.stereoEnabled ? 0 : SIDE, height: SIDE };
    }
  };

export function installDevice({ stereo = false, overlay = false, surface = 0 } = {}) {
  const device = new XRDevice(metaQuest3, { stereoEnabled: stereo, ipd: stereo ? 0.2 : 0, fovy: Math.PI / 2 });
  device.installRuntime({ forceInstall: true });
  device.installSEM(Surface);
  Surface.height = surface;
  device.canvasContainer.style.display = 'none';
  device.position.set(0, EYE_HEIGHT, 0);
  window.XRWebGLLayer = withFramebuffer(XRWebGLLayer, device);
  const { requestSession } = navigator.xr;
  navigator.xr.requestSession = async (mode, options) => {
    const session = await requestSession.call(navigator.xr, mode, options);
    if (overlay) Object.defineProperty(session, 'domOverlayState', { value: { type: 'screen' } });
    return session;
  };
  // The emulator takes its lens from the window's shape.
  const sizes = ['innerWidth', 'innerHeight'].map((name) => [name, Object.getOwnPropertyDescriptor(window, name)]);

  const nextFrame = (read = () => {}) =>
    new Promise((resolve) => device.activeSession.requestAnimationFrame(() => resolve(read())));
  const orient = (target, right, down) => target.quaternion.set(...quat.fromEuler([], -down, -right, 0));
  const hand = device.controllers.right;
  hand.position.set(0, EYE_HEIGHT, 0);

  const room = {
    device,
    async frames(count = 3) {
      while (count--) await nextFrame();
    },
    async enter(element) {
      await until(() => shownPart(element, 'ar'));
      Object.assign(window, { innerWidth: SIDE * (stereo ? 2 : 1), innerHeight: SIDE });
      await click(shownPart(element, 'ar'));
      await until(() => element.scene.driver.views);
      await element.settled();
    },
    /** In degrees. */
    async look(right, down) {
      orient(device, right, down);
      await room.frames();
    },
    /** Points a controller from where the head is. */
    async point(right, down, controller = hand) {
      controller.position.set(0, EYE_HEIGHT, 0);
      orient(controller, right, down);
      await room.frames();
    },
    async hold(isHeld, button = 'trigger', controller = hand) {
      controller.updateButtonValue(button, +isHeld);
      await room.frames();
    },
    async tap(button) {
      await room.hold(true, button);
      await room.hold(false, button);
    },
    /** What an eye sees, over white. */
    async picture(eye = 0) {
      const { context: gl, framebuffer } = device.activeSession.renderState.baseLayer;
      const bytes = new Uint8ClampedArray(SIDE * SIDE * 4);
      await nextFrame(() => {
        const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
        gl.readPixels(eye * SIDE, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
      });
      const overWhite = bytes.map((level, at) => (at % 4 === 3 ? 255 : level + 255 - bytes[at | 3]));
      return readPicture(await createImageBitmap(new ImageData(overWhite, SIDE), { imageOrientation: 'flipY' }));
    },
    restoreWindow() {
      for (const [name, descriptor] of sizes) Object.defineProperty(window, name, descriptor);
    },
    async uninstall() {
      await device.activeSession?.end();
      room.restoreWindow();
      device.uninstallRuntime();
    },
  };
  return room;
}
