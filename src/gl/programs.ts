export interface Program {
  /** What regl knows it by. */
  key: string;
  handle: WebGLProgram;
  shaders: WebGLShader[];
  users: number;
  /** The compiler's complaints, once asked for; empty if it has none. */
  log?: string;
}

/** Unused programs kept, so that bringing back an effect or a page compiles nothing. */
const SPARE_PROGRAMS = 24;

let nextKey = 1;

/** Shares programs by their source. Compiling starts at once and is waited for only at the first draw. */
export class Programs {
  private readonly gl: WebGL2RenderingContext;
  private readonly bySource = new Map<string, Program>();

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
  }

  acquire(vertex: string, fragment: string): Program {
    const source = vertex + fragment;
    const program = this.bySource.get(source) ?? this.link(vertex, fragment);
    // The map stays in order of last use.
    this.bySource.delete(source);
    this.bySource.set(source, program);
    program.users++;
    return program;
  }

  release(programs: Iterable<Program>): void {
    for (const program of programs) program.users--;
    const unused = [...this.bySource].filter(([, program]) => !program.users);
    for (const [source, program] of unused.slice(0, -SPARE_PROGRAMS)) {
      this.bySource.delete(source);
      this.gl.deleteProgram(program.handle);
      for (const shader of program.shaders) this.gl.deleteShader(shader);
    }
  }

  byKey(key: string): WebGLProgram | undefined {
    return [...this.bySource.values()].find((program) => program.key === key)?.handle;
  }

  /** Waits for the compiler. */
  errors(program: Program): string {
    const { gl } = this;
    return (program.log ??=
      gl.getProgramParameter(program.handle, gl.LINK_STATUS) || gl.isContextLost()
        ? ''
        : program.shaders.map((shader) => gl.getShaderInfoLog(shader)).findLast(Boolean) ||
          gl.getProgramInfoLog(program.handle) ||
          'the program did not link');
  }

  private link(vertex: string, fragment: string): Program {
    const { gl } = this;
    const handle = gl.createProgram();
    const shaders = [vertex, fragment].map((source, isFragment) => {
      const shader = gl.createShader(isFragment ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
      return shader;
    });
    gl.linkProgram(handle);
    gl.flush();
    return { key: `${nextKey++}`, handle, shaders, users: 0 };
  }
}
