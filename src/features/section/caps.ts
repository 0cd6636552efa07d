import { cached } from '../../util/cached.ts';
import type { Pass } from '../../effect/effect.ts';
import { codeOf } from '../../effect/glsl.ts';
import { Output } from '../../gl/interface.ts';
import type { Item } from '../../scene/items.ts';
import { hasHook, INVISIBLE, type Stage } from '../../render/plan.ts';
import type { SceneNode } from '../../scene/node.ts';
import { moves } from '../../scene/moves.ts';
import { findSolids } from './solids.ts';

// Along a line of sight, a solid's kept back faces outnumber its kept front faces just where the line meets the
// plane inside the solid. The stencil counts them, and the cap is drawn where the count is not 0.

const STENCIL = { stencil: 0 };
const onEither = (op: 'increment wrap' | 'decrement wrap' | 'zero') =>
  ({ fail: 'keep', zfail: op, zpass: op }) as const;

/** A cap wipes its own count, except where another effect has cut it away: then the next must `clear` first. */
function capPasses(serves: Output, clear: boolean, translucent: boolean): Pass[] {
  const pick = serves === Output.id;
  const count: Pass = {
    name: 'sectionCount',
    depthTest: 'always',
    depthWrite: false,
    colorWrite: false,
    cull: 'none',
    stencil: {
      func: { cmp: 'always', ref: 0, mask: 255 },
      front: onEither('decrement wrap'),
      back: onEither('increment wrap'),
    },
    pick,
    run({ owner, draws }, draw, output) {
      if (output !== serves) return;
      const { gl, regl } = owner!.scene!.list!.gpu;
      if (clear) regl.clear(STENCIL);
      gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
      // This output writes no id.
      draw(draws, Output.color);
      gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    },
  };
  const cap: Pass = {
    name: 'sectionCap',
    cull: 'front',
    blend: 'over',
    depthWrite: !translucent,
    alphaRange: [INVISIBLE, Infinity],
    stencil: { func: { cmp: 'notequal', ref: 0, mask: 255 }, front: onEither('zero') },
    pick,
    run: ({ draws }, draw, output) => output === serves && draw(draws, output),
  };
  return [count, cap];
}

/** The passes for a first run of opaque solids. */
export const firstCaps = capPasses(Output.color, true, false);
const nextCaps = capPasses(Output.color, false, false);
const translucentCaps = capPasses(Output.color, true, true);
const pickedCaps = [false, true].map((translucent) => capPasses(Output.id, true, translucent));

const keyOf = (nodes: SceneNode[]) => nodes.map(({ index }) => index).join();
const trims = (node: SceneNode) => hasHook(node, 'alpha') || codeOf(node.effect!).discards;

/** Solids whose caps look alike share their passes. The pointer takes each alone, to tell whose cap it is on. */
export function arrangeCaps(items: Item[], owner: SceneNode): Stage[] {
  const stagesFor = ([count, cap]: Pass[], solid: Item[]): Stage[] => {
    // The count needs the whole solid, so only what moves it may take part.
    const uncut = solid.map((item) => ({
      ...item,
      effects: [...item.effects.filter(moves), owner],
    }));
    return [
      { passes: [count], items: uncut, owner },
      { passes: [cap], items: solid, owner },
    ];
  };

  const solids = findSolids(items).sort((a, b) => +a[0].translucent - +b[0].translucent);
  const capped = new Set(solids.flat());
  for (const item of items) item.isShell = !capped.has(item);
  const runs = new Map<unknown, Item[]>();
  for (const solid of solids) {
    const [{ effects, translucent }] = solid;
    const alone = translucent || effects.some(({ effect }) => effect!.hover);
    cached(runs, alone ? solid : keyOf(effects.filter((node) => trims(node) || hasHook(node, 'glow'))), () => []).push(
      ...solid,
    );
  }
  let trimmers: string | undefined;
  return [
    ...[...runs.values()].flatMap((run) => {
      const before = trimmers;
      trimmers = keyOf(run[0].effects.filter(trims));
      return stagesFor(run[0].translucent ? translucentCaps : before === trimmers ? nextCaps : firstCaps, run);
    }),
    ...solids.flatMap((solid) => stagesFor(pickedCaps[+solid[0].translucent], solid)),
  ];
}
