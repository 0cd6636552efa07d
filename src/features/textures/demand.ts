// How large each of a scene's images must be, for no pixel to read a finer mipmap level than it has.
import {
  type Box,
  type Camera,
  clearBox,
  displaces,
  emptyBox,
  hasHook,
  includeItem,
  type Item,
  largestScale,
  type LiveScene,
  longestSide,
  type Material,
  memoizeWeakly,
  middle,
  modelMatrix,
  reachAlong,
  type Steps,
  type StoredImage,
  type TextureMap,
} from '../../core/index.ts';
import { leastStretch, uvDensityOf } from './uv-density.ts';

/** An image's longest side, in texels. */
export interface Demand {
  /** Enough for the scene whichever way the camera is turned. */
  side: number;
  /** The same, but less for what is out of view. It decides what goes when the budget is short. */
  priority: number;
}

/** Morph targets and vertex hooks may stretch a surface by any amount. This allows for the usual. */
const STRETCH = 2;
/** What a part that is out of view counts for. */
const UNSEEN = 1 / 8;

const box = emptyBox();

/** Its own and its layers'. */
function mapsIn(fields: object): TextureMap[] {
  return Object.values(fields).flatMap((field: unknown) => {
    if (typeof field !== 'object' || !field || Array.isArray(field)) return [];
    return 'image' in field ? (field as TextureMap) : mapsIn(field);
  });
}
const restingMaps = memoizeWeakly(mapsIn);
/** A clip replaces a material's maps as it moves them. */
const mapsOf = (material: Material) => (material.animated ? mapsIn : restingMaps)(material);

const largestCopy = memoizeWeakly((copies: Float32Array) => {
  let largest = 0;
  for (let at = 0; at < copies.length; at += 16)
    largest = Math.max(largest, largestScale(copies.subarray(at, at + 16)));
  return largest;
});

/** From the units of its geometry to those of its model. */
function scaleOf({ part, placement, effects }: Item): number {
  const { matrices } = placement.pose;
  const joints = part.skinned ? placement.layout.model.nodes[part.node].skin!.joints.length : 1;
  let scale = 0;
  for (let joint = 0; joint < joints; joint++) scale = Math.max(scale, largestScale(matrices[part.matrix + joint]));
  const deforms = part.geometry.targets?.length || effects.some(displaces);
  return scale * (part.copies ? largestCopy(part.copies) : 1) * (deforms ? STRETCH : 1);
}

/** The share of the picture's height that a unit of length takes at the nearest point of a box. */
function magnification(camera: Camera, box: Box): number {
  const { forward, orbit, aspect } = camera;
  if (!camera.perspective) return 1 / (2 * orbit.spread * orbit.distance);
  const depth = camera.depthOf(middle(box, 0), middle(box, 1), middle(box, 2));
  const reach = reachAlong(box, forward[0], forward[1], forward[2]);
  // A perspective stretches the corners of a picture.
  const inCorner = Math.hypot(1, orbit.spread, orbit.spread * aspect);
  return inCorner / (2 * orbit.spread * Math.max(Math.abs(depth) - reach, camera.near));
}

function isInView({ viewProjection: m }: Camera, box: Box): boolean {
  // Each side of the view is the matrix's last row, plus or minus one of its first two.
  for (let side = 0; side < 4; side++) {
    const plane = (column: number) => m[column * 4 + 3] + m[column * 4 + (side >> 1)] * (side & 1 ? 1 : -1);
    const [x, y, z] = [plane(0), plane(1), plane(2)];
    if (x * middle(box, 0) + y * middle(box, 1) + z * middle(box, 2) + plane(3) < -reachAlong(box, x, y, z))
      return false;
  }
  return true;
}

/** The least distance in a map's own UVs for each unit of length in the item's model. */
function* densityOf(item: Item, { uvSet, transform = [1, 0, 0, 1] }: TextureMap): Steps<number> {
  const { part, placement, effects } = item;
  // Such a hook may magnify a texture by any amount.
  if (effects.some(({ effect }) => hasHook(effect!, 'uv'))) return 0;
  const { uv0, uv1 } = part.geometry.vertices;
  const [a, b, c, d] = transform;
  const least = leastStretch(a * a + b * b + c * c + d * d, a * d - b * c);
  const [across, up] = item.isTiled ? (placement.node.values.textureRepeat as number[]) : [1, 1];
  const repeats = least * Math.min(Math.abs(across), Math.abs(up));
  // Without UVs it is projected from the sides of the model's box, onto faces that slant by up to 55°.
  if (!uv0) return repeats / longestSide(placement.layout.box) / Math.sqrt(3);
  const uvs = uvSet ? uv1 : uv0;
  return uvs ? (repeats * (yield* uvDensityOf(part.geometry, uvs).finish())) / scaleOf(item) : 0;
}

/** `height` is that of the picture, in samples. */
export function* demandOf({ items, camera }: LiveScene, height: number): Steps<Map<StoredImage, Demand>> {
  const demands = new Map<StoredImage, Demand>();
  for (const item of items) {
    const maps = mapsOf(item.material);
    if (!maps.length) continue;
    includeItem(clearBox(box), item);
    const samplesToAUnit = height * magnification(camera, box) * largestScale(modelMatrix(item));
    const weight = isInView(camera, box) ? 1 : UNSEEN;
    for (const map of maps) {
      const { image } = map;
      if (!('use' in image)) continue;
      const oblong = Math.max(image.width / image.height, image.height / image.width);
      // A part that is scaled to nothing gives NaN.
      const side = (oblong * samplesToAUnit) / (yield* densityOf(item, map)) || 0;
      const { side: most = 0, priority = 0 } = demands.get(image) ?? {};
      demands.set(image, { side: Math.max(most, side), priority: Math.max(priority, side * weight) });
    }
  }
  return demands;
}
