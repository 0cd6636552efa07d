import type { Gpu } from '../gl/gpu.ts';
import type { Program, Uniforms } from '../gl/program.ts';
import type { DataTexture } from '../gl/data-texture.ts';
import { length } from '../math/box.ts';
import { isPlaceholder } from '../scene/meshes.ts';
import type { Scene } from '../scene/scene.ts';
import { DrawMaker } from './draws.ts';
import type { GpuRefs } from './gpu-refs.ts';
import { Parameters } from './parameters.ts';
import { PassRunner } from './pass-runner.ts';
import { planFrame } from './plan.ts';
import { Records } from './records.ts';
import { type RenderHooks, STAGES } from './render-hooks.ts';
import { flatten, type Frame, Output, type Plan } from './render-pass.ts';

/** A camera this many times further from the origin than from its target has the origin moved to that target. */
const FAR_OUT = 100;

/**
 * A scene's description as the GPU draws it: records in the data texture, and a plan of passes. It is built when the
 * structure changes. Until then, changes of value are only written to the data texture.
 */
export class DrawList {
  readonly gpu: Gpu;
  readonly records: Records;
  readonly plan: Plan;
  /** Whether it runs authors' own commands, which take `gl_FragCoord` to start at the scene's corner. */
  readonly needsWholeCanvas: boolean;
  private readonly parameters: Parameters;
  private readonly runner: PassRunner;
  private readonly uniforms: Uniforms = {};
  private isNew = true;

  constructor(
    dataTexture: DataTexture,
    private readonly scene: Scene,
    private readonly plugins: readonly RenderHooks[],
    readonly refs: GpuRefs,
  ) {
    for (const plugin of plugins) plugin.beforeBuild?.();
    const gpu = (this.gpu = refs.gpu);
    // A hidden element keeps what it has uploaded, so that showing it again costs nothing.
    for (const { assets, effect } of scene.nodes) {
      for (const { value } of assets) if (value) refs.retainFile(value);
      if (effect?.boundsModel) refs.retain(effect.boundsModel);
    }

    const layers = plugins.find(({ layerFields }) => layerFields)?.layerFields;
    const records = (this.records = new Records(dataTexture, scene, gpu.maxSize, layers));
    const maker = new DrawMaker(refs, records, this.shade);
    const meshes = planFrame(scene, maker, plugins);
    const added = plugins.map((plugin) => plugin.addPasses?.(maker));
    const stages = STAGES.map((stage) => added.flatMap((passes) => passes?.[stage] ?? []));
    this.plan = stages.toSpliced(STAGES.indexOf('postprocess'), 0, meshes).flat();
    if (refs.programs.size) gpu.startRegl();
    this.needsWholeCanvas = this.plan.some((entry) => 'run' in entry);
    this.parameters = new Parameters(scene, records);
    this.runner = new PassRunner(scene, refs, records, this.uniforms);
  }

  /** Lets each plugin add to a program. */
  readonly shade: NonNullable<RenderHooks['extendProgram']> = (programKey, item, job) => {
    for (const plugin of this.plugins) plugin.extendProgram?.(programKey, item, job);
  };

  /** The programs that the colour passes use. Those only for picking, or for a model that is loading, are left out. */
  get programs(): Program[] {
    const passes = flatten(this.plan).filter(({ serves }) => serves !== 'pointer');
    return [...new Set(passes.flatMap(({ draws }) => draws.map((draw) => draw.program)))];
  }

  /** Uploads until the deadline. Returns whether it can now be drawn without blocking the page. */
  prepare(deadline: number): boolean {
    const { programs } = this.gpu;
    // Passes may join the plan later, as those of shadows do, so it waits for every program that it has retained.
    // But those that compile for a model that is still loading hold up nothing.
    const needed = this.scene.placements.some(isPlaceholder) ? this.programs : [...this.refs.programs.values()];
    if (this.refs.upload(deadline)) return needed.every((program) => programs.isReady(program));
    if (performance.now() > deadline) programs.markBusy();
    return false;
  }

  /** Writes what has changed, once the camera is where it will be. */
  update(): void {
    const { scene, records, parameters, plan, plugins } = this;
    const { changes } = scene;
    const hasNewOrigin = this.moveOrigin();
    for (const placement of hasNewOrigin ? scene.placements : changes.placements) records.writePlacement(placement);
    for (const placement of changes.poses) records.writePose(placement);
    if (hasNewOrigin || changes.restyled) for (const item of scene.restyler.items) records.writeStyle(item);
    if (hasNewOrigin || this.isNew) {
      scene.effects.forEach(parameters.write);
    } else {
      changes.nodes.forEach(parameters.write);
      parameters.live.forEach(parameters.write);
      if (changes.restyled) parameters.restyled.forEach(parameters.write);
    }
    this.isNew = false;
    for (const plugin of plugins) plugin.writeUniforms?.(this.uniforms);
    for (const entry of plan) if ('update' in entry) entry.update?.();
  }

  /** Draws into a cleared viewport. */
  draw(frame: Frame): void {
    this.refs.upload();
    if (frame.output === Output.color) for (const plugin of this.plugins) frame = plugin.beforeDraw?.(frame) ?? frame;
    this.records.dataTexture.upload(this.gpu);
    this.runner.run(this.plan, frame);
  }

  /** Whether one more drawing would improve a still. */
  refine(): boolean {
    return this.plugins.map((plugin) => plugin.refine?.()).includes(true);
  }

  release(): void {
    this.refs.release();
  }

  /** Keeps coordinates small where the camera looks, for the sake of 32-bit floats. Returns whether the origin has changed. */
  private moveOrigin(): boolean {
    const { origin } = this.records;
    const { x, y, z, distance } = this.scene.camera.orbit;
    if (!(length(x - origin[0], y - origin[1], z - origin[2]) > distance * FAR_OUT)) return false;
    origin.set([x, y, z]);
    return true;
  }
}
