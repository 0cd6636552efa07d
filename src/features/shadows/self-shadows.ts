import readShade from '../../../shaders/shadows/read-shade.glsl?raw';
import shade from '../../../shaders/shadows/shade.glsl?raw';
import type { Uniforms } from '../../gl/program.ts';
import { clamp } from '../../math/numbers.ts';
import type { DrawMaker } from '../../render/draws.ts';
import type { ShaderModule } from '../../render/material-layout.ts';
import type { Frame, PassGroup, Plan } from '../../render/render-pass.ts';
import { needsSelfShadows } from '../../render/self-shadowing.ts';
import type { Technique } from '../../render/technique.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { Casters } from './casters.ts';
import { compileAhead } from './compile-ahead.ts';
import { Focus } from './focus.ts';
import { KeptShade, ShadePasses } from './shade-passes.ts';
import { BATCHES, Sky } from './sky.ts';
import { Stopwatch } from './stopwatch.ts';
import { ViewWatcher } from './view-watcher.ts';

const SHADOWS: ShaderModule = { name: 'SHADOWS', glsl: shade + readShade };
const addModule: Required<Technique>['shade'] = ({ modules }, _, { shapeOnly }) => shapeOnly || modules!.push(SHADOWS);

// In seconds.
/** Shadows come and go, and refined ones give way to quick ones, over this long. */
const EASE = 0.2;
/** A shorter pause is taken for a part of the motion. */
const PAUSE = 0.08;
/** However slow the device, it starts on no more lamps, and no more samples, this long after the last change. */
const LAMPS_UNTIL = 0.75;
const SAMPLES_UNTIL = 0.95;
/** A frame this short leaves time for twice the work. */
const EASY_FRAME = 0.022;

/** A scene that has started again this often is in motion for good, and `settled()` must not wait for it. */
const RESTLESS = 4;

/** Has surfaces shade each other: quickly while anything moves, and better and better for a moment after that. */
export default class SelfShadows implements Behavior {
  private readonly scene: LiveScene;
  private readonly focus = new Focus();
  private readonly sky = new Sky();
  private readonly view = new ViewWatcher();
  private readonly before: PassGroup = { name: 'shadows', passes: [] };
  private readonly after: PassGroup = { name: 'supersampling', passes: [] };
  private kept = new KeptShade();
  private passes?: ShadePasses;
  private uniforms: Uniforms = {};
  private isOn = false;
  private isUnfinished = false;
  private isCompiling = true;
  /** Since the shadows last changed, and since anything at all did. */
  private readonly sinceShade = new Stopwatch();
  private readonly sinceEdit = new Stopwatch();
  /** The scene's edition in the last frame, and in the one whose lamps were gathered. */
  private edition = 0;
  private gatheredEdition = 0;
  /** How often it has had to start again while `settled()` waits. */
  private restarts = 0;
  // What the next draw may add.
  private batches = 0;
  private addsSample = false;

  constructor(scene: LiveScene) {
    this.scene = scene;
    void this.start();
  }

  private async start(): Promise<void> {
    const { scene } = this;
    await compileAhead(scene, (maker) => this.createPasses(maker), addModule);
    this.isCompiling = false;
    scene.techniques.add({
      // Its samples are of the finished picture.
      order: 100,
      described: () => (this.isOn = scene.hasShadows = needsSelfShadows(scene)),
      shade: (...request) => this.isOn && addModule(...request),
      plan: (plan, maker) => this.plan(plan, maker),
      update: (uniforms) => this.schedule(uniforms),
      prepare: (frame) => this.prepare(frame),
      refine: () => this.refine(),
    });
    scene.restructure();
  }

  get waiting(): boolean {
    if (this.isCompiling) return true;
    return this.isUnfinished && this.restarts < RESTLESS && this.scene.visible && this.scene.frameRequested;
  }

  finished(drawn: boolean): void {
    if (drawn && this.isUnfinished) this.scene.drawAgain();
    else if (drawn) this.passes?.gathering?.trim();
  }

  /** A long page of scenes would otherwise keep a few pictures' worth of memory for each. */
  hidden(): void {
    this.passes?.forget();
    this.sinceShade.reset();
  }

  private createPasses(maker: DrawMaker): ShadePasses {
    const { scene, focus, sky, kept } = this;
    const casters = new Casters(scene, maker);
    return new ShadePasses({ maker, camera: scene.camera, casters, seen: casters.asSeen(), focus, sky }, kept);
  }

  private plan(plan: Plan, maker: DrawMaker): Plan {
    const { passes: old } = this;
    if (old && old.sources.maker.holdings.gpu !== maker.holdings.gpu) this.kept = new KeptShade();
    else this.restart();
    if (!this.isOn) {
      this.passes = undefined;
      this.kept = new KeptShade();
      return plan;
    }
    this.passes = this.createPasses(maker);
    this.before.passes = this.passes.before;
    this.after.passes = this.passes.supersampling?.passes ?? [];
    return [this.before, ...plan, this.after];
  }

  /** Decides what this frame may add. */
  private schedule(uniforms: Uniforms): void {
    const { scene, passes } = this;
    this.isUnfinished = false;
    if (!passes) return;
    const { realStep } = scene.clock;
    const { sinceShade, sinceEdit } = this;
    sinceShade.add(realStep);
    sinceEdit.add(realStep);
    // How strong shadows are, and how much is left of the last refined shade. Both ease.
    const { u_easing } = this.kept;
    this.uniforms = uniforms;
    // Each of these notes what it has seen, so none may be skipped.
    const changes = [passes.sources.casters.haveChanged(), this.view.hasChanged(scene), this.sky.update(scene)];
    const hasChanged = changes.includes(true);
    if (hasChanged) {
      this.restart();
      sinceShade.reset();
      this.focus.update(scene, passes.sources.maker.records.origin);
    }
    if (!scene.isAwaited || scene.easing || scene.isFetching) this.restarts = 0;
    if (hasChanged || this.edition !== scene.edition) {
      if (hasChanged || !scene.moving) this.restarts++;
      this.edition = scene.edition;
      sinceEdit.reset();
      if (passes.supersampling) passes.supersampling.done = 0;
    }

    const isStill = sinceShade.total > PAUSE;
    const wanted = +(isStill || !scene.sparesShadows);
    const step = realStep / EASE;
    u_easing[0] += clamp(wanted - u_easing[0], -step, step);
    u_easing[1] = Math.max(u_easing[1] - step, 0);
    const eases = u_easing[0] !== wanted || u_easing[1] > 0;
    const needsLamps = !passes.hasAllLamps && sinceShade.worked < LAMPS_UNTIL;
    const needsSamples = !passes.hasAllSamples && !scene.moving && sinceEdit.worked < SAMPLES_UNTIL;
    this.batches = needsLamps && isStill && !eases ? 1 + +(realStep < EASY_FRAME) : 0;
    this.addsSample = needsSamples && !needsLamps && !eases && sinceEdit.total > PAUSE;
    this.isUnfinished = eases || needsLamps || needsSamples || !wanted;
  }

  private prepare(frame: Frame): Frame {
    const { passes, batches, addsSample, uniforms } = this;
    if (!passes) return frame;
    this.batches = 0;
    this.addsSample = false;
    if (batches && !passes.gathering!.done) this.gatheredEdition = this.edition;
    if (this.kept.u_easing[0]) passes.shade(frame, batches, uniforms);
    else uniforms.u_shade = undefined;
    this.before.passes = this.kept.u_easing[0] ? passes.before : [];
    return passes.supersampling?.prepare(frame, addsSample) ?? frame;
  }

  /** A still is the same however it was reached, so nothing that was gathered for an earlier picture is kept. */
  private refine(): boolean {
    const { passes } = this;
    if (!passes) return false;
    const { gathering, supersampling } = passes;
    this.kept.u_easing.set([1, 0]);
    if (!gathering || !supersampling) return false;
    if (this.gatheredEdition !== this.edition || (gathering.isTrimmed && !passes.hasAllLamps)) gathering.done = 0;
    if (!passes.hasAllLamps) supersampling.done = 0;
    this.batches = BATCHES;
    this.isUnfinished = false;
    return (this.addsSample = !passes.hasAllSamples);
  }

  /** What has been refined is out of date, and fades away. */
  private restart(): void {
    const gathering = this.passes?.gathering;
    if (!gathering?.done) return;
    gathering.done = 0;
    this.kept.u_easing[1] = 1;
  }
}
