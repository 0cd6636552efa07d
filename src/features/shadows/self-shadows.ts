import readShade from '../../../shaders/shadows/read-shade.glsl?raw';
import sampledGloss from '../../../shaders/shadows/sampled-gloss.glsl?raw';
import shade from '../../../shaders/shadows/shade.glsl?raw';
import {
  clamp,
  type DrawMaker,
  type Frame,
  type LiveScene,
  needsSelfShadows,
  type PassGroup,
  type Plugin,
  type RenderHooks,
  type ShaderModule,
  SLOW_FRAME,
  type StagedPasses,
  type Uniforms,
} from '../../core/index.ts';
import { Casters } from './casters.ts';
import { compileAhead } from './compile-ahead.ts';
import { ShadowBounds } from './shadow-bounds.ts';
import { qualityOf } from './quality.ts';
import { type Phase, Refinement } from './refinement.ts';
import { MaskHistory, MaskPasses } from './mask-passes.ts';
import { LightSet } from './light-set.ts';
import { ViewWatcher } from './view-watcher.ts';

const SHADOWS: ShaderModule = { name: 'SHADOWS', glsl: shade + readShade + sampledGloss };
const addModule: Required<RenderHooks>['extendProgram'] = ({ modules }, _, { shapeOnly }) =>
  shapeOnly || modules!.push(SHADOWS);

// In seconds.
/** Shadows come and go, and refined ones give way to quick ones, over this long. */
const EASE = 0.2;
/** While frames are not slow, the lights are spread over this long, whatever the display's rate. */
const GATHERING = 0.4;

/** A scene that has started again this often is in motion for good, and `settled()` must not wait for it. */
const MAX_RESTARTS = 4;

/** Has surfaces shade each other: quickly while anything moves, and better and better for a moment after that. */
export default class SelfShadows implements Plugin {
  /** `compiling` lasts until its programs are ready, and `off` while no surface could shade another. */
  private state: 'compiling' | 'off' | 'on' = 'compiling';
  private phase: Phase = 'done';
  /** Whether the device is too slow for shadows in motion. */
  private isOnlyAtRest = false;
  private readonly refinement = new Refinement();
  private readonly bounds = new ShadowBounds();
  private readonly lightSet = new LightSet();
  private readonly view = new ViewWatcher();
  private readonly prepass: PassGroup = { name: 'shadows', passes: [] };
  private history = new MaskHistory();
  private passes?: MaskPasses;
  private uniforms: Uniforms = {};
  /** The scene's `pictureRevision` in the last frame, and in the one whose lights were gathered. */
  private revision = 0;
  private gatheredRevision = 0;
  /** How often it has had to start again while `settled()` waits. */
  private restarts = 0;
  /** What the next draw adds. A frame may be drawn twice, and must add only once. */
  private readonly next = { batches: 0, sample: false };

  constructor(private readonly scene: LiveScene) {
    void compileAhead(scene, (maker) => this.createPasses(maker), addModule).then(() => {
      this.state = 'off';
      scene.restructure();
    });
  }

  get waiting(): boolean {
    if (this.state === 'compiling') return true;
    return this.phase !== 'done' && this.restarts < MAX_RESTARTS && this.scene.visible && this.scene.frameRequested;
  }

  beforeBuild(): void {
    if (this.state !== 'compiling') this.state = needsSelfShadows(this.scene) ? 'on' : 'off';
  }

  extendProgram(...request: Parameters<typeof addModule>): void {
    if (this.state === 'on') addModule(...request);
  }

  addPasses(maker: DrawMaker): StagedPasses {
    const isOtherContext = this.passes && this.passes.sources.maker.refs.gpu !== maker.refs.gpu;
    if (isOtherContext || this.state !== 'on') this.history = new MaskHistory();
    else this.restart();
    this.passes = this.state === 'on' ? this.createPasses(maker) : undefined;
    if (!this.passes) return {};
    this.prepass.passes = this.passes.before;
    return {
      prepass: [this.prepass],
      postprocess: [{ name: 'supersampling', passes: this.passes.supersampling?.passes ?? [] }],
    };
  }

  /** Decides what this frame adds. */
  writeUniforms(uniforms: Uniforms): void {
    const { scene, passes, refinement } = this;
    const { realStep } = scene.clock;
    this.phase = 'done';
    if (!passes) return;
    this.uniforms = uniforms;
    refinement.advance(realStep);
    this.followChanges(passes);

    // How strong shadows are, and how much is left of the last refined mask. Both ease.
    const { u_easing } = this.history;
    const strength = +(refinement.isAtRest || !this.isOnlyAtRest);
    if (u_easing[0] !== strength || u_easing[1]) passes.quick.isReusable = false;
    const step = realStep / EASE;
    u_easing[0] += clamp(strength - u_easing[0], -step, step);
    u_easing[1] = Math.max(u_easing[1] - step, 0);
    this.phase = refinement.phaseFor({
      isFading: u_easing[0] < 1 || !strength || u_easing[1] > 0,
      lights: !passes.hasAllLights,
      samples: !passes.hasAllSamples && !scene.moving,
    });
    if (this.phase === 'lights' && !passes.accumulator!.prepare(scene)) this.phase = 'moving';
    const share = realStep > SLOW_FRAME ? 0 : realStep / GATHERING;
    this.next.batches = this.phase === 'lights' ? Math.ceil(share * this.lightSet.quality.batches) || 1 : 0;
    this.next.sample = this.phase === 'samples';
  }

  beforeDraw(frame: Frame): Frame {
    const { passes, next, uniforms } = this;
    if (!passes) return frame;
    const { batches, sample } = next;
    next.batches = 0;
    next.sample = false;
    if (batches && !passes.accumulator!.done) this.gatheredRevision = this.revision;
    if (this.history.u_easing[0]) passes.shade(frame, batches, uniforms);
    else uniforms.u_shade = undefined;
    this.prepass.passes = this.history.u_easing[0] ? passes.before : [];
    return passes.supersampling?.prepare(frame, sample) ?? frame;
  }

  /** A still is the same however it was reached, so nothing that was gathered for an earlier picture is kept. */
  refine(): boolean {
    const { passes } = this;
    if (!passes) return false;
    const { accumulator, supersampling } = passes;
    this.history.u_easing.set([1, 0]);
    if (!accumulator || !supersampling) return false;
    if (this.gatheredRevision !== this.revision || (accumulator.isTrimmed && !passes.hasAllLights))
      accumulator.done = 0;
    if (!passes.hasAllLights) supersampling.done = 0;
    accumulator.prepare(this.scene);
    this.phase = 'done';
    this.next.batches = this.lightSet.quality.batches;
    return (this.next.sample = !passes.hasAllSamples);
  }

  finished(drawn: boolean): void {
    const { scene, phase } = this;
    if (drawn && phase !== 'done') scene.requestFrame();
    // The samples then take the memory that the lights had. A film needs both again for its next frame.
    if (drawn && (phase === 'samples' || phase === 'done') && !scene.driver.isOffline) this.passes?.accumulator?.trim();
  }

  rested(): void {
    this.passes?.forgetSamples();
    this.refinement.sincePicture.reset();
  }

  /** A long page of scenes would otherwise keep a few pictures' worth of memory for each. */
  hidden(): void {
    this.passes?.forget();
    this.refinement.sinceShadows.reset();
  }

  lowerQuality(): boolean {
    if (this.state !== 'on' || this.isOnlyAtRest) return false;
    return (this.isOnlyAtRest = true);
  }

  raiseQuality(): boolean {
    const wasLowered = this.isOnlyAtRest;
    this.isOnlyAtRest = false;
    return wasLowered;
  }

  private createPasses(maker: DrawMaker): MaskPasses {
    const { scene, bounds, lightSet, history } = this;
    const casters = new Casters(scene, maker);
    return new MaskPasses({ maker, camera: scene.camera, casters, seen: casters.asSeen(), bounds, lightSet }, history);
  }

  /** Drops whatever has been refined for a picture that has since changed. */
  private followChanges(passes: MaskPasses): void {
    const { scene, refinement } = this;
    const hasContentChanged = passes.sources.casters.haveChanged();
    // What is refined for one eye would be wrong for the other, so external views never count as at rest.
    const hasViewChanged = this.view.hasChanged(scene) || !!scene.driver.views;
    const hasLightChanged = this.lightSet.update(scene, qualityOf(scene));
    const areReflectionsStale = !!passes.accumulator?.reflections.areStale(scene);
    const haveShadowsChanged = hasContentChanged || hasViewChanged || hasLightChanged || areReflectionsStale;
    // Without refinement, the last frame of a motion stays on screen.
    if (hasContentChanged || !hasViewChanged || !passes.accumulator) passes.quick.isReusable = false;
    if (haveShadowsChanged) {
      this.restart();
      refinement.sinceShadows.reset();
      this.bounds.update(scene, passes.sources.maker.records.origin);
    }
    if (!scene.isAwaited || scene.easing || scene.isFetching) this.restarts = 0;
    if (!haveShadowsChanged && this.revision === scene.pictureRevision) return;
    if (haveShadowsChanged || !scene.moving) this.restarts++;
    this.revision = scene.pictureRevision;
    refinement.sincePicture.reset();
    if (passes.supersampling) passes.supersampling.done = 0;
  }

  /** What has been refined is out of date, and fades away. */
  private restart(): void {
    const accumulator = this.passes?.accumulator;
    if (!accumulator?.done) return;
    accumulator.done = 0;
    this.history.u_easing[1] = 1;
  }
}
