import { type Frame, type RenderPass, transformed, type Uniforms, type Viewport } from '../../core/index.ts';
import { createRefinedTargets, Accumulator } from './accumulator.ts';
import { createTargets, ShadowMask, type Sources } from './shadow-mask.ts';
import { Supersampling } from './supersampling.ts';

/** In motion, shade is worked out afresh for each frame, so all scenes share these. */
const QUICK = createTargets(0.6, 160_000, false);

/** What a scene keeps from one draw list to the next, so that its shade can ease across. */
export class MaskHistory {
  readonly targets = createRefinedTargets();
  /** As smooth.frag.glsl describes them. */
  readonly u_easing = new Float32Array(4);
  readonly u_toOld = new Float32Array(16);
}

/** Chooses a frame's shadow passes: the quick ones, or the next of those that refine. */
export class MaskPasses {
  /** To be run before all others. */
  before: RenderPass[] = [];
  /** Both are absent on a GPU that cannot draw to half floats. */
  readonly accumulator?: Accumulator;
  readonly supersampling?: Supersampling;
  readonly sources: Sources;
  private readonly history: MaskHistory;
  private readonly quick: ShadowMask;
  private readonly quickPasses: RenderPass[];

  constructor(sources: Sources, kept: MaskHistory) {
    const { maker } = (this.sources = sources);
    const { targets, u_easing, u_toOld } = (this.history = kept);
    const { visibilityPasses, estimating, smoothing } = (this.quick = new ShadowMask(sources, QUICK));
    const old = maker.refs.retain(targets.shade);
    Object.assign(smoothing.reads!, { u_old: old, u_oldDepths: [old, 1] });
    Object.assign(smoothing.uniforms!, { u_easing, u_toOld });
    this.before = this.quickPasses = [...visibilityPasses, estimating, smoothing];
    if (!maker.refs.gpu.drawsHalfFloats) return;
    this.accumulator = new Accumulator(sources, targets);
    this.accumulator.buffer.smoothing.uniforms!.u_easing = Float32Array.of(1, 0, 0, 0);
    this.supersampling = new Supersampling(maker);
  }

  get hasAllLights(): boolean {
    return !this.accumulator || this.accumulator.done >= this.sources.lightSet.quality.batches;
  }

  get hasAllSamples(): boolean {
    return !this.supersampling || this.supersampling.done >= this.sources.lightSet.quality.samples;
  }

  /** Chooses the passes that add `batches` of lights to the refined mask, or that make do without it. */
  shade({ viewport }: Frame, batches: number, uniforms: Uniforms): void {
    const { accumulator, quick } = this;
    if (accumulator && batches && !this.hasAllLights) {
      if (!accumulator.done) this.aim(accumulator.buffer, viewport);
      this.before = accumulator.advance(batches);
    } else if (accumulator?.done) {
      this.before = [];
    } else {
      quick.aim(viewport);
      this.before = this.quickPasses;
    }
    (accumulator?.done ? accumulator.buffer : quick).publish(uniforms);
  }

  /** Forgets all that has been refined, and gives back its memory. */
  forget(): void {
    const { accumulator, history, sources } = this;
    if (!accumulator) return;
    this.forgetSamples();
    accumulator.trim();
    accumulator.done = history.u_easing[1] = 0;
    sources.maker.refs.shrink(history.targets.shade);
  }

  /** Likewise for the average alone. */
  forgetSamples(): void {
    const { supersampling, sources } = this;
    if (!supersampling) return;
    supersampling.done = 0;
    sources.maker.refs.shrink(supersampling.sum);
  }

  /** Also notes how a later frame, from another view, finds its way into this buffer. */
  private aim(buffer: ShadowMask, viewport: Viewport): void {
    const { camera, maker } = this.sources;
    const { viewProjection, forward, near, far } = camera;
    const [x, y, z] = maker.records.origin;
    const rowOf = (row: number) =>
      [0, 4, 8].map((at) => viewProjection[at + row]).concat(transformed(viewProjection, row, x, y, z));
    buffer.aim(viewport);
    const w = rowOf(3);
    const toTexel = (row: number) => rowOf(row).map((value, at) => ((value + w[at]) / 2) * buffer.u_shadeGrid[row]);
    const toDepth = [...forward, camera.depthOf(x, y, z) - near].map((value) => value / (far - near));
    this.history.u_toOld.set([...toTexel(0), ...toTexel(1), ...toDepth, ...w]);
  }
}
