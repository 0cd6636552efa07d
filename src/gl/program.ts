import type { Bindings } from './bindings.ts';
import type { Texture } from './texture.ts';

/** Values for a program's uniforms, by their GLSL names. Vectors, matrices and arrays are flat lists of numbers. */
export type Uniforms = Record<string, Texture | number | Float32Array | undefined>;

interface Uniform {
  name: string;
  /** A sampler's texture unit. */
  unit?: number;
  send: (value: never) => void;
  /** What was last sent, and during which pass. */
  sent?: unknown;
  pass: number;
}

/** The call that sets a uniform of this type. Any other type is an `int`, a `bool` or a sampler. */
function senderFor(gl: WebGL2RenderingContext, type: number, location: WebGLUniformLocation): Uniform['send'] {
  const senders: Record<number, Uniform['send']> = {
    [gl.FLOAT]: (value) => gl.uniform1fv(location, typeof value === 'number' ? [value] : value),
    [gl.FLOAT_VEC2]: (value) => gl.uniform2fv(location, value),
    [gl.FLOAT_VEC3]: (value) => gl.uniform3fv(location, value),
    [gl.FLOAT_VEC4]: (value) => gl.uniform4fv(location, value),
    [gl.FLOAT_MAT2]: (value) => gl.uniformMatrix2fv(location, false, value),
    [gl.FLOAT_MAT3]: (value) => gl.uniformMatrix3fv(location, false, value),
    [gl.FLOAT_MAT4]: (value) => gl.uniformMatrix4fv(location, false, value),
  };
  return senders[type] ?? ((value) => gl.uniform1i(location, value));
}

/** A linked pair of shaders. Compiling starts at once, and blocks only at the first query or draw. */
export class Program {
  readonly handle: WebGLProgram;
  users = 0;
  /** Whether its link status has been read, after which no query about it blocks. */
  isLinkChecked = false;
  private readonly shaders: WebGLShader[];
  private log?: string;
  private uniforms?: Uniform[];

  constructor(
    private readonly gl: WebGL2RenderingContext,
    sources: [vertex: string, fragment: string],
  ) {
    this.handle = gl.createProgram();
    this.shaders = sources.map((source, isFragment) => {
      const shader = gl.createShader(isFragment ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      return shader;
    });
    gl.linkProgram(this.handle);
  }

  /** The compiler's or the linker's log; empty if it has linked. */
  get errors(): string {
    const { gl, handle } = this;
    this.isLinkChecked = true;
    if (this.log !== undefined) return this.log;
    if (gl.getProgramParameter(handle, gl.LINK_STATUS) || gl.isContextLost()) return (this.log = '');
    // A shader that has compiled may have a log too, of warnings.
    const failed = this.shaders.findLast((shader) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
    return (this.log =
      (failed ? gl.getShaderInfoLog(failed) : gl.getProgramInfoLog(handle)) || 'the program did not link');
  }

  /**
   * Binds it and sends the uniforms that have changed. Arrays are compared by identity within one `pass`, so none may
   * be changed in place during it.
   */
  use(bindings: Bindings, own: Uniforms, shared: Uniforms, pass: number): void {
    bindings.useProgram(this.handle);
    for (const uniform of (this.uniforms ??= this.findUniforms())) {
      const value = own[uniform.name] ?? shared[uniform.name];
      if (uniform.unit !== undefined) {
        bindings.bindTexture((value as Texture | undefined)?.handle, uniform.unit);
      } else if (
        value !== undefined &&
        (value !== uniform.sent || (typeof value === 'object' && pass !== uniform.pass))
      ) {
        uniform.send(value as never);
        uniform.sent = value;
        uniform.pass = pass;
      }
    }
  }

  destroy(): void {
    this.gl.deleteProgram(this.handle);
    for (const shader of this.shaders) this.gl.deleteShader(shader);
  }

  /** Only the samplers that the compiler has kept get a texture unit. */
  private findUniforms(): Uniform[] {
    const { gl, handle } = this;
    const uniforms: Uniform[] = [];
    this.isLinkChecked = true;
    for (let at = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS), units = 0; at-- > 0;) {
      const info = gl.getActiveUniform(handle, at);
      // The members of a block have no location.
      const location = info && gl.getUniformLocation(handle, info.name);
      if (!location) continue;
      const unit = info.type === gl.SAMPLER_2D || info.type === gl.SAMPLER_2D_SHADOW ? units++ : undefined;
      if (unit) gl.uniform1i(location, unit);
      const send = senderFor(gl, info.type, location);
      uniforms.push({ name: info.name.replace('[0]', ''), unit, send, sent: undefined, pass: 0 });
    }
    return uniforms;
  }
}
