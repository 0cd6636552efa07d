import type { Pass } from '../effect/effect.ts';
import { hasHook } from '../effect/glsl.ts';
import { passName } from '../effect/passes.ts';
import { attempt } from '../scene/failures.ts';
import type { Item } from '../scene/item.ts';
import type { SceneNode } from '../scene/node.ts';
import type { DrawMaker } from './draws.ts';
import { type Frame, Output, type RenderPass, type Target } from './render-pass.ts';

// Turns the passes that an effect lists into passes of the frame.

/** The depth of the nearest surface that a pass covers. */
const LAYER: Target = { formats: ['depth'] };
/** What has been drawn so far, at the same place as in the canvas. */
export const FRAME_COPY: Target = { formats: ['rgba8'], size: ({ x, y, width, height }) => [x + width, y + height] };

const FIND_NEAREST: Pass = { depthTest: 'less' };
const DEPTH = { depth: 1 };

/** Whether culling leaves at most one of its faces under any pixel. */
const isConvex = ({ part, effects }: Item) =>
  part.geometry.convex && !effects.some(({ effect }) => hasHook(effect!, 'vertex') || effect?.clips);

/** Whether several surfaces of these items can lie under one pixel. */
export const canOverlap = (items: Item[]): boolean => items.length > 1 || !items.every(isConvex);

/** Says, for each frame, whether it matters which of the surfaces under a pixel a pass draws. */
function nearestMatters(pass: Pass, items: Item[], owner?: SceneNode): (frame: Frame) => boolean {
  const nodes = [...new Set(items.map(({ stack }) => stack))].flatMap(({ effects }) => effects);
  const tinting = nodes.filter(({ effect }) => hasHook(effect!, 'glow') || hasHook(effect!, 'alpha'));
  const varies =
    items.some(({ listedPresence, material }) => listedPresence !== 'solid' || material.alphaMode === 'BLEND') ||
    tinting.some(({ effect }) => effect!.hover !== 'only');
  return ({ output }) =>
    varies ||
    output === Output.id ||
    !owner ||
    !attempt(owner, pass.flat, owner.values) ||
    tinting.some(({ isLit }) => isLit);
}

function nearestMode({ blend, colorWrite, depthWrite, stencil }: Pass, owner?: SceneNode): RenderPass['nearest'] {
  if (colorWrite === false || stencil) return 'any';
  if (owner) return 'once';
  // A mesh's own surface has details, such as a label on a wall, that are less than a pixel thick.
  return blend || depthWrite === false ? 'exactly' : 'any';
}

/** Each pass is drawn over all the items before the next begins. */
export function declaredPasses(maker: DrawMaker, passes: Pass[], items: Item[], owner?: SceneNode): RenderPass[] {
  const layered = canOverlap(items);
  const pickable = items.filter(({ listedPresence }) => listedPresence !== 'ghost');
  return passes.flatMap((state) => {
    const { screen, nearest, readsLayer, pick } = state;
    const name = passName(state);
    const job = { pass: state, owner };
    const pass: RenderPass = {
      name,
      state,
      draws: screen ? maker.screen(name, owner!) : maker.meshes(items, job),
      serves: pick && pickable.length === items.length ? 'both' : 'picture',
      reads: {},
    };
    const all = [pass];
    if (pick && pickable.length && pass.serves !== 'both') {
      all.push({ ...pass, serves: 'pointer', draws: maker.meshes(pickable, job) });
    }
    if (nearest && layered) for (const each of all) each.nearest = nearestMode(state, owner);
    if (screen === 'reads') pass.reads!.u_picture = pass.copiesTo = FRAME_COPY;
    if (!readsLayer && !pass.nearest) return all;

    pass.reads!.u_layer = LAYER;
    const matters = pass.nearest && nearestMatters(state, items, owner);
    const when = (frame: Frame) => !!((owner && attempt(owner, readsLayer, owner.values)) || matters?.(frame));
    return all.flatMap((each) => {
      const draws = screen ? maker.meshes(items, { pass: FIND_NEAREST, unlit: true }) : each.draws;
      const layer = { draws, state: FIND_NEAREST, output: Output.depth, writes: LAYER, clear: DEPTH, when };
      return [{ ...layer, name: `nearest for ${name}`, serves: each.serves }, each];
    });
  });
}
