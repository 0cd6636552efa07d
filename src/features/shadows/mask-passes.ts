import type { Frame, RenderPass, Uniforms } from '../../core/index.ts';
import { createRefinedTargets, Accumulator } from './accumulator.ts';
import { createQuickTarget, QuickMask } from './quick-mask.ts';
import type { Sources } from './shadow-mask.ts';
import { Supersampling } from './supersampling.ts';

/** What a scene keeps from one draw list to the next, so that its shade can ease across. */
export class MaskHistory {
  readonly targets = createRefinedTargets();
  readonly quick = createQuickTarget();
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
  readonly quick: QuickMask;
  private readonly history: MaskHistory;

  constructor(sources: Sources, kept: MaskHistory) {
    const { maker } = (this.sources = sources);
    const { targets, u_easing, u_toOld } = (this.history = kept);
    const { passes, smoothing } = (this.quick = new QuickMask(sources, kept.quick));
    const old = maker.refs.retain(targets.shade);
    Object.assign(smoothing.reads!, { u_old: old, u_oldDepths: [old, 1] });
    Object.assign(smoothing.uniforms!, { u_easing, u_toOld });
    this.before = passes;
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
      if (!accumulator.done) {
        accumulator.buffer.aim(viewport);
        this.history.u_toOld.set(accumulator.buffer.view.u_toMask);
        quick.forget();
      }
      this.before = accumulator.advance(batches);
    } else if (accumulator?.done) {
      this.before = [];
    } else {
      this.before = quick.update(viewport);
    }
    (accumulator?.done ? accumulator.buffer : quick).publish(uniforms);
  }

  /** Forgets all that has been refined, and gives back its memory. */
  forget(): void {
    const { accumulator, history, sources } = this;
    this.quick.forget();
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
}
