import gather from '../../../shaders/shadows/gather.frag.glsl?raw';
import openness from '../../../shaders/shadows/openness.frag.glsl?raw';
import type { RenderPass, Scene, Target } from '../../core/index.ts';
import { acrossFrom } from './area-lights.ts';
import { createReflectionTargets, Reflections } from './reflections.ts';
import { ADDING, createTargets, EMPTY, overSurfaces, SCREEN, ShadowMask, type Sources } from './shadow-mask.ts';

/** The blur takes away some detail, so the grid is finer than a coarse screen. */
const DENSITY = 1.6;
/** Bounds the memory of the four half-float sums, at 48 MB. */
const MAX_TEXELS = 1_500_000;
/** In how many directions blockers are looked for: few while the result is about to be replaced. */
const [BLOCKER_RAYS, FINAL_BLOCKER_RAYS] = [4, 16];
/** Radians by which each light's filter kernel is turned from the last one's, so that their patterns average out. */
const KERNEL_TURN = 1.1;
const sizes = createTargets(DENSITY, MAX_TEXELS, false);
const MAPS = [0, 1, 2, 3].map((): Target => ({ ...sizes.mainMap }));
const OPENNESS: Target = { formats: ['rgba8'], size: () => [1, 1] };

/** What one scene keeps from frame to frame while its shade is refined. */
export function createRefinedTargets() {
  const targets = { ...createTargets(DENSITY, MAX_TEXELS, true), noisy: sizes.noisy };
  const sums: Target = { formats: Array(4).fill('rgba16f'), size: targets.grid, persists: true };
  return { ...targets, ...createReflectionTargets(targets.grid), sums };
}

/** Refines the shade of a scene at rest, by a shadow map for each of many lights. */
export class Accumulator {
  readonly buffer: ShadowMask;
  readonly reflections: Reflections;
  /** How many batches of lights are in the sums. */
  done = 0;
  isTrimmed = true;
  private readonly sources: Sources;
  /** What only the gathering needs. */
  private readonly scratch: Target[];
  private readonly adding: RenderPass;
  private readonly resolving: RenderPass[];
  private readonly u_progress = new Float32Array(4);

  constructor(sources: Sources, targets: ReturnType<typeof createRefinedTargets>) {
    const { maker, camera: view } = (this.sources = sources);
    const { surfaces, mainMap, noisy, sums, views, paths } = targets;
    this.scratch = [surfaces, mainMap, noisy, sums, views, paths, ...MAPS];
    const { reads, uniforms, estimating, smoothing } = (this.buffer = new ShadowMask(sources, targets, ['REFINED']));
    const maps = Object.fromEntries(MAPS.map((map, at) => [`u_map${at}`, map]));
    const draws = overSurfaces(maker, gather);
    this.adding = { name: 'gather lights', state: ADDING, draws, view, reads: { ...reads, ...maps }, writes: sums };

    const readSums: RenderPass['reads'] = {
      u_hidden: sums,
      u_offered: [sums, 1],
      u_gloss: [sums, 2],
      u_rest: [sums, 3],
    };
    Object.assign(estimating.reads!, readSums, { u_openness: OPENNESS });
    estimating.uniforms!.u_progress = this.u_progress;
    this.reflections = new Reflections(sources, this.buffer, targets);
    Object.assign(smoothing.reads!, reads, { u_paths: paths, u_gloss: readSums.u_gloss, u_openness: OPENNESS });
    smoothing.uniforms!.u_path = this.reflections.u_path;
    this.resolving = [
      {
        name: 'openness',
        state: SCREEN,
        draws: maker.fullScreen(openness),
        reads: readSums,
        uniforms,
        writes: OPENNESS,
      },
      estimating,
      smoothing,
    ];
  }

  /** Call it before `advance()`. Returns whether that can go ahead without waiting for a compile. */
  prepare(scene: Scene): boolean {
    return this.done > 0 || this.reflections.prepare(scene);
  }

  /** The passes that add this many more batches, and bring the shadow mask up to date. */
  advance(batches: number): RenderPass[] {
    this.isTrimmed = false;
    const passes = this.done ? [] : [...this.buffer.visibilityPasses];
    const total = this.sources.lightSet.quality.batches;
    for (const end = Math.min(this.done + batches, total); this.done < end; this.done++) passes.push(...this.batch());
    // The first few lights would each show as a streak.
    const share = this.done / total;
    this.u_progress.set([share * (2 - share), share < 1 ? BLOCKER_RAYS : FINAL_BLOCKER_RAYS]);
    return [...passes, ...this.resolving];
  }

  /** Gives back the memory of all but the mask itself. No lights can be added after that. */
  trim(): void {
    if (this.isTrimmed) return;
    this.isTrimmed = true;
    for (const target of this.scratch) this.sources.maker.refs.shrink(target);
  }

  private batch(): RenderPass[] {
    const { casters, bounds, lightSet } = this.sources;
    const lights = lightSet.batch(this.done);
    const numbers = lights.flatMap(({ direction, spread, power, solidAngle, behind }, at) => {
      const [turn, isKey] = [(this.done * 4 + at) * KERNEL_TURN, +!solidAngle];
      return [...direction, spread, ...acrossFrom(direction), turn, ...power, solidAngle, ...behind, isKey];
    });
    const uniforms = { ...this.buffer.uniforms, u_areaLights: Float32Array.from(numbers) };
    return [
      ...lights.map(({ direction }, at) => casters.mapPass(bounds.viewFrom(direction), MAPS[at])),
      { ...this.adding, uniforms, clear: this.done ? undefined : EMPTY },
      ...this.reflections.batch(this.done),
    ];
  }
}
