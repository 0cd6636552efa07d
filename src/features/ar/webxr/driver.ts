import { mat4 } from 'gl-matrix';
import {
  clearAll,
  currentGpu,
  type Driver,
  type ExternalView,
  externalViews,
  type Gpu,
  identity,
  type LiveScene,
  type PictureSize,
  ViewportController,
  type Views,
  xrCompatibleGpu,
} from '../../../core/index.ts';
import { Floor } from './floor.ts';
import { Gestures } from './gestures.ts';
import type { Overlay } from './overlay.ts';
import { claimScenes } from './page.ts';
import { Stand } from './stand.ts';

/** Gives a session a layer on the page's one context, with the buffers that the canvas has. */
async function attachLayer(session: XRSession) {
  const gpu = await xrCompatibleGpu();
  // Depths are not on the session's scale, so the compositor must not reproject by them.
  const layer = new XRWebGLLayer(session, gpu.gl, { stencil: true, ignoreDepthValues: true });
  await session.updateRenderState({ baseLayer: layer });
  return { gpu, layer };
}

/** In milliseconds: how long a frame may upload for. */
const UPLOAD_TIME = 5;

/** Draws a scene in each frame of a WebXR session. */
export class RoomDriver implements Driver<LiveScene> {
  size?: PictureSize;
  views?: Views<LiveScene>;
  private readonly stand: Stand;
  private isOver = false;

  constructor(
    private readonly scene: LiveScene,
    private readonly session: XRSession,
    private readonly overlay: Overlay,
  ) {
    this.stand = new Stand(scene);
    overlay.onPlaceAgain = () => (this.stand.isPlaced = false);
    session.addEventListener('end', () => (this.isOver = true));
  }

  now(): number {
    return performance.now() / 1000;
  }

  /** It draws every frame anyway. */
  requestFrame(): void {}

  async start(): Promise<void> {
    const { scene, session, stand } = this;
    const { gpu, layer } = await attachLayer(session);
    const space = await session.requestReferenceSpace('local-floor');
    const floor = await Floor.find(session, space);
    if (this.isOver) return;
    const gestures = new Gestures(scene, session, space, stand);

    const onFrame = (_: number, frame: XRFrame) => {
      if (this.isOver) return;
      // The layer has gone with the context.
      if (gpu !== currentGpu()) return void session.end();
      session.requestAnimationFrame(onFrame);
      claimScenes(scene, this);
      // There is none while the device has lost its bearings.
      const viewer = frame.getViewerPose(space);
      if (viewer && !stand.isPlaced) stand.aim(viewer.transform.matrix, floor.spotIn(frame));
      if (viewer) gestures.update(frame, viewer.transform.matrix);
      this.overlay.update(stand.isPlaced);
      if (viewer && scene.driver === this) this.draw(gpu, layer, viewer);
    };
    session.requestAnimationFrame(onFrame);
  }

  private draw(gpu: Gpu, layer: XRWebGLLayer, viewer: XRViewerPose): void {
    const { scene } = this;
    const framebuffer = layer.framebuffer ? { handle: layer.framebuffer } : undefined;
    const eyes = viewer.views.filter((view) => layer.getViewport(view)?.width);
    if (!eyes.length) return;
    const pixelRatio = this.resize(layer.getViewport(eyes[0])!);
    const toRoom = this.stand.matrix;
    const views = eyes.map((eye): ExternalView => {
      const { x, y, width, height } = layer.getViewport(eye)!;
      return {
        view: mat4.multiply(identity(), eye.transform.inverse.matrix, toRoom),
        projection: eye.projectionMatrix,
        viewport: { x, y, width, height, pixelRatio, framebuffer },
      };
    });
    this.views = externalViews(views);

    // A layer keeps no last picture, so a frame that would be deferred waits instead: the model must not blink.
    if (scene.update(performance.now() + UPLOAD_TIME) || (scene.isDeferred && scene.update())) {
      gpu.bind(framebuffer, views[0].viewport);
      clearAll(gpu);
      scene.draw();
      gpu.bind(undefined, views[0].viewport);
    }
    // The view is new in every frame. Asking now also keeps the clock from resting.
    scene.redraw();
    scene.finishFrame();
  }

  /** Gives the scene the size of one eye's picture, for labels and the pointer. Returns its pixels to a CSS pixel. */
  private resize({ width, height }: XRViewport): number {
    const { scene, session } = this;
    const density = session.domOverlayState ? width / (scene.host.pictureBox.clientWidth || width) : 1;
    this.size = { width: width / density, height: height / density, density };
    scene.plugins.use(ViewportController).resize(1);
    return density;
  }
}
