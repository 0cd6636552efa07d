import type { ClearOptions, Regl } from 'regl';
import createRegl from 'regl/dist/regl.min.js';
import { Bindings } from './bindings.ts';
import { type Commands, type DrawProps, type PassProps, reglCommands, type RenderState } from './commands.ts';
import type { Drawable, Framebuffer } from './framebuffer.ts';
import type { Program, Uniforms } from './program.ts';
import { Programs } from './programs.ts';
import { reglOptions } from './regl-options.ts';
import { Resources } from './resources.ts';

export type { Regl };
export type Clear = Omit<ClearOptions, 'framebuffer'>;
export type Rectangle = PassProps['viewport'];

/** One draw call. */
export interface Draw extends DrawProps, Pick<PassProps, 'cull' | 'mirrored'> {
  program: Program;
  uniforms: Uniforms;
}

/** Masks nothing, so that a clear reaches every channel. */
const DEFAULT_STATE: RenderState = {};
/** Room for any program's uniform block. GL refuses a draw whose block has too little, even if it reads none. */
const BLOCK_FLOATS = 256;

/** All that lives and dies with the GL context. A restored context gets a new one, and scenes upload again. */
export class Gpu {
  readonly bindings: Bindings;
  readonly programs: Programs;
  readonly resources = new Resources();
  /** The longest side of a texture. */
  readonly maxSize: number;
  readonly maxVaryings: number;
  readonly drawsHalfFloats: boolean;
  readonly uniformBuffer: WebGLBuffer;
  /** Set while an author's regl has the context. It takes the context back, and restores the state that we have cached. */
  reclaim?: () => void;
  private started?: Commands<Draw> & { regl: Regl };
  /** Reused for every pass. */
  private readonly props: PassProps = {
    state: DEFAULT_STATE,
    viewport: { x: 0, y: 0, width: 0, height: 0 },
    scissor: undefined,
    cull: 'none',
    mirrored: false,
    picking: false,
    onceRef: 0,
  };
  /** The uniforms of the pass being drawn, and how many passes came before it. */
  private passUniforms: Uniforms = {};
  private passCount = 0;

  constructor(readonly gl: WebGL2RenderingContext) {
    this.maxSize = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.maxVaryings = gl.getParameter(gl.MAX_VARYING_VECTORS);
    this.drawsHalfFloats = !!(
      gl.getExtension('EXT_color_buffer_half_float') ?? gl.getExtension('EXT_color_buffer_float')
    );
    // Metal and Direct3D must otherwise rewrite index buffers to serve flat varyings.
    const provoking = gl.getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);

    this.bindings = new Bindings(gl);
    this.programs = new Programs(gl);
    this.uniformBuffer = gl.createBuffer();
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, this.uniformBuffer);
    this.setBlock(new Float32Array(BLOCK_FLOATS));
  }

  /** Generating regl's commands takes several milliseconds, so it is left until programs are compiling meanwhile. */
  startRegl(): Commands<Draw> & { regl: Regl } {
    if (this.started) return this.started;
    const regl = createRegl(reglOptions(this.gl));
    const use = ({ program, uniforms }: Draw) =>
      program.use(this.bindings, uniforms, this.passUniforms, this.passCount);
    this.started = { regl, ...reglCommands(regl, use) };
    return this.started;
  }

  get regl(): Regl {
    return this.startRegl().regl;
  }

  get canvas(): HTMLCanvasElement {
    return this.gl.canvas as HTMLCanvasElement;
  }

  /** Fills every program's one uniform block. New storage each time means that no draw in flight is waited for. */
  setBlock(numbers: Float32Array): void {
    this.gl.bufferData(this.gl.UNIFORM_BUFFER, numbers, this.gl.DYNAMIC_DRAW);
  }

  /** Directs the draws and clears that follow to a framebuffer, or to the canvas. */
  bind(framebuffer: Drawable | undefined, viewport: Rectangle, scissor?: Rectangle): void {
    this.bindings.bindFramebuffer(framebuffer?.handle ?? null);
    this.props.viewport = viewport;
    this.props.scissor = scissor;
  }

  clear(values: Clear): void {
    this.props.state = DEFAULT_STATE;
    this.startRegl().pass(this.props, () => this.regl.clear(values));
  }

  /** Runs the draws of one pass. A uniform that a draw lacks comes from `uniforms`. See `PassProps` for the rest. */
  draw(draws: Draw[], state: RenderState, uniforms: Uniforms, picking = false, onceRef = 0): void {
    const { props } = this;
    const commands = this.startRegl();
    props.state = state;
    props.picking = picking;
    props.onceRef = onceRef;
    this.passUniforms = uniforms;
    this.passCount++;
    // Neighbours that cull alike are one regl batch.
    for (let start = 0, end = 0; start < draws.length; start = end) {
      const { cull, mirrored } = draws[start];
      while (end < draws.length && draws[end].cull === cull && draws[end].mirrored === mirrored) end++;
      const batch = end - start === draws.length ? draws : draws.slice(start, end);
      props.cull = cull;
      props.mirrored = mirrored;
      commands.pass(props, () => commands.draw(batch));
    }
  }

  /**
   * Copies colours to the same place in another framebuffer, since a copy from an antialiased canvas cannot move.
   * After `copyTexSubImage2D` instead, a pick can make Chromium show the canvas blank.
   */
  copy(from: Drawable | undefined, to: Framebuffer, area: Rectangle, flipped?: boolean): void {
    const { gl } = this;
    const { x, y, width, height } = area;
    const [right, top] = [x + width, y + height];
    const [toBottom, toTop] = flipped ? [top, y] : [y, top];
    this.bind(to, area);
    // The last pass's scissor test would clip the copy. This has regl restore its default state.
    this.regl.poll();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from?.handle ?? null);
    gl.blitFramebuffer(x, y, right, top, x, toBottom, right, toTop, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, to.handle);
  }

  /** Sends the commands so far to the GPU, which otherwise happens only with the page's next frame. */
  flush(): void {
    this.gl.flush();
  }
}
