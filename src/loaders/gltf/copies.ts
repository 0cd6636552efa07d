import { type Accessor, MathUtils, type mat4, type vec3, type vec4 } from '@gltf-transform/core';
import { checkLimit, MAX_COPIES } from '../limits.ts';
import { at } from './container.ts';
import { checkFinite } from './numbers.ts';

/** Gives a reader of EXT_mesh_gpu_instancing's attributes, which makes a matrix for each copy. */
export function copiesReader(accessors: Accessor[]): (attributes: Record<string, number>) => Float32Array | undefined {
  let total = 0;
  return (attributes) => {
    const parts = ['TRANSLATION', 'ROTATION', 'SCALE'].map((name) =>
      name in attributes ? at(accessors, attributes[name], 'accessor') : undefined,
    );
    const count = parts.find(Boolean)?.getCount();
    if (count === undefined) return undefined;
    checkLimit((total += count), MAX_COPIES, 'instances');
    const copies = new Float32Array(count * 16);
    const pose: [vec3, vec4, vec3] = [
      [0, 0, 0],
      [0, 0, 0, 1],
      [1, 1, 1],
    ];
    const matrix = [] as unknown as mat4;
    for (let i = 0; i < count; i++) {
      parts.forEach((accessor, part) => accessor?.getElement(i, pose[part]));
      copies.set(MathUtils.compose(...pose, matrix), i * 16);
    }
    return checkFinite(copies, "an instance's transform");
  };
}
