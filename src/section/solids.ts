import { cached, idOf } from '../cached.ts';
import { emptyBox, includeBox, length, longestSide } from '../model/box.ts';
import { extentOf, unitOf } from '../model/extent.ts';
import type { Geometry } from '../model/model.ts';
import type { Item } from '../render/items.ts';

// Which meshes are closed. The area vectors of a closed surface sum to nothing, however its vertices are moved,
// as long as those at one place move together. So each vertex is sent somewhere wild by a smooth function of its
// position: seams then still cancel, rounding noise and all, while the smallest hole leaves a large sum.
// This takes one pass and no welding, and the sums of a mesh's primitives add up.

const [TRIANGLES, STRIP] = [4, 5];
/** Radians across a mesh. Gaps under about a ten-thousandth of its size count as seams. */
const WILDNESS = 500;
const LARGEST_SEAM = 0.03;

type Sum = [number, number, number];

function scrambledArea({ mode, indices, vertices: { position } }: Geometry, size: number): Sum {
  const { array } = position;
  const scale = (unitOf(position) * WILDNESS) / size;
  const wild = new Float64Array(array.length);
  for (let at = 0; at < array.length; at += 3) {
    const [x, y, z] = [array[at] * scale, array[at + 1] * scale, array[at + 2] * scale];
    wild[at] = Math.sin(0.83 * x + 0.47 * y - 0.29 * z + 1);
    wild[at + 1] = Math.sin(0.37 * x - 0.79 * y + 0.53 * z + 2);
    wild[at + 2] = Math.sin(0.43 * x + 0.31 * y + 0.89 * z + 4);
  }

  const sum: Sum = [0, 0, 0];
  const addEdge = (from: number, to: number) => {
    const a = (indices ? indices[from] : from) * 3;
    const b = (indices ? indices[to] : to) * 3;
    sum[0] += wild[a + 1] * wild[b + 2] - wild[a + 2] * wild[b + 1];
    sum[1] += wild[a + 2] * wild[b] - wild[a] * wild[b + 2];
    sum[2] += wild[a] * wild[b + 1] - wild[a + 1] * wild[b];
  };
  const count = indices?.length ?? array.length / 3;
  for (let last = 2; last < count; last += mode === TRIANGLES ? 3 : 1) {
    const turned = mode === STRIP ? last % 2 : 0;
    const first = mode > STRIP ? 0 : last - 2 + turned;
    const second = last - 1 - turned;
    addEdge(first, second);
    addEdge(second, last);
    addEdge(last, first);
  }
  return sum;
}

const sums = new WeakMap<Geometry, Map<number, Sum>>();

const areaOf = ({ part: { geometry } }: Item, size: number): Sum =>
  cached(
    cached(sums, geometry, () => new Map()),
    size,
    () => scrambledArea(geometry, size),
  );

const cancel = (areas: Sum[]) =>
  length(...(areas.reduce((a, b) => a.map((value, axis) => value + b[axis]) as Sum, [0, 0, 0]) as Sum)) < LARGEST_SEAM;

/** A picture may cut holes that the geometry knows nothing of. */
const isWhole = ({ hasHoles, part: { geometry, material } }: Item) =>
  geometry.mode >= TRIANGLES && !hasHoles && (material.alphaMode !== 'MASK' || !material.baseMap);

/** The closed solids among `items`: primitives that are closed alone, and those that close a mesh together. */
export function findSolids(items: Item[]): Item[][] {
  const meshes = new Map<string, Item[]>();
  for (const item of items.filter(isWhole)) {
    cached(meshes, `${idOf(item.placement)} ${item.part.node} ${idOf(item.part.copies)}`, () => []).push(item);
  }
  return [...meshes.values()].flatMap((mesh) => {
    const size = longestSide(mesh.reduce((box, { part }) => includeBox(box, extentOf(part.geometry).box), emptyBox()));
    if (!(size > 0)) return [];
    const isClosed = (item: Item) => cancel([areaOf(item, size)]);
    const solids = mesh.filter(isClosed).map((item) => [item]);
    const rest = mesh.filter((item) => !isClosed(item));
    return rest.length && cancel(rest.map((item) => areaOf(item, size))) ? [...solids, rest] : solids;
  });
}
