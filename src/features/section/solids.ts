import { cached, idOf } from '../../util/cached.ts';
import { emptyBox, includeBox, longestSide } from '../../math/box.ts';
import { extentOf } from '../../model/extent.ts';
import { type Geometry, TRIANGLES } from '../../model/model.ts';
import type { Item } from '../../scene/item.ts';
import { hasAlpha } from '../../model/picture-alpha.ts';
import { areClosed, survey, type Survey } from './gaps.ts';

const surveys = new WeakMap<Geometry, Map<number, Survey>>();

const surveyOf = ({ part: { geometry } }: Item, size: number): Survey =>
  cached(
    cached(surveys, geometry, () => new Map()),
    size,
    () => survey(geometry, size),
  );

/** A picture may cut holes that the geometry knows nothing of. */
const isWhole = ({ texture, part: { geometry, material } }: Item) =>
  geometry.mode >= TRIANGLES &&
  !(texture?.value && hasAlpha(texture.value)) &&
  (material.alphaMode !== 'MASK' || !material.baseMap);

/** The closed solids among `items`: primitives that are closed alone, and those that close a mesh together. */
export function findSolids(items: Item[]): Item[][] {
  const meshes = new Map<string, Item[]>();
  for (const item of items.filter(isWhole)) {
    cached(meshes, `${idOf(item.placement)} ${item.part.node} ${idOf(item.part.copies)}`, () => []).push(item);
  }
  return [...meshes.values()].flatMap((mesh) => {
    const size = longestSide(mesh.reduce((box, { part }) => includeBox(box, extentOf(part.geometry).box), emptyBox()));
    if (!(size > 0)) return [];
    const isClosed = (solid: Item[]) => areClosed(solid.map((item) => surveyOf(item, size)));
    const alone = mesh.filter((item) => isClosed([item]));
    // Together they are tighter than any one that is all but closed.
    return alone.length < mesh.length && isClosed(mesh) ? [mesh] : alone.map((item) => [item]);
  });
}
