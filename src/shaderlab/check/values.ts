// The typed tree that checking makes. Every conversion in it is spelled out, so each node is one piece of GLSL.

import type { Position } from '../error.ts';
import type { Field, Numeric, Type } from './types.ts';

export interface Variable {
  glsl: string;
  type: Type;
  /** Its HLSL name, if it may not be assigned to. */
  readonly?: string;
  /** True if GLSL knows its value when it compiles. */
  constant?: boolean;
  /** How many assignments to it have been seen. */
  writes: number;
}

export interface Value {
  /** A `resource` is a texture or a sampler state. It is known when compiling, and never reaches the GLSL. */
  op:
    | 'literal'
    | 'variable'
    | 'resource'
    | 'call'
    | 'construct'
    | 'prefix'
    | 'postfix'
    | 'infix'
    | 'select'
    | 'member'
    | 'index';
  type: Type;
  /** The operator, or the name of the function, member or resource. */
  text: string;
  args: Value[];
  /** True if it matters whether, where or how often it is worked out. */
  effects: boolean;
  /** True for a constant expression in GLSL's sense. */
  constant: boolean;
  number?: number;
  variable?: Variable;
  field?: Field;
}

export type Instruction = { at: Position } &
  /** WebGL starts a variable with no value at 0. */
  (
    | { kind: 'declare'; variable: Variable; value?: Value }
    /** A keyword, a value, or both, as in `return x` or `case 1`. */
    | { kind: 'simple'; keyword?: string; value?: Value }
    | { kind: 'if'; condition: Value; yes: Instruction[]; no: Instruction[] }
    | Repeat
    | { kind: 'switch'; value: Value; body: Instruction[] }
  );

export interface Repeat {
  at: Position;
  kind: 'loop';
  condition?: Value;
  step?: Value;
  body: Instruction[];
  testsLast: boolean;
}

export interface Routine {
  at: Position;
  glsl: string;
  result: Type;
  parameters: { variable: Variable; direction: '' | 'out' | 'inout' }[];
  temporaries: Variable[];
  body: Instruction[];
  /** The most loop turns and inlined calls that one call to it can take. */
  turns: number;
  calls: number;
}

export function make(op: Value['op'], type: Type, text: string, args: Value[], effects = false): Value {
  let constant = !effects && op !== 'call' && text !== ',';
  for (let index = 0; index < args.length; index++) {
    effects ||= args[index].effects;
    constant &&= args[index].constant;
  }
  return { op, type, text, args, effects, constant, number: undefined, variable: undefined, field: undefined };
}

export function literal(type: Numeric, number: number): Value {
  const value = make('literal', type, '', []);
  const { base } = type;
  value.number = base === 'float' ? number : base === 'int' ? number | 0 : base === 'uint' ? number >>> 0 : +!!number;
  return value;
}

export function read(variable: Variable): Value {
  const value = make('variable', variable.type, '', []);
  value.variable = variable;
  value.constant = !!variable.constant;
  return value;
}

export const call = (type: Type, name: string, ...args: Value[]): Value => make('call', type, name, args);
export const construct = (type: Type, args: Value[]): Value => make('construct', type, '', args);
export const store = (target: Value, value: Value): Value => make('infix', target.type, '=', [target, value], true);

/** Works out each in turn, and has the value of the last. */
export function sequence(values: Value[]): Value {
  return values.length > 1 ? make('infix', values.at(-1)!.type, ',', values) : values[0];
}
