import {
  Latest,
  type LiveScene,
  needsSelfShadows,
  nextTask,
  type Plugin,
  PRINT_DENSITY,
  REST_LOD_BIAS,
  ViewportController,
} from '../../core/index.ts';
import { demandOf } from './demand.ts';
import { drawnMeanwhile, isBusy, keepBusy, sceneDemands, stream } from './streamer.ts';

/** In milliseconds: how often a changing scene measures its needs. Decoding takes about as long. */
const INTERVAL = 250;
/** In milliseconds: how long one task may spend on a model's triangles. */
const SLICE = 8;
/** A film asks for this much more than its frame needs, which covers the next frame. */
const FILM_HEADROOM = 1.5;
/** A scene with steps asks for this much more, since it prints their close-ups without waiting. */
const STEPS_HEADROOM = 4;

/** The height of the largest picture that the scene may have to draw without waiting, in samples. */
function samplesOf(scene: LiveScene): number {
  const { driver, plugins, viewport, height } = scene;
  // In AR the reader may walk up to anything.
  if (driver.views) return Infinity;
  const supersampling = needsSelfShadows(scene) ? 2 ** -REST_LOD_BIAS : 1;
  if (driver.isOffline) return height * supersampling * (scene.moving ? FILM_HEADROOM : 1);
  // The governor lowers the resolution only for a while.
  const onScreen = height / plugins.use(ViewportController).renderScale;
  const onPaper = (height / viewport.pixelRatio) * PRINT_DENSITY;
  const hasSteps = plugins.all.some(({ sequence }) => sequence?.steps.length);
  return Math.max(onScreen, onPaper) * supersampling * (hasSteps ? STEPS_HEADROOM : 1);
}

/** Tells the streamer how large a scene's images are on screen, as its camera and its size change. */
export default class TextureLevels implements Plugin {
  private readonly seen = new Latest();
  private due = 0;
  private timer = 0;
  private isMeasuring = false;

  constructor(private readonly scene: LiveScene) {}

  get waiting(): boolean {
    return isBusy();
  }

  dispose(): void {
    this.stopTimer();
    this.seen.update(undefined);
    sceneDemands.delete(this.scene);
    // The room that it leaves may be of use to the other scenes.
    queueMicrotask(stream);
  }

  finished(drawn: boolean): void {
    const { isAwaited, driver } = this.scene;
    if (!drawn) return;
    const pause = isAwaited || driver.isOffline ? 0 : this.due - performance.now();
    if (pause > 0) this.timer ||= window.setTimeout(() => this.review(), pause);
    else this.review();
    if (isBusy()) drawnMeanwhile.add(this.scene);
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  private review(): void {
    const { pictureRevision, revision, values, height } = this.scene;
    this.stopTimer();
    if (this.isMeasuring || !this.scene.isDrawable) return;
    if (this.seen.update([pictureRevision, revision, height, values.textureBudget].join())) this.measure();
  }

  /** A large model's triangles take several tasks the first time. Each starts afresh, with those that are done. */
  private measure(): void {
    const { scene } = this;
    const start = performance.now();
    const steps = demandOf(scene, samplesOf(scene));
    let step;
    do step = steps.next();
    while (!step.done && performance.now() < start + SLICE);
    this.due = start + INTERVAL;
    if (step.done) {
      sceneDemands.set(scene, step.value);
      return stream();
    }
    this.isMeasuring = true;
    keepBusy(async () => {
      await nextTask();
      this.isMeasuring = false;
      if (scene.isDrawable) this.measure();
    });
  }
}
