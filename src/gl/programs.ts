import { Fence } from './fence.ts';
import { Program } from './program.ts';

/** Unused programs kept, so that bringing back an effect or a page compiles nothing. */
const SPARE_PROGRAMS = 24;

/** Shares programs by their source. */
export class Programs {
  private readonly gl: WebGL2RenderingContext;
  private readonly bySource = new Map<string, Program>();
  private readonly parallel: KHR_parallel_shader_compile | null;
  private backlog?: Fence;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    // Programs then link on threads of their own.
    this.parallel = gl.getExtension('KHR_parallel_shader_compile');
  }

  acquire(vertex: string, fragment: string): Program {
    const source = vertex + fragment;
    const program = this.bySource.get(source) ?? new Program(this.gl, [vertex, fragment]);
    if (!this.bySource.has(source)) this.markBusy();
    // The map stays in order of last use.
    this.bySource.delete(source);
    this.bySource.set(source, program);
    program.users++;
    return program;
  }

  /** The GPU has been given long work, which any question about a program would wait behind. */
  markBusy(): void {
    this.backlog?.destroy();
    this.backlog = new Fence(this.gl);
  }

  /** Whether using it would not block the page. */
  isReady(program: Program): boolean {
    const { gl, parallel, backlog } = this;
    if (program.isKnown) return true;
    if (!backlog!.isPassed || (parallel && !gl.getProgramParameter(program.handle, parallel.COMPLETION_STATUS_KHR)))
      return false;
    // The browser asks whether it has linked at its first use, and by then would wait behind that frame's draws.
    // oxlint-disable-next-line typescript/no-meaningless-void-operator -- reading it is what asks
    void program.errors;
    return true;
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
