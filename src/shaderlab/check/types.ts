import type { TextureKind } from '../program.ts';

/** In the order of promotion. `half`, `fixed` and `double` are all `float`, as they are on a desktop GPU. */
export const BASES = ['bool', 'int', 'uint', 'float'] as const;
export type Base = (typeof BASES)[number];

interface Named {
  /** For messages. */
  name: string;
  glsl: string;
  /** How many scalars it holds. */
  count: number;
}

/** A scalar, vector or matrix. There is one object for each, so `===` compares them. */
export interface Numeric extends Named {
  kind: 'numeric';
  base: Base;
  /** 1 for a scalar or vector. */
  rows: number;
  columns: number;
}

export interface Field {
  name: string;
  glsl: string;
  type: Type;
  semantic?: string;
  modifiers: string[];
  /** An input that nothing uses is not asked of the host. */
  used?: boolean;
  written?: boolean;
}

export interface Struct extends Named {
  kind: 'struct';
  fields: Field[];
  /** GLSL ES has no arrays of arrays, so an inner array is the only field of a struct. */
  wrapsArray?: boolean;
}

export interface ArrayType extends Named {
  kind: 'array';
  element: Type;
  length: number;
}

export interface Texture extends Named {
  kind: 'texture';
  texture: TextureKind;
  /** What a read gives. */
  texel: Numeric;
}

export type Type = Numeric | Struct | ArrayType | Texture | (Named & { kind: 'void' | 'sampler' });

const numerics = new Map<string, Numeric>();

/**
 * A GLSL matrix's columns hold the HLSL one's rows. Then constructors and `m[i]` mean the same in both, and only `mul`
 * must swap its operands. A matrix of one row or column is a vector.
 */
export function numeric(base: Base, columns = 1, rows = 1): Numeric {
  if (columns === 1) [columns, rows] = [rows, 1];
  const name = base + (rows > 1 ? `${rows}x${columns}` : columns > 1 ? columns : '');
  let type = numerics.get(name);
  if (!type) {
    const vector = `${base === 'float' ? '' : base[0]}vec${columns}`;
    const glsl = rows > 1 ? `mat${rows}x${columns}` : columns > 1 ? vector : base;
    numerics.set(name, (type = { kind: 'numeric', name, glsl, count: rows * columns, base, rows, columns }));
  }
  return type;
}

export const BOOL = numeric('bool');
export const INT = numeric('int');
export const FLOAT = numeric('float');
export const FLOAT4 = numeric('float', 4);
export const VOID: Type = { kind: 'void', name: 'void', glsl: 'void', count: 0 };
const SAMPLER: Type = { kind: 'sampler', name: 'SamplerState', glsl: '', count: 0 };

export const withBase = ({ columns, rows }: Numeric, base: Base): Numeric => numeric(base, columns, rows);
export const isResource = ({ kind }: Type): boolean => kind === 'texture' || kind === 'sampler';
export const isScalar = (type: Type): boolean => type.kind === 'numeric' && type.count === 1;

export function sameType(a: Type, b: Type): boolean {
  if (a.kind === 'array' && b.kind === 'array') return a.length === b.length && a.element === b.element;
  return a === b || (a.kind === 'texture' && b.kind === 'texture' && a.texture === b.texture);
}

/** What a value of the type is made of: fields, elements, rows or components. */
export function partTypes(type: Type): Type[] {
  if (type.kind === 'struct') return type.fields.map((field) => field.type);
  if (type.kind === 'array') return Array<Type>(type.length).fill(type.element);
  if (type.kind !== 'numeric') return [];
  return type.rows > 1
    ? Array<Type>(type.rows).fill(numeric(type.base, type.columns))
    : Array<Type>(type.columns).fill(numeric(type.base));
}

const NUMERIC =
  /^(?:(bool)|(int|min1[26]int)|(uint|dword|min16uint)|float|half|fixed|double|real|min1[06]float)([1-4])?(?:x([1-4]))?$/;
const TEXTURE = /^(?:sampler|[Tt]exture)(2D|3D|CUBE|Cube|2DArray)(?:_half|_float)?$/;

export function builtInType(name: string, argument = 'float4'): Type | undefined {
  const known = numerics.get(name);
  if (known) return known;
  const match = NUMERIC.exec(name);
  if (match) {
    const [, bool, int, uint, first = 1, second] = match;
    const base = bool ? 'bool' : int ? 'int' : uint ? 'uint' : 'float';
    return second ? numeric(base, +second, +first) : numeric(base, +first);
  }
  const texture = TEXTURE.exec(name)?.[1].replace('CUBE', 'Cube') as TextureKind | undefined;
  const texel = texture && builtInType(argument);
  if (texture && texel?.kind === 'numeric') return { kind: 'texture', name, glsl: '', count: 0, texture, texel };
  if (/^(sampler|SamplerState|SamplerComparisonState)$/.test(name)) return SAMPLER;
  if (name === 'vector') return FLOAT4;
  if (name === 'matrix') return numeric('float', 4, 4);
  if (name === 'void') return VOID;
}
