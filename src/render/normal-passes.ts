import type { Pass } from '../effect/effect.ts';
import { hasHook } from '../effect/glsl.ts';
import type { Material } from '../model/model.ts';
import type { Item, Stack } from '../scene/item.ts';
import { memoizeWeakly } from '../util/cached.ts';
import { INVISIBLE } from './material-layout.ts';
import type { Job } from './program-key.ts';

// How an item's own surface is drawn. Its opaque fragments are drawn in element order, and the rest afterwards.

export interface NormalPasses {
  /** Drawn where the element stands. */
  solid?: Job;
  /** Drawn from back to front, once all that is solid is there to be seen through it. */
  blended?: Job;
  /** The picking pass, where neither of those serves as one. */
  picked?: Job;
}

const OPAQUE = 1 - INVISIBLE;
const SOLID: Pass = { pick: true };
const BLENDED: Pass = { blend: 'over', depthWrite: false, alphaRange: [INVISIBLE, Infinity], pick: true };

export const GHOSTS: NormalPasses = { blended: { pass: { ...BLENDED, nearest: true, pick: false } } };

/** For opaque items, translucent ones, and those with some of each. `changes` are those of an effect's `normalPass`. */
const passesWith = memoizeWeakly((changes: Pass): Record<'opaque' | 'translucent' | 'mixed', NormalPasses> => {
  const job = (pass: Pass, further?: Pass): Job => ({ pass: { ...pass, ...changes, ...further } });
  // An effect that sets its own blending or depth state gets exactly that, in element order.
  if (Object.entries(changes).some(([name, value]) => value !== undefined && name !== 'cull' && name !== 'nearest')) {
    const declared = { solid: job(SOLID) };
    return { opaque: declared, translucent: declared, mixed: declared };
  }
  const solid = job(SOLID, { alphaRange: [OPAQUE, Infinity], pick: !changes.nearest });
  const blended = job(BLENDED, { alphaRange: [INVISIBLE, OPAQUE], pick: !changes.nearest });
  // A surface that fades away is picked where at least half of it is left.
  const picked = changes.nearest ? job(SOLID, { alphaRange: [0.5, Infinity] }) : undefined;
  return {
    opaque: { solid: job(SOLID, { nearest: false }) },
    translucent: { blended: job(BLENDED) },
    mixed: { solid, blended, picked },
  };
});

const UNCHANGED: Pass = {};

/** Whether it draws opaque fragments with the state that no effect has changed. */
export function isPlainlySolid(job: Job): boolean {
  const { opaque, mixed } = passesWith(UNCHANGED);
  return job === opaque.solid || job === mixed.solid;
}

const describe = memoizeWeakly(({ effects }: Stack) => ({
  changes: effects.map(({ effect }) => effect!.normalPass).find(Boolean) || UNCHANGED,
  fades: effects.some(({ effect }) => hasHook(effect!, 'alpha')),
}));

/** Whether its opaque fragments are picked out by their alpha. Many files mark such a material as blended. */
export const isCutOut = ({ material: { alphaMode, baseMap } }: Item): boolean =>
  alphaMode === 'MASK' || (alphaMode === 'BLEND' && !!baseMap);

const hasOpaqueTexture = ({ baseMap }: Material) =>
  !!baseMap && 'use' in baseMap.image && !baseMap.image.blocks && !baseMap.image.hasAlpha;

export function normalPassesOf({ stack, material, part, listedPresence }: Item): NormalPasses {
  const { changes, fades } = describe(stack);
  const blends = material.alphaMode === 'BLEND';
  const isGlass = blends && !material.animated && material.baseColor[3] < OPAQUE;
  const mayVary = blends && (material.baseMap || material.animated || part.geometry.vertices.color?.size === 4);
  // What is see-through must show what lies behind it in its own model, so it is never kept to its nearest surface.
  const used = changes.nearest && (isGlass || (mayVary && !hasOpaqueTexture(material))) ? UNCHANGED : changes;
  const passes = passesWith(used);
  if (isGlass || listedPresence !== 'solid') return passes.translucent;
  return fades || mayVary ? passes.mixed : passes.opaque;
}
