// How much some glass needs, since each layer of it costs a copy of the canvas, and each blur a chain of mipmaps.
import { vec3 } from 'gl-matrix';
import {
  asList,
  canOverlap,
  displaces,
  extentOf,
  type Geometry,
  hasHook,
  isPlaceholder,
  type Item,
  memoizeWeakly,
  TRIANGLES,
  unitOf,
} from '../../core/index.ts';
import { iorOf } from './layer-fields.ts';

/** The surfaces under a pixel that show through each other. Further ones are left out. */
export const MOST_LAYERS = 3;
/** Corners times vertices: comparing more would take over a few milliseconds. */
const MOST_COMPARISONS = 2_000_000;
/** As a share of a mesh's radius: how far rounding may put a vertex off a plane. */
const SLACK = 1e-4;

/** Whether all its vertices lie on every face's plane, or at least behind it. */
const formOf = memoizeWeakly((geometry: Geometry): 'flat' | 'convex' | undefined => {
  const { position } = geometry.vertices;
  const { array } = position;
  const indices = asList(geometry).indices!;
  if (geometry.mode < TRIANGLES || (indices.length * array.length) / 3 > MOST_COMPARISONS) return undefined;
  const slack = (extentOf(geometry).radius / unitOf(position)) * SLACK;
  let isFlat = true;
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [0, 1, 2].map((at) => [0, 1, 2].map((axis) => array[indices[first + at] * 3 + axis]));
    const [x, y, z] = vec3.normalize([], vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a)));
    for (let at = 0; at < array.length; at += 3) {
      const height = (array[at] - a[0]) * x + (array[at + 1] - a[1]) * y + (array[at + 2] - a[2]) * z;
      if (height > slack) return undefined;
      isFlat &&= height >= -slack;
    }
  }
  return isFlat ? 'flat' : 'convex';
});

/** The most surfaces of an item that can lie under one pixel. */
function surfacesOf(item: Item): number {
  const { part, material, effects, placement } = item;
  // Its programs must be those of any shape that may come.
  if (isPlaceholder(placement)) return Infinity;
  const isRigid = !part.skinned && !part.copies && !part.geometry.targets?.length && !effects.some(displaces);
  const form = isRigid && formOf(part.geometry);
  if (!form && canOverlap([item])) return Infinity;
  return form !== 'flat' && material.twoSided && !material.volume ? 2 : 1;
}

/** How many layers are drawn of these items. */
export function layersOf(items: Item[]): number {
  const surfaces = items.slice(0, MOST_LAYERS).reduce((sum, item) => sum + surfacesOf(item), 0);
  return Math.min(surfaces, MOST_LAYERS);
}

/** A map can only lower a roughness, but it raises that of a specular-glossiness material. */
function greatestRoughness({ material, placement, style, effects }: Item): number {
  if (effects.some(({ effect }) => hasHook(effect!, 'color'))) return 1;
  const own = placement.node.values.roughness ?? (material.glossColor ? 1 : material.roughness);
  const [styled, weight] = style?.roughness ?? [0, 0];
  return own + (styled - own) * weight;
}

/** Whether it blurs by over a pixel in a picture of this height, as transmission.glsl works that out. */
export const blurs = (item: Item, height: number): boolean =>
  greatestRoughness(item) ** 2 * (1 - 1 / iorOf(item.material)) * 0.75 * height > 1;
