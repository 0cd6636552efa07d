import { cached } from '../../util/cached.ts';
import type { Item } from '../../scene/items.ts';
import { pickAt } from '../../runtime/pick.ts';
import type { Behavior } from '../../runtime/behaviors.ts';
import type { LiveScene } from '../../runtime/live-scene.ts';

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

/** Between checks of a moving picture, in milliseconds: the least, and for each spot. */
const PAUSE = 120;
const PAUSE_PER_SPOT = 30;
/** A point may lie this share of the content's radius under a surface and still be on it. */
const SKIN = 0.03;

/** Finds which of a scene's spots are hidden, by picking at each: after a frame, and only so often. */
class Occlusion implements Behavior {
  private readonly scene: LiveScene;
  private readonly due = new Set<Spot>();
  private round: Spot[] = [];
  private busy = false;
  private rested = 0;

  constructor(scene: LiveScene) {
    this.scene = scene;
    scene.behaviors.add(this);
  }

  /** In a scene that never stops, only a spot's first check is waited for. */
  get waiting(): boolean {
    const { animated, clock } = this.scene;
    return [...this.due, ...this.round].some(({ occluded }) => occluded === undefined || !(animated && clock.running));
  }

  check(spot: Spot): void {
    this.due.add(spot);
    if (!this.busy) void this.work();
  }

  private async work(): Promise<void> {
    const { scene, due } = this;
    this.busy = true;
    while (due.size) {
      await new Promise((resume) => setTimeout(resume, this.rested - performance.now()));
      this.round = [...due];
      due.clear();
      await Promise.all(this.round.map((spot) => this.look(spot)));
      this.rested = performance.now() + Math.max(PAUSE, this.round.length * PAUSE_PER_SPOT);
      this.round = [];
      scene.recheck();
    }
    this.busy = false;
  }

  private async look(spot: Spot): Promise<void> {
    const { scene } = this;
    const { x, y, depth, own } = spot;
    const [eye, forward] = [scene.camera.eye.slice(), scene.camera.forward.slice()];
    const hit = await pickAt(scene, x, y);
    const hitDepth = hit?.position.reduce((sum, value, axis) => sum + (value - eye[axis]) * forward[axis], 0);
    const occluded = !!hit && !own.includes(hit.item) && hitDepth! < depth - scene.framing.content.radius * SKIN;
    if (occluded !== spot.occluded) spot.show((spot.occluded = occluded));
  }
}

const checkers = new WeakMap<LiveScene, Occlusion>();

export const occlusionOf = (scene: LiveScene): Occlusion => cached(checkers, scene, () => new Occlusion(scene));
