import { cached, idOf } from '../util/cached.ts';
import type { Effect, Pass } from '../effect/effect.ts';
import { codeOf, hooks } from '../effect/glsl.ts';
import { TRIANGLES } from '../model/model.ts';
import type { SceneNode } from '../scene/node.ts';
import type { Item } from '../scene/items.ts';
import { mapsOn } from './look.ts';
import type { Recipe } from './program-source.ts';

// Which program an item needs in a pass.

/** One pass over some items. */
export interface Job {
  pass: Pass;
  owner?: SceneNode;
  /** Whether several surfaces can lie under a pixel, where the pass wants the nearest. */
  layered: boolean;
  /** Whether the depth buffer already holds the nearest, so that the shader need not look for it. */
  byDepth?: boolean;
}

/** A deeper stack shares one looping program, or every further level would compile a longer one. */
const LONGEST_UNROLLED = 6;

const hooked = new WeakMap<Effect, boolean>();
const hasAnyHook = ({ effect }: SceneNode) =>
  hooked.get(effect!) ?? cached(hooked, effect!, () => hooks.some((hook) => codeOf(effect!).names.has(hook)));

/** The nodes whose parameters an item's record points to: the owner of a named pass, then each that has hooks. */
export function slotsOf({ effects }: Item, { pass, owner }: Job): SceneNode[] {
  const slots = effects.every(hasAnyHook) ? effects : effects.filter(hasAnyHook);
  return pass.name ? [owner!, ...slots] : slots;
}

export function recipeFor(item: Item, job: Job): Recipe {
  const { pass, owner } = job;
  const { geometry, material } = item.part;
  const isUnlit = pass.name || material.unlit || (geometry.mode < TRIANGLES && !geometry.vertices.normal);
  const seeksNearest = pass.nearest && !job.byDepth;
  const defines = [isUnlit ? 'UNLIT' : item.shading.toUpperCase()];
  if (geometry.targets?.length) defines.push('MORPH');
  // A driver takes much longer over a program that has these, and most meshes need none.
  if (item.part.copies) defines.push('COPIES');
  const maps = mapsOn(item);
  if (maps === 'many') defines.push('MAPS');
  if (!geometry.vertices.uv0 && (maps || item.effects.some(({ effect }) => codeOf(effect!).readsUv))) {
    defines.push('PROJECT');
  }
  if (pass.alphaRange || seeksNearest || material.alphaMode === 'MASK') defines.push('DISCARD');
  if (seeksNearest) defines.push('NEAREST');

  const stack = item.effects.filter(hasAnyHook).map(({ effect }) => effect!);
  const looped = stack.length > LONGEST_UNROLLED;
  return {
    effects: looped ? [...new Set(stack)].sort((a, b) => idOf(a) - idOf(b)) : stack,
    looped,
    pass: pass.name ? { name: pass.name, effect: owner!.effect! } : undefined,
    defines,
  };
}

export const recipeKey = ({ effects, looped, pass, defines }: Recipe): string =>
  `${defines.join()} ${pass?.name} ${idOf(pass?.effect)} ${looped} ${effects.map(idOf).join()}`;
