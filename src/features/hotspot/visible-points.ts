import { mat4, vec3 } from 'gl-matrix';
import {
  cached,
  contains,
  cssSize,
  drawIds,
  identity,
  type Item,
  type LiveScene,
  type Readback,
  toClip,
} from '../../core/index.ts';
import { captionRect } from './caption.ts';

// Finds where parts can be seen, in one coarse picture of which part is where.

/** Items to look for, and the point of the world that stands for them if they are seen there. */
interface Wanted {
  items: Item[];
  home: number[];
  isHomeKept: boolean;
}

/** The side of a cell in CSS pixels, unless there would be more than so many in a row. */
const CELL = 2;
const MOST_CELLS = 384;
/** This many cells inside a part's outline, a dot is clearly on it. */
const DEEP_ENOUGH = 5;
/** A point is sunk this share of the content's radius, so that one on a cap is safely on the side that is kept. */
const SINK = 0.002;

/** For each cell, how many steps it is from one with another id, or from the picture's edge. */
function insetsOf(ids: Uint32Array, width: number): Uint8Array {
  const insets = new Uint8Array(ids.length).fill(DEEP_ENOUGH);
  for (const way of [1, -1]) {
    for (let cell = way > 0 ? 0 : ids.length - 1; cell >= 0 && cell < ids.length; cell += way) {
      const isAtSide = cell % width === (way > 0 ? 0 : width - 1);
      const [beside, beyond] = [cell - way, cell - way * width];
      const isInside = !isAtSide && ids[beside] === ids[cell] && ids[beyond] === ids[cell];
      insets[cell] = isInside ? Math.min(insets[cell], insets[beside] + 1, insets[beyond] + 1) : 1;
    }
  }
  return insets;
}

/**
 * For each of `wanted`, the nearest point of the world that is seen well inside its items' outline. Nothing if none is
 * seen, or if its home is good enough.
 */
export function* findVisiblePoints(
  scene: LiveScene,
  wanted: Wanted[],
  leastAlpha: number,
): Readback<(number[] | undefined)[]> {
  const { list, camera } = scene;
  if (!list || !scene.isDrawable) return [];
  const size = cssSize(scene);
  const cellSide = Math.max(CELL, Math.max(...size) / MOST_CELLS);
  const [width, height] = size.map((length) => Math.ceil(length / cellSide));
  const framebuffer = drawIds(list, camera, { width, height, pixelRatio: 1 / cellSide }, leastAlpha);

  // The camera and the items may have changed by the time the answer comes.
  const { near, far } = camera;
  const places = wanted.map(({ home, isHomeKept }) => {
    const [x, y] = toClip(scene, home) ?? [0, 0];
    return { x, y, isInView: isHomeKept && Math.max(Math.abs(x), Math.abs(y)) <= 1 };
  });
  const caption = captionRect(scene);
  const toWorld = mat4.invert(identity(), camera.viewProjection)!;
  const seekers = new Map<number, number[]>();
  wanted.forEach(({ items }, at) => {
    for (const { index } of items) cached(seekers, list.records.ofItem[index], () => []).push(at);
  });
  seekers.delete(0);
  const answer = yield { gpu: list.gpu, from: framebuffer, colors: 2, pixels: [[0, 0]], width, height };
  const ids = answer.subarray(0, width * height);
  const depths = new Float32Array(answer.buffer, ids.byteLength);

  for (let cell = 0; caption && cell < ids.length; cell++) {
    // Rows are read from the bottom up.
    if (contains(caption, [(cell % width) * cellSide, size[1] - (cell / width) * cellSide])) ids[cell] = 0;
  }
  const insets = insetsOf(ids, width);
  const best = wanted.map(() => ({ score: 0, x: 0, y: 0, depth: 0 }));
  for (let cell = 0; cell < ids.length; cell++) {
    const interested = ids[cell] && seekers.get(ids[cell]);
    if (!interested) continue;
    const x = (((cell % width) + 0.5) * 2) / width - 1;
    const y = ((Math.floor(cell / width) + 0.5) * 2) / height - 1;
    for (const at of interested) {
      // Nearness only settles a tie.
      const away = Math.hypot((x - places[at].x) * width, (y - places[at].y) * height);
      const score = insets[cell] + 1 / (2 + away);
      if (score > best[at].score) best[at] = { score, x, y, depth: depths[cell] };
    }
  }
  const indexOf = (place: number, cells: number) => Math.min(Math.floor(((place + 1) / 2) * cells), cells - 1);
  return best.map(({ score, x, y, depth }, at) => {
    const cell = indexOf(places[at].y, height) * width + indexOf(places[at].x, width);
    const isOnOwn = places[at].isInView && seekers.get(ids[cell])?.includes(at);
    if (!score || (isOnOwn && insets[cell] * 2 >= Math.floor(score))) return undefined;
    const [first, last] = [-1, 1].map((z) => vec3.transformMat4([0, 0, 0], [x, y, z], toWorld));
    const sunk = depth + scene.framing.content.radius * SINK;
    return vec3.lerp([0, 0, 0], first, last, (sunk - near) / (far - near)) as number[];
  });
}
