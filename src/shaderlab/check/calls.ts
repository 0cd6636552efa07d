// Calling a function: finding it, checking its body, and passing it arguments.

import { fail } from '../error.ts';
import { LIMITS } from '../limits.ts';
import type { Token } from '../preprocess/tokens.ts';

import { assign, markWritten, passesByReference } from './access.ts';
import { type Context, newRoutine } from './context.ts';
import { convert, numericType } from './convert.ts';
import { resolveType, within } from './declared-types.ts';
import { INTRINSICS } from './intrinsics.ts';
import { chooseOverload, definitionOf, directionOf, isFunction, type Overload } from './overloads.ts';
import { TEXTURE_FUNCTIONS } from './textures.ts';
import { isResource, type Numeric, VOID, withBase } from './types.ts';
import { type Instruction, make, read, type Routine, sequence, store, type Value } from './values.ts';

export function callFunction(cx: Context, args: Value[], at: Token): Value {
  const name = at.text;
  const { unit, frame } = cx;
  const own = cx.inLibrary ? [] : unit.own(name).filter(isFunction);
  const all = [...own, ...unit.fromLibrary(name, at).filter(isFunction)];
  cx.spend(all.length, at);
  // What is declared further down can't be what the author meant, unless nothing else fits.
  const here = (frame.declaration && unit.order.get(frame.declaration)) ?? Infinity;
  const above = all.filter((candidate) => (unit.order.get(candidate) ?? -1) < here);
  const [nearest, cost] = chooseOverload(cx, above, args, at);

  // An author's function with a built-in one's name wins only where it fits exactly, or takes a struct.
  const intrinsic = INTRINSICS.get(name) ?? TEXTURE_FUNCTIONS.get(name);
  if (intrinsic && cost && args.length >= intrinsic.least && args.length <= intrinsic.most) {
    if (!nearest || args.every(({ type }) => type.kind !== 'struct')) return intrinsic.check(cx, args, at);
  }
  if (!all.length && !intrinsic) fail(`The function "${name}" is not declared`, at);
  const overload = nearest ?? chooseOverload(cx, all, args, at)[0];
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
      // A wider vector lends its first components.
      const target =
        type.count > 1 && value.type.count > type.count
          ? convert(value, withBase(type as Numeric, numericType(value, at).base), at)
          : value;
      after.push(assign(cx, '=', target, copy, at));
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
      if (type === VOID) fail("A parameter can't be void", parameter.at);
      routine.parameters.push({ variable, direction });
      scope.set(parameter.at.text, read(variable));
      if (direction === 'out') routine.body.push({ kind: 'simple', at, value: store(read(variable), cx.zero(type)) });
    });
    routine.body = routine.body.concat(cx.checks.block(cx, cx.unit.bodyOf(declaration)));
  };
  within(cx, declaration, check, { routine, scopes: [scope], generic });
  // GLSL leaves the result undefined on a path with no `return`.
  if (routine.result !== VOID && !isReturn(routine.body.at(-1))) {
    if (!returns(routine.body)) fail(`${at.text} must return a ${routine.result.name}`, at);
    routine.body.push({ kind: 'simple', at, keyword: 'return', value: cx.zero(routine.result) });
  }
  instances.set(key, routine);
  cx.routines.push(routine);
  return routine;
}

const isReturn = (step?: Instruction) => step?.kind === 'simple' && step.keyword === 'return';

/** True if there is a `return` anywhere. */
function returns(body: Instruction[]): boolean {
  return body.some((step) => {
    if (step.kind === 'if') return returns(step.yes) || returns(step.no);
    return 'body' in step ? returns(step.body) : isReturn(step);
  });
}
