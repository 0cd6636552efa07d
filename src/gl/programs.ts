import { Program } from './program.ts';

/** Unused programs kept, so that bringing back an effect or a page compiles nothing. */
const SPARE_PROGRAMS = 24;

/** Shares programs by their source. */
export class Programs {
  private readonly gl: WebGL2RenderingContext;
  private readonly bySource = new Map<string, Program>();

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
  }

  acquire(vertex: string, fragment: string): Program {
    const source = vertex + fragment;
    const program = this.bySource.get(source) ?? new Program(this.gl, [vertex, fragment]);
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
      program.destroy();
    }
  }
}
