// Choosing an overload, checking its body, and passing it arguments.

import { fail } from '../error.ts';
import { LIMITS } from '../limits.ts';
import type { Token } from '../preprocess/tokens.ts';
import type { Declaration, Declarator, FunctionDeclaration } from '../syntax/tree.ts';
import { assign, markWritten, passesByReference } from './access.ts';
import { type Context, newRoutine } from './context.ts';
import { commonType, conversionCost, convert, zero } from './convert.ts';
import { resolveType, within } from './declared-types.ts';
import { INTRINSICS } from './intrinsics.ts';
import { TEXTURE_FUNCTIONS } from './textures.ts';
import { isResource, sameType, type Type, VOID } from './types.ts';
import { make, read, type Routine, sequence, store, type Value } from './values.ts';

export interface Overload {
  declaration: FunctionDeclaration;
  types: Type[];
  /** What `genType` stands for. */
  generic?: Type;
}

export const isFunction = (declaration: Declaration): declaration is FunctionDeclaration =>
  declaration.kind === 'function';

export function directionOf({ modifiers }: Declarator): '' | 'out' | 'inout' {
  if (modifiers.includes('out')) return modifiers.includes('in') ? 'inout' : 'out';
  return modifiers.includes('inout') ? 'inout' : '';
}

export function overloadOf(cx: Context, declaration: FunctionDeclaration, generic?: Type): Overload {
  const outer = cx.frame;
  cx.frame = { ...outer, declaration, scopes: [], generic };
  const types = declaration.parameters.map(({ type, sizes }) => resolveType(cx, type, sizes));
  cx.frame = outer;
  return { declaration, types, generic };
}

/** The overload that needs the least conversion. The first wins a tie. */
function choose(
  cx: Context,
  candidates: FunctionDeclaration[],
  args: Value[],
  at: Token,
): [Overload | undefined, number] {
  let best: Overload | undefined;
  let least = Infinity;
  for (const declaration of candidates) {
    const { parameters } = declaration;
    if (args.length > parameters.length || parameters.slice(args.length).some(({ value }) => !value)) continue;
    const generics = args.filter((_, index) => parameters[index].type.name === 'genType');
    const overload = overloadOf(cx, declaration, generics.length ? commonType(generics, at, 'float') : undefined);
    let cost = 0;
    args.forEach(({ type }, index) => {
      const [wanted, direction] = [overload.types[index], directionOf(parameters[index])];
      cost += direction === 'out' ? conversionCost(wanted, type) : conversionCost(type, wanted);
    });
    if (cost < least) [best, least] = [overload, cost];
  }
  return [best, least];
}

export function callFunction(cx: Context, args: Value[], at: Token): Value {
  const name = at.text;
  const { unit, frame } = cx;
  const own = cx.inLibrary ? [] : unit.own(name).filter(isFunction);
  const all = [...own, ...unit.fromLibrary(name, at).filter(isFunction)];
  // What is declared further down can't be what the author meant, unless nothing else fits.
  const here = (frame.declaration && unit.order.get(frame.declaration)) ?? Infinity;
  const above = all.filter((candidate) => (unit.order.get(candidate) ?? -1) < here);
  let [overload, cost] = choose(cx, above, args, at);

  const intrinsic = INTRINSICS.get(name) ?? TEXTURE_FUNCTIONS.get(name);
  if (intrinsic && cost && args.length >= intrinsic.least && args.length <= intrinsic.most) {
    if (!overload || args.every(({ type }) => type.kind !== 'struct')) return intrinsic.check(cx, args, at);
  }
  if (!all.length)
    fail(
      intrinsic
        ? `${name} takes ${intrinsic.least} arguments, not ${args.length}`
        : `The function "${name}" is not declared`,
      at,
    );
  overload ??= choose(cx, all, args, at)[0];
  if (!overload) fail(`No version of ${name} takes (${args.map(({ type }) => type.name).join(', ')})`, at);
  return callOverload(cx, overload, args, at);
}

export function callOverload(cx: Context, overload: Overload, given: Value[], at: Token): Value {
  const { declaration, types } = overload;
  const args: Value[] = [];
  const before: Value[] = [];
  const after: Value[] = [];
  const resources: Value[] = [];
  declaration.parameters.forEach((parameter, index) => {
    const type = types[index];
    const direction = directionOf(parameter);
    const value =
      given[index] ?? within(cx, declaration, () => cx.check(parameter.value!), { routine: cx.frame.routine });
    if (isResource(type)) {
      resources.push(convert(value, type, at));
    } else if (!direction) {
      args.push(convert(value, type, at));
    } else if (passesByReference(value, type)) {
      markWritten(value, at);
      args.push(value);
    } else {
      const copy = cx.temporary(type);
      if (direction === 'inout') before.push(store(copy, convert(value, type, at)));
      after.push(assign(cx, '=', value, copy, at));
      args.push(copy);
    }
  });
  const routine = instantiate(cx, overload, resources);
  const caller = cx.frame.routine;
  caller.turns += routine.turns;
  caller.calls += routine.calls;
  if (caller.calls > LIMITS.calls) fail(`This function makes more than ${LIMITS.calls} calls in all`, at);
  const value = make('call', routine.result, routine.glsl, args, true);
  if (!after.length) return value;
  if (routine.result === VOID) return { ...sequence([...before, value, ...after]), type: VOID };
  const result = cx.temporary(routine.result);
  return sequence([...before, store(result, value), ...after, result]);
}

/** Checks a function's body, once for each set of textures that it is given. So every read knows its texture. */
export function instantiate(cx: Context, overload: Overload, resources: Value[]): Routine {
  const { types, generic } = overload;
  const declaration = definitionOf(cx, overload);
  const { at } = declaration;
  const key = `${resources.map(({ text }) => text).join()} ${generic?.name}`;
  const instances = cx.instances.get(declaration) ?? new Map<string, Routine>();
  cx.instances.set(declaration, instances);
  if (instances.has(key)) return instances.get(key)!;

  const routine = newRoutine(cx.names.fresh(at.text), VOID, at);
  const scope = new Map<string, Value>();
  const check = () => {
    routine.result = resolveType(cx, declaration.type);
    if (isResource(routine.result)) fail(`Returning a ${routine.result.name} is not supported`, at);
    let next = 0;
    declaration.parameters.forEach((parameter, index) => {
      const type = types[index];
      if (isResource(type)) return scope.set(parameter.at.text, resources[next++]);
      const variable = cx.variable(parameter.at.text, type);
      const direction = directionOf(parameter);
      const blank = zero(type, parameter.at);
      routine.parameters.push({ variable, direction });
      scope.set(parameter.at.text, read(variable));
      if (direction === 'out') routine.body.push({ kind: 'simple', at, value: store(read(variable), blank) });
    });
    routine.body = routine.body.concat(cx.checks.block(cx, cx.unit.bodyOf(declaration)));
  };
  within(cx, declaration, check, { routine, scopes: [scope], generic });
  if (routine.result !== VOID) {
    if (!returns(routine.body)) fail(`${at.text} must return a ${routine.result.name}`, at);
    routine.body.push({ kind: 'simple', at, keyword: 'return', value: zero(routine.result, at) });
  }
  instances.set(key, routine);
  cx.routines.push(routine);
  return routine;
}

/** True if there is a `return` anywhere. */
function returns(body: Routine['body']): boolean {
  return body.some((step) =>
    step.kind === 'if'
      ? returns(step.yes) || returns(step.no)
      : 'body' in step
        ? returns(step.body)
        : 'keyword' in step && step.keyword === 'return',
  );
}

function definitionOf(cx: Context, { declaration, types }: Overload): FunctionDeclaration {
  if (declaration.body) return declaration;
  const matches = (other: FunctionDeclaration) =>
    other.body &&
    other.parameters.length === types.length &&
    overloadOf(cx, other).types.every((type, index) => sameType(type, types[index]));
  const { at } = declaration;
  return cx.unit.own(at.text).filter(isFunction).find(matches) ?? fail(`${at.text} is declared but has no body`, at);
}
