import { cached } from '../../util/cached.ts';
import type { Item } from '../../scene/item.ts';
import { pickMany } from '../../runtime/pick.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';
import { Rounds } from './rounds.ts';

/** A point whose line of sight is to be checked. */
export interface Spot {
  /** From −1 to 1 across and up the picture, and its depth in front of the camera. */
  x: number;
  y: number;
  depth: number;
  /** What it stands for, which cannot hide it. */
  own: Item[];
  /** Nothing until it has been checked once. */
  occluded?: boolean;
  show(occluded: boolean): void;
}

/** Between checks of a moving picture, in milliseconds. */
const PAUSE = 200;
/** What is fainter than this hides nothing. */
const FAINT = 0.5;
/** A point may lie this share of the content's radius under a surface and still be on it. */
const SKIN = 0.03;

/** Finds which spots are hidden, by one pick for them all. */
async function look(scene: LiveScene, spots: Spot[]): Promise<void> {
  const [eye, forward] = [scene.camera.eye.slice(), scene.camera.forward.slice()];
  const depths = spots.map(({ depth }) => depth - scene.framing.content.radius * SKIN);
  const hits = await pickMany(
    scene,
    spots.map(({ x, y }) => [x, y]),
    FAINT,
  );
  hits.forEach((hit, at) => {
    const spot = spots[at];
    const depth = hit?.position.reduce((sum, value, axis) => sum + (value - eye[axis]) * forward[axis], 0);
    const occluded = !!hit && !spot.own.includes(hit.item) && depth! < depths[at];
    if (occluded !== spot.occluded) spot.show((spot.occluded = occluded));
  });
}

const checkers = new WeakMap<LiveScene, Rounds<Spot>>();

export const occlusionOf = (scene: LiveScene): Rounds<Spot> =>
  cached(checkers, scene, () => new Rounds(scene, look, PAUSE));
