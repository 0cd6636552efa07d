import { type LiveScene, nextTask, type VideoOptions, ViewportController } from '../../core/index.ts';
import { backgroundsOf } from './background.ts';
import { createEncoder, type Encoder } from './encoder.ts';
import { FrameRenderer } from './frames.ts';
import { inTurn, OfflineSession, sequenceOf } from './session.ts';
import { checkRange, sizeFor } from './size.ts';
import { loopTimeline, stepsTimeline, type Timeline } from './timeline.ts';

const MAX_SECONDS = 3600;
/** Browsers slow down a GIF whose frames are shorter than 20 ms. H.264 wants even sides. */
const GIF = { fps: 15, maxFps: 50, maxWidth: 640, multiple: 1 };
const VIDEO = { fps: 30, maxFps: 120, maxWidth: 1920, multiple: 2 };
/** In seconds: how long the end of a loop takes to become its start. */
const SEAM = 0.5;

function timelineFor(scene: LiveScene, seconds?: number): Timeline {
  const steps = sequenceOf(scene)?.steps ?? [];
  if (steps.length > 1) return stepsTimeline(steps, seconds);
  if (seconds) return { seconds, stepStarts: [] };
  const periods = [
    ...scene.playing.flatMap(({ player }) => player!.period ?? []),
    ...scene.plugins.all.flatMap(({ period }) => period ?? []),
    ...(scene.effectsAnimate ? [NaN] : []),
  ];
  return loopTimeline(periods, scene.values.autoRotate ? scene.camera.turnSeconds : undefined);
}

/** Sets the scene to its first frame, with the clock running whatever the page or the reader has asked for. */
async function rewind(session: OfflineSession, { seconds, labels = true, signal }: VideoOptions): Promise<Timeline> {
  const { scene } = session;
  const { camera, clock, values } = scene;
  const start = values.time ?? 0;
  const sequence = sequenceOf(scene);
  session.set('time', null);
  session.set('paused', false);
  scene.stopClock(false);
  clock.time = start;
  if (sequence) {
    camera.glide(true);
    sequence.preview({ step: 1, caption: labels });
  }
  await session.load(signal);
  session.settle();
  const timeline = timelineFor(scene, seconds);
  if (timeline.turnSeconds) {
    session.set('autoRotate', true);
    camera.turnSeconds = timeline.turnSeconds;
    session.settle();
  }
  await session.load(signal);
  // A faded loop is filmed from its second round, so that there are frames before its start to fade into.
  clock.time = start + (timeline.fadesSeam ? timeline.seconds : 0);
  session.skipsEases = false;
  return timeline;
}

async function film(
  session: OfflineSession,
  frames: FrameRenderer,
  encoder: Encoder,
  fps: number,
  options: VideoOptions,
) {
  const { scene } = session;
  const { signal, onprogress, labels = true } = options;
  const { seconds, stepStarts, fadesSeam } = await rewind(session, options);
  const count = Math.max(Math.round(seconds * fps), 1);
  // A loop's cycle is stretched to a whole number of frames.
  const interval = options.seconds ? 1 / fps : seconds / count;
  const leadIn: HTMLCanvasElement[] = [];
  const seam = fadesSeam ? Math.round(SEAM * fps) : 0;
  scene.clock.time -= seam * interval;

  for (let frame = -seam, step = 1; frame < count; frame++) {
    const due = stepStarts.findLastIndex((start) => start <= frame * interval) + 1;
    if (due > step) {
      sequenceOf(scene)?.preview({ step: (step = due), caption: labels });
      await session.load(signal);
    } else if (session.isLoading) {
      // The last frame has asked for finer textures.
      await session.load(signal);
    }
    frames.render();
    session.advance(interval);
    if (frame < 0) {
      leadIn.push(frames.copy());
    } else {
      if (frame >= count - seam) frames.blend(leadIn.shift()!, (seam - leadIn.length) / (seam + 1));
      await encoder.add();
      onprogress?.((frame + 1) / count);
    }
    await nextTask();
    signal?.throwIfAborted();
    if (!scene.host.element.isConnected) throw new Error('The scene was removed from the page.');
  }
}

/** `toVideo()`, once the scene has settled. */
export const encodeVideo = (scene: LiveScene, options: VideoOptions): Promise<Blob> =>
  inTurn(scene, async () => {
    const limits = options.type === 'image/gif' ? GIF : VIDEO;
    const { type, seconds, fps = limits.fps, labels = true, signal } = options;
    signal?.throwIfAborted();
    checkRange('seconds', seconds, 0.01, MAX_SECONDS);
    checkRange('fps', fps, 1, limits.maxFps);
    const viewport = scene.plugins.use(ViewportController);
    viewport.measure();
    viewport.resize(1);
    const size = sizeFor(scene, options, Math.min(scene.width, limits.maxWidth), limits.multiple);
    const backgrounds = backgroundsOf(scene.host.element, options.background);
    const canvas = document.createElement('canvas');
    canvas.width = Math.round(size.width * size.density);
    canvas.height = Math.round(size.height * size.density);
    canvas.getContext('2d', { willReadFrequently: limits === GIF });
    const encoder = await createEncoder(canvas, fps, type);
    const session = new OfflineSession(scene, size);
    try {
      await film(session, new FrameRenderer(session, canvas, backgrounds, labels), encoder, fps, options);
    } catch (error) {
      await encoder.cancel?.();
      throw error;
    } finally {
      session.close();
    }
    return encoder.finish();
  });
