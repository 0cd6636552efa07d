import createRegl, { type ClearOptions, type Regl } from 'regl';
import { adaptRegl } from './adapter.ts';
import { type Commands, createCommands, type DrawProps, type State } from './commands.ts';
import type { Framebuffer } from './framebuffer.ts';
import type { Program, Uniforms } from './program.ts';
import { Programs } from './programs.ts';
import { Resources } from './resources.ts';
import { Bindings } from './bindings.ts';
import { Texture } from './texture.ts';

export type Clear = Omit<ClearOptions, 'framebuffer'>;

/** In device pixels from the lower left corner. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One draw call. */
export interface Draw extends DrawProps {
  program: Program;
  uniforms: Uniforms;
  /** Which of its pass's states it takes. */
  state: number;
}

/** All that lives and dies with the GL context. A restored context gets a new one, and scenes upload again. */
export class Gpu {
  readonly gl: WebGL2RenderingContext;
  readonly regl: Regl;
  readonly bindings: Bindings;
  readonly programs: Programs;
  readonly resources = new Resources();
  /** The longest side of a texture. */
  readonly maxSize: number;
  readonly maxVaryings: number;
  readonly drawsHalfFloats: boolean;
  /** One white texel, for a sampler that is given nothing. As a depth, it is the far plane. */
  private readonly blank: Texture;
  private readonly commands: Commands;
  private program?: Program;
  private readonly viewport: Rectangle = { x: 0, y: 0, width: -1, height: -1 };
  private isScissored = false;
  // The pass that `drawRun` works through.
  private pass = 0;
  private queue: Draw[] = [];
  private next = 0;
  private shared: Uniforms = {};

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.maxSize = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.maxVaryings = gl.getParameter(gl.MAX_VARYING_VECTORS);
    this.drawsHalfFloats = !!(
      gl.getExtension('EXT_color_buffer_half_float') ?? gl.getExtension('EXT_color_buffer_float')
    );
    // Metal and Direct3D must otherwise rewrite index buffers to serve flat varyings.
    const provoking = gl.getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);

    this.regl = adaptRegl(createRegl, gl);
    this.commands = createCommands(this.regl);
    this.programs = new Programs(gl);
    this.bindings = new Bindings(gl);
    this.blank = new Texture(this.bindings, 'rgba8').fill(1, 1, new Uint8Array(4).fill(255));
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    // GL refuses a draw whose block has too little storage, even if it reads none.
    this.setBlock(new Float32Array(256));
  }

  get canvas(): HTMLCanvasElement {
    return this.gl.canvas as HTMLCanvasElement;
  }

  /** Fills every program's one uniform block. New storage each time means that no draw in flight is waited for. */
  setBlock(numbers: Float32Array): void {
    this.gl.bufferData(this.gl.UNIFORM_BUFFER, numbers, this.gl.DYNAMIC_DRAW);
  }

  /** Has what follows go to this part of a framebuffer, or of the canvas. */
  bind(framebuffer: Framebuffer | undefined, { x, y, width, height }: Rectangle): void {
    const { gl, bindings, viewport } = this;
    if (bindings.framebuffer !== (bindings.framebuffer = framebuffer?.handle ?? null)) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, bindings.framebuffer);
    }
    if (viewport.x === x && viewport.y === y && viewport.width === width && viewport.height === height) return;
    gl.viewport((viewport.x = x), (viewport.y = y), (viewport.width = width), (viewport.height = height));
  }

  /** Confines draws and clears to a rectangle, or with none, frees them. */
  scissor(within?: Rectangle): void {
    const { gl } = this;
    if (within) gl.scissor(within.x, within.y, within.width, within.height);
    if (this.isScissored !== !!within) gl[within ? 'enable' : 'disable'](gl.SCISSOR_TEST);
    this.isScissored = !!within;
  }

  clear(values: Clear): void {
    this.regl.clear(values);
  }

  /**
   * Copies colours to the same place in another framebuffer, since a copy from an antialiased canvas cannot move.
   * After `copyTexSubImage2D` instead, a pick can make Chromium show the canvas blank.
   */
  copy(from: Framebuffer | undefined, to: Framebuffer, { x, y, width, height }: Rectangle, flipped?: boolean): void {
    const { gl } = this;
    const [right, top] = [x + width, y + height];
    this.bindings.framebuffer = undefined;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from?.handle ?? null);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to.handle);
    gl.blitFramebuffer(
      x,
      y,
      right,
      top,
      x,
      flipped ? top : y,
      right,
      flipped ? y : top,
      gl.COLOR_BUFFER_BIT,
      gl.NEAREST,
    );
  }

  /** Runs the draws of one pass. A uniform that a draw lacks comes from `shared`. */
  draw(draws: Draw[], states: State[], shared: Uniforms): void {
    const { queue } = this;
    this.pass++;
    this.queue = draws;
    this.shared = shared;
    for (this.next = 0; this.next < draws.length;)
      this.commands.withState(states[draws[this.next].state], this.drawRun);
    this.queue = queue;
  }

  /** Draws for as long as the state stays the same. */
  private readonly drawRun = () => {
    const { queue } = this;
    const { state } = queue[this.next];
    do {
      const draw = queue[this.next++];
      if (draw.program !== this.program) this.gl.useProgram((this.program = draw.program).handle);
      draw.program.send(draw.uniforms, this.shared, this.pass, this.bindings, this.blank);
      this.commands.draw(draw);
    } while (this.next < queue.length && queue[this.next].state === state);
  };
}
