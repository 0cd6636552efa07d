import { compose } from '../../math/affine.ts';
import { pathOffsets } from '../../model/pose.ts';
import { LoadError } from '../errors.ts';
import { type Accessor, countOf, floatsOf } from './accessors.ts';
import { areFinite, type Flaws } from './flaws.ts';

const PATHS = [
  ['translation', 3],
  ['rotation', 4],
  ['scale', 3],
] as const;

/** A matrix for each copy that EXT_mesh_gpu_instancing's attributes describe. */
export function readCopies(
  attributes: Record<string, number | undefined>,
  accessorAt: (index?: number) => Accessor,
  flaws: Flaws,
): Float32Array | undefined {
  let count: number | undefined;
  const given = PATHS.flatMap(([path, size]) => {
    const index = attributes[path.toUpperCase()];
    if (index === undefined) return [];
    const accessor = accessorAt(index);
    if (accessor.size !== size) throw new LoadError(`its instances' ${path} has the wrong type`);
    count = Math.min(count ?? Infinity, countOf(accessor));
    return { values: floatsOf(accessor), size, offset: pathOffsets[path] };
  });
  if (count === undefined) return undefined;

  const copies = new Float32Array(count * 16);
  const locals = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1);
  const matrix = new Float64Array(16);
  let end = 0;
  for (let copy = 0; copy < count; copy++) {
    for (const { values, size, offset } of given) {
      for (let i = 0; i < size; i++) locals[offset + i] = values[copy * size + i];
    }
    compose(matrix, 0, locals, 0);
    copies.set(matrix, end);
    if (areFinite(copies, end, end + 16)) end += 16;
    else flaws.warn('An instance is left out: its transform is not a finite number.');
  }
  return copies.subarray(0, end);
}
