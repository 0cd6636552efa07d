import {
  AZIMUTH,
  clamp,
  DISTANCE,
  distanceToFit,
  ELEVATION,
  type LiveScene,
  type Orbit,
  RADIANS,
} from '../../core/index.ts';

/** As shares of the page's own distance. The camera may also go as far as it takes to show everything. */
const NEAREST = 1 / 10;
const FURTHEST = 3;

/** The page's own view is always within the reader's limits. */
const around = (offset: number, low: number, high: number) => clamp(offset, Math.min(low, 0), Math.max(high, 0));

/** Turns what the reader does into a goal for the camera's rig, and keeps that within bounds. */
export class Steering {
  constructor(private readonly scene: LiveScene) {
    scene.camera.rig.limit = this.limit;
  }

  /** In radians, and as the logarithm of a factor. */
  orbit(azimuth: number, elevation: number, zoom: number): void {
    const goal = this.scene.camera.rig.goal.slice();
    goal[AZIMUTH] += azimuth;
    goal[ELEVATION] += elevation;
    goal[DISTANCE] += zoom;
    this.steerTo(goal);
  }

  /** Moves the content by these shares of the picture's height, to the right and down. */
  pan(x: number, y: number): void {
    const { camera, framing } = this.scene;
    const goal = camera.rig.goal.slice();
    const { right, up, orbit } = camera;
    for (let axis = 0; axis < 3; axis++)
      goal[axis] += (up[axis] * y - right[axis] * x) * 2 * orbit.distance * orbit.spread;
    // The content can be pushed aside, but not lost.
    const share = Math.min(framing.content.radius / Math.hypot(goal[0], goal[1], goal[2]), 1) || 0;
    for (let axis = 0; axis < 3; axis++) goal[axis] *= share;
    this.steerTo(goal);
  }

  /** Whether a zoom in this direction has reached its limit. */
  isSpent(zoom: number): boolean {
    const [nearest, furthest] = this.distances;
    const distance = this.scene.camera.rig.goal[DISTANCE];
    return zoom > 0 ? distance >= furthest : distance <= nearest;
  }

  /** Takes the camera from where it is to the page's new view. */
  glide(returnsHome: boolean): void {
    this.scene.camera.glide(returnsHome);
    this.scene.redraw();
  }

  private steerTo(goal: Float64Array): void {
    this.scene.camera.rig.steerTo(goal);
    this.scene.redraw();
  }

  private readonly limit = (goal: Float64Array, { elevation }: Orbit) => {
    const { minElevation, maxElevation } = this.scene.values;
    const [low, high] = [(minElevation ?? -90) * RADIANS, (maxElevation ?? 90) * RADIANS];
    goal[ELEVATION] = around(goal[ELEVATION], low - elevation, high - elevation);
    if (goal[DISTANCE]) goal[DISTANCE] = around(goal[DISTANCE], ...this.distances);
  };

  /** The nearest and the furthest, as logarithms of their share of the page's own distance. */
  private get distances(): [number, number] {
    const { camera, framing, values } = this.scene;
    const { cameraOrbit, cameraPosition, minZoom, maxZoom } = values;
    const { home, aspect } = camera;
    const zoom = cameraOrbit && !cameraPosition ? cameraOrbit[2] : 1;
    const showsAll = distanceToFit(framing.content, home, aspect, false) / home.distance || 0;
    return [
      Math.log(maxZoom ? zoom / maxZoom : NEAREST),
      Math.log(minZoom ? zoom / minZoom : Math.max(showsAll, FURTHEST)),
    ];
  }
}
