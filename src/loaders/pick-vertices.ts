import type { Geometry, NumberArray, Vertices } from '../model/model.ts';
import type { Pacer } from './pacer.ts';

/** Indices in the narrowest type that WebGL draws fast. With 16 bits, the largest value restarts a strip. */
export const narrowIndices = (indices: Int32Array, vertexCount: number): Uint16Array | Uint32Array =>
  vertexCount < 0xffff ? new Uint16Array(indices) : new Uint32Array(indices);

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

type Attributes = Pick<Geometry, 'vertices' | 'scalars'>;

/** The same for every attribute. */
export async function pickVertices(
  from: Attributes,
  count: number,
  rowOf: (at: number) => number,
  pacer: Pacer,
): Promise<Attributes> {
  const vertices = { ...from.vertices };
  for (const name of Object.keys(vertices) as (keyof Vertices)[]) {
    const data = vertices[name];
    if (data) vertices[name] = { ...data, array: await pickRows(data.array, data.size, count, rowOf, pacer) };
  }
  const scalars = from.scalars && new Map(from.scalars);
  for (const [name, array] of from.scalars ?? []) scalars!.set(name, await pickRows(array, 1, count, rowOf, pacer));
  return { vertices, scalars };
}
