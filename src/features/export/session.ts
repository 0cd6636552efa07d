import {
  type AttributeElement,
  CaptureController,
  drawStill,
  type Driver,
  gpuFinished,
  type LiveScene,
  type PictureSize,
  reclaimCanvas,
  SceneStyles,
  type Sequence,
  sleep,
  ViewportController,
} from '../../core/index.ts';
import { paintOverlays, settleOverlays } from './overlays.ts';

/** In milliseconds: how often a session looks whether the files and scripts that it waits for have come. */
const POLL = 20;
/** In seconds: longer than any ease or pause that the reader may have started. */
const LONG_ENOUGH = 60;

export const sequenceOf = ({ plugins }: LiveScene): Sequence | undefined =>
  plugins.all.find(({ sequence }) => sequence?.steps.length)?.sequence;

/**
 * Takes a scene off the page's frame loop, to draw it at another size, step or time. The page meanwhile shows the last
 * picture, and hears of nothing. `close()` puts everything back. Only `load()` and `refine()` wait, since printing cannot.
 */
export class OfflineSession implements Driver<LiveScene> {
  readonly isOffline = true;
  /** While it is true, each frame shows where eases and glides would end. */
  skipsEases = true;
  private time = 0;
  private readonly css: string;
  private readonly driven = new Set<string>();
  private readonly restoreState: () => void;

  /** `css` is added to the scene's shadow root for as long as the session lasts. */
  constructor(
    readonly scene: LiveScene,
    readonly size: PictureSize,
    css = '',
  ) {
    const { host, camera, clock, plugins, stopped } = scene;
    const { time } = clock;
    const restoreCamera = camera.save();
    this.restoreState = () => {
      scene.stopClock(stopped);
      restoreCamera();
      clock.rest();
      clock.time = time;
    };

    reclaimCanvas();
    if (scene.visible) paintOverlays(scene, host.canvas);
    const { offsetWidth, offsetHeight } = host.pictureBox;
    // Labels are laid out for the new size, unseen, while the canvas keeps the old.
    this.css =
      `#picture,slot:not([name]){width:${size.width}px;height:${size.height}px;pointer-events:none}` +
      `#picture canvas{width:${offsetWidth}px;height:${offsetHeight}px}` +
      `slot:not([name]),#row,.grip{clip-path:inset(50%)}${css}`;
    plugins.use(SceneStyles).add(this.css);
    scene.drive(this);
    plugins.use(ViewportController).resize(1);
  }

  now(): number {
    return this.time;
  }

  /** It draws every frame anyway. */
  requestFrame(): void {}

  /** Plugins that only wait for further frames do not count while eases are skipped. */
  get isLoading(): boolean {
    const { skipsEases } = this;
    this.skipsEases = true;
    const { isLoading } = this.scene;
    this.skipsEases = skipsEases;
    return isLoading;
  }

  /** Overrides one of the scene's attributes, without touching the DOM. */
  set(name: string, value: unknown): void {
    this.driven.add(name);
    (this.scene.host.element as AttributeElement).drive(name, value);
  }

  /** Waits for the files and scripts that the scene needs as it now is. */
  async load(signal?: AbortSignal): Promise<void> {
    const { scene } = this;
    for (;;) {
      signal?.throwIfAborted();
      if (!scene.host.element.isConnected) throw new Error('A scene must be in a page to be captured.');
      scene.load();
      scene.build();
      scene.plugins.call('flush');
      if (!this.isLoading) return;
      await sleep(POLL);
    }
  }

  /** Runs frames, without drawing them, until the camera and the labels are where they stay. The clock stands still. */
  settle(): void {
    const { skipsEases, scene } = this;
    this.skipsEases = true;
    scene.clock.rest();
    this.time += LONG_ENOUGH;
    settleOverlays(scene);
    this.skipsEases = skipsEases;
  }

  advance(seconds: number): void {
    this.time += seconds;
  }

  /** Has the GPU gather the shadows and samples while the page goes on. `draw()` then has little left to stall for. */
  async refine(): Promise<void> {
    const { scene } = this;
    if (!scene.update()) return;
    drawStill(scene);
    await gpuFinished(scene.list!.gpu);
    // The page may have changed the scene meanwhile, or removed it.
    await this.load();
  }

  /** Runs one frame, and gives its picture at full quality. */
  draw(): HTMLCanvasElement {
    return this.scene.plugins.use(CaptureController).draw();
  }

  close(): void {
    const { scene } = this;
    const { plugins, host } = scene;
    for (const name of this.driven) (host.element as AttributeElement).drive(name, undefined);
    plugins.use(SceneStyles).remove(this.css);
    // Frames that skip eases take the parts back unseen, and then the camera.
    this.skipsEases = true;
    sequenceOf(scene)?.preview();
    if (scene.update()) scene.finishFrame();
    this.restoreState();
    if (scene.update()) scene.finishFrame();
    scene.drive();
    const viewport = plugins.use(ViewportController);
    if (!viewport.measure()) viewport.resize();
    // Those frames have uploaded again what a scene that was removed meanwhile had freed.
    if (!host.element.isConnected) scene.releaseGpu();
  }
}

const queues = new WeakMap<LiveScene, Promise<unknown>>();

/** A scene has one driver at a time, so its exports take turns. */
export function inTurn<T>(scene: LiveScene, work: () => Promise<T>): Promise<T> {
  const result = (queues.get(scene) ?? Promise.resolve()).then(work);
  queues.set(
    scene,
    result.catch(() => {}),
  );
  return result;
}
