// Runs regl's code generator on the page's commands, without a GPU, and keeps what it writes.
import type createRegl from 'regl';
import { adaptRegl } from '../gl/adapter.ts';
import { createCommands, type DrawProps, type Target } from '../gl/commands.ts';
import { emptyFunctions, replaceOnce } from './source-edits.ts';

/** Each piece of code is an expression, in which `shared` is regl's state. */
export interface Recording {
  extensions: string[];
  /** The GL state that regl starts from. */
  state: object;
  /** `{poll, refresh}` */
  procs: string;
  /** `{draw}` or `{scope}`, in the order in which the commands are made. */
  commands: string[];
}

interface Shared {
  next: object;
  extensions: Record<string, unknown>;
}
type Program = Record<'attributes' | 'uniforms', unknown[]>;

/** regl checks all of GL's state on each draw. Only what a command sets, or what starts unlike GL, can differ. */
function stateInUse(): Set<string> {
  const names = new Set(['dither', 'depth.enable']);
  const note = (options: object) => {
    for (const [name, value] of Object.entries(options)) {
      names.add(name);
      for (const key of Object.keys(value ?? {})) names.add(`${name}.${key}`);
    }
  };
  createCommands(Object.assign(note, { prop() {}, this() {} }) as never);
  return names;
}

const generatorEdits = [
  ['Function.apply(null, linkedNames.concat(src))', 'record(linkedNames, linkedValues, src)'],
  ['stateFlag (sname, cap, init) {', 'stateFlag (sname, cap, init) { if (!used.has(sname)) return;'],
  ['stateVariable (sname, func, init) {', 'stateVariable (sname, func, init) { if (!used.has(sname)) return;'],
  ['draw: compileProcedure({}),', ''],
  ['framebufferState.setFBO = compileProcedure(', '('],
  // A command with shaders only ever draws once, and one without only ever wraps others.
  [
    '    emitDrawProc(env, args)\n    emitScopeProc(env, args)\n    emitBatchProc(env, args)\n',
    'if (args.shader.vert) emitDrawProc(env, args); else emitScopeProc(env, args);',
  ],
  // Attributes are always buffers, never arrays to upload.
  ['    var nextVars = env.next = {}', 'shared.isBufferArgs = "(() => false)"; var nextVars = env.next = {}'],
  // Each attribute's code reuses the same variables, so that the copies compress to almost nothing.
  ["'g' + (varCounter++)", "'g' + linkedNames.length"],
  ['    global: globalBlock,', 'global: globalBlock, mark() { const at = varCounter; return () => varCounter = at },'],
  [
    'attributes.forEach(function (attribute) {\n      var name = attribute.name\n      var arg = args.attributes[name]',
    'var rewind = env.mark(); attributes.forEach(function (attribute) { rewind(); var name = attribute.name, arg = args.attributes[name]',
  ],
];

export function recordRegl(library: string): Recording {
  const generated: { names: string[]; values: unknown[]; source: string }[] = [];
  const record = (names: string[], values: unknown[], source: string) => {
    generated.push({ names, values, source });
    // oxlint-disable-next-line no-implied-eval -- this is the build, where it is allowed
    return source.includes('"body":') ? () => ({ body() {} }) : Function(...names, source);
  };
  const generator = generatorEdits.reduce(
    (source, [from, to]) => replaceOnce(source, from, to),
    emptyFunctions(library, ['emitProfile', 'emitPollFramebuffer', 'pollViewport']),
  );
  // oxlint-disable-next-line no-implied-eval
  const regl = Function('record', 'used', `${generator}return wrapREGL`)(record, stateInUse());
  const { draw } = createCommands(adaptRegl(regl as typeof createRegl, undefined, () => ({})));
  const shared = generated[0].values[0] as Shared & { shader: { program(vert: number, frag: number): Program } };
  const state = structuredClone(shared.next);

  // The body of a draw is generated on its first use, for each program.
  let program!: Program;
  const findProgram = shared.shader.program.bind(shared.shader);
  shared.shader.program = (...ids) => (program = findProgram(...ids));
  draw.call({} as Target, { programKey: '1' } as DrawProps);
  const body = generated.pop()!;

  /** How the page gets at a value that the generated code was handed. */
  function pathTo(value: unknown): string {
    if (value === shared) return 'shared';
    if (typeof value === 'function') return `(program) => ${call(body)}.body`;
    const owners = {
      'shared.extensions': shared.extensions,
      'program.attributes': program.attributes,
      'program.uniforms': program.uniforms,
    };
    for (const [path, owner] of Object.entries(owners)) {
      const entry = Object.entries(owner).find(([, candidate]) => candidate === value);
      if (entry) return `${path}[${JSON.stringify(entry[0])}]`;
    }
    throw new Error(`regl's generated code needs a value that the build can't supply: ${JSON.stringify(value)}`);
  }

  function call({ names, values, source }: typeof body): string {
    const needed = names.filter((name) => new RegExp(`\\b${name}\\b`).test(source));
    return `(function(${needed.join()}){${dropUnread(source)}})(${needed.map((name) => pathTo(values[names.indexOf(name)])).join()})`;
  }

  const [procs, ...commands] = generated.map(call);
  return { extensions: Object.keys(shared.extensions), state, procs, commands };
}

/** regl starts each function by reading everything that it might need. A minifier can't know that is harmless. */
const dropUnread = (source: string) =>
  source.replace(/\b(v\d+)=[gv]\d+\.\w+;/g, (read, name: string) =>
    source.match(new RegExp(`\\b${name}\\b`, 'g'))!.length > 2 ? read : '',
  );
