import { cached, groupBy } from '../util/cached.ts';
import { includePart, sphereAround } from './bounds.ts';
import { emptyBox, identity, includeBox, isMirrored } from '../math/box.ts';
import type { Model } from './model.ts';
import { type Layout, layoutCache, type Part } from './part.ts';
import { Pose } from './pose.ts';

/** Past this many vertices in all, turned parts are bounded by their boxes, not vertex by vertex. */
const EXACT_VERTICES = 4_000_000;

/** Mirrored copies wind the other way, so they are drawn apart from the rest. */
function splitCopies(copies: Float32Array): Float32Array[] {
  const matrices = Array.from({ length: copies.length / 16 }, (_, at) => copies.subarray(at * 16, at * 16 + 16));
  return [...groupBy(matrices, isMirrored).values()].map((group) => {
    const joined = new Float32Array(group.length * 16);
    group.forEach((matrix, at) => joined.set(matrix, at * 16));
    return joined;
  });
}

/** Its parts are yet to be merged. */
export function measureModel(rest: Pose): Layout {
  const { model } = rest;
  const parts: Part[] = [];
  const box = emptyBox();
  const unmoved = identity();
  let vertices = 0;

  model.nodes.forEach(({ mesh, skin, copies: allCopies }, node) => {
    for (const copies of allCopies ? splitCopies(allCopies) : [undefined]) {
      for (const { geometry, material, variants } of mesh?.primitives ?? []) {
        const { joints, weights, position } = geometry.vertices;
        const skinned = !!(skin && joints && weights);
        const matrix = skinned ? rest.skins.get(skin)! : node;
        const mirrored = isMirrored(rest.matrices[matrix]) !== (!!copies && isMirrored(copies));
        const { flips } = model.nodes[skinned ? skin.joints[0] : node];
        const part: Part = {
          geometry,
          material,
          variants,
          index: parts.length,
          node,
          matrix,
          skinned,
          copies,
          mirrored,
          flips,
          box: emptyBox(),
        };
        includePart(part.box, part, rest, unmoved, vertices < EXACT_VERTICES);
        vertices += position.array.length / 3;
        includeBox(box, part.box);
        parts.push(part);
      }
    }
  });
  return { model, rest, parts, box, radius: sphereAround(box, parts, rest) };
}

export const layoutOf = (model: Model): Layout =>
  layoutCache.get(model) ?? cached(layoutCache, model, () => measureModel(new Pose(model)));
