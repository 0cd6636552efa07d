import type { NumberArray, Vertices } from '../model/model.ts';
import { attributesOf, indicesFor } from '../model/topology.ts';
import type { Pacer } from './pacer.ts';

export function narrowIndices(indices: ArrayLike<number>, vertexCount: number): Uint16Array | Uint32Array {
  const narrow = indicesFor(vertexCount, indices.length);
  narrow.set(indices);
  return narrow;
}

/** The rows of `array`, each of `size` numbers, that `rowOf` gives for the numbers from 0 up to `count`. */
export async function pickRows<T extends NumberArray>(
  array: T,
  size: number,
  count: number,
  rowOf: (at: number) => number,
  pacer: Pacer,
): Promise<T> {
  const picked = new (array.constructor as new (length: number) => T)(count * size);
  await pacer.each(count, (from, to) => {
    for (let at = from; at < to; at++) {
      const row = rowOf(at);
      for (let i = 0; i < size; i++) picked[at * size + i] = array[row * size + i];
    }
  });
  return picked;
}

/** The same for every attribute. */
export async function pickVertices(
  from: Vertices,
  count: number,
  rowOf: (at: number) => number,
  pacer: Pacer,
): Promise<Vertices> {
  const vertices = { ...from };
  for (const [name, data] of attributesOf(from)) {
    vertices[name] = { ...data, array: await pickRows(data.array, data.size, count, rowOf, pacer) };
  }
  return vertices;
}
