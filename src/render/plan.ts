import { cached } from '../util/cached.ts';
import type { Pass } from '../effect/effect.ts';
import { codeOf } from '../effect/glsl.ts';
import type { SceneNode } from '../scene/node.ts';
import type { Item } from '../scene/items.ts';

// Puts items into passes, in the order in which they must be drawn.

export interface Stage {
  /** Each is drawn over all the items before the next begins. */
  passes: Pass[];
  items: Item[];
  /** The node whose effect declared the passes. */
  owner?: SceneNode;
}

/** Less alpha than this changes no pixel. */
export const INVISIBLE = 1 / 512;

export const plain: Pass[] = [{ pick: true }];
export const blended: Pass[] = [{ blend: 'over', depthWrite: false, alphaRange: [INVISIBLE, Infinity], pick: true }];
/** An alpha hook or a picture with holes may leave some fragments opaque, and those must hide what lies behind them. */
const partlyBlended: Pass[] = [
  { alphaRange: [1 - INVISIBLE, Infinity], pick: true },
  { ...blended[0], alphaRange: [INVISIBLE, 1 - INVISIBLE] },
];

export const hasHook = ({ effect }: SceneNode, hook: string): boolean => codeOf(effect!).names.has(hook);

const seeThroughSurfaces = new WeakMap<Pass[], Pass[]>();

/** An effect's own passes for a mesh with `opacity`, which must write no depth. */
const seeThrough = (surface: Pass[]) =>
  cached(seeThroughSurfaces, surface, () =>
    surface.filter(({ colorWrite }) => colorWrite !== false).map((pass) => ({ ...pass, ...blended[0] })),
  );

function normalPasses({ translucent, hasHoles, effects, part }: Item): Pass[] {
  const surface = effects.find(({ effect }) => effect!.surface)?.effect!.surface;
  // Glass must show what lies behind it in its own model.
  if (translucent) return surface && part.material.alphaMode !== 'BLEND' ? seeThrough(surface) : blended;
  if (surface) return surface;
  return hasHoles || effects.some((node) => hasHook(node, 'alpha')) ? partlyBlended : plain;
}

function addNormal(stages: Stage[], item: Item): void {
  const passes = normalPasses(item);
  const last = stages.at(-1);
  // Neighbours share a single pass. Several passes would interleave them, so those are run mesh by mesh.
  const isShared = passes === plain || passes === blended;
  if (last?.passes === passes && (isShared || last.items[0].placement === item.placement)) last.items.push(item);
  else stages.push({ passes, items: [item], owner: item.effects.find(({ effect }) => effect!.surface) });
}

/** `level` counts the groups that all these items are already inside. */
function addItems(stages: Stage[], items: Item[], level: number): void {
  for (let start = 0, end = 0; start < items.length; start = end) {
    const owner = items[start].groups[level];
    while (end < items.length && items[end].groups[level] === owner) end++;
    const run = items.slice(start, end);
    if (!owner) {
      for (const item of run) addNormal(stages, item);
      continue;
    }
    const covered = run.filter(({ effects }) => effects.includes(owner));
    const own = covered.filter(({ effects }) => effects.find(({ effect }) => effect === owner.effect) === owner);
    const addPasses = (before: boolean) => {
      const passes = owner.effect!.passes!.filter((pass) => !!pass.before === before);
      if (!passes.length) return;
      for (const stage of owner.effect!.arrange?.(covered, owner) ?? [{ passes, items: own, owner }]) {
        if (stage.items.length) stages.push(stage);
      }
    };
    addItems(
      stages,
      run.filter(({ effects }) => !effects.includes(owner)),
      level + 1,
    );
    addPasses(true);
    addItems(stages, covered, level + 1);
    addPasses(false);
  }
}

/** A screen effect with no mesh in it has no items to carry it, so its place is found by its node. */
export function planStages(items: Item[], effects: SceneNode[]): Stage[] {
  const stages: Stage[] = [];
  let start = 0;
  for (const owner of effects) {
    const passes = owner.effect!.passes?.filter((pass) => pass.screen === 'reads');
    if (!passes?.length || owner.firstItem < owner.endItem) continue;
    addItems(stages, items.slice(start, (start = owner.firstItem)), 0);
    stages.push({ passes, items: [], owner });
  }
  addItems(stages, items.slice(start), 0);
  return stages;
}
