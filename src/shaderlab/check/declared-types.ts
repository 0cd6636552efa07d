// From a type as it is written to a `Type`, and from an initializer to a value of it.

import { fail, type Position } from '../error.ts';
import { LIMITS } from '../limits.ts';
import type { Token } from '../preprocess/tokens.ts';
import type { Declaration, Declarator, Expression, Sizes, TypeName } from '../syntax/tree.ts';
import type { Context, Frame } from './context.ts';
import { convert, fill, scalarsOf } from './convert.ts';
import { BOOL, builtInType, type Field, isResource, partTypes, type Struct, type Type } from './types.ts';
import { construct, sequence, store, type Value } from './values.ts';

const NO_SUCH_RESOURCE = /Buffer$|^RW|Stream$|Patch$|^(Texture|sampler)[A-Z\d]/;

/** The author's declaration of a name, or else the library's. */
export function findDeclaration(cx: Context, at: Token, kinds: string[]): Declaration | undefined {
  const fits = ({ kind }: Declaration) => kinds.includes(kind);
  return (cx.inLibrary ? undefined : cx.unit.own(at.text).find(fits)) ?? cx.unit.fromLibrary(at.text, at).find(fits);
}

/** Checks a declaration where it stands, away from the locals of whatever named it. */
export function within<Result>(
  cx: Context,
  declaration: Declaration,
  check: () => Result,
  frame?: Partial<Frame>,
): Result {
  const { at } = declaration;
  if (cx.open.includes(declaration)) fail(`"${at.text}" uses itself, and shaders can't recurse`, at);
  const outer = cx.frame;
  if (cx.open.push(declaration) > LIMITS.nesting) fail(`The code nests more than ${LIMITS.nesting} deep`, at);
  cx.frame = { routine: cx.entry, declaration, scopes: [], breakable: [], ...frame };
  const result = check();
  cx.frame = outer;
  cx.open.pop();
  return result;
}

export function resolveType(cx: Context, { at, name, argument }: TypeName, sizes: Sizes = []): Type {
  let type =
    (name === 'genType' && cx.frame.generic) || builtInType(name, argument) || declaredType(cx, { ...at, text: name });

  for (let index = sizes.length; index--;) {
    const size = sizes[index];
    const length = size && cx.check(size).number;
    if (!length || length < 1) fail("An array's length must be a constant above 0", at);
    type = arrayOf(cx, type, Math.floor(length), at);
  }
  return type;
}

function declaredType(cx: Context, name: Token): Type {
  const declaration = findDeclaration(cx, name, ['struct', 'typedef']);
  if (!declaration) {
    fail(NO_SUCH_RESOURCE.test(name.text) ? `WebGL has no ${name.text}` : `"${name.text}" is not a known type`, name);
  }
  let type = cx.types.get(declaration);
  type ??= within(cx, declaration, () => {
    if (declaration.kind !== 'struct') return resolveType(cx, declaration.type, declaration.sizes);
    const fields = declaration.fields.map(({ at, type, sizes, semantic, modifiers }) => {
      const resolved = resolveType(cx, type, sizes);
      if (!resolved.count) fail(`A ${resolved.name} inside a struct is not supported`, at);
      return { name: at.text, glsl: cx.names.fresh(at.text), type: resolved, semantic, modifiers };
    });
    return addStruct(cx, name.text, fields, declaration.at);
  });
  cx.types.set(declaration, type);
  return type;
}

function addStruct(cx: Context, name: string, fields: Field[], at: Position): Struct {
  // GLSL allows no empty struct.
  if (!fields.length) fields.push({ name: '', glsl: 'sl_unused', type: BOOL, modifiers: [] });
  const count = fields.reduce((sum, field) => sum + field.type.count, 0);
  const struct: Struct = { kind: 'struct', name, glsl: cx.names.fresh(name), count: limited(count, at), fields };
  cx.structs.push(struct);
  return struct;
}

function limited(count: number, at: Position): number {
  return count > LIMITS.components ? fail(`An array or struct holds at most ${LIMITS.components} numbers`, at) : count;
}

export function arrayOf(cx: Context, element: Type, length: number, at: Position): Type {
  if (!element.count) fail(`An array of ${element.name} is not supported`, at);
  if (element.kind === 'array') {
    const field = { name: '', glsl: 'sl_items', type: element, modifiers: [] };
    const key = element.glsl;
    element = cx.types.get(key) ?? Object.assign(addStruct(cx, element.name, [field], at), { wrapsArray: true });
    cx.types.set(key, element);
  }
  const count = limited(element.count * length, at);
  return {
    kind: 'array',
    name: `${element.name}[${length}]`,
    glsl: `${element.glsl}[${length}]`,
    count,
    element,
    length,
  };
}

/** A variable's first value, in the variable's type. */
export function initialValue(cx: Context, { at, type: name, sizes, value: node }: Declarator): Value {
  if (node!.kind !== 'list') return convert(cx.check(node!), resolveType(cx, name, sizes), at);
  // Inner braces mean nothing: all the numbers are poured in, in order.
  const leaves = (item: Expression): Value[] => (item.kind === 'list' ? item.items.flatMap(leaves) : [cx.check(item)]);
  const items = leaves(node!);
  const count = items.reduce((sum, item) => sum + item.type.count, 0);
  cx.spend(count, at);
  const isOpen = sizes.length > 0 && !sizes[0];
  let type = resolveType(cx, name, isOpen ? sizes.slice(1) : sizes);
  if (isOpen) type = arrayOf(cx, type, Math.ceil(count / type.count) || 1, at);
  if (count !== type.count || isResource(type)) fail(`${type.name} takes ${type.count} numbers, not ${count}`, at);

  const parts = partTypes(type);
  const matches = (item: Value, index: number) => item.type === parts[index];
  if (type.count > 1 && items.length === parts.length && items.every(matches)) return construct(type, items);
  const steps: Value[] = [];
  const scalars = items.flatMap((item) => {
    if (!item.effects) return scalarsOf(item);
    steps.push(store(cx.temporary(item.type), item));
    return scalarsOf(steps.at(-1)!.args[0]);
  });
  scalars.reverse();
  return sequence([...steps, fill(type, () => scalars.pop()!, at)]);
}
