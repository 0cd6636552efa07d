// USD's text format.
import { memoize } from '../../../core/index.ts';
import type { Mesh } from './mesh.ts';
import { boxAround } from './vertices.ts';

/** Significant digits: all that a 32-bit float has, and enough for a direction or a colour. */
const PRECISE = 7;
const ROUGH = 4;

export const numberText = (value: number, digits = ROUGH): string => `${+value.toPrecision(digits) || 0}`;

export const tupleText = (values: ArrayLike<number>, digits?: number): string =>
  `(${Array.from(values, (value) => numberText(value, digits)).join()})`;

const scaleOf = memoize((places: number) => [10 ** places, `e${-places}`] as const);

/** `digits` counts from each tuple's largest value. Whole numbers with an exponent are far quicker to write than fractions. */
function tuplesText(values: Float32Array | Float64Array, size: number, digits: number): string {
  const tuples: string[] = [];
  for (let start = 0; start < values.length; start += size) {
    let largest = 0;
    for (let at = 0; at < size; at++) largest = Math.max(largest, Math.abs(values[start + at]));
    const places = largest > 0 && largest < Infinity ? digits - Math.round(Math.log10(largest)) : 0;
    const [scale, exponent] = scaleOf(places);
    let text = '(';
    for (let at = 0; at < size; at++)
      text += (Math.round(values[start + at] * scale) | 0) + exponent + (at < size - 1 ? ',' : ')');
    tuples.push(text);
  }
  return tuples.join();
}

/** USD multiplies row vectors, so its rows are our columns. A double has 15 digits. */
export const matrixText = (matrix: Float64Array): string =>
  `(${[0, 4, 8, 12].map((at) => tupleText(matrix.subarray(at, at + 4), 15)).join()})`;

export const identifier = (name: string): string => name.replace(/\W/g, '_').replace(/^(?=\d)/, '_');

/** The primvar of a mesh's UV set. */
export const uvName = (set: number): string => `st${set || ''}`;

/** A layer whose default prim is a transform with this name and content. */
export const layerText = (name: string, content: string): string =>
  `#usda 1.0\n(\ndefaultPrim = "${name}"\nmetersPerUnit = 1\nupAxis = "Y"\n)\n\ndef Xform "${name}"\n{\n${content}}\n`;

export function meshLayer({ points, normals, uvSets, indices }: Mesh): string {
  const perVertex = (declaration: string, values: string) => `${declaration} = [${values}] (interpolation = "vertex")`;
  const lines = [
    `float3[] extent = [${tuplesText(boxAround(points), 3, PRECISE)}]`,
    `int[] faceVertexCounts = [${new Uint8Array(indices.length / 3).fill(3).join()}]`,
    `int[] faceVertexIndices = [${indices.join()}]`,
    `point3f[] points = [${tuplesText(points, 3, PRECISE)}]`,
    perVertex('normal3f[] normals', tuplesText(normals, 3, ROUGH)),
    ...uvSets.map((uvs, set) => perVertex(`texCoord2f[] primvars:${uvName(set)}`, tuplesText(uvs, 2, PRECISE))),
    'uniform token subdivisionScheme = "none"',
  ];
  return layerText('Shape', `def Mesh "Mesh"\n{\n${lines.join('\n')}\n}\n`);
}
