import { codeOf, hasHook } from '../../effect/glsl.ts';
import type { Material } from '../../model/model.ts';
import type { PlanRequest } from '../../render/extension.ts';
import { INVISIBLE } from '../../render/material-layout.ts';
import { Output, type PassState, type RenderPass } from '../../render/render-pass.ts';
import { type Coverage, displaces } from '../../scene/extension.ts';
import type { Item } from '../../scene/item.ts';
import type { SceneNode } from '../../scene/node.ts';
import { cached } from '../../util/cached.ts';
import { findSolids } from './solids.ts';

// Along a line of sight, a solid's kept back faces outnumber its kept front faces just where the line meets the
// plane inside the solid. The stencil counts them, and the cap is drawn where the count is not 0.

const onEither = (op: 'increment wrap' | 'decrement wrap' | 'zero') =>
  ({ fail: 'keep', zfail: op, zpass: op }) as const;

const count: PassState = {
  name: 'sectionCount',
  depthTest: 'always',
  depthWrite: false,
  colorWrite: false,
  alphaToCoverage: true,
  cull: 'none',
  stencil: {
    func: { cmp: 'always', ref: 0, mask: 255 },
    front: onEither('decrement wrap'),
    back: onEither('increment wrap'),
  },
};
const solidCap: PassState = {
  name: 'sectionCap',
  cull: 'front',
  blend: 'over',
  alphaRange: [INVISIBLE, Infinity],
  stencil: { func: { cmp: 'notequal', ref: 0, mask: 255 }, front: onEither('zero') },
};
const translucentCap: PassState = { ...solidCap, depthWrite: false };

const isTranslucent = ({ listedPresence, material }: Item) =>
  listedPresence !== 'solid' || material.alphaMode === 'BLEND';
const keyOf = (nodes: SceneNode[]) => nodes.map(({ index }) => index).join();
const tints = ({ effect }: SceneNode) =>
  hasHook(effect!, 'alpha') || hasHook(effect!, 'glow') || codeOf(effect!).discards;

/** What is not closed gets no cap, and so shows its inside. */
export function openShells({ covered }: Coverage): void {
  const capped = new Set(findSolids(covered).flat());
  const twoSided = new Map<Material, Material>();
  for (const item of covered) {
    if (!capped.has(item))
      item.material = cached(twoSided, item.material, () => ({ ...item.material, twoSided: true }));
  }
}

/** Solids whose caps look alike share their passes. The pointer takes each alone, to tell whose cap it is on. */
export function planCaps({ maker, owner, covered }: PlanRequest): RenderPass[] {
  // The count needs the whole solid, so only what moves it may take part.
  const counting = { pass: count, owner, only: (node: SceneNode) => node === owner || displaces(node) };
  const capping = [solidCap, translucentCap].map((pass) => ({ pass, owner }));
  const passesFor = (items: Item[], serves: RenderPass['serves']): RenderPass[] => {
    const job = capping[+isTranslucent(items[0])];
    return [
      {
        name: 'section count',
        state: count,
        draws: maker.meshes(items, counting),
        output: Output.color,
        clear: { stencil: 0 },
        serves,
      },
      { name: 'section cap', state: job.pass, draws: maker.meshes(items, job), serves },
    ];
  };

  const solids = findSolids(covered).sort((a, b) => +isTranslucent(a[0]) - +isTranslucent(b[0]));
  const runs = new Map<unknown, Item[]>();
  for (const solid of solids) {
    const [{ effects }] = solid;
    const alone = isTranslucent(solid[0]) || effects.some(({ effect }) => effect!.hover);
    cached(runs, alone ? solid : keyOf(effects.filter(tints)), () => []).push(...solid);
  }
  return [
    ...[...runs.values()].flatMap((run) => passesFor(run, 'picture')),
    ...solids.flatMap((solid) => passesFor(solid, 'pointer')),
  ];
}
