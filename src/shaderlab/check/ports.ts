// An entry function's parameters and result, taken apart by semantic.

import { fail, type Position } from '../error.ts';
import { part } from './convert.ts';
import { type Field, partTypes } from './types.ts';
import type { Value } from './values.ts';

/** One scalar or vector that goes into or out of a stage. */
export interface Port {
  /** With its number, such as `COLOR0`. Where the author gave none, the name stands in, as it did in Cg. */
  semantic: string;
  /** True if the semantic was written with `SV_`. */
  isSystem: boolean;
  value: Value;
  modifiers: string[];
  /** The fields that lead to it. */
  fields: Field[];
  /** True if the author's code uses all of those. */
  isUsed: boolean;
}

const ALIASES: Partial<Record<string, string>> = {
  VERTEX: 'POSITION',
  VPOS: 'POSITION',
  WPOS: 'POSITION',
  TARGET: 'COLOR',
  VFACE: 'FACE',
  ISFRONTFACE: 'FACE',
  UV: 'TEXCOORD',
};

const NOT_IN_WEBGL = /^SV_(PRIMITIVEID|C(LIP|ULL)DISTANCE|COVERAGE|SAMPLEINDEX|BARYCENTRICS|STENCILREF)/;

export function portsOf(
  value: Value,
  written: string,
  modifiers: string[],
  at: Position,
  fields: Field[] = [],
): Port[] {
  const { type } = value;
  const [, system, word, number] = /^(SV_)?(.*?)(\d*)$/.exec(written.toUpperCase())!;
  if (NOT_IN_WEBGL.test(written)) fail(`WebGL has no ${written}`, at);
  if (type.kind === 'numeric' && type.rows === 1) {
    const isUsed = fields.every(({ used }) => used);
    return [{ semantic: (ALIASES[word] ?? word) + +number, isSystem: !!system, value, modifiers, fields, isUsed }];
  }
  // The rows of a matrix and the elements of an array take one number each.
  let slot = +number;
  return partTypes(type).flatMap((_, index) => {
    const field = type.kind === 'struct' ? type.fields[index] : undefined;
    const wasUsed = field?.used;
    const inner = part(value, index);
    if (field) field.used = wasUsed;
    const ports = field
      ? portsOf(inner, field.semantic ?? field.name, field.modifiers, at, [...fields, field])
      : portsOf(inner, word + slot, modifiers, at, fields);
    slot += ports.length;
    return ports;
  });
}

/** Keeps apart what an author passes between the stages under one semantic. `SV_POSITION` beats a `POSITION` beside it. */
export function withoutClashes(ports: Port[]): Port[] {
  const counts = new Map<string, number>();
  return ports
    .toSorted((a, b) => +b.isSystem - +a.isSystem)
    .map((port) => {
      const count = counts.get(port.semantic) ?? 0;
      counts.set(port.semantic, count + 1);
      return count ? { ...port, semantic: `${port.semantic} ${count}` } : port;
    });
}
