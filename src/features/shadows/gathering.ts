import gather from '../../../shaders/shadows/gather.frag.glsl?raw';
import openness from '../../../shaders/shadows/openness.frag.glsl?raw';
import type { PassState, RenderPass, Target } from '../../render/render-pass.ts';
import { acrossFrom } from './lamps.ts';
import { createTargets, overSurfaces, SCREEN, ShadeBuffer, type Sources } from './shade-buffer.ts';
import { BATCHES } from './sky.ts';

export const ADDING: PassState = { screen: true, blend: 'add' };
export const EMPTY: RenderPass['clear'] = { color: [0, 0, 0, 0] };

/** The blur takes away some detail, so the grid is finer than a coarse screen. */
const DENSITY = 1.6;
const MOST_TEXELS = 1_500_000;
const sizes = createTargets(DENSITY, MOST_TEXELS, false);
const MAPS = [0, 1, 2, 3].map((): Target => ({ ...sizes.mainMap }));
const OPENNESS: Target = { formats: ['rgba8'], size: () => [1, 1] };

/** What one scene keeps from frame to frame while its shade is refined. */
export function createRefinedTargets() {
  const targets = { ...createTargets(DENSITY, MOST_TEXELS, true), noisy: sizes.noisy };
  const sums: Target = { formats: Array(4).fill('rgba16f'), size: targets.grid, persists: true };
  return { ...targets, sums };
}

/** Refines the shade of a scene at rest, by a shadow map for each of many lamps. */
export class Gathering {
  readonly buffer: ShadeBuffer;
  /** How many batches of lamps are in the sums. */
  done = 0;
  isTrimmed = true;
  private readonly sources: Sources;
  private readonly sums: Target;
  private readonly adding: RenderPass;
  private readonly resolving: RenderPass[];
  private readonly u_progress = new Float32Array(4);

  constructor(sources: Sources, targets: ReturnType<typeof createRefinedTargets>) {
    const { maker, camera: view } = (this.sources = sources);
    const sums = (this.sums = targets.sums);
    const { reads, uniforms, estimating, smoothing } = (this.buffer = new ShadeBuffer(sources, targets, ['REFINED']));
    const maps = Object.fromEntries(MAPS.map((map, at) => [`u_map${at}`, map]));
    const draws = overSurfaces(maker, gather);
    this.adding = { name: 'gather lamps', state: ADDING, draws, view, reads: { ...reads, ...maps }, writes: sums };

    const readSums: RenderPass['reads'] = {
      u_hidden: sums,
      u_offered: [sums, 1],
      u_gloss: [sums, 2],
      u_rest: [sums, 3],
    };
    Object.assign(estimating.reads!, readSums, { u_openness: OPENNESS });
    estimating.uniforms!.u_progress = this.u_progress;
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

  /** The passes that add this many more batches, and bring the shade buffer up to date. */
  advance(batches: number): RenderPass[] {
    this.isTrimmed = false;
    const passes = this.done ? [] : [...this.buffer.looking];
    for (const end = Math.min(this.done + batches, BATCHES); this.done < end; this.done++) passes.push(...this.batch());
    // The first few lamps would each show as a streak.
    const share = this.done / BATCHES;
    this.u_progress.set([share * (2 - share), share < 1 ? 4 : 16]);
    return [...passes, ...this.resolving];
  }

  /** Gives back the memory of all but the shade itself. No lamps can be added after that. */
  trim(): void {
    if (this.isTrimmed) return;
    this.isTrimmed = true;
    const { surfaces, mainMap, noisy } = this.buffer.targets;
    for (const target of [surfaces, mainMap, noisy, this.sums, ...MAPS]) this.sources.maker.refs.shrink(target);
  }

  private batch(): RenderPass[] {
    const { casters, focus, sky } = this.sources;
    const lamps = sky.batch(this.done);
    const numbers = lamps.flatMap(({ direction, spread, power, solidAngle, behind }, at) => {
      const [turn, isKey] = [(this.done * 4 + at) * 1.1, +!solidAngle];
      return [...direction, spread, ...acrossFrom(direction), turn, ...power, solidAngle, ...behind, isKey];
    });
    const uniforms = { ...this.buffer.uniforms, u_lamps: Float32Array.from(numbers) };
    return [
      ...lamps.map(({ direction }, at) => casters.mapPass(focus.viewFrom(direction), MAPS[at])),
      { ...this.adding, uniforms, clear: this.done ? undefined : EMPTY },
    ];
  }
}
