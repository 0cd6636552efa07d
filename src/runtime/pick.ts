import { mat4 } from 'gl-matrix';
import type { Framebuffer } from '../gl/framebuffer.ts';
import { type Readback, readBack } from '../gl/read-pixels.ts';
import { identity, transformed } from '../math/box.ts';
import { clamp } from '../math/numbers.ts';
import { selectParts } from '../model/names.ts';
import { readableName } from '../model/readable-name.ts';
import { nameOf } from '../scene/item-name.ts';
import type { DrawList } from '../render/draw-list.ts';
import { clearAll } from '../render/pass-runner.ts';
import type { Records } from '../render/records.ts';
import { Output, type Target, type View, type Viewport } from '../render/render-pass.ts';
import { type Item, modelMatrix, pieceOf } from '../scene/item.ts';
import { type Hit, selectorOfHit } from './hit.ts';
import type { LiveScene } from './live-scene.ts';

/** A place in the picture, from −1 to 1 across and up. */
export type Spot = [x: number, y: number];

export function hitOn(item: Item, position: Hit['position']): Hit {
  const narrowed = item.effects.find(({ values, effect }) => values.parts && !effect?.cascades);
  // `parts` may have changed while the pick was under way, and cover the item no longer.
  const piece = pieceOf(item, narrowed) ?? pieceOf(item);
  return {
    item,
    node: item.placement.node,
    part: nameOf(item, piece) || null,
    piece: piece?.node,
    pieceName: readableName(item.placement.layout, piece) || undefined,
    position,
  };
}

/** Where it is in the axes of the node that its selector names. */
function anchorPointOf(hit: Hit): Hit['position'] | null {
  const { item } = hit;
  const selector = selectorOfHit(hit);
  if (!selector) return null;
  const { layout, pose } = item.placement;
  const axes = mat4.multiply(
    identity(),
    modelMatrix(item),
    pose.matrices[selectParts(layout, selector).get(item.part)!.node],
  );
  mat4.invert(axes, axes);
  return [0, 1, 2].map((axis) => transformed(axes, axis, ...hit.position)) as Hit['position'];
}

/** A hit as `pick()` gives it to the page. */
export const describeHit = (hit: Hit) => ({
  element: hit.node.host.element,
  part: hit.part,
  selector: selectorOfHit(hit),
  position: hit.position,
  anchorPoint: anchorPointOf(hit),
});

/** The item whose record has this address. Hundreds of hotspots may each ask of many thousands, so it bisects. */
function itemAt({ items, ofItem }: Records, address: number): Item | undefined {
  for (let low = 0, high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    const found = ofItem[items[middle].index];
    if (found === address) return items[middle];
    if (found < address) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

/** For each pixel, the address of an item's record and its depth. */
const IDS: Target = { formats: ['rgba8', 'rgba8', 'depthStencil'] };
/** Spots that lie further apart than this, in device pixels, are looked at more coarsely. */
const LONGEST_SIDE = 768;

/** Draws which item is where, by the passes that take the pointer. It must be read before the next such drawing. */
export function drawIds(
  list: DrawList,
  view: View,
  area: Omit<Viewport, 'x' | 'y'>,
  leastAlpha?: number,
  ghosts?: boolean,
): Framebuffer {
  const framebuffer = list.refs.framebufferOf(IDS).fit(area.width, area.height);
  const viewport = { ...area, framebuffer, x: 0, y: 0 };
  list.gpu.bind(framebuffer, viewport);
  clearAll(list.gpu);
  list.draw({ viewport, view, output: Output.id, leastAlpha, ghosts });
  return framebuffer;
}

/**
 * What the scene shows at each spot. The passes that take the pointer are run once, over just the rectangle that
 * holds the spots, so skinning, morphs and every hook are hit exactly as they are seen.
 */
export function* pickMany(
  scene: LiveScene,
  spots: Spot[],
  leastAlpha?: number,
  ghosts?: boolean,
): Readback<(Hit | null)[]> {
  const { list, camera, viewport } = scene;
  if (!list || !scene.isDrawable) return spots.map(() => null);
  const [across, up] = [viewport.width, viewport.height].map((full, axis) => {
    const places = spots.map((spot) => spot[axis]);
    const [low, high] = [Math.min(...places), Math.max(...places)];
    const pixels = ((high - low) / 2) * full + 1;
    const size = Math.min(Math.ceil(pixels), LONGEST_SIDE);
    const [center, scale] = [(low + high) / 2, full / pixels];
    const pixelOf = (place: number) => clamp(Math.floor((((place - center) * scale + 1) / 2) * size), 0, size - 1);
    return { size, center, scale, pixelOf };
  });
  const viewProjection = identity();
  mat4.scale(viewProjection, viewProjection, [across.scale, up.scale, 1]);
  mat4.translate(viewProjection, viewProjection, [-across.center, -up.center, 0]);
  mat4.multiply(viewProjection, viewProjection, camera.viewProjection);

  const area = { width: across.size, height: up.size, pixelRatio: viewport.pixelRatio };
  const framebuffer = drawIds(list, { viewProjection }, area, leastAlpha, ghosts);
  // The camera may have moved by the time the answer comes.
  const rays = spots.map(([x, y]) => [camera.pointAt(x, y, 0), camera.pointAt(x, y, 1)]);
  const pixels = spots.map(([x, y]): Spot => [across.pixelOf(x), up.pixelOf(y)]);

  const ids = yield { gpu: list.gpu, from: framebuffer, colors: 2, pixels };
  const depths = new Float32Array(ids.buffer);
  return rays.map(([start, further], at) => {
    const item = itemAt(list.records, ids[at * 2]);
    const along = (axis: number) => start[axis] + (further[axis] - start[axis]) * depths[at * 2 + 1];
    return item ? hitOn(item, [along(0), along(1), along(2)]) : null;
  });
}

export const pickAt = async (scene: LiveScene, x: number, y: number, ghosts?: boolean): Promise<Hit | null> =>
  (await readBack(pickMany(scene, [[x, y]], undefined, ghosts)))[0];
