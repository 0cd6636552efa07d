import { fail, type Position } from '../error.ts';
import type { Token } from '../preprocess/tokens.ts';
import type { Declaration, Declarator } from '../syntax/tree.ts';
import type { Context } from './context.ts';
import { conversionCost, convert, fill, scalarsOf } from './convert.ts';
import { arrayOf, findDeclaration, initialValue, resolveType, within } from './declared-types.ts';
import { isResource, type Type, withBase } from './types.ts';
import { make, read, store, type Value } from './values.ts';

type Global = Declaration & Declarator;

/** A global is a uniform unless it says otherwise. Unity ignores a uniform's initializer. */
const isStatic = ({ modifiers, value }: Global) =>
  modifiers.includes('static') || (modifiers.includes('const') && !!value);

export function globalValue(cx: Context, name: Token): Value {
  const declaration = findDeclaration(cx, name, ['variable']);
  if (declaration) return valueOf(cx, declaration as Global);
  // HLSL lets a local appear in its own initializer, as in `float3 sum = sum + x`. It is 0 there.
  const { declaring } = cx.frame;
  const type = declaring?.at.text === name.text && !declaring.sizes.length && resolveType(cx, declaring.type);
  return type && type.count ? cx.zero(type) : fail(`"${name.text}" is not declared`, name);
}

function valueOf(cx: Context, declaration: Global): Value {
  let value = cx.values.get(declaration);
  value ??= within(cx, declaration, () => {
    if (isStatic(declaration)) return staticValue(cx, declaration);
    const { at } = declaration;
    const type = resolveType(cx, declaration.type, declaration.sizes);
    // Authors declare Unity's variables for themselves too, and the library works some of those out from others.
    const [unitys] = cx.unit.fromLibrary(at.text, at);
    const derived =
      unitys?.kind === 'variable' && isStatic(unitys) && /^(_|unity_)/.test(at.text) && valueOf(cx, unitys);
    return derived && conversionCost(derived.type, type) < Infinity
      ? convert(derived, type, at)
      : uniform(cx, at, type);
  });
  cx.values.set(declaration, value);
  return value;
}

/** A variable that lasts for one run of the stage. */
export function staticValue(cx: Context, declarator: Declarator): Value {
  const { at, modifiers } = declarator;
  const value = declarator.value && initialValue(cx, declarator);
  const isConst = modifiers.includes('const');
  if (value && (value.op === 'resource' || (isConst && value.op === 'literal'))) return value;
  const type = value?.type ?? resolveType(cx, declarator.type, declarator.sizes);
  if (!type.count) fail(`A static ${type.name} is not supported`, at);
  const variable = cx.variable(at.text, type);
  if (isConst) Object.assign(variable, { readonly: at.text, constant: value?.constant });
  cx.globals.push({ variable, value: variable.constant ? value : undefined, at });
  if (value && !variable.constant) cx.entry.body.push({ kind: 'simple', at, value: store(read(variable), value) });
  return read(variable);
}

export function uniform(cx: Context, at: Token, type: Type): Value {
  const name = at.text;
  if (isResource(type)) return make('resource', type, name, []);
  const key = `${name} ${type.glsl}`;
  if (!cx.uniforms.has(key)) {
    const element = type.kind === 'array' ? type.element : type;
    if (element.kind !== 'numeric') fail(`A uniform of type ${type.name} is not supported`, at);
    const glsl = cx.names.shared(key, name);
    const length = type.kind === 'array' ? type.length : undefined;
    const declared = { name, glsl, type: withBase(element, 'float').glsl, length };
    cx.uniforms.set(key, { uniform: declared, variable: { glsl, type, writes: 0 } });
  }
  return read(cx.uniforms.get(key)!.variable);
}

/** HLSL may assign to a uniform, and the host's are all floats. Either way, the code gets a copy made at the start. */
export function copyUniforms(cx: Context, at: Position): void {
  for (const { uniform, variable } of cx.uniforms.values()) {
    const { type } = variable;
    const element = type.kind === 'array' ? type.element : type;
    if (element.kind !== 'numeric' || ((element.base === 'float' || element.rows > 1) && !variable.writes)) continue;
    const floats = withBase(element, 'float');
    const source = read({
      glsl: uniform.glsl,
      type: uniform.length ? arrayOf(cx, floats, uniform.length, at) : floats,
      writes: 0,
    });
    cx.spend(type.count, at);
    const scalars = scalarsOf(source).reverse();
    const value = uniform.length ? fill(type, () => scalars.pop()!, at) : convert(source, type, at);
    variable.glsl = cx.names.fresh(uniform.name);
    cx.globals.push({ variable });
    cx.entry.body.unshift({ kind: 'simple', at, value: store(read(variable), value) });
  }
}
