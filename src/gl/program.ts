import type { Bindings } from './bindings.ts';
import type { Texture } from './texture.ts';

/** Values for a program's uniforms, by their GLSL names: a sampler's texture, an `int`, or a `vec4` or array of them. */
export type Uniforms = Record<string, Texture | number | Float32Array | undefined>;

interface Uniform {
  name: string;
  location: WebGLUniformLocation;
  /** A sampler's texture unit. */
  unit?: number;
  /** What was last sent, and during which pass. */
  sent?: unknown;
  pass?: number;
}

/** A pair of shaders. Compiling starts at once, and is waited for only when something is asked of it. */
export class Program {
  readonly handle: WebGLProgram;
  users = 0;
  /** Whether something has been asked of it, so that it has no more waiting in store. */
  isKnown = false;
  private readonly gl: WebGL2RenderingContext;
  private readonly shaders: WebGLShader[];
  private log?: string;
  private uniforms?: Uniform[];

  constructor(gl: WebGL2RenderingContext, sources: [vertex: string, fragment: string]) {
    this.gl = gl;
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

  /** The compiler's complaints; empty if it has none. */
  get errors(): string {
    const { gl, handle } = this;
    this.isKnown = true;
    return (this.log ??=
      gl.getProgramParameter(handle, gl.LINK_STATUS) || gl.isContextLost()
        ? ''
        : this.shaders.map((shader) => gl.getShaderInfoLog(shader)).findLast(Boolean) ||
          gl.getProgramInfoLog(handle) ||
          'the program did not link');
  }

  /**
   * Sends what has changed; the program must be in use. Arrays are compared by identity within one `pass`, so none
   * may be changed in place during it.
   */
  send(own: Uniforms, shared: Uniforms, pass: number, bindings: Bindings, blank: Texture): void {
    const uniforms = (this.uniforms ??= this.findUniforms());
    for (let at = 0; at < uniforms.length; at++) {
      const uniform = uniforms[at];
      const value = own[uniform.name] ?? shared[uniform.name];
      if (uniform.unit !== undefined) {
        bindings.bind(((value as Texture | undefined) ?? blank).handle, uniform.unit);
      } else if (typeof value === 'number') {
        if (value !== uniform.sent) this.gl.uniform1i(uniform.location, value);
      } else if (value && (value !== uniform.sent || pass !== uniform.pass)) {
        this.gl.uniform4fv(uniform.location, value as Float32Array);
      }
      uniform.sent = value;
      uniform.pass = pass;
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
    this.isKnown = true;
    for (let at = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS), units = 0; at-- > 0;) {
      const info = gl.getActiveUniform(handle, at);
      // The members of a block have no location.
      const location = info && gl.getUniformLocation(handle, info.name);
      if (!location) continue;
      const unit = info.type === gl.SAMPLER_2D || info.type === gl.SAMPLER_2D_SHADOW ? units++ : undefined;
      if (unit) gl.uniform1i(location, unit);
      uniforms.push({ name: info.name.replace('[0]', ''), location, unit, sent: undefined, pass: 0 });
    }
    return uniforms;
  }
}
