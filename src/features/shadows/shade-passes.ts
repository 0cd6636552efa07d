import type { Uniforms } from '../../gl/program.ts';
import { transformed } from '../../math/box.ts';
import type { Frame, RenderPass, Viewport } from '../../render/render-pass.ts';
import { createRefinedTargets, Gathering } from './gathering.ts';
import { createTargets, ShadeBuffer, type Sources } from './shade-buffer.ts';
import { BATCHES } from './sky.ts';
import { SAMPLES, Supersampling } from './supersampling.ts';

/** In motion, shade is worked out afresh for each frame, so all scenes share these. */
const QUICK = createTargets(0.6, 160_000, false);

/** What a scene keeps from one draw list to the next, so that its shade can ease across. */
export class KeptShade {
  readonly targets = createRefinedTargets();
  /** As smooth.frag.glsl describes them. */
  readonly u_easing = new Float32Array(4);
  readonly u_toOld = new Float32Array(16);
}

/** Chooses a frame's shadow passes: the quick ones, or the next of those that refine. */
export class ShadePasses {
  /** To be run before all others. */
  before: RenderPass[] = [];
  /** Both are absent on a GPU that cannot draw to half floats. */
  readonly gathering?: Gathering;
  readonly supersampling?: Supersampling;
  readonly sources: Sources;
  private readonly kept: KeptShade;
  private readonly quick: ShadeBuffer;
  private readonly quickPasses: RenderPass[];

  constructor(sources: Sources, kept: KeptShade) {
    const { maker } = (this.sources = sources);
    const { targets, u_easing, u_toOld } = (this.kept = kept);
    const { looking, estimating, smoothing } = (this.quick = new ShadeBuffer(sources, QUICK));
    const old = maker.refs.retain(targets.shade);
    Object.assign(smoothing.reads!, { u_old: old, u_oldDepths: [old, 1] });
    Object.assign(smoothing.uniforms!, { u_easing, u_toOld });
    this.before = this.quickPasses = [...looking, estimating, smoothing];
    if (!maker.refs.gpu.drawsHalfFloats) return;
    this.gathering = new Gathering(sources, targets);
    this.gathering.buffer.smoothing.uniforms!.u_easing = Float32Array.of(1, 0, 0, 0);
    this.supersampling = new Supersampling(maker);
  }

  get hasAllLamps(): boolean {
    return !this.gathering || this.gathering.done === BATCHES;
  }

  get hasAllSamples(): boolean {
    return !this.supersampling || this.supersampling.done === SAMPLES;
  }

  /** Chooses the passes that add `batches` of lamps to the refined shade, or that make do without it. */
  shade({ viewport }: Frame, batches: number, uniforms: Uniforms): void {
    const { gathering, quick } = this;
    if (gathering && batches && !this.hasAllLamps) {
      if (!gathering.done) this.aim(gathering.buffer, viewport);
      this.before = gathering.advance(batches);
    } else if (gathering?.done) {
      this.before = [];
    } else {
      quick.aim(viewport);
      this.before = this.quickPasses;
    }
    (gathering?.done ? gathering.buffer : quick).publish(uniforms);
  }

  /** Forgets all that has been refined, and gives back its memory. */
  forget(): void {
    const { gathering, supersampling, kept, sources } = this;
    if (!gathering || !supersampling) return;
    gathering.trim();
    gathering.done = supersampling.done = kept.u_easing[1] = 0;
    for (const target of [kept.targets.shade, supersampling.sum]) sources.maker.refs.shrink(target);
  }

  /** Also notes how a later frame, from another view, finds its way into this buffer. */
  private aim(buffer: ShadeBuffer, viewport: Viewport): void {
    const { camera, maker } = this.sources;
    const { viewProjection, forward, near, far } = camera;
    const [x, y, z] = maker.records.origin;
    const rowOf = (row: number) =>
      [0, 4, 8].map((at) => viewProjection[at + row]).concat(transformed(viewProjection, row, x, y, z));
    buffer.aim(viewport);
    const w = rowOf(3);
    const toTexel = (row: number) => rowOf(row).map((value, at) => ((value + w[at]) / 2) * buffer.u_shadeGrid[row]);
    const toDepth = [...forward, camera.depthOf(x, y, z) - near].map((value) => value / (far - near));
    this.kept.u_toOld.set([...toTexel(0), ...toTexel(1), ...toDepth, ...w]);
  }
}
