// The two entry functions: they pass values to and from the author's functions by semantic.

import { fail } from '../error.ts';
import { LIMITS } from '../limits.ts';
import type { Token } from '../preprocess/tokens.ts';
import type { Input } from '../program.ts';
import { callOverload } from './calls.ts';
import type { Context } from './context.ts';
import { convert, part, zero } from './convert.ts';
import { copyUniforms, uniform } from './globals.ts';
import { guard } from './loops.ts';
import { binary } from './operators.ts';
import { directionOf, isFunction, overloadOf } from './overloads.ts';
import { portsOf, withoutClashes } from './ports.ts';
import { BOOL, FLOAT, FLOAT4, INT, isResource, type Numeric, type Type, VOID, withBase } from './types.ts';
import { construct, type Instruction, literal, make, read, store, type Value } from './values.ts';

export interface Varying {
  semantic: string;
  glsl: string;
  type: Numeric;
  flat: boolean;
  /** GLSL ES always corrects for perspective, so the value is multiplied by w on the way, to cancel that. */
  linear: boolean;
}

export interface Interface {
  inputs: Set<Input>;
  varyings: Varying[];
  writesDepth: boolean;
}

const VERTEX_INPUT = /^(TEXCOORD[0-7]$|(POSITION|NORMAL|TANGENT|COLOR|VERTEXID|INSTANCEID)(?=0$))/;

const named = (glsl: string, type: Numeric) => read({ glsl, type, writes: 0 });

/** Missing components are 0, and a missing w is 1, as for a vertex attribute. */
function resize(value: Value, to: Numeric, at: Token): Value {
  const { columns } = value.type as Numeric;
  const rest = [0, 0, 0, 1].slice(columns, to.columns).map((number) => literal(FLOAT, number));
  return rest.length ? construct(to, [value, ...rest]) : convert(value, to, at);
}

/** Checks the author's function, and gives what goes in, the call, and what comes out. */
function callEntry(cx: Context, at: Token) {
  const defined = [...cx.unit.own(at.text), ...cx.unit.fromLibrary(at.text, at)]
    .filter(isFunction)
    .find(({ body }) => body);
  if (!defined) fail(`The ${cx.stage} function "${at.text}" is not defined`, at);
  const overload = overloadOf(cx, defined);
  const locals: Instruction[] = [];
  const local = (type: Type) => {
    const variable = cx.variable('io', type);
    locals.push({ kind: 'declare', at, variable });
    return read(variable);
  };
  const args = defined.parameters.map((parameter, index) => {
    const type = overload.types[index];
    return parameter.modifiers.includes('uniform') || isResource(type) ? uniform(cx, parameter.at, type) : local(type);
  });
  const called = callOverload(cx, overload, args, at);
  const result = called.type === VOID ? undefined : local(called.type);
  const portsWhere = (skipped: string) =>
    defined.parameters.flatMap((parameter, index) =>
      parameter.modifiers.includes('uniform') || directionOf(parameter) === skipped
        ? []
        : portsOf(args[index], parameter.semantic ?? parameter.at.text, parameter.modifiers, parameter.at),
    );
  const fallback = cx.stage === 'vertex' ? 'POSITION' : 'COLOR';
  return {
    at: defined.at,
    locals,
    call: result ? store(result, called) : called,
    inputs: () => portsWhere('out'),
    outputs: [...(result ? portsOf(result, defined.semantic ?? fallback, [], defined.at) : []), ...portsWhere('')],
  };
}

/** Puts the entry together. If its loops run out of turns, it returns `exhausted`. */
function finish(
  cx: Context,
  at: Token,
  locals: Instruction[],
  steps: Value[],
  result: Value,
  exhausted: number[],
): void {
  const { entry } = cx;
  // Loops that are each short enough may not be so together.
  if (entry.turns > LIMITS.loopTurns) for (const loop of cx.unguarded) guard(cx, loop, 1);
  const { turnsLeft } = cx;
  const simple = (value: Value, keyword?: string): Instruction => ({ kind: 'simple', at, keyword, value });
  copyUniforms(cx, at);
  entry.result = FLOAT4;
  entry.body = [...entry.body, ...locals, ...steps.map((step) => simple(step))];
  if (turnsLeft) {
    const condition = make('infix', BOOL, '<', [read(turnsLeft), literal(INT, 0)]);
    const numbers = exhausted.map((number) => literal(FLOAT, number));
    entry.body.unshift(simple(store(read(turnsLeft), literal(INT, LIMITS.loopTurns))));
    entry.body.push({ kind: 'if', at, condition, yes: [simple(construct(FLOAT4, numbers), 'return')], no: [] });
  }
  entry.body.push(simple(result, 'return'));
  cx.routines.push(entry);
}

/** This comes first, so that the vertex stage passes on only what is read. */
export function fragmentEntry(cx: Context, name: Token): Interface {
  const { at, locals, call, inputs, outputs } = callEntry(cx, name);
  const io: Interface = { inputs: new Set(), varyings: [], writesDepth: false };
  const input = (name: Input) => (io.inputs.add(name), named(`sl_in_${name}`, FLOAT4));
  const ports = withoutClashes(inputs()).filter(({ isUsed }) => isUsed);
  const steps = ports.map(({ semantic, value, modifiers }) => {
    const type = value.type as Numeric;
    let source: Value;
    if (semantic === 'POSITION0') {
      source = input('FRAGCOORD');
    } else if (semantic === 'FACE0') {
      source = part(input('FACE'), 0);
      if (type.base === 'bool' || type.base === 'uint') source = binary(cx, '>', source, literal(FLOAT, 0), at);
    } else {
      const flat = type.base !== 'float' || modifiers.includes('nointerpolation');
      const linear = !flat && modifiers.includes('noperspective');
      const varying = {
        semantic,
        glsl: cx.names.fresh(semantic),
        type: type.base === 'bool' ? withBase(type, 'int') : type,
        flat,
        linear,
      };
      io.varyings.push(varying);
      source = named(varying.glsl, varying.type);
      if (linear) source = binary(cx, '/', source, part(input('FRAGCOORD'), 3), at);
    }
    return store(value, convert(source, type, at));
  });
  steps.push(call);
  const depth = outputs.find(({ semantic }) => semantic.startsWith('DEPTH'));
  if (depth) steps.push(store(named('sl_depth', FLOAT), convert(depth.value, FLOAT, at)));
  io.writesDepth = !!depth;
  const color = outputs.find(({ semantic }) => semantic === 'COLOR0')?.value;
  if (!color && outputs.length > +!!depth) fail(`${at.text} returns nothing with the semantic SV_Target`, at);
  // Magenta is Unity's own sign of a broken shader.
  finish(cx, at, locals, steps, color ? resize(color, FLOAT4, at) : zero(FLOAT4, at), [1, 0, 1, 1]);
  return io;
}

export function vertexEntry(cx: Context, name: Token, varyings: Varying[]): Interface {
  const { at, locals, call, inputs, outputs } = callEntry(cx, name);
  const io: Interface = { inputs: new Set(), varyings, writesDepth: false };
  const ports = new Map(withoutClashes(outputs).map((port) => [port.semantic, port]));
  const output = (semantic: string) => {
    const port = ports.get(semantic);
    // The same struct may be the input too, and pass the field straight through.
    for (const field of port?.fields ?? []) field.used = true;
    return port?.value;
  };
  const isEmpty = outputs.every(({ fields }) => fields[0]?.name === '');
  if (!isEmpty && !ports.has('POSITION0')) fail(`${at.text} returns nothing with the semantic SV_POSITION`, at);
  const position = resize(output('POSITION0') ?? zero(FLOAT4, at), FLOAT4, at);
  const writes = varyings.map(({ semantic, glsl, type, linear }) => {
    let value = resize(output(semantic) ?? zero(FLOAT4, at), type, at);
    if (linear) value = binary(cx, '*', value, part(position, 3), at);
    return store(named(glsl, type), value);
  });
  const reads = inputs().flatMap(({ semantic, value, isUsed }) => {
    const input = VERTEX_INPUT.exec(semantic)?.[0] as Input | undefined;
    if (!input || !isUsed) return [];
    io.inputs.add(input);
    return store(value, convert(named(`sl_in_${input}`, FLOAT4), value.type, at));
  });
  finish(cx, at, locals, [...reads, call, ...writes], position, [0, 0, 0, 0]);
  return io;
}
