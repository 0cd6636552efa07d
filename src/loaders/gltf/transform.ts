import { isMirrored, length } from '../../math/box.ts';
import { crossProduct } from '../../math/points.ts';
import type { ModelNode } from '../../model/model.ts';
import { areFinite, type Flaws } from './flaws.ts';
import type { NodeJson } from './json.ts';

type Transform = Pick<ModelNode, 'translation' | 'rotation' | 'scale'>;

/** Exporters round their quaternions, and some write zeros for "not turned". */
export function normalized([x, y, z, w]: number[]): number[] {
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return size && size < Infinity ? [x / size, y / size, z / size, w / size] : [0, 0, 0, 1];
}

/** By Shepperd's method, in the form that loses least to rounding. */
function quaternionOf([[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]]: number[][]): number[] {
  if (xx + yy + zz >= 0) return normalized([yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz]);
  if (xx >= yy && xx >= zz) return normalized([1 + xx - yy - zz, xy + yx, zx + xz, yz - zy]);
  if (yy >= zz) return normalized([xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz]);
  return normalized([zx + xz, yz + zy, 1 - xx - yy + zz, xy - yx]);
}

export function decompose(matrix: number[]): Transform {
  const scale = [0, 4, 8].map((from) => length(matrix[from], matrix[from + 1], matrix[from + 2]));
  if (isMirrored(matrix)) scale[0] = -scale[0];
  const units = scale.map((size, at) => matrix.slice(at * 4, at * 4 + 3).map((value) => value / (size || 1)));
  // A flattened axis still has a direction, at right angles to the other two.
  const axes = units.map((axis, at) => (scale[at] ? axis : crossProduct(units[(at + 1) % 3], units[(at + 2) % 3])));
  return { translation: matrix.slice(12, 15), rotation: quaternionOf(axes), scale };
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
