import { type Geometry, type Material, TRIANGLES } from '../../model/model.ts';
import { hasAlpha } from '../../model/picture-alpha.ts';
import { attend, Shared } from '../../scene/chores.ts';
import type { Coverage } from '../../scene/scene-effect.ts';
import type { Item } from '../../scene/item.ts';
import { isPlaceholder } from '../../scene/meshes.ts';
import type { SceneNode } from '../../scene/node.ts';
import { cached, idOf } from '../../util/cached.ts';
import { type Closure, findClosures } from './closure.ts';

/** Items that enclose something together, in the order of the closure's members. */
export interface Solid {
  items: Item[];
  closure: Closure;
}

/** A picture may cut holes that the geometry knows nothing of. */
const isWhole = ({ texture, placement, part: { geometry, material } }: Item) =>
  geometry.mode >= TRIANGLES &&
  !isPlaceholder(placement) &&
  !(texture?.value && hasAlpha(texture.value)) &&
  (material.alphaMode !== 'MASK' || !material.baseMap);

const known = new WeakMap<Geometry, Map<string, Shared<Closure[]>>>();

function closuresOf(items: Item[]): Shared<Closure[]> {
  const geometries = items.map(({ part }) => part.geometry);
  const byGroup = cached(known, geometries[0], () => new Map());
  return cached(
    byGroup,
    geometries.length > 1 ? geometries.map(idOf).join() : '',
    () => new Shared(findClosures(geometries)),
  );
}

function groupBy(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items)
    cached(groups, `${item.placement.index} ${idOf(item.part.copies)} ${keyOf(item)}`, () => []).push(item);
  return [...groups.values()];
}

/** Equal for parts that have one parent and lie in the same axes. Some CAD exports make a node of each face. */
function siblingKey({ placement: { layout }, part }: Item): string {
  return `${layout.model.nodes[part.node].parent} ${layout.rest.matrices[part.matrix].join()}`;
}

/** Nothing while they are still being worked out. */
function solidsIn(node: SceneNode, groups: Item[][]): Solid[] | undefined {
  const works = groups.map(closuresOf);
  if (!attend(node, works)) return undefined;
  return groups.flatMap((group, at) =>
    works[at].value!.map((closure) => ({ closure, items: closure.members.map((member) => group[member]) })),
  );
}

/** The solids that each cut covers, as of the last listing of items. */
export const solidsOf = new WeakMap<SceneNode, Solid[]>();

/** Finds a cut's solids. Whatever is not a sound one shows both sides of its faces, and so its inside. */
export function openUp({ node, covered }: Coverage): void {
  const whole = covered.filter(isWhole);
  const solids = solidsIn(
    node,
    groupBy(whole, ({ part }) => `${part.node}`),
  );
  if (solids) {
    const taken = new Set(solids.flatMap(({ items }) => items));
    const siblings = groupBy(
      whole.filter((item) => !taken.has(item)),
      siblingKey,
    );
    for (const solid of solidsIn(node, siblings) ?? []) solids.push(solid);
  }
  solidsOf.set(node, solids ?? []);

  const sound = new Set(solids ? solids.flatMap(({ items, closure }) => (closure.isSound ? items : [])) : whole);
  const twoSided = new Map<Material, Material>();
  for (const item of covered) {
    if (!sound.has(item)) item.material = cached(twoSided, item.material, () => ({ ...item.material, twoSided: true }));
  }
}
