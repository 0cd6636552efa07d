import { createNode, type ModelNode, type VertexData } from '../../model/model.ts';
import { OriginFinder } from '../origin.ts';
import type { Pacer } from '../pacer.ts';
import { plainMaterial } from '../surface.ts';

/** The stored normals are ignored: they say no more than the corners do, and are often wrong. */
export interface Solid {
  name: string;
  /** Nine numbers for each triangle. */
  positions: Float32Array | Float64Array;
  color?: VertexData;
}

const materials = [plainMaterial(false), plainMaterial(true)];

export async function nodeOf({ name, positions, color }: Solid, pacer: Pacer): Promise<ModelNode> {
  const count = positions.length / 3;
  const finder = new OriginFinder();
  await pacer.each(count, (from, to) => {
    for (let i = from; i < to; i++) finder.include(positions, i * 3);
  });
  const { origin } = finder;
  const array = positions instanceof Float32Array ? positions : new Float32Array(positions.length);
  if (array !== positions || origin.some(Boolean)) {
    await pacer.each(count, (from, to) => {
      for (let i = from * 3; i < to * 3; i++) array[i] = positions[i] - origin[i % 3];
    });
  }
  const geometry = { mode: 4, vertices: { position: { array, size: 3 }, color } };
  const primitives = [{ geometry, material: materials[color ? 1 : 0] }];
  return createNode({ name, translation: origin, mesh: { name, primitives } });
}
