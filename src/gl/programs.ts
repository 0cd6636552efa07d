import { Fence } from './fence.ts';
import { Program } from './program.ts';

/** Unused programs kept, so that bringing back an effect or a page compiles nothing. */
const SPARE_PROGRAMS = 24;

/** Shares programs by their source. */
export class Programs {
  private readonly bySource = new Map<string, Program>();
  private readonly parallel: KHR_parallel_shader_compile | null;
  private busyUntil?: Fence;

  constructor(private readonly gl: WebGL2RenderingContext) {
    // Programs then link on threads of their own.
    this.parallel = gl.getExtension('KHR_parallel_shader_compile');
  }

  acquire(vertex: string, fragment: string): Program {
    const source = vertex + fragment;
    const program = this.bySource.get(source) ?? new Program(this.gl, [vertex, fragment]);
    // Deleting it first keeps the map in order of last use.
    if (!this.bySource.delete(source)) this.markBusy();
    this.bySource.set(source, program);
    program.users++;
    return program;
  }

  /** The GPU has been given slow work. Any query about a program would block until that is done. */
  markBusy(): void {
    this.busyUntil?.destroy();
    this.busyUntil = new Fence(this.gl);
  }

  /** Whether using it would not block the page. */
  isReady(program: Program): boolean {
    const { gl, parallel, busyUntil } = this;
    if (program.isLinkChecked) return true;
    if (!busyUntil!.isPassed || (parallel && !gl.getProgramParameter(program.handle, parallel.COMPLETION_STATUS_KHR)))
      return false;
    // Otherwise the browser reads the link status at the first draw, and blocks behind that frame's earlier draws.
    // oxlint-disable-next-line typescript/no-meaningless-void-operator -- the getter makes the query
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
