// Too many translucent things cannot each have a draw. They are dealt into a few tiers, so that those which cover one
// another are in different ones. A tier takes a draw for each kind of thing in it.
import {
  cached,
  type Camera,
  clamp,
  type DrawMaker,
  drawsBothSides,
  type Job,
  type LiveScene,
  memoizeWeakly,
  MOST_DRAWS,
  type Plugin,
  type Sorted,
  type Tiering,
} from '../../core/index.ts';
import { orderByOcclusion } from './occlusion-order.ts';
import { orientedBoxOf } from './oriented-box.ts';
import { findPiles } from './piles.ts';

/** Each tier may run over all the indices of a merged geometry, so only light models have more than the usual few. */
const USUAL_TIERS = 8;
const MOST_TIERS = 32;
const MOST_INDICES = 8_000_000;
/** For more things than this, the view is rounded to a few degrees, so that most frames of a turn sort nothing. */
const MANY = 200;
const STEPS = 16;
/** From this many times as far, lines of sight are as good as parallel, like an orthographic camera's. */
const FAR_AWAY = 1e6;

const roundTo = (value: number, step: number) => Math.round(value / step) * step;

function viewOf({ forward, eye, orbit }: Camera, count: number): number[] {
  if (count <= MANY) return [...forward, ...eye];
  const sight = Array.from(forward, (along) => roundTo(along, 1 / STEPS));
  const distance = 2 ** roundTo(Math.log2(orbit.distance), 2 / STEPS);
  const target = [orbit.x, orbit.y, orbit.z].map((at) => roundTo(at, distance / STEPS));
  return [...sight, ...target.map((at, axis) => at - sight[axis] * distance)];
}

function eyeOf(view: number[], { perspective, orbit }: Camera): number[] {
  return [0, 1, 2].map((axis) => view[3 + axis] - (perspective ? 0 : view[axis] * orbit.distance * FAR_AWAY));
}

/** How many draws some tiers take, apart from those of things with passes of their own. */
function countDraws(tiers: Sorted[][], maker: DrawMaker): number {
  let count = 0;
  for (const tier of tiers) {
    const seen = new Map<Job, boolean[]>();
    for (const { what } of tier) {
      if (what.passes) continue;
      const kinds = seen.get(what.job) ?? cached(seen, what.job, () => []);
      const kind = maker.kindOf(what.items[0]);
      if (!kinds[kind]) count += drawsBothSides(what.items[0], what.job) ? 2 : 1;
      kinds[kind] = true;
    }
  }
  return count;
}

function affordableTiers(sorted: Sorted[]): number {
  const geometries = new Set(sorted.map(({ what }) => (what.passes ? undefined : what.items[0].part.merged?.geometry)));
  let indices = 0;
  for (const geometry of geometries) indices += geometry?.indices!.length ?? 0;
  return clamp(Math.floor(MOST_INDICES / indices), USUAL_TIERS, MOST_TIERS);
}

function split(sorted: Sorted[], view: number[], maker: DrawMaker, isPerspective: boolean): Sorted[][] {
  const [before, behind] = findPiles(sorted, view, isPerspective);
  for (let count = affordableTiers(sorted); ;) {
    const tiers = Array.from({ length: count }, (): Sorted[] => []);
    sorted.forEach((entry, at) => {
      // What nothing covers comes last. The rest of each pile is spread evenly, which is exact for a pile that fits.
      const fromFront = before[at] && 1 + Math.floor(((count - 1) * (before[at] - 1)) / (before[at] + behind[at]));
      tiers[count - 1 - fromFront].push(entry);
    });
    const draws = countDraws(tiers, maker);
    if (draws <= MOST_DRAWS || count === 2) return tiers;
    count = clamp(Math.floor((count * MOST_DRAWS) / draws), 2, count - 1);
  }
}

export default class Tiers implements Plugin {
  readonly tiering: Tiering;

  constructor(scene: LiveScene) {
    const { camera } = scene;
    // Boxes hold until something moves, so a turn of the camera costs only the comparisons.
    let boxes = { revision: -1, of: orientedBoxOf };
    this.tiering = {
      viewOf: (count) => viewOf(camera, count),
      reorder: (sorted, view) => {
        if (boxes.revision !== scene.revision) boxes = { revision: scene.revision, of: memoizeWeakly(orientedBoxOf) };
        return orderByOcclusion(sorted, eyeOf(view, camera), boxes.of);
      },
      split: (sorted, view, maker) => split(sorted, view, maker, camera.perspective),
    };
  }
}
