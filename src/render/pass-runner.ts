import type { Gpu, Rectangle } from '../gl/gpu.ts';
import type { Uniforms } from '../gl/program.ts';
import { clamp } from '../math/numbers.ts';
import type { Scene } from '../scene/scene.ts';
import { memoizeWeakly } from '../util/cached.ts';
import type { GpuRefs } from './gpu-refs.ts';
import type { Records } from './records.ts';
import { type Frame, Output, type Plan, type RenderPass, type Target, type View } from './render-pass.ts';
import { viewBlock } from './view-block.ts';

const EVERYTHING = { color: [0, 0, 0, 0] as [number, number, number, number], depth: 1, stencil: 0 };
const STENCIL = { stencil: 0 };
/** Stands for infinity in alpha ranges, since shaders need not support that. */
const FAR = 1e9;
/** The stencil has 8 bits. */
const LAST_REF = 255;

/**
 * The stencil value with which the last pass that draws each sample once marked its samples. Each such pass takes the
 * next value, so the stencil is cleared only when they run out.
 */
let onceRef = 0;

/** Readies the canvas, or the bound framebuffer, for the scenes that will be drawn into it. */
export function clearAll(gpu: Gpu): void {
  gpu.clear(EVERYTHING);
  onceRef = 0;
}

/** Runs a scene's passes. This happens for every scene on every frame, so it makes little garbage. */
export class PassRunner {
  /** The uniforms that every pass reads. Each pass's own inherit from them. */
  private readonly common: Uniforms;
  private readonly uniformsFor = memoizeWeakly<RenderPass, Uniforms>(() => Object.create(this.common));
  /** As fragment.glsl describes them. */
  private readonly u_pass = new Float32Array(8);
  private readonly area: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
  /** Targets whose writer has been skipped. */
  private readonly unwritten = new Map<Target, boolean>();
  private view?: View;

  constructor(
    private readonly scene: Scene,
    private readonly refs: GpuRefs,
    private readonly records: Records,
    common: Uniforms,
  ) {
    this.common = Object.assign(Object.create(common), { u_pass: this.u_pass });
  }

  /** Draws into a cleared viewport. */
  run(plan: Plan, frame: Frame): void {
    this.view = undefined;
    this.common.u_data = this.records.dataTexture.texture;
    for (const entry of plan) {
      if ('passes' in entry) for (const pass of entry.passes) this.runPass(pass, frame);
      else this.runPass(entry, frame);
    }
  }

  private runPass(pass: RenderPass, frame: Frame): void {
    const { gpu } = this.refs;
    const { serves = 'picture', view = frame.view, output = frame.output, writes, state, nearest } = pass;
    if (serves === (frame.output === Output.id ? 'picture' : 'pointer')) return;
    const isSkipped = pass.when?.(frame) === false;
    if (writes && !writes.persists) this.unwritten.set(writes, isSkipped);
    if (isSkipped) return;

    if (view !== this.view) gpu.setBlock(viewBlock(this.scene, this.records, view, frame.viewport));
    this.view = view;
    const uniforms = this.uniformsOf(pass, frame);
    uniforms.u_output = output;
    const picking = output === Output.id;
    const once = !!nearest && nearest !== 'any' && !picking;
    if (pass.copiesTo) gpu.copy(frame.viewport.framebuffer, this.fit(pass.copiesTo, frame.viewport), frame.viewport);
    const framebuffer = writes ? this.fit(writes, frame.viewport) : frame.viewport.framebuffer;
    const area = writes ? this.area : frame.viewport;
    if (once && onceRef === LAST_REF) {
      gpu.bind(framebuffer, area);
      gpu.clear(STENCIL);
    }
    if (once) onceRef = (onceRef % LAST_REF) + 1;
    // A pass with stencil operations of its own may leave any value.
    else if (state.stencil) onceRef = LAST_REF;

    const scissor = pass.scissor?.(frame);
    gpu.bind(framebuffer, area, scissor && { ...scissor, x: scissor.x + area.x, y: scissor.y + area.y });
    if (pass.clear) gpu.clear(pass.clear);
    pass.run?.(frame);
    const ref = once ? onceRef : 0;
    if (nearest === 'exactly') {
      // First the very nearest surface. What the stencil leaves unmarked then goes to any that is close behind.
      this.u_pass[2] = 2;
      gpu.draw(pass.draws, state, uniforms, picking, ref);
      this.u_pass[2] = 1;
    }
    gpu.draw(pass.draws, state, uniforms, picking, ref);
    if (writes?.sampling) this.refs.framebufferOf(writes).textures[0].updateMipmaps();
  }

  private uniformsOf(pass: RenderPass, { viewport, leastAlpha = -FAR, lodBias = 0 }: Frame): Uniforms {
    const { u_pass, refs } = this;
    const { reads, writes, state } = pass;
    u_pass[0] = state.alphaRange ? clamp(state.alphaRange[0], leastAlpha, FAR) : -FAR;
    u_pass[1] = Math.min(state.alphaRange?.[1] ?? FAR, FAR);
    u_pass[2] = +!!pass.nearest;
    u_pass[3] = lodBias;
    u_pass[4] = writes ? 0 : viewport.x;
    u_pass[5] = writes ? 0 : viewport.y;

    const uniforms = this.uniformsFor(pass);
    for (const name in pass.uniforms) uniforms[name] = pass.uniforms[name];
    for (const name in reads) {
      const read = reads[name];
      const target = Array.isArray(read) ? read[0] : read;
      const index = Array.isArray(read) ? read[1] : 0;
      uniforms[name] = this.unwritten.get(target) ? undefined : refs.framebufferOf(target).textures[index];
    }
    return uniforms;
  }

  /** The target's framebuffer, large enough for this viewport. Sets `area` to the part of it that is used. */
  private fit(target: Target, viewport: Frame['viewport']) {
    const { area } = this;
    const size = target.size?.(viewport);
    area.width = size?.[0] ?? viewport.width;
    area.height = size?.[1] ?? viewport.height;
    return this.refs.framebufferOf(target).fit(area.width, area.height, target.persists);
  }
}
