import { fail } from '../error.ts';
import type { Token } from '../preprocess/tokens.ts';
import type { Declaration, Declarator, FunctionDeclaration } from '../syntax/tree.ts';
import type { Context } from './context.ts';
import { commonType, conversionCost } from './convert.ts';
import { resolveType } from './declared-types.ts';
import { sameType, type Type } from './types.ts';
import type { Value } from './values.ts';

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

/** The overload that needs the least conversion, and how much. The first wins a tie. */
export function chooseOverload(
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
      const wanted = overload.types[index];
      const direction = directionOf(parameters[index]);
      cost += Math.min(conversionCost(type, wanted), direction === 'out' ? conversionCost(wanted, type) : Infinity);
    });
    if (cost < least) [best, least] = [overload, cost];
  }
  return [best, least];
}

/** The function itself, or the one that a prototype stands for. */
export function definitionOf(cx: Context, { declaration, types }: Overload): FunctionDeclaration {
  if (declaration.body) return declaration;
  const matches = (other: FunctionDeclaration) =>
    other.body &&
    other.parameters.length === types.length &&
    overloadOf(cx, other).types.every((type, index) => sameType(type, types[index]));
  const { at } = declaration;
  return cx.unit.own(at.text).filter(isFunction).find(matches) ?? fail(`${at.text} is declared but has no body`, at);
}
