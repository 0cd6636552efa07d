import { quat, vec3 } from 'gl-matrix';
import { isMirrored, length } from '../../math/box.ts';
import type { ModelNode } from '../../model/model.ts';
import { areFinite, type Flaws } from './flaws.ts';
import type { NodeJson } from './json.ts';

type Transform = Pick<ModelNode, 'translation' | 'rotation' | 'scale'>;

/** Exporters round their quaternions, and some write zeros for "not turned". */
export function normalized([x, y, z, w]: number[]): number[] {
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return size && size < Infinity ? [x / size, y / size, z / size, w / size] : [0, 0, 0, 1];
}

export function decompose(matrix: number[]): Transform {
  const axes = [0, 4, 8].map((from) => matrix.slice(from, from + 3));
  const scale = axes.map(([x, y, z]) => length(x, y, z));
  if (isMirrored(matrix)) scale[0] = -scale[0];
  axes.forEach((axis, at) => scale[at] && vec3.scale(axis, axis, 1 / scale[at]));
  // A flattened axis still has a direction, at right angles to the other two.
  axes.forEach((axis, at) => scale[at] || vec3.cross(axis, axes[(at + 1) % 3], axes[(at + 2) % 3]));
  const rotation = quat.fromMat3([0, 0, 0, 1], [...axes[0], ...axes[1], ...axes[2]]) as number[];
  return { translation: matrix.slice(12, 15), rotation: normalized(rotation), scale };
}

/** In doubles, as the JSON has it, so that map coordinates lose nothing. */
export function readTransform(node: NodeJson, index: number, flaws: Flaws): Transform {
  const sound = (values: number[] | undefined, size: number) => {
    if (!values || (values.length === size && areFinite(values))) return values;
    flaws.warn(`Part of the transform of node ${index} is left out: it is not ${size} finite numbers.`);
    return undefined;
  };
  const matrix = sound(node.matrix, 16);
  if (matrix) return decompose(matrix);
  const rotation = sound(node.rotation, 4);
  return {
    translation: sound(node.translation, 3) ?? [0, 0, 0],
    rotation: rotation ? normalized(rotation) : [0, 0, 0, 1],
    scale: sound(node.scale, 3) ?? [1, 1, 1],
  };
}
