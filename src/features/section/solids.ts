import {
  BackgroundTask,
  cached,
  type Coverage,
  type Geometry,
  groupBy,
  idOf,
  isPlaceholder,
  type Item,
  type Material,
  runInBackground,
  type SceneNode,
  TRIANGLES,
} from '../../core/index.ts';
import { joinCavities } from './cavities.ts';
import { type Closure, findClosures, type Solid } from './closure.ts';

/** A picture may cut holes that the geometry knows nothing of. */
const isWhole = ({ texture, placement, part: { geometry, material } }: Item) =>
  geometry.mode >= TRIANGLES &&
  !isPlaceholder(placement) &&
  !texture?.value?.hasAlpha &&
  (material.alphaMode !== 'MASK' || !material.baseMap);

const known = new WeakMap<Geometry, Map<string, BackgroundTask<Closure[]>>>();

function closuresOf(items: Item[]): BackgroundTask<Closure[]> {
  const geometries = items.map(({ part }) => part.geometry);
  const byGroup = cached(known, geometries[0], () => new Map());
  return cached(
    byGroup,
    geometries.length > 1 ? geometries.map(idOf).join() : '',
    () => new BackgroundTask(findClosures(geometries)),
  );
}

/** Equal for parts that one element places, with the same GPU instances. */
const placementKey = ({ placement, part }: Item) => `${placement.index} ${idOf(part.copies)}`;
const nodeKey = (item: Item) => `${placementKey(item)} ${item.part.node}`;

/** Equal for parts that have one parent and lie in the same axes. Some CAD exports make a node of each face. */
function siblingKey(item: Item): string {
  const { model, rest } = item.placement.layout;
  return `${placementKey(item)} ${model.nodes[item.part.node].parent} ${rest.matrices[item.part.matrix].join()}`;
}

/** Nothing while they are still being worked out. */
function solidsIn(node: SceneNode, byKey: Map<string, Item[]>): Solid[] | undefined {
  const groups = [...byKey.values()];
  const works = groups.map(closuresOf);
  if (!runInBackground(node, works)) return undefined;
  return groups.flatMap((group, at) =>
    works[at].value!.map((closure) => ({ closure, items: closure.members.map((member) => group[member]) })),
  );
}

/** The solids that each cut covers, as of the last listing of items. */
export const solidsOf = new WeakMap<SceneNode, Solid[]>();

/** Finds a cut's solids. Whatever is not a sound one shows both sides of its faces, and so its inside. */
export function openUp({ node, covered }: Coverage): void {
  const whole = covered.filter(isWhole);
  const ofNodes = solidsIn(node, groupBy(whole, nodeKey));
  const taken = new Set(ofNodes?.flatMap(({ items }) => items));
  const rest = whole.filter((item) => !taken.has(item));
  const solids = ofNodes?.concat(solidsIn(node, groupBy(rest, siblingKey)) ?? []);
  const sound = new Set(solids ? solids.flatMap(({ items, closure }) => (closure.isSound ? items : [])) : whole);
  const mayBeHollow = solids?.some(({ closure }) => closure.isInverted);
  const families = mayBeHollow && groupBy(solids!, ({ items }) => siblingKey(items[0]));
  solidsOf.set(node, families ? [...families.values()].flatMap(joinCavities) : (solids ?? []));

  const twoSided = new Map<Material, Material>();
  for (const item of covered) {
    if (!sound.has(item)) item.material = cached(twoSided, item.material, () => ({ ...item.material, twoSided: true }));
  }
}
