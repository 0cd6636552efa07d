import { fail, type Position } from '../error.ts';
import { LIMITS } from '../limits.ts';
import type { Hook, TextureRead, Uniform } from '../program.ts';
import type { Declaration, Declarator, Expression, Statement } from '../syntax/tree.ts';
import type { Unit } from '../unit.ts';
import { type Struct, type Type, VOID } from './types.ts';
import {
  type Instruction,
  make,
  read,
  type Repeat,
  type Routine,
  sequence,
  store,
  type Value,
  type Variable,
} from './values.ts';

/** Gives out GLSL names. Each ends in a number of its own, so none is reserved, hidden by another, or the host's. */
export class Names {
  #count = 0;
  #shared = new Map<string, string>();

  fresh(hint: string): string {
    // GLSL reserves double underscores, and WebGL limits a name's length.
    return `sl_${hint.replace(/[\W_]/g, '').slice(0, 40) || 'x'}_${this.#count++}`;
  }

  /** The same name for the same key, in both stages. */
  shared(key: string, hint: string): string {
    if (!this.#shared.has(key)) this.#shared.set(key, this.fresh(hint));
    return this.#shared.get(key)!;
  }
}

/** The function, or the global's initializer, that is being checked. */
export interface Frame {
  routine: Routine;
  /** Unset in the entry that the compiler writes. */
  declaration?: Declaration;
  /** Innermost last. */
  scopes: Map<string, Value>[];
  /** The loops and switches around the current statement. `exits` counts the jumps out of each. */
  breakable: { isLoop: boolean; exits: number }[];
  /** The local whose initializer is being checked. */
  declaring?: Declarator;
  /** What `genType` stands for in a function of the library. */
  generic?: Type;
}

/** The checks that call each other in a circle. They are handed in, so that their files needn't. */
export interface Checks {
  expression(cx: Context, node: Expression): Value;
  block(cx: Context, body: Statement[]): Instruction[];
}

export function newRoutine(glsl: string, result: Type, at: Position): Routine {
  return { at, glsl, result, parameters: [], temporaries: [], body: [], turns: 0, calls: 1 };
}

/** All that is known about one stage. Only what its entry reaches is ever added. */
export class Context {
  structs: Struct[] = [];
  /** A `value` is a constant's. Others get theirs at the start of the entry. */
  globals: { variable: Variable; value?: Value; at?: Position }[] = [];
  uniforms = new Map<string, { uniform: Uniform; variable: Variable }>();
  reads = new Map<string, TextureRead>();
  hooks = new Set<Hook>();
  /** Small GLSL functions that stand in for what HLSL has built in. */
  helpers = new Map<string, { glsl: string; source: string }>();
  /** Callees come before their callers. */
  routines: Routine[] = [];
  types = new Map<Declaration | string, Type>();
  values = new Map<Declaration | string, Value>();
  instances = new Map<Declaration, Map<string, Routine>>();
  /** Declarations that are being checked, outermost first. */
  open: Declaration[] = [];
  discards = false;
  emits = false;
  /** Counts the turns of loops whose length isn't known. */
  turnsLeft?: Variable;
  /** Loops that are each short enough. */
  unguarded: Repeat[] = [];
  /** How deep the checks are, in all open functions together. */
  depth = 0;
  entry: Routine;
  frame: Frame;
  #made = 0;

  constructor(
    readonly stage: 'vertex' | 'fragment',
    readonly unit: Unit,
    readonly names: Names,
    readonly checks: Checks,
    at: Position,
  ) {
    this.entry = newRoutine(`sl_${stage}`, VOID, at);
    this.frame = { routine: this.entry, scopes: [], breakable: [] };
  }

  check(node: Expression): Value {
    return this.checks.expression(this, node);
  }

  /** The library's code sees only the library. */
  get inLibrary(): boolean {
    const { declaration } = this.frame;
    return !!declaration && !this.unit.order.has(declaration);
  }

  variable(hint: string, type: Type): Variable {
    return { glsl: this.names.fresh(hint), type, writes: 0 };
  }

  temporary(type: Type): Value {
    const variable = this.variable('t', type);
    this.frame.routine.temporaries.push(variable);
    return read(variable);
  }

  /** A value of any type with 0 throughout. It is a global that nothing sets, since WebGL starts every variable at 0. */
  zero(type: Type): Value {
    let value = this.values.get(type.glsl);
    if (!value) {
      const variable = { ...this.variable('zero', type), readonly: '0' };
      this.globals.push({ variable });
      this.values.set(type.glsl, (value = read(variable)));
    }
    return value;
  }

  /** Counts values that are made. A few tokens can ask for many, by casting a large array again and again. */
  spend(count: number, at: Position): void {
    this.#made += count;
    if (this.#made > LIMITS.tokens) fail(`The program has more than ${LIMITS.tokens} values`, at);
  }

  /** Lets `use` mention a value many times, though it is worked out once. */
  once(value: Value, use: (value: Value) => Value): Value {
    if (isPlace(value)) return use(value);
    const copy = this.temporary(value.type);
    return sequence([store(copy, value), use(copy)]);
  }

  /** Calls a GLSL function whose parameters are `a`, `b`, `c` and `d`. In `body`, `T` is the result's type. */
  helper(hint: string, result: Type, args: Value[], body: string): Value {
    const parameters = args.map(({ type }, index) => `${type.glsl} ${'abcd'[index]}`).join(', ');
    const statements = body.endsWith(';') ? body : `return ${body};`;
    const key = `(${parameters}) { ${statements.replace(/\bT\b/g, result.glsl)} }`;
    let helper = this.helpers.get(key);
    if (!helper) {
      const glsl = this.names.fresh(hint);
      this.helpers.set(key, (helper = { glsl, source: `${result.glsl} ${glsl}${key}` }));
    }
    return make('call', result, helper.glsl, args);
  }
}

/** True for what costs nothing to read again. */
function isPlace({ op, args }: Value): boolean {
  return op === 'literal' || op === 'variable' || ((op === 'member' || op === 'index') && args.every(isPlace));
}
